"""The tiny study again, with patients' details planted all over it, no network, and a fault in each stage."""

from pathlib import Path
from types import SimpleNamespace

import pandas as pd
import pydicom
import pytest

from anyray.config import read_yaml
from tests.study import command, make_study

pytestmark = pytest.mark.xdist_group("troubled")

NAME, BORN, FOLDER = "Quixwell", "19470621", "Zorbatrix"
SECRETS = (NAME, BORN, "1947-06-21", FOLDER, "phantom-dr-p0", "phantom-cr-p0")


def plant(export):
    table = pd.read_csv(export / "labels.csv", dtype=str)
    (export / "images" / FOLDER).mkdir()
    for row, file in table["image"].items():
        dataset = pydicom.dcmread(export / "images" / file)
        dataset.PatientName, dataset.PatientBirthDate = f"{NAME}^Test", BORN
        dataset.ImageComments = dataset.StudyDescription = f"{NAME} {BORN}"
        table.loc[row, "image"] = f"{FOLDER}/{NAME}_{BORN}_{999 - row}.dcm"
        dataset.save_as(export / "images" / table.loc[row, "image"])
        (export / "images" / file).unlink()
    (export / "images" / f"{NAME} broken.dcm").write_bytes(b"\0" * 128 + b"DICM" + NAME.encode())
    table.loc[len(table)] = [f"{NAME} missing.dcm", "normal", "phantom-dr", NAME]
    table.assign(name=NAME, birth_date="1947-06-21").to_csv(export / "labels.csv", index=False)


def contents(folder):
    return {
        path: (path.read_bytes(), path.stat().st_mode, path.stat().st_mtime_ns)
        for path in folder.rglob("*.*")
    }


@pytest.fixture(scope="module")
def troubled(tmp_path_factory):
    notes = tmp_path_factory.mktemp("troubled")
    make_study(study := notes / "study")
    (study / ".anyray/key").unlink()  # so the pseudonyms differ from the undisturbed run's too
    plant(study / "export")
    source, runs = contents(study / "export"), []
    watched = {"PYTHONPATH": str(Path(__file__).parent / "watcher"), "WATCHER_NOTES": str(notes)}
    while not runs or (runs[-1].returncode and len(runs) < 20):
        runs.append(command("anyray", "run", cwd=study, check=False, **watched))
    log = "".join(run.stdout + run.stderr for run in runs)
    assert runs[-1].returncode == 0, log
    return SimpleNamespace(study=study, notes=notes, runs=runs, log=log, source=source)


def test_each_stage_fails_clearly_and_the_next_run_goes_on(troubled):
    stages = set(read_yaml(troubled.study / "dvc.yaml")["stages"])
    assert {path.name.removeprefix("struck-") for path in troubled.notes.glob("struck-*")} == stages
    assert len(troubled.runs) == len(stages) + 1
    assert all("run again to go on" in run.stderr for run in troubled.runs[:-1])
    assert "No space left on device" in troubled.log
    assert "Traceback" not in troubled.log
    assert not list(troubled.study.rglob(".partial-*"))


def test_the_results_are_those_of_an_undisturbed_run(troubled, finished_study):
    files = [*finished_study.glob("results/*.csv"), *finished_study.glob("models/*/*/*")]
    assert len(files) > 20
    for file in files:
        assert (troubled.study / file.relative_to(finished_study)).read_bytes() == file.read_bytes(), file


def test_no_patient_detail_leaves_the_private_files(troubled):
    study = troubled.study
    public = [path for part in (".anyray", "models", "results") for path in (study / part).rglob("*")]
    public += [study / "dvc.lock", study / "private/gallery.html", *(study / "work/sweeps").rglob("*")]
    assert any(path.name == "MLmodel" for path in public)
    texts = {path: path.read_bytes().lower() for path in public if path.is_file()} | {
        "log": troubled.log.encode().lower()
    }
    assert [
        (where, secret) for where in texts for secret in SECRETS if secret.lower().encode() in texts[where]
    ] == []
    assert f"{NAME} broken.dcm" in (study / "private/ledger.csv").read_text()


def test_git_would_take_neither_data_nor_the_key(troubled):
    listed = command(
        "git", "ls-files", "--others", "--cached", "--exclude-standard", cwd=troubled.study
    ).stdout
    assert (troubled.study / ".anyray/key").exists()
    assert {name for name in listed.split() if not name.startswith(".dvc")} <= {
        ".gitignore",
        "dvc.lock",
        "dvc.yaml",
        "params.yaml",
    }


def test_no_connection_was_tried(troubled):
    noted = troubled.notes / "connections"
    assert not noted.exists(), noted.read_text()


def test_the_source_files_are_untouched(troubled):
    assert contents(troubled.study / "export") == troubled.source
