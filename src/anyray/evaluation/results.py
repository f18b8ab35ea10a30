"""The three result tables, and their files in a study's results folder."""

from dataclasses import dataclass, fields
from pathlib import Path
from typing import Self

import pandas as pd

from anyray.errors import AnyrayError
from anyray.files import FORMULA_STARTS, write_csv

_TEXTS = ("reference", "variant", "machine", "role", "effect", "level", "verdict", "note")


def write_result(path: Path, table: pd.DataFrame) -> None:
    """Twelve digits are kept: the last few of a float differ from one processor to the next."""
    numbers = table.select_dtypes("float").columns
    write_csv(path, table.assign(**{name: table[name].map(lambda x: float(f"{x:.12g}")) for name in numbers}))


def read_result(path: Path) -> pd.DataFrame:
    """A table as it was written. Names such as `NA` and `007` stay text, and `=x` loses its apostrophe."""

    def text(cell: str) -> str:
        return cell[1:] if cell[0:1] == "'" and cell[1:].startswith(FORMULA_STARTS) else cell

    try:
        table = pd.read_csv(path, dtype=dict.fromkeys(_TEXTS, str), keep_default_na=False, na_values=[""])
    except FileNotFoundError:
        raise AnyrayError(f"There is no {path}. `anyray run` writes it.") from None
    return table.assign(**{name: table[name].fillna("").map(text) for name in _TEXTS if name in table})


@dataclass(frozen=True)
class Results:
    """Each field is the file of that name, with `.csv`."""

    auc: pd.DataFrame
    comparisons: pd.DataFrame
    stability: pd.DataFrame

    @classmethod
    def read(cls, folder: Path) -> Self:
        return cls(*(read_result(folder / f"{field.name}.csv") for field in fields(cls)))

    def write(self, folder: Path) -> None:
        for field in fields(self):
            write_result(folder / f"{field.name}.csv", getattr(self, field.name))

    @property
    def synthetic(self) -> bool:
        return bool(self.auc["synthetic"].any())
