"""The label table: its rows, and what several rows about one image come to."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path

from anyray.cohort import label_studio
from anyray.cohort.columns import find_columns, how_to_name, needed_names, usual_names
from anyray.cohort.patients import ROUNDED, ROUNDED_ADVICE
from anyray.cohort.reasons import CohortError, Reason, quoted
from anyray.cohort.words import Call, Vocabulary, combine
from anyray.config.cohort import Labelling
from anyray.tables import is_missing, load, parse_table

_ROLES = ("image", "label", "findings", "machine", "patient", "reader", "sex", "age", "view")
_DECIDED = (Call.NORMAL, Call.ABNORMAL, Call.OTHER)


@dataclass(frozen=True, slots=True)
class Row:
    number: int
    call: Call
    final: bool
    image: str
    label: str
    findings: str
    machine: str
    patient: str
    reader: str
    sex: str
    age: str
    view: str

    @property
    def years(self) -> float | None:
        number = re.fullmatch(r"(\d{1,3}(?:[.,]\d+)?) ?[Yy]?", self.age)
        return years if number and (years := float(number[1].replace(",", "."))) < 130 else None


@dataclass(frozen=True)
class LabelTable:
    rows: list[Row]
    columns: dict[str, str]  # role to the table's name for it


def read_labels(path: Path, settings: Labelling) -> LabelTable:
    content = load(path)
    if isinstance(content, str) and label_studio.is_json(content):
        table = label_studio.read_tasks(content, bool(settings.label_column))
    else:
        table = parse_table(content, usual_names(settings), needed_names(settings))
    columns = find_columns(list(table.columns), settings)
    vocabulary = Vocabulary.of(settings, columns["label"])

    def cells(name: str | None) -> list[str]:
        return table[name].tolist() if name in table else [""] * len(table)

    by_role = {role: cells(columns.get(role)) for role in _ROLES}
    by_role["machine"] = ["" if is_missing(name) else name for name in by_role["machine"]]
    texts = zip(*by_role.values(), strict=True)
    rows = [
        Row(number, vocabulary.call_with_findings(text[1], text[2]), bool(final), *text)
        for number, final, text in zip(table.index.tolist(), cells(label_studio.FINAL), texts, strict=True)
    ]
    if not rows:
        raise CohortError("The label table has a header, but no rows.")
    if rounded := next((row for row in rows if ROUNDED.fullmatch(row.patient)), None):
        raise CohortError(
            f"Row {rounded.number} of the table has a patient id with an exponent. {ROUNDED_ADVICE} "
            f"Or give an empty name to {how_to_name('patient')}, to use the DICOM headers."
        )
    if not any(row.call in (Call.NORMAL, Call.ABNORMAL) for row in rows):
        examples = [quoted(text) for text, _ in Counter(row.label for row in rows).most_common(8)]
        raise CohortError(
            f"No label, from row {rows[0].number} of the table on, is known to mean normal or abnormal. "
            f"Choose the column with {how_to_name('label')}, or give its words with --normal-word, "
            "--abnormal-word and --target (cohort.normal_words, abnormal_words and targets).",
            f"The column {quoted(columns['label'])} holds {', '.join(examples)}.",
        )
    return LabelTable(rows, columns)


def _calls(rows: Iterable[Row]) -> dict[str, Call]:
    """Each reader's call. A reader may use a row for each finding, and an empty row is no call."""
    said: dict[str, set[Call]] = defaultdict(set)
    for row in rows:
        if row.call is not Call.EMPTY:
            said[row.reader].add(row.call)
    return {reader: combine(calls) for reader, calls in said.items()}


def verdict(rows: Sequence[Row]) -> tuple[str, Reason | None, str]:
    """An image's label, or else the reason that it has none, with the details."""
    rows = [row for row in rows if row.final and row.call is not Call.EMPTY] or rows
    calls = set(_calls(rows).values())
    if calls in ({Call.NORMAL}, {Call.ABNORMAL}):
        return calls.pop().name.lower(), None, ""
    if not calls:
        return "", Reason.NO_LABEL, ""
    if Call.UNKNOWN in calls:
        return "", Reason.UNKNOWN_LABEL, quoted(next(row.label for row in rows if row.call is Call.UNKNOWN))
    said = sorted({"|".join(filter(None, (row.label, row.findings))) for row in rows} - {""})
    details = " and ".join(map(quoted, said[:5]))
    if Call.MIXED in calls:
        return "", Reason.CONFLICT, details
    return "", Reason.OTHER_FINDINGS if len(calls) == 1 else Reason.DISAGREEMENT, details


@dataclass(frozen=True)
class Agreement:
    images: int  # with calls from two or more readers
    disagreements: int
    kappa: float | None


def agreement(images: Iterable[Sequence[Row]]) -> Agreement:
    """Cohen's kappa, (observed - chance) / (1 - chance). With more readers, both are summed over pairs."""
    pairs: dict[tuple[str, str], list[tuple[Call, Call]]] = defaultdict(list)
    shared = disagreements = 0
    for rows in images:
        calls = {reader: call for reader, call in _calls(rows).items() if reader and call in _DECIDED}
        shared += len(calls) > 1
        disagreements += len(set(calls.values())) > 1
        for a, b in combinations(sorted(calls)[:50], 2):  # the cap keeps a wrong reader column quick
            pairs[a, b].append((calls[a], calls[b]))
    total = observed = chance = 0.0
    for both in pairs.values():
        first, second = Counter(a for a, _ in both), Counter(b for _, b in both)
        total += len(both)
        observed += sum(a is b for a, b in both)
        chance += sum(first[call] * second[call] for call in _DECIDED) / len(both)
    return Agreement(
        shared, disagreements, (observed - chance) / (total - chance) if total > chance else None
    )
