"""The labels, machines and scores in someone's table, from text as people type it."""

import numpy as np
import pandas as pd

from anyray.cohort import words
from anyray.cohort.machines import machine_key, spellings
from anyray.cohort.patients import ROUNDED, ROUNDED_ADVICE, patient_id
from anyray.errors import AnyrayError
from anyray.tables import is_missing

_WORDS = {0: f"{words.NORMAL}, {words.NO}", 1: f"{words.ABNORMAL}, {words.YES}"}
_LABELS = {word: label for label, listed in _WORDS.items() for word in listed.split(", ")}
_THOUSANDS = r"[-+]?[1-9]\d{0,2},\d{3}"


def refuse(cells: pd.Series[str], wrong: pd.Series[bool], why: str) -> None:
    """Raise for the first wrong cell, if there is one. The index holds the table's row numbers."""
    if wrong.any():
        row, others = wrong.idxmax(), int(wrong.sum()) - 1
        value = repr(cells[row][:40]) if cells[row] else "empty"
        more = f" (and {others} more)" if others else ""
        raise AnyrayError(f"Row {row}{more}: column {cells.name!r} is {value}. {why}")


def to_labels(cells: pd.Series[str], positive: str | None) -> pd.Series[int]:
    refuse(cells, cells == "", "Every case needs a label.")
    spelled = cells.map({cell: words.word(cell) for cell in cells.unique()})
    if positive is None:
        advice = "Use 0 and 1, or normal and abnormal, or name the abnormal label with --positive."
        refuse(cells, ~spelled.isin(_LABELS), advice)
        if words.asks_if_normal(str(cells.name)):
            unclear = spelled.isin(words.YES.split(", "))
            refuse(
                cells,
                unclear,
                "Under that heading it may mean normal. Name the abnormal label with --positive.",
            )
        return spelled.map(_LABELS).astype(int)
    abnormal = spelled == words.word(positive)
    if not abnormal.any():
        raise AnyrayError(f"No label in column {cells.name!r} is {positive!r}.")
    if len(rest := spelled[~abnormal]):
        refuse(
            cells, ~abnormal & (spelled != rest.mode().iloc[0]), "That is a third label, and two are allowed."
        )
    return abnormal.astype(int)


def to_machines(cells: pd.Series[str]) -> pd.Series[str]:
    """Spellings of one machine merge, as they do in a study."""
    names = spellings(cells)
    return cells.map({cell: names.get(machine_key(cell), cell) for cell in cells.unique()})


def to_patients(cells: pd.Series[str], cases: pd.Series[int]) -> pd.Series[str]:
    """Ids are read as in a study. A case whose id names nobody is a patient of its own."""
    refuse(cells, cells.str.fullmatch(ROUNDED), ROUNDED_ADVICE)
    ids = cells.map({cell: patient_id(cell) for cell in cells.unique()})
    return ids.where(ids != "", " " + cases.astype(str))  # no id starts with a space


def _numbers(cells: pd.Series[str]) -> pd.Series[float]:
    """NaN where a cell is no number. Decimal commas, percent signs and typeset minus signs are read."""
    text = cells.str.replace("\N{MINUS SIGN}", "-").str.replace(",", ".").str.removesuffix("%").str.strip()
    valid = text.str.fullmatch(r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?")
    return text.where(valid).astype(float) / np.where(cells.str.endswith("%"), 100, 1)


def holds_numbers(cells: pd.Series[str]) -> bool:
    """True of a column of scores even if a few are mistyped, so that it is refused and not passed over."""
    return bool(2 * _numbers(cells).notna().sum() > len(cells) - sum(map(is_missing, cells)))


def to_scores(cells: pd.Series[str]) -> pd.Series[float]:
    numbers = _numbers(cells)
    refuse(cells, ~np.isfinite(numbers), "Every model needs a score, as a plain number, for every case.")
    if (commas := cells.str.contains(",", regex=False)).equals(cells.str.fullmatch(_THOUSANDS)):
        refuse(
            cells, commas, "That comma could mark decimals or thousands. Write it with a point, or without."
        )
    return numbers
