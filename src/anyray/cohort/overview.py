"""A survey in words, for the person who runs `anyray check`. It quotes file names and cells."""

from collections import Counter, defaultdict
from collections.abc import Iterator

import pandas as pd

from anyray.cohort.ledger import (
    Entry,
    count_causes,
    count_groups,
    count_losses,
    count_statuses,
    heavy_losses,
    set_aside,
)
from anyray.cohort.patients import CROWD, CROWD_SHARE
from anyray.cohort.reasons import EXCLUDED, SET_ASIDE, SKIPPED, Reason, quoted
from anyray.cohort.survey import Survey
from anyray.config.cohort import Checks

_EXAMPLES = 3
_TITLES = {
    SET_ASIDE: "Set aside, for a fault that you may want to fix",
    EXCLUDED: "Excluded, by the study's design",
    SKIPPED: "Skipped, and in no row of the table",
}
_FIXES = {
    Reason.UNKNOWN_LABEL: "Say what these words mean with --normal-word, --abnormal-word or --target.",
    Reason.OTHER_FINDINGS: "Choose the findings that count as abnormal with --target.",
    Reason.AMBIGUOUS: "Give the folder too in the table, or the SOP Instance UID.",
    Reason.NO_FILE: "Names are matched below the --images folder. See also --image-column.",
    Reason.NO_MACHINE: "Name the machine in a `machine` column of the table.",
}


def best_machine(found: Survey) -> str:
    """The machine with the most images of its rarer class, or "" if none has both."""
    rarer = {group["machine"]: min(group["normal"], group["abnormal"]) for group in count_groups(found.used)}
    return max((name for name in rarer if rarer[name]), key=rarer.__getitem__, default="")


def overview(found: Survey) -> list[str]:
    used = found.used
    columns = ", ".join(f"{role} from {quoted(name)}" for role, name in found.table.columns.items())
    lines = [
        f"{len(used):,} of {found.files:,} files would be used. Label rows: {len(found.table.rows):,}.",
        f"Columns: {columns}.",
    ]
    if any(entry.synthetic for entry in used):
        lines.append("There are synthetic phantoms among the images.")
    if used:
        groups = pd.DataFrame(count_groups(used)).drop(columns=[] if found.train_on else "split")
        lines += ["", *groups.to_string(index=False, col_space=9).split("\n")]
    for status in _TITLES:
        lines += _unused([entry for entry in found.entries if entry.status == status], status)
    if remarks := list(_remarks(found)):
        lines += ["", *remarks]
    return [_printable(line) for line in lines]


def _printable(text: str) -> str:
    return "".join(letter if letter.isprintable() else repr(letter)[1:-1] for letter in text)


def _unused(entries: list[Entry], status: str) -> Iterator[str]:
    if entries:
        yield from ("", f"{_TITLES[status]}: {len(entries):,}")
    for cause, count in count_causes(entries, status).items():
        own = [entry for entry in entries if entry.cause == cause]
        classes = Counter(entry.label for entry in own if entry.label)
        by_class = ", ".join(f"{classes[label]:,} {label}" for label in sorted(classes, reverse=True))
        yield f"  {count:,}  {cause}" + (f" ({by_class})" if by_class else "")
        if own[0].reason in (Reason.UNKNOWN_LABEL, Reason.OTHER_FINDINGS):
            words = Counter(entry.detail for entry in own).most_common(4 * _EXAMPLES)
            yield "       " + ", ".join(f"{word} ({times:,})" for word, times in words)
        else:
            for entry in own[:_EXAMPLES]:
                row = f" (row {entry.rows[0]})" if entry.rows else ""
                yield f"       {entry.file[:200]}{row}" + (f": {entry.detail}" if entry.detail else "")
        if own[0].reason in _FIXES:
            yield f"       {_FIXES[own[0].reason]}"


def _remarks(found: Survey) -> Iterator[str]:
    used, readers = found.used, found.agreement
    if readers.images:
        kappa = "undefined, with one class" if readers.kappa is None else f"{readers.kappa:.2f}"
        yield (
            f"Images with more than one reader: {readers.images:,}. "
            f"They disagree on {readers.disagreements:,}. Cohen's kappa: {kappa}."
        )
    for note, count in Counter(note for entry in used for note in entry.notes).most_common():
        yield f"Noted for {count:,} of the used files: {note}."
    if anonymous := sum(entry.anonymous for entry in used):
        yield (
            f"No patient id for {anonymous:,} of the used files, so each counts as its own patient. "
            "If people have several images, add a `patient` column to keep each on one side of a split."
        )

    sizes = Counter(entry.machine for entry in used)
    machines = defaultdict(set)
    for (machine, patient), count in Counter((entry.machine, entry.patient) for entry in used).items():
        machines[patient].add(machine)
        if count > max(CROWD, CROWD_SHARE * sizes[machine]):
            yield (
                f"The patient id {quoted(patient)} is on {count:,} images of {quoted(machine)}, "
                "which would stop a study. If it names nobody, give it with --placeholder-id."
            )
    if not found.train_on and (shared := sum(len(names) > 1 for names in machines.values())):
        yield f"Patients on several machines: {shared:,}. The training machine keeps its own."
    for machine in sorted(sizes):
        if len({entry.label for entry in used if entry.machine == machine}) == 1:
            yield f"{quoted(machine)} has one class only, so it can't be trained on, and gets no AUC."

    limit = Checks().max_set_aside
    share, in_words = set_aside(count_statuses(found.entries))
    faults = [f"{in_words} are set aside"] if share > limit else []
    for fault in faults + heavy_losses(count_losses(found.entries), limit):
        yield f"{fault}. A study stops above {limit:.0%}, or checks.max_set_aside."
