"""The ledger: an entry for every file, and for every name in the label table that found no file."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd

from anyray.cohort.reasons import EXCLUDED, SET_ASIDE, SKIPPED, USED, Reason

DEVELOPMENT, TEST = "development", "test"
COLUMNS = ["file", "status", "reason", "label", "machine", "split", "image", "rows", "notes"]
_FEW = 10  # a machine may lose fewer images than this, whatever share of it they are


@dataclass(slots=True, eq=False)
class Entry:
    file: str
    rows: tuple[int, ...] = ()  # of the label table
    reason: Reason | None = None
    problem: str = ""  # the reader's or the chest check's fixed sentence
    detail: str = ""
    notes: tuple[str, ...] = ()
    label: str = ""
    machine: str = ""
    split: str = ""
    patient: str = ""  # the raw id, or the file's digest where there is none
    anonymous: bool = False
    sex: str = ""
    age: float | None = None
    header_id: str = ""  # the header's patient id, which the table may call something else
    view: str = ""
    synthetic: bool = False
    image: str = ""  # digest of the frame
    area: int = 0  # pixels in the source
    slot: int = -1  # the frame's place among those that passed the chest check

    @property
    def status(self) -> str:
        return self.reason.status if self.reason else USED

    @property
    def cause(self) -> str:
        """The reason without its details: one of a fixed set of phrases."""
        return (self.problem or self.reason.words) if self.reason else ""

    def drop(self, reason: Reason, detail: str = "") -> None:
        """The first reason found stays."""
        if self.reason is None:
            self.reason, self.detail = reason, detail


def ledger_table(entries: Iterable[Entry]) -> pd.DataFrame:
    lines = [
        (
            entry.file.encode(errors="backslashreplace").decode(),  # a file's name need not be Unicode
            entry.status,
            f"{entry.cause}: {entry.detail}" if entry.detail else entry.cause,
            entry.label,
            entry.machine,
            entry.split,
            entry.image,
            " ".join(map(str, entry.rows)),
            "; ".join(entry.notes),
        )
        for entry in entries
    ]
    return pd.DataFrame(lines, columns=COLUMNS, dtype=object)


def count_causes(entries: Iterable[Entry], status: str) -> dict[str, int]:
    counts = Counter(entry.cause for entry in entries if entry.status == status)
    return {cause: counts[cause] for cause in sorted(counts, key=lambda cause: (-counts[cause], cause))}


def count_statuses(entries: Sequence[Entry]) -> dict[str, Any]:
    """As cohort.json has them."""
    return {
        "used": sum(entry.reason is None for entry in entries),
        "set_aside": count_causes(entries, SET_ASIDE),
        "excluded": count_causes(entries, EXCLUDED),
        "skipped": count_causes(entries, SKIPPED),
    }


def set_aside(statuses: Mapping[str, Any]) -> tuple[float, str]:
    """The share that checks.max_set_aside limits, and the same in words. Skipped files don't count."""
    faults = sum(statuses["set_aside"].values())
    total = faults + statuses["used"] + sum(statuses["excluded"].values())
    share = faults / max(total, 1)
    return share, f"{faults:,} of {total:,} ({share:.1%})"


def heavy_losses(losses: Iterable[Mapping[str, Any]], limit: float) -> list[str]:
    """A phrase for each machine that loses more than that share, by `count_losses`."""
    phrases: dict[str, str] = {}
    for loss in losses:
        if loss["lost"] >= _FEW and loss["lost"] / loss["of"] > limit:
            phrases.setdefault(
                loss["machine"], "{machine} lost {lost:,} of {of:,} {images} images".format(**loss)
            )
    return list(phrases.values())


def count_losses(entries: Iterable[Entry]) -> list[dict[str, Any]]:
    """For each machine, how many of its labelled images were lost, and how many of its abnormal ones.

    A patient shared with the training machine is no loss, unless that leaves the machine with nobody.
    """
    machines: dict[str, list[Entry]] = {}
    for entry in entries:
        if entry.machine and entry.rows:
            machines.setdefault(entry.machine, []).append(entry)
    losses = []
    for machine, own in sorted(machines.items()):
        emptied = all(entry.reason for entry in own)
        for kind, group in (("labelled", own), ("abnormal", [e for e in own if e.label == "abnormal"])):
            lost = sum(
                e.status == SET_ASIDE or (emptied and e.reason is Reason.SHARED_PATIENT) for e in group
            )
            losses.append({"machine": machine, "images": kind, "lost": lost, "of": len(group)})
    return losses


def count_groups(used: Iterable[Entry]) -> list[dict[str, Any]]:
    """Images of each class, and patients, for each machine and split."""
    groups: dict[tuple[str, str], list[Entry]] = {}
    for entry in used:
        groups.setdefault((entry.machine, entry.split), []).append(entry)
    return [
        {
            "machine": machine,
            "split": split,
            "normal": sum(entry.label == "normal" for entry in members),
            "abnormal": sum(entry.label == "abnormal" for entry in members),
            "patients": len({entry.patient for entry in members}),
        }
        for (machine, split), members in sorted(groups.items(), key=lambda group: group[0])
    ]
