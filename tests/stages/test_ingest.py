import os

import numpy as np
import pandas as pd
import pytest

from anyray.cohort.pseudonyms import KEY_VARIABLE
from anyray.config.cohort import Cohort
from anyray.errors import AnyrayError
from anyray.files import read_json
from anyray.imaging.reading import read
from anyray.stages import ingest
from anyray.store import ImageSet
from tests.cohort.exports import Export


@pytest.fixture(autouse=True)
def _key(monkeypatch):
    monkeypatch.setenv(KEY_VARIABLE, "one")


def run(export, name="out", **settings):
    out = export.folder / name
    paths = {key: out / key for key in ("development", "test", "summary", "ledger")}
    cohort = Cohort(**{"train_on": "DR", "frame": 128, "test_share": 0.3} | settings)
    ingest.run(cohort=cohort, snapshot=export.folder, **paths)
    return out


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def ledger(out):
    return pd.read_csv(out / "ledger", dtype=str, keep_default_na=False).set_index("file")


def test_each_frame_stays_with_its_label_and_the_ledger_leads_back_to_its_file(tmp_path):
    export = Export(tmp_path).fill(range(12)).fill(range(12, 16), "cr")
    export.add("hernia.png", 16, "Hernia")
    export.file("notes.txt", b"text")
    export.row("gone.png")
    out = run(export)
    files = ledger(out).reset_index().set_index("image")
    sets = {split: ImageSet.open(out / split) for split in ("development", "test")}
    for split, images in sets.items():
        assert images.table["image"].is_monotonic_increasing
        for row, frame in zip(images.table.itertuples(), images.read("frames", slice(None)), strict=True):
            source = files.loc[row.image]
            assert (source["split"], source["machine"]) == (split, row.machine)
            assert row.label == int((export.images / source["file"]).stem) % 2
            np.testing.assert_array_equal(frame, read(export.images / source["file"]).frame(128))
    assert [set(images.table["machine"]) for images in sets.values()] == [{"dr"}, {"dr", "cr"}]

    summary = read_json(out / "summary")
    assert [summary[key] for key in ("train_on", "files", "label_rows", "used")] == ["dr", 18, 18, 16]
    assert summary["set_aside"] == {"no file matches the row": 1}
    assert summary["excluded"] == {"only findings that are not targets": 1}
    assert sum(summary["skipped"].values()) == 1
    assert summary["groups"][0] == {
        "machine": "cr",
        "split": "test",
        "normal": 2,
        "abnormal": 2,
        "patients": 4,
    }


def test_another_machine_leaves_development_byte_for_byte(tmp_path):
    export = Export(tmp_path).fill(range(8))
    before = run(export, "before")
    assert contents(run(export, "again")) == contents(before)
    export.fill(range(8, 11), "cr")
    for n in range(8):
        export.add(f"copy{n}.jpg", n, "normal", "cr", f"a{n}", side=300)
        export.add(f"return{n}.png", 20 + n, "normal", "cr", f"patient-{n}")
    after = run(export, "after")
    assert contents(after / "development") == contents(before / "development")
    assert len(ImageSet.open(after / "test")) == len(ImageSet.open(before / "test")) + 3


def test_nobody_changes_sides_when_data_arrives(tmp_path):
    export = Export(tmp_path).fill(range(10))
    before = ledger(run(export, "before"))["split"]
    for n in range(10):
        export.add(f"again/{n}.png", 10 + n, patient=f"patient-{n}")
    after = ledger(run(export.fill(range(20, 25)), "after"))["split"]
    assert list(after[before.index]) == list(before) == [after[f"again/{n}.png"] for n in range(10)]


def test_the_key_and_the_file_names_change_only_the_pseudonyms(tmp_path, monkeypatch):
    first, second = Export(tmp_path / "1"), Export(tmp_path / "2")
    for n in range(6):
        first.add(f"{n}.png", n, patient=f"p{n}" * (n % 2))
        second.add(f"x/{9 - n}.png", n, patient=f"p{n}" * (n % 2))
    one = ImageSet.open(run(first) / "development")
    monkeypatch.setenv(KEY_VARIABLE, "two")
    two = ImageSet.open(run(second) / "development")
    pd.testing.assert_frame_equal(one.table.drop(columns="patient"), two.table.drop(columns="patient"))
    assert not set(one.table["patient"]) & set(two.table["patient"])
    assert (one.facts.data_hash, True) == (two.facts.data_hash, one.facts.key_id != two.facts.key_id)


def test_nothing_personal_gets_past_the_ledger(tmp_path, capfd):
    export = Export(tmp_path)
    export.add("Quokka.dcm", 0, PatientName="Quokka^Zed", PatientID="Quokka-1", PatientBirthDate="19570304")
    export.add("Quokka2.png", 1, patient="Quokka-2")
    export.add("a.png", 2, label="Quokka")
    export.add("b.png", 3, machine="Quokka-3", patient="Quokka-3")
    export.row("Quokka Zed")
    files = contents(run(export))
    assert [
        str(name) for name, data in files.items() if b"quokka" in data.lower() or b"19570304" in data
    ] == ["ledger"]
    assert "quokka" not in str(capfd.readouterr()).lower()


def test_names_in_the_machine_column_are_refused_unquoted(tmp_path):
    export = Export(tmp_path)
    for n in range(60):
        export.row(f"{n}.png", machine=f"Quokka {n // 5}", patient=f"p{n // 5}")
    with pytest.raises(AnyrayError, match=r"12 different values.*anyray check") as caught:
        run(export)
    assert "Quokka" not in str(caught.value)


def test_odd_names_stay_text(tmp_path):
    export, machines = Export(tmp_path), ["IH_CR3,Mobile", "Röntgen 2", "=1+1", "<b>x</b>", "../x", "x", "11"]
    for n, machine in enumerate(machines):
        export.add(f"{n}.png", n, machine=machine)
    export.file(os.fsdecode(b"latin-\xf6.png"), 9)
    out = run(export, train_on="=1+1", test_share=1e-5)
    assert sorted(group["machine"] for group in read_json(out / "summary")["groups"]) == sorted(machines)
    assert list(ImageSet.open(out / "development").table["machine"]) == ["=1+1"]
    assert ledger(out).loc["2.png", "machine"] == "'=1+1"
    assert len(ledger(out)) == 8


def test_with_nothing_usable_there_is_still_a_ledger(tmp_path):
    export = Export(tmp_path)
    export.add("a.png", b"")
    out = run(export)
    assert ImageSet.open(out / "development").read("frames", slice(None)).shape == (0, 128, 128)
    assert list(ledger(out).loc["a.png", ["status", "reason"]]) == ["set aside", "the file is empty"]
