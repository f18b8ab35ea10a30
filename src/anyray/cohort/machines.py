"""Machines' names: merging their spellings, and finding the one to train on."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from difflib import SequenceMatcher
from functools import lru_cache

from anyray.cohort.columns import how_to_name
from anyray.cohort.labels import Row
from anyray.cohort.ledger import Entry
from anyray.cohort.patients import patient_id
from anyray.cohort.reasons import CohortError
from anyray.tables import plain

_SEPARATORS = re.compile(r"(?<!\d) | (?!\d)")  # `DR 1` is `DR1`, but `1 2` is not `12`
_RARE = 3  # patients; the name of a machine with no more may be one of theirs
_SHORTEST_ID = 4  # `1` or `A2` is as likely a machine, and would identify nobody


@lru_cache(maxsize=4096)
def machine_key(name: str) -> str:
    """What spellings of one machine share: they differ only in case, spaces, hyphens and underscores."""
    spaced = re.sub(r"[\s_-]+", " ", unicodedata.normalize("NFKC", name).casefold())
    return _SEPARATORS.sub("", spaced)


def spellings(*sources: Iterable[str]) -> dict[str, str]:
    """For each machine's key, its commonest spelling in the first source that has one."""
    chosen: dict[str, str] = {}
    for names in sources:
        counts = Counter(" ".join(name.split()) for name in names)
        for name in sorted(counts, key=lambda name: (-counts[name], name)):
            if key := machine_key(name):
                chosen.setdefault(key, name)
    return chosen


def refuse_personal_column(rows: Iterable[Row]) -> None:
    """Machines' names are published in the report, so patients' names must never pass for them."""
    visits = {(machine_key(row.machine), patient_id(row.patient) or row.image) for row in rows}
    counts = Counter(machine for machine, _ in visits if machine)
    rare = sum(count <= _RARE for count in counts.values())
    if rare >= 12 and 2 * rare > len(counts):
        raise CohortError(
            f"The machine column has {len(counts):,} different values, most with three patients or fewer. "
            f"It may hold patients or files, not machines. Choose another with {how_to_name('machine')}, "
            "or give an empty name there to use the DICOM headers."
        )


def slipped_ids(entries: Sequence[Entry], rows: Sequence[Row]) -> set[str]:
    """The keys of the table's machines that are likely a patient's id, as a missing or swapped cell leaves.

    Such a machine is rare. It is written as the ids are, or has a common machine's name for its patient.
    """

    def form(text: str) -> str:
        return re.sub(r"[\da-f]", "0", machine_key(text))

    forms = {form(text) for entry in entries for text in (entry.patient, entry.header_id)}
    patients = defaultdict(set)
    for entry in entries:
        patients[machine_key(entry.machine)].add(entry.patient or entry.header_id or entry.file)
    rare = {key for key, own in patients.items() if len(own) <= _RARE and len(key) >= _SHORTEST_ID}
    common = {key for key, own in patients.items() if len(own) > _RARE and key and not key.isdigit()}
    return {
        key
        for row in rows
        if (key := machine_key(row.machine)) in rare
        and (form(key) in forms or machine_key(row.patient) in common)
    }


def choose_machine(wanted: str, names: Collection[str]) -> str:
    for same in (machine_key, plain):
        if len(found := [name for name in names if same(name) == same(wanted)]) == 1:
            return found[0]
    likeness = {name: SequenceMatcher(None, plain(wanted), plain(name)).ratio() for name in sorted(names)}
    nearest = sorted(likeness, key=likeness.__getitem__, reverse=True)
    raise CohortError(
        f"No machine is called {wanted!r} (--train-on, or cohort.train_on in params.yaml). "
        f"Did you mean {nearest[0]!r}?",
        f"The machines are {', '.join(map(repr, nearest[:20]))}.",
    )
