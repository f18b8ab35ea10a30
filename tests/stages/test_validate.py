import socket

import numpy as np
import pandas as pd
import pytest

from anyray.config.cohort import Checks, Repeats
from anyray.errors import AnyrayError
from anyray.files import read_json, write_json
from anyray.stages import validate
from anyray.store import Facts, ImageSet


def images(numbers):
    names = [f"{number:024x}" for number in numbers]
    table = pd.DataFrame(
        {"image": names, "patient": names, "bucket": numbers, "label": np.array(numbers) % 2}
    )
    return table.assign(machine="dr", sex="", age=np.nan, view="")


DEVELOPMENT, TEST = images(range(2000, 2100)), images(range(20))


@pytest.fixture
def run(tmp_path):
    def run(development=DEVELOPMENT, test=TEST, key="k", limit=0.2, **summary):
        facts = Facts(train_on="dr", frame=128, data_hash="", key_id="k", synthetic=True)
        ImageSet.create(tmp_path / "development", development, facts)
        ImageSet.create(tmp_path / "test", test, facts.model_copy(update={"key_id": key}))
        counts = {"train_on": "dr", "used": len(development) + len(test), "set_aside": {}, "excluded": {}}
        counts["losses"] = [{"machine": "cr", "images": "labelled", "lost": 2, "of": 3}]
        write_json(tmp_path / "summary", counts | summary)
        paths = {name: tmp_path / name for name in ("development", "test", "summary", "out")}
        validate.run(checks=Checks(max_set_aside=limit), repeats=Repeats(), **paths)
        return read_json(tmp_path / "out")

    return run


def test_a_sound_cohort_passes_in_silence_and_offline(run, capfd, monkeypatch):
    attempts = []
    monkeypatch.setattr(socket, "getaddrinfo", lambda *address, **_: attempts.append(address) or [])
    monkeypatch.setattr(socket.socket, "connect", lambda *address: attempts.append(address))
    result = run(set_aside={"unknown label": 30}, skipped={"junk": 999})
    assert result["passed"] and all(check["passed"] for check in result["checks"])
    assert "30 of 150 (20.0%)" in [check["observed"] for check in result["checks"]]
    assert (attempts, *capfd.readouterr()) == ([], "", "")


def test_exclusions_are_no_faults_and_the_limit_can_be_raised(run):
    assert run(excluded={"duplicate": 999})["passed"]
    assert run(set_aside={"unknown label": 100}, limit=0.5)["passed"]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"set_aside": {"unknown label": 31}}, r"31 of 151 .* unknown label \(31\).* private/ledger.csv"),
        ({"development": DEVELOPMENT.assign(label=0)}, "for training: .* 0 abnormal. Add patients"),
        ({"development": DEVELOPMENT.assign(label=[1, 1] + [0] * 98)}, "for validation: .*validation_share"),
        ({"development": DEVELOPMENT[:0], "test": TEST[:0]}, "both classes for training"),
        ({"development": DEVELOPMENT.assign(label=2)}, "Labels are normal or abnormal: 100 of 120 fail"),
        ({"development": DEVELOPMENT.assign(machine="cr")}, "Only the training machine"),
        ({"development": DEVELOPMENT.drop(columns="label"), "test": TEST.drop(columns="label")}, "columns"),
        ({"test": TEST.assign(patient=DEVELOPMENT["patient"][:20])}, "No patient is on both sides: 20 of"),
        ({"test": TEST.assign(image=DEVELOPMENT["image"][:20])}, "No image is used twice"),
        ({"test": TEST.assign(patient="Quokka")}, "Patients are pseudonyms"),
        ({"test": images(range(30)).assign(machine="cr", patient="ab", bucket=1)}, "placeholder_ids"),
        ({"test": TEST[:0]}, "raise cohort.test_share"),
        (
            {"losses": [{"machine": "cr", "images": "abnormal", "lost": 12, "of": 20}]},
            "cr lost 12 of 20 abnormal",
        ),
        ({"key": "another"}, "different pseudonym keys"),
    ],
)
def test_each_fault_stops_the_run_and_says_what_to_fix(run, tmp_path, change, message):
    with pytest.raises(AnyrayError, match=message) as caught:
        run(**change)
    assert "Quokka" not in str(caught.value)
    assert not (tmp_path / "out").exists()
