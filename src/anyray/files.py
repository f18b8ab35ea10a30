"""Writing files so that a crash leaves nothing half done, and users' text stays text."""

import json
import shutil
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from anyray.errors import AnyrayError

if TYPE_CHECKING:
    import pandas as pd

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_OTHER_TABLES = (".xlsx", ".xls", ".parquet", ".json")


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
    """A link is followed, a pipe is written to, and a file that is replaced stays as private as it was."""
    data = csv_text(table).encode(errors="backslashreplace")
    if path.exists() and not path.is_file():
        path.write_bytes(data)
        return
    with whole(path.resolve()) as scratch:
        if path.exists():
            scratch.touch(path.stat().st_mode & 0o777 | stat.S_IWUSR)
        scratch.write_bytes(data)


def check_out(path: Path | None, *headers: str) -> None:
    """Refuse an --out that would lose a file. An earlier result, with one of these header rows, may go."""
    if path and path.suffix.lower() in _OTHER_TABLES:
        raise AnyrayError(f"--out writes CSV, so its name can't end in {path.suffix}.")
    if path and path.is_file():
        with path.open("rb") as file:
            if file.readline(1000) not in (b"", *(f"{header}\n".encode() for header in headers)):
                raise AnyrayError(f"--out would replace your own file {path}. Choose another name.")
