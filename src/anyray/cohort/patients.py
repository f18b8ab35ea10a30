"""Patients' ids."""

import re
from collections.abc import Collection

from anyray.tables import is_blank, plain

# A patient with more images than this, and more than this share of a machine's, is taken for a placeholder.
CROWD, CROWD_SHARE = 20, 0.25

_PLACEHOLDER = re.compile(
    r"|anon|anonym(e|ous|i[sz]ed)?|unknown|none|null|nan|removed|redacted|deidentified|noid|xx+"
)
# How a spreadsheet saves a number of twelve digits or more. Different ids have become one.
ROUNDED = re.compile(r"\d[.,]\d+[Ee]\+\d+")
ROUNDED_ADVICE = "A spreadsheet has rounded that id. Format the column as text, and fill it in again."
# In a table, someone chose these, and they may be real. In a header they are what anonymisers leave.
_HEADER_PLACEHOLDER = re.compile(r"0+|na|id|patient|patientid|test|dummy")


def patient_id(text: str | None, placeholders: Collection[str] = (), *, header: bool = False) -> str:
    """The id without case, or "" if it names nobody. `000123` and `123` stay different."""
    text = " ".join((text or "").split()).casefold()
    text = re.sub(r"^(\d+)\.0$", r"\1", text)  # as pandas writes a column of numbers with gaps
    if _PLACEHOLDER.fullmatch(plain(text)) or (header and _HEADER_PLACEHOLDER.fullmatch(plain(text))):
        return ""
    return "" if is_blank(text) or text in (given.strip().casefold() for given in placeholders) else text
