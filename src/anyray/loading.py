"""`anyray.load`: a model from a folder, or from the registry."""

import os
import re
from pathlib import Path

from anyray.errors import AnyrayError
from anyray.learning.model import Model


def load(where: str | os.PathLike[str], device: str = "cpu") -> Model:
    """Load a model folder, `models:/NAME@ALIAS` or `models:/NAME/VERSION`.

    Only JSON and safetensors are read. A folder needs no network and no MLflow. The registry is that of
    MLFLOW_TRACKING_URI, or else that of the study around the working folder.
    """
    if (address := os.fspath(where)).startswith("models:"):
        return _registered(address, device)
    folder = Path(address).expanduser()
    packed = folder / "artifacts" / "model"  # a version downloaded from MLflow
    return Model.load(packed if (folder / "MLmodel").is_file() else folder, device)


def _registered(address: str, device: str) -> Model:
    from anyray.ops.connection import connect
    from anyray.ops.embedded import enclosing_study
    from anyray.ops.registry import Registry
    from anyray.ops.versions import model_folder
    from anyray.promotion.identity import registry_name

    if not (parts := re.fullmatch(r"models:/([\w.-]+)(?:@([\w-]+)|/(\d+))", address)):
        raise AnyrayError(f"{address} is no model's address. Write models:/NAME@champion or models:/NAME/3.")
    name, alias, number = parts.groups()
    with connect(enclosing_study(), create=False) as connection:
        registry = Registry(connection.client, name)
        if not registry.exists():
            twin = Registry(connection.client, registry_name(name, synthetic=True))
            hint = f" The one trained on phantoms is called {twin.name}." if twin.exists() else ""
            raise AnyrayError(f"The registry has no model called {name}.{hint}")
        if alias and not (number := registry.holder(alias)):
            hint = " No version has passed its gates yet." if alias == "champion" else ""
            raise AnyrayError(f"{name} has no {alias}.{hint}")
        if (version := registry.versions().get(number)) is None:
            raise AnyrayError(f"{name} has no version {number}.")
        with model_folder(connection.client, version) as folder:
            return Model.load(folder, device)
