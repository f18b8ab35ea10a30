"""Joining files with the rows that name them."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from anyray.cohort.labels import Row, verdict
from anyray.cohort.ledger import Entry
from anyray.cohort.machines import machine_key, slipped_ids, spellings
from anyray.cohort.matching import Doubt, Files
from anyray.cohort.patients import patient_id
from anyray.cohort.reasons import Reason, quoted
from anyray.cohort.scan import Scanned
from anyray.config.cohort import Labelling
from anyray.imaging.reading.dicom import pixel_bytes

_SEXES = {"f": "F", "female": "F", "m": "M", "male": "M"}


def join(
    folder: Path, names: Sequence[str], records: Sequence[Scanned], rows: Sequence[Row], settings: Labelling
) -> tuple[list[Entry], list[list[Row]]]:
    """The ledger's entries, and the table's rows grouped by the image that they speak of."""
    by_key: dict[str, list[Row]] = defaultdict(list)
    for row in rows:
        by_key[row.image].append(row)
    index = Files(names, [record.header.sop_uid if record.header else None for record in records])

    own: dict[int, list[Row]] = defaultdict(list)
    doubtful: dict[int, str] = {}
    converted: set[int] = set()
    orphans, unplaced = [], []
    for key, match in index.match(by_key).items():
        images = {records[file].image or file for file in match.files}
        if len(images) == 1 and not match.contested:  # several files count as one if their pixels are equal
            for file in match.files:
                own[file] += by_key[key]
            converted.update(match.files if Doubt.EXTENSION in match.doubt else ())
            continue
        unplaced.append(by_key[key])
        orphans.append(orphan := Entry(key, tuple(row.number for row in by_key[key])))
        orphan.machine, orphan.patient = by_key[key][0].machine, patient_id(by_key[key][0].patient)
        if match.files:
            fits = ", ".join(quoted(names[file]) for file in match.files[:3])
            clash = (
                f"fits {fits}, as another row does" if match.contested else f"fits {len(match.files)}: {fits}"
            )
            orphan.drop(Reason.AMBIGUOUS, f"the name {clash}")
            doubtful.update(dict.fromkeys(match.files, key))
        else:
            orphan.drop(Reason.NO_FILE, "" if key else "the row has no file name")

    entries = []
    for file, (name, record) in enumerate(zip(names, records, strict=True)):
        entry = _entry(name, record, own.get(file, []), doubtful.get(file), settings)
        if file in converted:
            entry.notes += ("the label table gives another extension",)
        entries.append(entry)

    spelled = spellings((row.machine for row in rows), (entry.machine for entry in entries))
    slipped = slipped_ids(entries + orphans, rows)
    for entry in entries + orphans:
        if (key := machine_key(entry.machine)) in slipped:
            entry.drop(Reason.NO_MACHINE, "the machine's name looks like a patient's id")
        entry.machine = "" if key in slipped else spelled.get(key, "")
    _fill_patients(folder, entries)
    grouped = {group[0].image: group for group in own.values()}
    return entries + orphans, [*grouped.values(), *unplaced]


def _entry(name: str, record: Scanned, rows: list[Row], doubtful: str | None, settings: Labelling) -> Entry:
    numbers = tuple(sorted({row.number for row in rows}))
    entry = Entry(name, numbers, problem=record.problem, image=record.image, slot=record.slot)
    if record.problem and record.header:
        entry.drop(Reason.NOT_CHEST if rows else Reason.STRAY)
    elif record.problem:
        entry.drop(Reason.JUNK if record.junk and not rows else Reason.UNREADABLE)

    if rows:
        entry.label, reason, detail = verdict(rows)
        if reason:
            entry.drop(reason, detail)
    elif doubtful is None:
        entry.drop(Reason.NO_ROW)
    else:
        entry.drop(Reason.AMBIGUOUS, f"the table's {quoted(doubtful)} may mean another file")

    _identify(entry, record, rows, settings)
    if header := record.header:
        entry.notes, entry.synthetic = header.notes, header.synthetic
        entry.area = header.shape[0] * header.shape[1]
        views, sexes = [row.view.upper() for row in rows], [_SEXES.get(row.sex.lower()) for row in rows]
        entry.view = header.view or next((view for view in views if view in ("PA", "AP")), "")
        entry.sex = header.sex or next(filter(None, sexes), "")
        entry.age = next((age for age in (header.age, *(row.years for row in rows)) if age is not None), None)
    return entry


def _identify(entry: Entry, record: Scanned, rows: list[Row], settings: Labelling) -> None:
    """The table's machine and patient win over the header's."""
    header = record.header
    entry.header_id = patient_id(header.patient_id if header else "", settings.placeholder_ids, header=True)
    machines = {key: row.machine for row in rows if (key := machine_key(row.machine))}
    patients = {patient_id(row.patient, settings.placeholder_ids) for row in rows} - {""}
    if len(machines) > 1 or len(patients) > 1:
        entry.drop(Reason.CONFLICTING_ROWS)
        return
    entry.machine = next(iter(machines.values()), (header.machine if header else "") or "")
    entry.patient = next(iter(patients), "")
    if not entry.machine:
        entry.drop(Reason.NO_MACHINE, "neither the label table nor the header names one")


def _fill_patients(folder: Path, entries: list[Entry]) -> None:
    """Where the table gives no id, use the header's, or what the table calls that patient in other rows."""
    called = defaultdict(set)
    for entry in entries:
        if entry.header_id and entry.patient:
            called[entry.machine, entry.header_id].add(entry.patient)
    for entry in entries:
        if entry.reason is None and not entry.patient:
            own, known = entry.header_id, called[entry.machine, entry.header_id]
            entry.anonymous = not own
            entry.patient = min(known) if len(known) == 1 else own or _file_digest(folder / entry.file)


def _file_digest(path: Path) -> str:
    """Unlike the frame's digest, it is the same under every setting. A new export's header leaves it too."""
    return hashlib.sha256(pixel_bytes(path.read_bytes())).hexdigest()
