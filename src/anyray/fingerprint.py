"""Digests of the code and the packages that a result came from."""

import hashlib
from collections.abc import Iterable
from functools import cache
from importlib import metadata
from pathlib import Path

_PACKAGE = Path(__file__).parent

# What only acts on finished models. A change here redoes the results, but trains nothing.
_AFTER_TRAINING = (
    *("cli/", "evaluation/", "ops/", "promotion/", "report/", "templates/", "loading.py", "studies.py"),
    *("learning/anatomy/", "learning/heatmaps.py"),
    *(f"config/{name}.py" for name in ("evaluation", "kubeflow", "promotion")),
    *(f"stages/{name}.py" for name in ("evaluate", "track", "promote", "report", "gallery")),
)
_CORE_PACKAGES = (
    *("charset-normalizer", "great-expectations", "imagecodecs", "numpy", "opencv-python-headless"),
    *("pandas", "pillow", "pyarrow", "pydicom", "python-calamine", "scipy", "timm", "torch"),
)
_LATER_PACKAGES = ("jinja2", "matplotlib", "mlflow")


def digest_files(paths: Iterable[Path]) -> str:
    total = hashlib.sha256()
    for path in paths:
        with path.open("rb") as file:
            total.update(hashlib.file_digest(file, "sha256").digest())
    return total.hexdigest()


def digest_weights(*settings: str | None) -> str:
    """Of those settings that name a weights file."""
    return digest_files(filter(Path.is_file, (Path(name).expanduser() for name in settings if name)))


def _source_digest(leave_out: tuple[str, ...] = ()) -> str:
    names = sorted(path.relative_to(_PACKAGE).as_posix() for path in _PACKAGE.rglob("*.*") if path.is_file())
    return digest_files(
        _PACKAGE / name for name in names if "__pycache__" not in name and not name.startswith(leave_out)
    )


@cache
def code_version() -> str:
    """The release, and a digest of the code that makes models: `0.1.0+3fa4c1d2e5b6`."""
    return f"{metadata.version('anyray')}+{_source_digest(_AFTER_TRAINING)[:12]}"


def _versions(packages: Iterable[str]) -> dict[str, str | None]:
    return {name: next((d.version for d in metadata.distributions(name=name)), None) for name in packages}


def core() -> dict[str, str | None]:
    """All that decides the cohort, the models and the sweep."""
    return {"anyray": code_version(), **_versions(_CORE_PACKAGES)}


def rest() -> dict[str, str | None]:
    """What decides the statistics, promotion and the report as well."""
    return {"anyray": _source_digest(), **_versions(_LATER_PACKAGES)}
