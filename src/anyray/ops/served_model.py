"""The script that MLflow runs to serve a registered model. A copy of it is saved with each version."""

import base64
from pathlib import Path

import pandas as pd
from mlflow.models import set_model
from mlflow.pyfunc.model import PythonModel, PythonModelContext


def _contents(cell: object) -> bytes:
    """MLflow decodes base64 for `dataframe_records`, but not for `inputs`. No image file is valid base64."""
    if not isinstance(cell, bytes | bytearray | str):
        return b""
    try:
        return base64.b64decode(cell, validate=True)
    except ValueError:
        return cell.encode(errors="replace") if isinstance(cell, str) else bytes(cell)


class ServedModel(PythonModel):
    def load_context(self, context: PythonModelContext) -> None:
        from anyray.learning.model import Model

        self.model = Model.load(Path(context.artifacts["model"]))

    def predict(
        self, context: PythonModelContext, model_input: pd.DataFrame, params: object = None
    ) -> pd.DataFrame:
        """One row for each file. JSON has no NaN, so a file with a `problem` gets nulls."""
        files = [_contents(cell) for cell in model_input["file"]]
        answers = self.model.predict_bytes(files)[["score", "abnormal", "problem"]].astype(object)
        return answers.where(answers.notna(), None)


set_model(ServedModel())
