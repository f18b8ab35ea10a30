"""Damaged label tables give an AnyrayError or a ledger, and never anything else."""

import io
import json
import random
import zipfile
from collections import Counter

import pytest

from anyray.cohort.entries import join
from anyray.cohort.labels import agreement
from anyray.cohort.ledger import ledger_table
from anyray.cohort.scan import Scanned
from anyray.cohort.survey import check_table
from anyray.config.cohort import Cohort
from anyray.errors import AnyrayError
from anyray.files import csv_text
from anyray.imaging.reading import Header
from tests.cohort.test_labels import task
from tests.test_tables import workbook

NAMES = ["a/1.png", "a/2.dcm", "b/2.dcm"]
ROWS = [
    ["image", "label", "machine", "patient", "reader", "age"],
    ["a/1.png", "Nodule|Mass", "Röntgen 2", "007", "A", "51"],
    ["1", "0", "Röntgen 2", "007", "B", "51"],
    ["b\\2.dcm", "normal", '"x,y"', "NA", "A", ""],
]
TEXT = "\r\n".join(map(",".join, ROWS))
TASKS = json.dumps(
    [task("/data/upload/1/1a2b3c4d-1.png", "Normal", "Abnormal"), task("s3://b/a/2.dcm", "Normal")]
)
PIECES = [
    *'",;\t\n\r\0|/\\%[]{}<>:9-',
    "null",
    "[]",
    "{}",
    "1e999",
    "9" * 5000,
    "\\ud800",
    "label",
    "\ufeff",
    "²",
]


def mutate(data, rng):
    data = bytearray(data)
    for _ in range(rng.randint(1, 3)):
        start = rng.randrange(len(data) + 1)
        end = start + rng.choice([0, 0, 1, 1, 4, 30, 1000])
        data[start:end] = rng.choice(
            [b"", rng.randbytes(1), rng.choice(PIECES).encode(), data[start:end] * 2]
        )
    return bytes(data)


def mutate_a_part(data, rng):
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(out := io.BytesIO(), "w") as target:
        chosen = rng.choice(
            ["xl/worksheets/sheet1.xml", *(n for n in source.namelist() if n.startswith("xl/w"))]
        )
        for name in source.namelist():
            target.writestr(name, mutate(source.read(name), rng) if name == chosen else source.read(name))
    return out.getvalue()


def mutate_a_value(data, rng):
    holder = tasks = json.loads(data)
    while True:
        key = rng.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        if not isinstance(holder[key], dict | list) or rng.random() < 0.25:
            holder[key] = rng.choice([None, True, 1.5, "", "x", "\ud800", [], {}, [[]], [None], {"id": []}])
            return json.dumps(tasks).encode()
        holder = holder[key]


KINDS = {
    "csv": (TEXT.encode, mutate, 800),
    "utf-16": (lambda: TEXT.encode("utf-16"), mutate, 200),
    "json": (TASKS.encode, mutate, 300),
    "json values": (TASKS.encode, mutate_a_value, 300),
    "xlsx": (lambda: workbook(ROWS), mutate, 100),
    "xlsx parts": (lambda: workbook(ROWS), mutate_a_part, 300),
}


@pytest.mark.parametrize(("build", "change", "count"), KINDS.values(), ids=KINDS)
def test_mutated_tables(tmp_path, build, change, count):
    records = [Scanned(Header((9, 9), "dr", "p"), "", image=name) for name in NAMES]
    valid, settings, ends = build(), Cohort(train_on=""), Counter()
    for seed in range(count):
        (tmp_path / "labels").write_bytes(change(valid, random.Random(seed)))
        try:
            rows = check_table(tmp_path / "labels", settings).rows
        except AnyrayError:
            ends["refused"] += 1
            continue
        entries, groups = join(tmp_path, NAMES, records, rows, settings)
        assert {row for entry in entries for row in entry.rows} == {row.number for row in rows}
        assert csv_text(ledger_table(entries)).startswith("file,status,reason,label,machine")
        assert -1 <= (agreement(groups).kappa or 0) <= 1
        ends["read"] += 1
    assert ends["refused"] and ends["read"]
