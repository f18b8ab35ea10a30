"""Reading a table as people save it: CSV in any dialect, or a workbook. Every cell stays text."""

import csv
import io
import re
import unicodedata
import zipfile
from collections.abc import Collection, Iterator
from itertools import islice
from pathlib import Path
from statistics import median_high
from typing import Any

import charset_normalizer
import pandas as pd

from anyray.errors import AnyrayError
from anyray.terminal import console

MAX_BYTES = 256 * 2**20
MAX_ROWS = 1_000_000
MAX_CELLS = 50_000_000

_HEAD = 100  # the header is among this many first rows
_DELIMITERS = ",;\t|"
# Other Latin code pages can't be told from cp1252 by a few accents, and would garble it.
_ENCODINGS = "ascii utf_8 utf_16 utf_16_le utf_16_be utf_32 cp1252 cp1251 cp932 gb18030 cp949".split()  # noqa: SIM905
_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c r="([A-Z]{1,3})(\d{1,9})"[^<>/]*>')
_NO_VALUE = re.compile(r"[\W_]*|unknown|none|null|nan|n/a|#(n/a|ref!|value!|name\?|num!|div/0!|null!|spill!)")
TOO_LARGE = (
    f"The table is too large. The limits are {MAX_BYTES >> 20} MB, {MAX_ROWS:,} rows and {MAX_CELLS:,} cells."
)

Rows = list[list[str]]
Needs = Collection[Collection[str]]  # a sheet with a column from each of these could be the table


def plain(name: str) -> str:
    """A name without case, spaces or punctuation, so that `Patient ID ` equals `patient_id`."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", name).casefold()))


def is_blank(cell: str) -> bool:
    """Whether a cell is empty, or holds what people, programs and failed formulas write for that."""
    return _NO_VALUE.fullmatch(cell.casefold()) is not None


def is_missing(cell: str) -> bool:
    """The same, in a column where R's `NA` can't be someone's id."""
    return is_blank(cell) or cell.casefold() == "na"


def read_table(path: Path, names: Collection[str] = ()) -> pd.DataFrame:
    """The rows below the header, indexed by the row numbers that a spreadsheet shows. Empty rows are dropped.

    `names` are column names that the caller looks for, in any spelling. They help to tell the header from a
    title above it, and the table from a workbook's other sheets. No error message quotes a cell.
    """
    return parse_table(load(path), names)


def load(path: Path) -> str | bytes:
    """A text file's text, or a workbook's bytes."""
    try:
        with path.open("rb") as file:
            data = b"" if (large := path.stat().st_size > MAX_BYTES) else file.read(MAX_BYTES + 1)
    except OSError as error:
        raise AnyrayError(f"The table {path} can't be read: {error.strerror}.") from None
    if large or len(data) > MAX_BYTES:
        raise AnyrayError(TOO_LARGE)
    if data.startswith(_WORKBOOK_STARTS):
        return data
    if (match := charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS).best()) is None:
        raise AnyrayError("The table is neither text nor a workbook. Save it as CSV (UTF-8) or xlsx.")
    if not match.encoding.startswith(("ascii", "utf")):
        console.print(
            f"The table doesn't say what its encoding is, and is read as {match.encoding}. "
            'If accents or letters come out wrong, save it as "CSV UTF-8" or xlsx.'
        )
    return str(match)


def parse_table(data: str | bytes, names: Collection[str] = (), needs: Needs = ()) -> pd.DataFrame:
    known = {plain(name) for name in names}
    rows = _delimited(data, known) if isinstance(data, str) else _sheet(data, known, needs)
    _, top = _header(rows, known)
    header = rows[top] if rows else []
    if not any(header):
        raise AnyrayError("The table is empty.")
    if len(header) * len(rows) > MAX_CELLS:
        raise AnyrayError(TOO_LARGE)
    body = {}
    for number, row in enumerate(rows[top + 1 :], start=top + 2):
        if any(row[len(header) :]):
            raise AnyrayError(
                f"Row {number} of the table has more cells than its header, in row {top + 1}. "
                "Put quotes around a value that holds the separator."
            )
        if any(row) and row != header:  # files joined end to end repeat their header
            body[number] = row[: len(header)] + [""] * (len(header) - len(row))
    table = pd.DataFrame(list(body.values()), index=list(body), columns=_unique(header, known), dtype=str)
    return table.loc[:, [bool(name) or any(table.iloc[:, i]) for i, name in enumerate(header)]]


