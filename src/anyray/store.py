"""How images move between stages: a few large arrays, a Parquet table and some facts, in one folder.

Row `i` of the table describes entry `i` of every array. The table's columns:

    image     digest of the pixels; rows are sorted by it
    patient   keyed pseudonym
    bucket    a number that follows from the patient's id alone, and decides every split
    label     0 normal, 1 abnormal
    machine   its name
    sex, view text, empty where unknown
    age       years, NaN where unknown
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, Self

import numpy as np
import pandas as pd
from numpy.typing import DTypeLike, NDArray

from anyray.config.base import Settings

Rows = slice | NDArray[np.integer]


class Facts(Settings):
    """What holds for a whole set. Nothing here depends on another set's images."""

    format: Literal[1] = 1
    train_on: str
    frame: int  # side of the square that ingest resized each whole image to
    data_hash: str  # of the images, labels and machines; the same under every pseudonym key
    key_id: str  # tells whether two sets' pseudonyms can be compared
    synthetic: bool


@dataclass(frozen=True)
class ImageSet:
    """Ingest's sets hold the array `frames`. Crop's hold `pixels`, `masks` and `boxes`."""

    folder: Path
    table: pd.DataFrame
    facts: Facts

    @classmethod
    def open(cls, folder: Path) -> Self:
        facts = Facts.model_validate_json((folder / "facts.json").read_bytes())
        return cls(folder, pd.read_parquet(folder / "table.parquet"), facts)

    @classmethod
    def create(cls, folder: Path, table: pd.DataFrame, facts: Facts) -> Self:
        folder.mkdir(parents=True, exist_ok=True)
        table = table.reset_index(drop=True)
        table.to_parquet(folder / "table.parquet", index=False)
        (folder / "facts.json").write_text(facts.model_dump_json(indent=2), "utf-8")
        return cls(folder, table, facts)

    def __len__(self) -> int:
        return len(self.table)

    def side(self, name: str) -> int:
        return np.load(self.folder / f"{name}.npy", mmap_mode="r").shape[-1]

    def read(self, name: str, rows: Rows) -> NDArray[Any]:
        """A copy of some entries. The file is mapped only for the call, so its pages don't pile up."""
        return np.array(np.load(self.folder / f"{name}.npy", mmap_mode="r")[rows])

    @contextmanager
    def writer(
        self, name: str, shape: tuple[int, ...], dtype: DTypeLike
    ) -> Iterator[Callable[[NDArray[Any]], object]]:
        """Yield a function that appends a batch of entries, each of the given shape, to an array."""
        header = {"descr": np.dtype(dtype).str, "fortran_order": False, "shape": (len(self), *shape)}
        with (self.folder / f"{name}.npy").open("wb") as file:
            np.lib.format.write_array_header_1_0(file, header)
            yield lambda batch: file.write(np.ascontiguousarray(batch, dtype).data)
