import getpass

import pandas as pd
import pytest
from mlflow import MlflowClient

from anyray.config.cohort import Cohort, Repeats
from anyray.config.crop import Crop
from anyray.config.evaluation import Evaluate
from anyray.config.learning import Sweep, Train, Variant
from anyray.errors import AnyrayError
from anyray.files import read_json, write_json
from anyray.ops.connection import connect, safe_key
from anyray.ops.tracking import log_file
from anyray.stages import track
from tests.ops.mlflow_faults import each_crash, empty_study, killed_after
from tests.promotion.builders import score_rows, stored_model

ODD = ["IH_CR3,Mobile", "IH_CR3 Mobile", "Röntgen 2", "=1+1", "<b>x</b>", "../x"]


@pytest.fixture
def log(tmp_path, tmp_path_factory, monkeypatch):
    """Runs the stage on two seeds. Seed 0 is perfect, and seed 1 has every image the wrong way round."""
    monkeypatch.chdir(empty_study(tmp_path / "study", tmp_path_factory))
    machines = {"home": 6, "tiny": 2} | dict.fromkeys(ODD, 6)
    tables = []
    for seed, gap in enumerate([20, -20]):
        stored_model(tmp_path / "models" / "xm" / f"seed-{seed}", seed=seed)
        tables += [score_rows(*machine, gap).assign(variant="xm", seed=seed) for machine in machines.items()]
    pd.concat(tables).to_parquet(tmp_path / "scores.parquet")
    for table in (*track.TABLES, "ledger.csv"):
        (tmp_path / table).write_text("variant\nxm\n")

    def run(name, synthetic=False, steps=10):
        groups = [{"machine": machine} for machine in machines]
        write_json(tmp_path / "cohort.json", {"synthetic": synthetic, "data_hash": "all", "groups": groups})
        track.run(
            name=name,
            cohort=Cohort(train_on="home"),
            crop=Crop(segmenter=str(tmp_path / "lungs.safetensors")),
            variants={"xm": Variant(normalisation={"name": "clahe", "tiles": 4}, train={"batch": 8})},
            repeats=Repeats(seeds=2),
            train=Train(steps=steps, weights=str(tmp_path / "own.safetensors")),
            sweep=Sweep(),
            evaluate=Evaluate(),
            summary=tmp_path / "cohort.json",
            results=tmp_path,
            scores=tmp_path / "scores.parquet",
            models=[tmp_path / "models"],
            out=tmp_path / "run.json",
        )
        return read_json(tmp_path / "run.json")

    return run


def logged(name):
    """Each run's contents, the parent last."""
    with connect() as connection:
        client = connection.client
    runs = client.search_runs([client.get_experiment_by_name(name).experiment_id])
    return [
        {
            "name": run.info.run_name,
            "status": run.info.status,
            "params": run.data.params,
            "metrics": run.data.metrics,
            "tags": {key: value for key, value in run.data.tags.items() if key != "mlflow.parentRunId"},
            "loss": sorted(
                (each.step, each.value) for each in client.get_metric_history(run.info.run_id, "loss")
            ),
            "files": [each.path for each in client.list_artifacts(run.info.run_id)],
        }
        for run in sorted(
            runs, key=lambda run: ("mlflow.parentRunId" not in run.data.tags, run.info.run_name)
        )
    ]


