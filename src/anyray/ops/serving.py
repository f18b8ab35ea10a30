"""Packing a model as an MLflow pyfunc model: a script, JSON and safetensors, and no pickle."""

import re
import shutil
import warnings
from importlib import metadata
from pathlib import Path
from tempfile import TemporaryDirectory

from anyray.promotion.identity import model_files

WEIGHTS = "artifacts/model"  # where MLflow puts the model's own folder
_SCRIPT = Path(__file__).with_name("served_model.py")


def requirements() -> list[str]:
    """What prediction needs, as installed here. anyray is not on PyPI, so its code ships in the model."""
    needs = [
        re.split(r"[^\w.-]", line)[0] for line in metadata.requires("anyray") or () if "extra" not in line
    ]
    return [f"{name}=={metadata.version(name).partition('+')[0]}" for name in ("mlflow", *needs)]


def save_pyfunc(folder: Path, target: Path) -> None:
    from mlflow.models import Model, ModelSignature
    from mlflow.pyfunc import save_model
    from mlflow.types import ColSpec, Schema

    answer = [
        ColSpec("double", "score", required=False),
        ColSpec("boolean", "abnormal", required=False),
        ColSpec("string", "problem"),
    ]
    with TemporaryDirectory() as scratch, warnings.catch_warnings(action="ignore"):
        (bare := Path(scratch, "model")).mkdir()
        for path in model_files(folder):
            shutil.copyfile(path, bare / path.name)
        save_model(
            str(target),
            python_model=str(_SCRIPT),
            artifacts={"model": str(bare)},
            code_paths=[str(_SCRIPT.parents[1])],
            signature=ModelSignature(Schema([ColSpec("binary", "file")]), Schema([*answer])),
            pip_requirements=requirements(),
        )

    # MLflow notes where on this machine the files came from, though loading needs neither path.
    manifest = Model.load(str(target))
    flavour = manifest.flavors["python_function"]
    flavour["model_code_path"], flavour["artifacts"]["model"]["uri"] = _SCRIPT.name, WEIGHTS
    manifest.save(str(target / "MLmodel"))
    for cache in list(target.rglob("__pycache__")):
        shutil.rmtree(cache)
