import shlex

import pandas as pd
import pytest
import typer
from typer.testing import CliRunner

from anyray.cli.check import check
from anyray.cli.labelling import check_labels
from anyray.errors import AnyrayError
from tests.cohort.exports import Export


def run(images, labels, *options):
    app = typer.Typer()
    app.command()(check)
    arguments = ["--images", images, "--labels", labels, *options]
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def words(output):
    return [line.split() for line in output.splitlines()]


def test_it_shows_machines_faults_and_the_next_command(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    export = Export(tmp_path / "my export").fill(range(4), "it's $(dr)").fill([4], "[red]\x1b")
    export.add("typo.png", 5, "nromal")
    export.add("word.png", 6, "o.B.", "it's $(dr)")
    output = run(export.images, export.labels, "--normal-word", "o.B.", "--out", "ledger.csv")
    assert ["it's", "$(dr)", "3", "2", "5"] in words(output)
    assert "'nromal' (1)" in output and "has one class only" in output
    assert "[red]" in output and "\x1b" not in output
    assert shlex.split(output.splitlines()[-1])[1:] == [
        *("anyray", "init", "study", "--images", str(export.images), "--labels", str(export.labels)),
        *("--train-on", "it's $(dr)", "--normal-word", "o.B."),
    ]
    ledger = pd.read_csv("ledger.csv", index_col="file")
    assert list(ledger.loc["word.png", ["status", "label", "machine"]]) == ["used", "normal", "it's $(dr)"]
    assert ledger.loc["typo.png", "reason"] == "unknown label: 'nromal'"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["ledger.csv", "my export"]


def test_it_reports_readers_disagreement_and_the_split(tmp_path):
    export = Export(tmp_path).fill(range(4))
    calls = enumerate(["00", "11", "01", "11"])
    export.labels.write_text(
        "file,label,reader,site\n" + "".join(f"{n},{a},A,dr\n{n},{b},B,dr\n" for n, (a, b) in calls)
    )
    output = run(export.images, export.labels, "--train-on", "dr")
    assert "more than one reader: 4. They disagree on 1. Cohen's kappa: 0.50." in output
    assert ["machine", "split", "normal", "abnormal", "patients"] in words(output)


def test_it_names_an_id_that_covers_a_machine(tmp_path):
    export = Export(tmp_path)
    for n in range(21):
        export.add(f"{n}.png", n, patient="12345")
    assert "'12345' is on 21 images" in run(export.images, export.labels)
    assert "No patient id for 21" in run(export.images, export.labels, "--placeholder-id", "12345")


def test_it_warns_of_the_losses_that_would_stop_a_study(tmp_path):
    export = Export(tmp_path).fill(range(2))
    for n in range(10):
        export.add(f"{n}.dcm", b"", machine="broken")
    output = run(export.images, export.labels)
    assert "10 of 12 (83.3%) are set aside. A study stops above 20%" in output
    assert "broken lost 10 of 10 labelled images. A study stops above 20%" in output


def test_the_ledger_never_replaces_the_users_files(tmp_path):
    export = Export(tmp_path).fill([0])
    (tmp_path / "params.yaml").write_text("name: mine")
    for own in (export.labels, export.images / "dr" / "0.png", tmp_path / "params.yaml"):
        with pytest.raises(AnyrayError, match="would replace"):
            run(export.images, export.labels, "--out", own)


def test_the_table_can_be_checked_with_no_images(tmp_path):
    (table := tmp_path / "labels.csv").write_text("Bild,label,machine\na,0,Room 1")
    check_labels(str(table), "room1", {"image_column": "Bild"})
    with pytest.raises(AnyrayError, match="Did you mean 'Room 1'"):
        check_labels(str(table), "rom", {"image_column": "Bild"})
    with pytest.raises(AnyrayError, match="Its columns are 'Bild'"):
        check_labels(str(table), "room1", {})


def test_under_one_percent_of_the_real_chests_are_set_aside(sample_data, tmp_path):
    run(sample_data / "chest" / "images", sample_data / "chest" / "labels.csv", "--out", tmp_path / "l.csv")
    ledger = pd.read_csv(tmp_path / "l.csv", index_col="file")
    truth = pd.read_csv(sample_data / "chest" / "labels.csv", index_col="image").loc[ledger.index]
    assert (ledger[["label", "machine"]] == truth[["label", "machine"]]).all(axis=None)
    assert (ledger["status"] != "used").groupby(truth["label"]).mean().max() < 0.01
