"""Using each radiograph once, and keeping each patient on one side.

The training machine's images are settled among themselves first. So images from other machines can be
added or removed with no effect on what is trained.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from anyray.cohort.duplicates import Thumbnails, find_copies
from anyray.cohort.ledger import DEVELOPMENT, TEST, Entry
from anyray.cohort.reasons import Reason, quoted
from anyray.cohort.splits import bucket, is_sealed

Links = list[tuple[int, int]]


def settle(entries: Sequence[Entry], thumbnails: Thumbnails) -> None:
    """Keep one of each set of copies. Where copies have different patient ids, those are one patient."""
    copies = _copies(entries, thumbnails)
    people = _groups(entries, copies + _equal(entry.patient for entry in entries))
    for group in _groups(entries, copies):
        best = min(group, key=_preference)
        examples = {entry.label: entry for entry in group}.values()
        for entry in group:
            if rival := next((other for other in examples if other.label != entry.label), None):
                entry.drop(Reason.CONFLICTING_COPIES, f"{quoted(rival.file)} is labelled {rival.label}")
            elif entry is not best:
                entry.drop(Reason.DUPLICATE, f"a copy of {quoted(best.file)}")
    for group in people:
        anonymous, patient = min((entry.anonymous, entry.patient) for entry in group)
        for entry in group:
            if entry.patient != patient and not entry.anonymous:
                entry.notes += ("a shared image shows that this patient has two ids",)
            entry.anonymous, entry.patient = anonymous, patient


def split(entries: Sequence[Entry], thumbnails: Thumbnails, train_on: str, test_share: float) -> None:
    """Give each entry that stays in use its split."""
    copies = _copies(entries, thumbnails)
    people = _groups(entries, copies + _equal(entry.patient for entry in entries))
    namesakes = _namesakes(entries, train_on)
    settle([entry for entry in entries if entry.machine == train_on], thumbnails)
    for group in _groups(entries, copies):
        if originals := [entry for entry in group if entry.machine == train_on]:
            original = min(originals, key=_preference)
            for entry in (entry for entry in group if entry.machine != train_on):
                if entry.label == original.label:
                    entry.drop(Reason.DUPLICATE, f"a copy of {quoted(original.file)}")
                else:
                    entry.drop(
                        Reason.CONFLICTING_COPIES, f"{quoted(original.file)} is labelled {original.label}"
                    )
    for group in people:
        if any(entry.machine == train_on for entry in group):
            for entry in (entry for entry in group if entry.machine != train_on):
                entry.drop(Reason.SHARED_PATIENT)
    for entry in namesakes:
        entry.drop(Reason.SHARED_PATIENT)
    settle([entry for entry in entries if entry.machine != train_on and not entry.reason], thumbnails)

    for entry in (entry for entry in entries if not entry.reason):
        sealed = entry.machine != train_on or is_sealed(bucket(entry.patient), test_share)
        entry.split = TEST if sealed else DEVELOPMENT


def _namesakes(entries: Sequence[Entry], train_on: str) -> list[Entry]:
    """Other machines' images whose header has a training patient's id, where either side goes by that id.

    If the table renames both, it is believed: that is how two sites that number from 1 are told apart.
    """
    trained = [entry for entry in entries if entry.machine == train_on and entry.header_id]
    known = {entry.header_id for entry in trained}
    kept = {entry.header_id for entry in trained if entry.patient == entry.header_id}
    others = (entry for entry in entries if entry.machine != train_on)
    return [e for e in others if e.header_id in (known if e.patient == e.header_id else kept)]


def _preference(entry: Entry) -> tuple[object, ...]:
    """The largest copy is the nearest to the original. File names decide only between equal entries."""
    facts = (entry.machine, entry.view, entry.sex, entry.age or 0)
    return (-entry.area, entry.anonymous, entry.image, not entry.view, not entry.sex, facts, entry.file)


def _copies(entries: Sequence[Entry], thumbnails: Thumbnails) -> Links:
    first = {entry.image: number for number, entry in enumerate(entries)}
    distinct = [first[image] for image in sorted(first)]
    near = find_copies(thumbnails[[entries[number].slot for number in distinct]])
    return _equal(entry.image for entry in entries) + [(distinct[a], distinct[b]) for a, b in near]


def _equal(values: Iterable[str]) -> Links:
    first: dict[str, int] = {}
    return [(first.setdefault(value, number), number) for number, value in enumerate(values)]


def _groups(entries: Sequence[Entry], links: Links) -> list[list[Entry]]:
    """The connected sets of two entries or more."""
    if not entries:
        return []
    graph = coo_array((np.ones(len(links)), tuple(np.transpose(links))), shape=(len(entries),) * 2)
    groups = defaultdict(list)
    for entry, number in zip(entries, connected_components(graph, directed=False)[1].tolist(), strict=True):
        groups[number].append(entry)
    return [group for group in groups.values() if len(group) > 1]
