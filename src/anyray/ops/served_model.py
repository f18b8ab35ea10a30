"""The script that MLflow runs to serve a registered model. A copy of it is saved with each version."""

from pathlib import Path

import pandas as pd
from mlflow.models import set_model
from mlflow.pyfunc.model import PythonModel, PythonModelContext


class ServedModel(PythonModel):
    def load_context(self, context: PythonModelContext) -> None:
        from anyray.learning.model import Model

        self.model = Model.load(Path(context.artifacts["model"]))

    def predict(
        self, context: PythonModelContext, model_input: pd.DataFrame, params: object = None
    ) -> pd.DataFrame:
        """One row for each file. JSON has no NaN, so a file with a `problem` gets nulls."""
        files = [bytes(cell) if isinstance(cell, bytes | bytearray) else b"" for cell in model_input["file"]]
        answers = self.model.predict_bytes(files)[["score", "abnormal", "problem"]].astype(object)
        return answers.where(answers.notna(), None)


set_model(ServedModel())
