"""The keyed pseudonyms that stand for patients."""

import hmac
import os
import secrets
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from anyray.errors import AnyrayError

KEY_VARIABLE = "ANYRAY_PSEUDONYM_KEY"
KEY_FILE = Path(".anyray/key")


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
