"""Where a study's images and labels come from."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from anyray.errors import AnyrayError
from anyray.imaging.folders import list_files


@contextmanager
def local_copy(address: str) -> Iterator[Path]:
    """A local path for an address."""
    yield _existing(address)


def copy_to(address: str, target: Path) -> None:
    """Copy a file, or all files below a folder. The source is only read."""
    source = _existing(address)
    for file in list_files([source]):
        copy = target / file.relative_to(source)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, copy)


def _existing(address: str) -> Path:
    if not (path := Path(address)).exists():
        raise AnyrayError(f"There is nothing at {address}.")
    return path
