"""Read every file, match it with its label, and split the patients."""

import hashlib
import json
import tempfile
from pathlib import Path
from typing import IO

import numpy as np
import pandas as pd

from anyray.cohort.ledger import (
    DEVELOPMENT,
    TEST,
    Entry,
    count_groups,
    count_losses,
    count_statuses,
    ledger_table,
)
from anyray.cohort.pseudonyms import Pseudonyms
from anyray.cohort.reasons import CohortError
from anyray.cohort.splits import bucket
from anyray.cohort.survey import survey
from anyray.config.cohort import Cohort
from anyray.errors import AnyrayError
from anyray.files import write_csv, write_json
from anyray.store import Facts, ImageSet


def run(
    *, cohort: Cohort, snapshot: Path, development: Path, test: Path, summary: Path, ledger: Path
) -> None:
    """An unsound cohort is still written, with its ledger. It is for validate to stop the run."""
    tables = [path for path in snapshot.glob("labels*") if path.is_file()]
    if len(tables) != 1:
        raise AnyrayError(
            f"{snapshot} must hold images/ and one file labels.*, as the snapshot stage writes."
        )
    if not cohort.train_on.strip():
        raise AnyrayError("params.yaml: cohort.train_on: name the machine to train on.")
    pseudonyms = Pseudonyms.load()

    # Frames wait on the outputs' disk, not in memory or in /tmp, which is often memory too.
    development.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryFile(dir=development.parent) as spool:
        try:
            found = survey(snapshot / "images", tables[0], cohort, lambda frame: spool.write(frame.data))
        except CohortError as error:
            raise AnyrayError(f"{error} `anyray check` on the same files says more.") from None
        cohort = cohort.model_copy(update={"train_on": found.train_on or cohort.train_on})
        used = sorted(found.used, key=lambda entry: entry.image)
        for folder, split in ((development, DEVELOPMENT), (test, TEST)):
            _write_set(folder, [entry for entry in used if entry.split == split], cohort, pseudonyms, spool)

    write_csv(ledger, ledger_table(found.entries))
    facts = {
        "format": 1,
        "synthetic": any(entry.synthetic for entry in used),
        "train_on": cohort.train_on,
        "data_hash": _data_hash(used),
        "files": found.files,
        "label_rows": len(found.table.rows),
        **count_statuses(found.entries),
        "kappa": found.agreement.kappa,
        "groups": count_groups(used),
        "losses": count_losses(found.entries),
    }
    write_json(summary, facts)


def _data_hash(entries: list[Entry]) -> str:
    lines = [(entry.image, entry.label, entry.machine, bucket(entry.patient)) for entry in entries]
    return hashlib.sha256(json.dumps(lines).encode()).hexdigest()[:24]


def _write_set(
    folder: Path, entries: list[Entry], cohort: Cohort, pseudonyms: Pseudonyms, spool: IO[bytes]
) -> None:
    types = {"image": str, "patient": str, "bucket": "int64", "label": "int64"}
    types |= {"machine": str, "sex": str, "age": "float64", "view": str}
    rows = [
        (
            e.image,
            pseudonyms.of(e.patient),
            bucket(e.patient),
            e.label == "abnormal",
            e.machine,
            e.sex,
            e.age,
            e.view,
        )
        for e in entries
    ]
    facts = Facts(
        train_on=cohort.train_on,
        frame=cohort.frame,
        data_hash=_data_hash(entries),
        key_id=pseudonyms.key_id,
        synthetic=any(entry.synthetic for entry in entries),
    )
    images = ImageSet.create(folder, pd.DataFrame(rows, columns=list(types)).astype(types), facts)
    size = cohort.frame**2 * np.dtype(np.uint16).itemsize
    with images.writer("frames", (cohort.frame, cohort.frame), np.uint16) as append:
        for entry in entries:
            spool.seek(entry.slot * size)
            append(np.frombuffer(spool.read(size), np.uint16))