def clean(cell: object) -> str:
    """A cell as text, without the padding and number formats that spreadsheets add."""
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    text = str(cell).strip("\0\ufeff\u200b").strip()
    if text.startswith('="') and text.endswith('"'):  # how exports keep Excel from dropping leading zeros
        text = text[2:-1]
    return unicodedata.normalize("NFC", text)


def _header(rows: Rows, known: set[str]) -> tuple[tuple[int, int], int]:
    """How much the best row looks like a header, as (known names, filled cells), and its position."""
    head = rows[:_HEAD]
    filled = [sum(map(bool, row)) for row in head]
    if not any(filled):
        return (0, 0), 0
    hits = [len(known.intersection(map(plain, row))) for row in head]
    usual = median_high(filter(None, filled))
    top = max(range(len(head)), key=lambda i: (hits[i], 2 * filled[i] > usual, -i))
    return (hits[top], min(filled[top], usual)), top


def _unique(header: list[str], known: set[str]) -> list[str]:
    seen: set[str] = set()
    names = []
    for number, name in enumerate(header, start=1):
        if (key := plain(name)) in seen and key in known:
            raise AnyrayError(f"The table has two columns called {name!r}. Rename one.")
        names.append(f"{name} (column {number})".strip() if not name or key in seen else name)
        seen.add(key)
    return names


def _delimited(text: str, known: set[str]) -> Rows:
    def split(text: str, delimiter: str, strict: bool) -> Iterator[list[str]]:
        lines = io.StringIO(text, newline="")
        for row in csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict):
            yield [clean(cell) for cell in row]

    if text.count("\n") > 2 * MAX_ROWS or max(map(text.count, _DELIMITERS)) > MAX_CELLS:
        raise AnyrayError(TOO_LARGE)
    start = text[: csv.field_size_limit() - 1]
    best = max(_DELIMITERS, key=lambda d: _header(list(islice(split(start, d, False), _HEAD)), known)[0])
    rows: Rows = []
    try:
        for row in split(text, best, True):
            rows.append(row)
            if len(rows) > MAX_ROWS + 1:
                raise AnyrayError(TOO_LARGE)
    except csv.Error:
        raise AnyrayError(
            f"Row {len(rows) + 1} of the table has a stray or unclosed quotation mark, or a huge cell."
        ) from None
    return rows


def _sheet(data: bytes, known: set[str], needs: Needs) -> Rows:
    """The visible sheet whose header has the most known names. No other may have as many, or all it needs."""
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    try:
        if data.startswith(b"PK"):
            _refuse_huge_workbook(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        visible = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        sheets = [
            rows for name in visible if (rows := _cells(book.get_sheet_by_name(name, load_merged_cells=True)))
        ]
    except AnyrayError, KeyboardInterrupt:
        raise
    except BaseException:  # a panic in calamine's Rust is no Exception
        raise AnyrayError(
            "The workbook is damaged, has a password or is not Excel's. Save it again, as xlsx or CSV."
        ) from None
    if not sheets:
        return []
    headers = [known.intersection(map(plain, sheet[_header(sheet, known)[1]])) for sheet in sheets]
    best = max(headers, key=len)

    def fits(own: set[str]) -> bool:
        return bool(needs) and all(own.intersection(map(plain, names)) for names in needs)

    if best and (count := sum(len(own) == len(best) or fits(own) for own in headers)) > 1:
        raise AnyrayError(f"{count} sheets of the workbook could be the table. Keep one, or hide the others.")
    return sheets[headers.index(best)]


def _cells(sheet: Any) -> Rows:
    """A cell that is merged down over several rows, as a patient's often is, holds for each of them."""
    rows = [[clean(cell) for cell in row] for row in sheet.to_python(skip_empty_area=False)]
    for (top, left), (bottom, right) in sheet.merged_cell_ranges or ():
        for row in rows[top + 1 : bottom + 1] if left == right else ():
            row[left : left + 1] = rows[top][left : left + 1]
    return rows


def _refuse_huge_workbook(data: bytes) -> None:
    """calamine allocates the whole rectangle up to a sheet's farthest cell, so measure that first."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(entry.file_size for entry in archive.infolist()) > 2 * MAX_BYTES:
            raise AnyrayError(TOO_LARGE)
        for name in archive.namelist():
            height, columns = 0, {b"A"}
            for cell in _FILLED_CELL.finditer(archive.read(name)):
                columns.add(cell[1])
                height = max(height, int(cell[2]))
            width = max(sum((c - 64) * 26**i for i, c in enumerate(reversed(column))) for column in columns)
            if height > MAX_ROWS + 1 or height * width > MAX_CELLS:
                raise AnyrayError(TOO_LARGE)
