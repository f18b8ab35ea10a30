"""Patients' ids, and the keyed pseudonyms that stand for them."""

import hmac
import os
import re
import secrets
import tempfile
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from anyray.errors import AnyrayError
from anyray.tables import plain

KEY_VARIABLE = "ANYRAY_PSEUDONYM_KEY"
KEY_FILE = Path(".anyray/key")

# A patient with more images than this, and more than this share of a machine's, is taken for a placeholder.
CROWD, CROWD_SHARE = 20, 0.25

_PLACEHOLDER = re.compile(
    r"|anon|anonym(e|ous|i[sz]ed)?|unknown|none|null|nan|removed|redacted|deidentified|noid|xx+"
)
# In a table, someone chose these, and they may be real. In a header they are what anonymisers leave.
_HEADER_PLACEHOLDER = re.compile(r"0+|na|id|patient|patientid|test|dummy")


def patient_id(text: str | None, placeholders: Collection[str] = (), *, header: bool = False) -> str:
    """The id without case, or "" if it names nobody. `000123` and `123` stay different."""
    text = " ".join((text or "").split()).casefold()
    text = re.sub(r"^(\d+)\.0$", r"\1", text)  # as pandas writes a column of numbers with gaps
    if _PLACEHOLDER.fullmatch(plain(text)) or (header and _HEADER_PLACEHOLDER.fullmatch(plain(text))):
        return ""
    return "" if text in ("n/a", "#n/a", *(given.strip().casefold() for given in placeholders)) else text


@dataclass(frozen=True)
class Pseudonyms:
    key: bytes = field(repr=False)

    @classmethod
    def load(cls) -> Self:
        """The key from the environment, or else from the working directory, where it is made on first use."""
        if given := os.environ.get(KEY_VARIABLE, "").strip():
            return cls(os.fsencode(given))
        if not KEY_FILE.exists():
            _create_key()
        if not (key := KEY_FILE.read_bytes().strip()):
            raise AnyrayError(
                f"{KEY_FILE} is empty. Restore the pseudonym key, or delete the file to get a new one."
            )
        return cls(key)

    @property
    def key_id(self) -> str:
        return self._digest("key")

    def of(self, patient: str) -> str:
        return self._digest(f"patient/{patient}")

    def _digest(self, text: str) -> str:
        return hmac.digest(self.key, text.encode(errors="surrogatepass"), "sha256").hex()[:24]


def given_key_id() -> str:
    """Tells one key in the environment from another. A key file doesn't count: each clone makes its own."""
    return Pseudonyms.load().key_id if os.environ.get(KEY_VARIABLE, "").strip() else "none"


def _create_key() -> None:
    """The key appears whole, readable by its owner alone, and ignored by git from the start."""
    KEY_FILE.parent.mkdir(exist_ok=True)
    KEY_FILE.with_name(".gitignore").write_text("*\n")
    handle, scratch = tempfile.mkstemp(dir=KEY_FILE.parent)
    with os.fdopen(handle, "w") as file:
        file.write(secrets.token_hex(32) + "\n")
    Path(scratch).replace(KEY_FILE)
