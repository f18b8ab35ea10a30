"""Writing files so that a crash leaves nothing half done, and users' text stays text."""

import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas as pd

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def remove(path: Path) -> None:
    """Delete a file or a folder, if it is there."""
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


@contextmanager
def whole(path: Path) -> Iterator[Path]:
    """Yield a scratch path to make a file or folder at, and move it to `path` on success.

    Where `path` is already a folder, entries of the same name are replaced and the others stay.
    """
    path = path.absolute()
    scratch = path.with_name(f".partial-{path.name}")
    path.parent.mkdir(parents=True, exist_ok=True)
    remove(scratch)
    try:
        yield scratch
        if scratch.is_dir() and path.is_dir():
            for entry in scratch.iterdir():
                remove(path / entry.name)
                entry.replace(path / entry.name)
        else:
            scratch.replace(path)
    finally:
        remove(scratch)


def write_json(path: Path, value: Any) -> None:
    path.write_text(json.dumps(value, indent=2, ensure_ascii=False, allow_nan=False) + "\n", "utf-8")


def read_json(path: Path) -> Any:
    return json.loads(path.read_bytes())


def csv_text(table: pd.DataFrame) -> str:
    """A table as CSV. Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    import pandas as pd

    def inert(cell: object) -> object:
        return f"'{cell}" if isinstance(cell, str) and cell.startswith(FORMULA_STARTS) else cell

    safe = table.copy()
    for name in table.select_dtypes(exclude=["number", "bool", "boolean"]):
        # Plain objects, because pandas' own text can't hold a file name that isn't valid UTF-8.
        safe[name] = pd.Series([inert(cell) for cell in table[name]], table.index, object)
    return safe.to_csv(index=False, lineterminator="\n")


def write_csv(path: Path, table: pd.DataFrame) -> None:
    with whole(path) as scratch:
        scratch.write_text(csv_text(table), "utf-8", errors="backslashreplace")
