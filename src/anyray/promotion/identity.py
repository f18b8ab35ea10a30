"""What makes two models the same, and what they are called in the registry."""

import hashlib
import json
from pathlib import Path

from anyray.files import read_json

WEIGHTS_FORMAT = "2-"  # digests of format 1 have no prefix
_CALLING = ("slope", "intercept", "threshold")


def registry_name(study: str, synthetic: bool) -> str:
    """A study's name can't hold a dot, so no real study can take the name of a synthetic one."""
    return f"{study}.synthetic" if synthetic else study


def model_files(folder: Path) -> list[Path]:
    """The files that prediction needs."""
    found = (*folder.glob("[!.]*.json"), *folder.glob("[!.]*.safetensors"))
    return sorted(path for path in found if path.name != "history.json")


def model_digest(folder: Path) -> str:
    """A digest of the weights and settings, wherever they lie."""
    return _digest(folder, read_json(folder / "model.json"))


def weights_digest(folder: Path) -> str:
    """The same for a model that was trained again to the same result, by any release and under any name."""
    card = read_json(folder / "model.json")
    return WEIGHTS_FORMAT + _digest(folder, {key: card[key] for key in _CALLING})


def first_weights_digest(folder: Path) -> str:
    """Format 1, to know a stored version by."""
    card = read_json(folder / "model.json")
    return _digest(folder, {key: card[key] for key in card.keys() - {"code_version"}})


def _digest(folder: Path, card: dict[str, object]) -> str:
    parts = {}
    for path in model_files(folder):
        if path.name == "model.json":
            parts[path.name] = repr(sorted(card.items()))
        else:
            with path.open("rb") as file:
                parts[path.name] = hashlib.file_digest(file, "sha256").hexdigest()
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()
