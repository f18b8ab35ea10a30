"""Why a file or a label row is not used.

Only these words, and the image reader's fixed sentences, leave the ledger. Details can quote users' cells,
which may hold anything.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum

from anyray.errors import AnyrayError

USED = "used"
SET_ASIDE = "set aside"  # a fault, which counts towards checks.max_set_aside
EXCLUDED = "excluded"  # sound, but the study's design leaves it out
SKIPPED = "skipped"  # no row asks for it, and it is no chest radiograph


class Reason(Enum):
    NO_FILE = SET_ASIDE, "no file matches the row"
    NO_ROW = SET_ASIDE, "no label row names the file"
    AMBIGUOUS = SET_ASIDE, "ambiguous file name"
    NO_LABEL = SET_ASIDE, "no label given"
    UNKNOWN_LABEL = SET_ASIDE, "unknown label"
    DISAGREEMENT = SET_ASIDE, "readers disagree"
    CONFLICT = SET_ASIDE, "conflicting labels"
    CONFLICTING_ROWS = SET_ASIDE, "rows conflict on the machine or patient"
    UNREADABLE = SET_ASIDE, "the file is unusable"
    NOT_CHEST = SET_ASIDE, "the image is not an upright frontal chest"
    NO_MACHINE = SET_ASIDE, "unknown machine"
    CONFLICTING_COPIES = SET_ASIDE, "duplicates with conflicting labels"
    OTHER_FINDINGS = EXCLUDED, "only findings that are not targets"
    DUPLICATE = EXCLUDED, "duplicate"
    SHARED_PATIENT = EXCLUDED, "patient is also on the training machine"
    JUNK = SKIPPED, "the file is not an image"
    STRAY = SKIPPED, "the image is not an upright frontal chest"

    def __init__(self, status: str, words: str) -> None:
        self.status, self.words = status, words


class CohortError(AnyrayError):
    """The message is fit for a run's log. `cells` adds what is not, for commands that a person watches."""

    def __init__(self, message: str, cells: str = "") -> None:
        super().__init__(message)
        self.cells = cells


@contextmanager
def in_full() -> Iterator[None]:
    """Let the errors raised inside quote the table."""
    try:
        yield
    except CohortError as error:
        raise AnyrayError(f"{error} {error.cells}".strip()) from None


def quoted(cell: str) -> str:
    return repr(cell if len(cell) <= 200 else f"{cell[:200]}...")