def test_a_study_is_a_parent_with_a_child_for_each_model(log, mlflow_client, monkeypatch, tmp_path, capfd):
    monkeypatch.setenv("ANYRAY_RUN_ID", "pipeline-7")
    receipt = log("whole")
    assert capfd.readouterr() == ("", "")
    first, second, parent = runs = logged("whole")

    assert {run["status"] for run in runs} == {"FINISHED"}
    assert first["name"] == "xm/seed-0" and first["loss"] == [(0, 0.7), (10, 0.5), (20, 0.25)]
    assert {"seed": "1", "train.steps": "10", "normalisation.tiles": "4"}.items() <= second["params"].items()
    for machine in ("home", *ODD):
        key = safe_key(machine)
        assert parent["tags"][f"machine/{key}"] == machine
        for metric in ("auc", "sensitivity", "specificity"):
            assert (first["metrics"][f"{metric}/{key}"], second["metrics"][f"{metric}/{key}"]) == (1, 0)
            assert parent["metrics"][f"xm/{metric}/{key}"] == 0.5
    assert (first["params"]["train.batch"], parent["params"]["train.batch"]) == ("8", "16")
    assert "auc/tiny" not in first["metrics"] and first["metrics"]["sensitivity/tiny"] == 1
    expected = {"data_hash": "all", "synthetic": "false", "kubeflow_run_id": "pipeline-7"}
    assert expected.items() <= parent["tags"].items() and parent["tags"]["code_version"]
    assert parent["files"] == ["auc.csv", "cohort.json", "comparisons.csv", "stability.csv"]

    run = mlflow_client.get_run(receipt["run_id"])
    family = f"tags.`mlflow.parentRunId` = '{receipt['run_id']}'"
    assert len(mlflow_client.search_runs([run.info.experiment_id], family)) == 2
    assert str(tmp_path) not in str(runs) and run.info.user_id != getpass.getuser()

    assert log("whole") == receipt and logged("whole") == runs
    assert log("whole", steps=11)["run_id"] != receipt["run_id"] and len(logged("whole")) == 6


def test_phantoms_have_an_experiment_of_their_own(log):
    assert log("chest", synthetic=True)["experiment"] == "chest.synthetic"
    assert logged("chest.synthetic")[-1]["tags"]["synthetic"] == "true"


def test_a_crash_anywhere_ends_with_the_same_runs(log, tmp_path):
    ends = []
    for _ in each_crash(tmp_path / "study", lambda: log("chest")):
        log("chest")
        ends.append(logged("chest"))
    log("chest")
    undisturbed = logged("chest")
    assert all(end == undisturbed for end in ends)


def test_a_crashed_result_that_was_replaced_is_closed_and_other_peoples_runs_are_not(log):
    with killed_after(5):
        log("chest")
    with connect() as connection:
        connection.client.create_run(
            connection.client.get_experiment_by_name("chest").experiment_id, run_name="own"
        )
    log("chest", steps=11)
    assert [run["name"] for run in logged("chest") if run["status"] == "RUNNING"] == ["own"]
    assert sum(run["status"] == "KILLED" for run in logged("chest")) == 2


def test_a_retry_after_a_lost_reply_leaves_no_double(log, monkeypatch):
    create = MlflowClient.create_run
    monkeypatch.setattr(MlflowClient, "create_run", lambda *a, **k: [create(*a, **k), create(*a, **k)])
    log("chest")
    assert [run["status"] for run in logged("chest")] == ["FINISHED"] * 3


def test_an_outage_writes_nothing_and_the_next_run_logs_all(log, mlflow_client, closed_port, tmp_path):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MLFLOW_TRACKING_URI", f"http://127.0.0.1:{closed_port}")
        patch.setenv("MLFLOW_HTTP_REQUEST_MAX_RETRIES", "0")
        with pytest.raises(AnyrayError, match=r"Connection refused\.\nNothing is lost"):
            log("outage")
    assert not (tmp_path / "run.json").exists()
    log("outage")
    assert len(logged("outage")) == 3


def test_a_server_that_lacks_the_run_gets_one_that_track_fills_later(
    log, mlflow_server, monkeypatch, tmp_path
):
    log("moved")
    monkeypatch.setenv("MLFLOW_TRACKING_URI", mlflow_server)
    log_file(tmp_path / "run.json", tmp_path / "auc.csv", "report.html")
    assert [(run["status"], run["files"]) for run in logged("moved")] == [("FINISHED", ["report.html"])]
    log("moved")
    *children, parent = logged("moved")
    assert len(children) == 2 and parent["metrics"] and "report.html" in parent["files"]


def test_a_deleted_experiment_is_a_clear_error(log):
    log("chest")
    with connect() as connection:
        connection.client.delete_experiment(connection.client.get_experiment_by_name("chest").experiment_id)
    with pytest.raises(AnyrayError, match="mlflow experiments restore"):
        log("chest")
