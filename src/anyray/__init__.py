"""Train a chest x-ray classifier on one machine, prove it on the others, and promote it only then."""

import importlib
import os
from typing import TYPE_CHECKING, Any

from anyray.errors import AnyrayError, UnusableImage

if TYPE_CHECKING:
    from anyray import stats
    from anyray.imaging.lungs import find_lungs
    from anyray.imaging.reading import read
    from anyray.loading import load

__all__ = ["AnyrayError", "UnusableImage", "find_lungs", "load", "read", "stats"]

# These libraries report usage to their makers unless told otherwise, and read the switch on import.
os.environ.update(
    DVC_NO_ANALYTICS="1",
    GX_ANALYTICS_ENABLED="false",
    HF_HUB_DISABLE_TELEMETRY="1",
    MLFLOW_DISABLE_TELEMETRY="true",
    MLFLOW_MODEL_CATALOG_URI="",
)

_HOMES = {"find_lungs": "imaging.lungs", "load": "loading", "read": "imaging.reading"}


def __getattr__(name: str) -> Any:
    """Import a public name on first use, so that `import anyray` does not wait for PyTorch."""
    if name == "stats":
        return importlib.import_module("anyray.stats")
    if name in _HOMES:
        return getattr(importlib.import_module(f"anyray.{_HOMES[name]}"), name)
    raise AttributeError(f"module 'anyray' has no attribute {name!r}")
