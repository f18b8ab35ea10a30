"""What makes two models the same, and what they are called in the registry."""

import hashlib
import json
from collections.abc import Collection
from pathlib import Path

from anyray.files import read_json


def registry_name(study: str, synthetic: bool) -> str:
    """A study's name can't hold a dot, so no real study can take the name of a synthetic one."""
    return f"{study}.synthetic" if synthetic else study


def model_files(folder: Path) -> list[Path]:
    """The files that prediction needs."""
    found = (*folder.glob("[!.]*.json"), *folder.glob("[!.]*.safetensors"))
    return sorted(path for path in found if path.name != "history.json")


def model_digest(folder: Path, without: Collection[str] = ()) -> str:
    """A digest of the weights and settings, wherever they lie. `without` names keys of model.json."""
    parts = {}
    for path in model_files(folder):
        if path.name == "model.json":
            parts[path.name] = repr(
                sorted(item for item in read_json(path).items() if item[0] not in without)
            )
        else:
            with path.open("rb") as file:
                parts[path.name] = hashlib.file_digest(file, "sha256").hexdigest()
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()


def weights_digest(folder: Path) -> str:
    """The same for a model that a later release of the code trained again to the same result."""
    return model_digest(folder, without=["code_version"])
