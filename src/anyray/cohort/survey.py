"""From a folder of images and a label table to a ledger. `anyray check` and ingest both do exactly this."""

from dataclasses import dataclass
from pathlib import Path

from anyray.cohort.columns import how_to_name
from anyray.cohort.entries import join
from anyray.cohort.labels import Agreement, LabelTable, agreement, read_labels
from anyray.cohort.ledger import Entry
from anyray.cohort.machines import choose_machine, machine_key, refuse_personal_column, spellings
from anyray.cohort.reasons import CohortError, Reason
from anyray.cohort.scan import Keep, scan
from anyray.cohort.sides import settle, split
from anyray.config.cohort import Cohort
from anyray.imaging.folders import list_files


@dataclass(frozen=True)
class Survey:
    entries: list[Entry]
    files: int
    table: LabelTable
    agreement: Agreement
    train_on: str  # as the data spells it; "" if none was asked for, or if no image can be used

    @property
    def used(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.reason is None]


def check_table(labels: Path, settings: Cohort) -> LabelTable:
    """All that can be checked with no image decoded. `train_on` is, if every row names its machine."""
    table = read_labels(labels, settings)
    refuse_personal_column(table.rows)
    if settings.train_on and all(machine_key(row.machine) for row in table.rows):
        choose_machine(settings.train_on, spellings(row.machine for row in table.rows).values())
    return table


def survey(images: Path, labels: Path, settings: Cohort, keep: Keep | None = None) -> Survey:
    """With an empty `settings.train_on`, nothing is split. `keep` gets each frame that has a slot."""
    if not images.is_dir():
        raise CohortError(f"There is no folder {images}.")
    table = check_table(labels, settings)
    if not (paths := list_files([images])):
        raise CohortError(f"There are no files in {images}.")
    records, thumbnails = scan(paths, settings.frame, keep)
    names = [path.relative_to(images).as_posix() for path in paths]
    entries, rows_by_image = join(images, names, records, table.rows, settings)

    sound = [entry for entry in entries if entry.reason is None]
    if not sound and any(entry.reason is Reason.NO_MACHINE for entry in entries):
        raise CohortError(
            "No labelled image says which machine made it. Add a `machine` column to the label table, "
            f"or name that column with {how_to_name('machine')}."
        )
    train_on = ""
    if settings.train_on and sound:
        machines = {entry.machine for entry in entries} | set(
            spellings(row.machine for row in table.rows).values()
        )
        train_on = choose_machine(settings.train_on, machines - {""})
        split(sound, thumbnails, train_on, settings.test_share)
    else:
        settle(sound, thumbnails)
    return Survey(entries, len(paths), table, agreement(rows_by_image), train_on)
