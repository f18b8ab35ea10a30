"""What `anyray run` redoes after each kind of change."""

import json
import re
import shutil
from pathlib import Path

import pandas as pd
import pytest
from filelock import FileLock

import anyray
from anyray.imaging.phantoms import write_phantoms
from tests.study import command

CLOSING = {"evaluate", "track", "promote", "report", "gallery"}


def run(study):
    """The stages that ran."""
    return set(re.findall(r"^> (\S+)$", command("anyray", "run", cwd=study).stderr, re.MULTILINE))


def edit(file, old, new):
    text = file.read_text()
    assert old in text
    file.write_text(text.replace(old, new))


def test_a_second_run_does_nothing_and_sums_up(study):
    done = command("anyray", "run", study, cwd=study.parent)
    assert "> " not in done.stderr
    for expected in (
        "nothing ran",
        "Synthetic data",
        "phantom-dr (internal)",
        str(study / "results/report.html"),
    ):
        assert expected in done.stdout


def test_a_study_with_an_earlier_dvc_yaml_or_none_is_still_up_to_date(study):
    current = (study / "dvc.yaml").read_text()
    shutil.copyfile(Path(__file__).parents[1] / "released/dvc-1.yaml", study / "dvc.yaml")
    assert run(study) == {"snapshot"}  # its command differs, but its copy is the same
    (study / "dvc.yaml").unlink()
    assert run(study) == set()
    assert (study / "dvc.yaml").read_text() == current


def test_dvc_shows_metrics_and_plots(study):
    assert "xm" in command("dvc", "metrics", "show", cwd=study).stdout
    command("dvc", "plots", "show", cwd=study)
    assert "flip_rate" in (study / "dvc_plots/index.html").read_text()


def test_replacing_a_variant_runs_only_the_new_one_and_forgets_the_old(study):
    old = re.search(r"  dst: .*", (study / "params.yaml").read_text())[0]
    edit(study / "params.yaml", old, "  mine: {normalisation: {name: clahe, tiles: 4}, train: {steps: 2}}")
    assert run(study) == {"preflight", "preprocess@mine", "train@mine", "sweep@mine"} | CLOSING
    assert set(pd.read_csv(study / "results/auc.csv")["variant"]) == {"xm", "mine"}
    assert anyray.load(study / "models/mine/seed-0").normalisation.tiles == 4
    assert json.loads((study / "models/mine/seed-0/history.json").read_text())["curves"]["loss"][-1][0] == 2


def test_a_new_test_machine_retrains_nothing(study, tmp_path):
    write_phantoms(tmp_path / "more", training=0, others=12, side=128, seed=1)
    (study / "export/images/new").symlink_to(tmp_path / "more/images/phantom-cr")
    (study / "export/images/dangling").symlink_to(tmp_path / "nowhere")
    with (study / "export/labels.csv").open("a") as table:
        for number, file in enumerate(sorted((study / "export/images/new").iterdir())):
            print(f"new/{file.name},{number % 2},Röntgen 2,new-{number}", file=table)
    ran = run(study)
    assert {"ingest", "crop@test", "evaluate"} <= ran
    assert not {stage for stage in ran if stage.startswith(("train", "preprocess"))}
    assert pd.read_csv(study / "results/auc.csv").query("machine == 'Röntgen 2'")["auc"].notna().sum() == 2


@pytest.mark.parametrize(
    ("changed", "retrains"),
    [("anyray/imaging/effects.py", True), ("anyray/report/__init__.py", False), ("timm", True)],
)
def test_new_code_or_a_new_package_leaves_nothing_stale(study, tmp_path, changed, retrains):
    site = tmp_path / "site"
    shutil.copytree(Path(anyray.__file__).parent, site / "anyray")
    if changed == "timm":
        (site / "timm-99.dist-info").mkdir()
        (site / "timm-99.dist-info/METADATA").write_text("Name: timm\nVersion: 99\n")
    else:
        with (site / changed).open("a") as file:
            file.write("# changed\n")
    command("dvc", "repro", "fingerprint", cwd=study, PYTHONPATH=str(site))
    stale = json.loads(command("dvc", "status", "--json", cwd=study).stdout)
    assert "report" in stale
    assert ("train@xm" in stale) == retrains


@pytest.mark.parametrize(
    ("variable", "stage"), [("ANYRAY_PSEUDONYM_KEY", "ingest"), ("MLFLOW_TRACKING_URI", "track")]
)
def test_another_key_or_server_is_noticed(study, variable, stage):
    command("dvc", "repro", "fingerprint", cwd=study, **{variable: "sqlite:///another"})
    stale = json.loads(command("dvc", "status", "--json", cwd=study).stdout)
    assert stage in stale
    assert "train@xm" not in stale


@pytest.mark.parametrize("engine", [("anyray", "run"), ("dvc", "repro")])
@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            "learning_rate:",
            "learning_rat:",
            "train: unknown key 'learning_rat'. Did you mean 'learning_rate'?",
        ),
        (
            "objective: plain}",
            "objective: plane}",
            "variants.xm.objective: there is no 'plane'. Did you mean 'plain'?",
        ),
    ],
)
def test_a_mistake_in_params_stops_the_run_before_any_work(study, engine, old, new, message):
    edit(study / "params.yaml", old, new)
    done = command(*engine, cwd=study, check=False)
    assert done.returncode
    assert message in done.stderr
    assert "Traceback" not in done.stderr
    assert (study / "models/xm/seed-0/model.json").exists()


def test_a_second_run_at_once_is_refused(study):
    with FileLock(study / ".anyray/run.lock"):
        done = command("anyray", "run", cwd=study, check=False)
    assert (done.returncode, done.stderr.strip()) == (
        1,
        "Error: This study is running already. Wait for that run to end.",
    )


def test_a_source_that_has_gone_loses_nothing(study):
    shutil.rmtree(study / "export")
    assert "dvc freeze resolve snapshot" in command("anyray", "run", cwd=study, check=False).stderr
    command("dvc", "freeze", "resolve", "snapshot", cwd=study)
    assert run(study) == set()


def test_predict_gives_the_studys_own_scores_and_draws_heatmaps(study):
    arguments = ("export/images/phantom-cr", "export/labels.csv", "--out", "scores.csv", "--heatmaps", "heat")
    for _ in ("new", "over its own output"):
        command("anyray", "predict", "models/xm/seed-1", *arguments, cwd=study)
    found = pd.read_csv(study / "scores.csv")
    ledger = pd.read_csv(study / "private/ledger.csv").assign(
        path=lambda table: "export/images/" + table["file"]
    )
    own = pd.read_parquet(study / "work/scores.parquet").query("variant == 'xm' and seed == 1")
    both = found.merge(ledger, on="path").merge(own, on="image")
    assert len(both) == len(list((study / "heat").glob("*.png"))) == 12
    assert both["score_x"].std() > 0.01
    assert (both["score_x"] - both["score_y"]).abs().max() < 1e-4
    assert list(found["problem"].notna()) == [False] * 12 + [True]
