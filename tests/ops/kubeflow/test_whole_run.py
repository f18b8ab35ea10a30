"""The tiny study, pushed to git and MinIO, then run by KFP's own orchestrator against infra/'s MLflow."""

import json
import shutil
import urllib.error
import urllib.request
from types import SimpleNamespace

import pytest
from ruamel.yaml import YAML
from typer.testing import CliRunner

import docker
from anyray.cli import app
from anyray.config.learning import Train
from anyray.errors import AnyrayError
from anyray.files import read_json
from anyray.ops.kubeflow.executor import with_names
from tests.ops.kubeflow.engine import Buildah, Processes, real_images
from tests.services import GIT_TOKEN, git_server
from tests.study import command, copy_study

pytestmark = [pytest.mark.timeout(1800), pytest.mark.xdist_group("kubeflow")]

DIE_AT_STEP_12 = """
import os
from anyray.learning import loop
write, loop._CHECKPOINT_SECONDS = loop.write_checkpoint, 0
def write_then_die(path, state, stepper):
    write(path, state, stepper)
    if state.step == 12:
        os.kill(os.getpid(), 9)
loop.write_checkpoint = write_then_die
"""
SAY_WHERE_IT_STARTS = """
from anyray.learning import loop
read = loop.read_checkpoint
def read_and_say(*arguments):
    state = read(*arguments)
    print(f"Starting at step {state.step}.")
    return state
loop.read_checkpoint = read_and_say
"""


def contents(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def pushed(finished_study, minio, tmp_path_factory):
    study = copy_study(finished_study, tmp_path_factory.mktemp("pushed") / "tiny")
    images = real_images() or ["anyray-cpu:latest", "anyray-cuda:latest"]
    params = YAML().load(study / "params.yaml")
    params["kubeflow"] = {"cpu": {"image": images[0]}, "gpu": {"image": images[1], "count": 0}}
    YAML().dump(params, study / "params.yaml")
    command("dvc", "remote", "add", "--default", "minio", minio.bucket(), cwd=study)
    command("dvc", "push", cwd=study, **minio.variables)
    command("git", "add", "--all", cwd=study)
    command("git", "commit", "--message", "Run the study", cwd=study)
    return study


@pytest.fixture(scope="module")
def kubeflow(pushed, minio, infra_mlflow, tmp_path_factory):
    """A run on the study's snapshot in git and DVC, killed and started again, and the means to run more."""
    engine = (Buildah if real_images() else Processes)(tmp_path_factory.mktemp("engine"))

    def run(*options, lose=None, **prelude):
        engine.started, engine.lose, engine.prelude = [], lose, prelude
        return CliRunner().invoke(app, ["kubeflow", "run", "--local", str(pushed), *options])

    with pytest.MonkeyPatch.context() as patch, git_server(pushed) as repo:
        patch.setattr(docker, "from_env", lambda: engine)
        for name, value in (minio.variables | infra_mlflow | {"ANYRAY_GIT_TOKEN": GIT_TOKEN}).items():
            patch.setenv(name, value)
        killed = run("--repo", repo, train=DIE_AT_STEP_12)
        assert engine.started[-1].stage == "train" and killed.exit_code, killed.output
        resumed = run("--repo", repo, train=SAY_WHERE_IT_STARTS)
        assert resumed.exit_code == 0, f"{resumed.output}\n{resumed.exception!r}"
        folder = tmp_path_factory.mktemp("both")
        for one in sorted(pushed.glob(".anyray/kubeflow/anyray-tiny-*")):
            shutil.copytree(one, folder, dirs_exist_ok=True)
        log = killed.output + resumed.output
        yield SimpleNamespace(
            run=run, repo=repo, engine=engine, folder=folder, log=log, again=engine.stages()
        )


def test_a_fresh_clone_pulls_the_study(pushed, minio, tmp_path):
    command("git", "clone", pushed, "clone", cwd=tmp_path)
    clone = tmp_path / "clone"
    assert not list(clone.rglob("*.dcm")) and not (clone / ".anyray").exists()
    command("dvc", "pull", cwd=clone, **minio.variables)
    for name in ("work/snapshot", "models", "results/plots"):
        assert contents(clone / name) == contents(pushed / name) != {}
    assert (clone / "results/auc.csv").read_bytes() == (pushed / "results/auc.csv").read_bytes()


def test_the_results_equal_those_of_dvc_byte_for_byte(kubeflow, pushed):
    folders = {
        "train/out": "models/xm",
        "train-dst/out": "models/dst",
        "sweep/out": "work/sweeps/xm",
        "sweep-2/out": "work/sweeps/dst",
    }
    for task, name in folders.items():
        assert contents(kubeflow.folder / task) == contents(pushed / name) != {}, name
    files = {
        "ingest/summary": "results/cohort.json",
        "ingest/ledger/ledger.csv": "private/ledger.csv",
        "validate/out": "results/validation.json",
        "evaluate/scores": "work/scores.parquet",
        "promote/out": "results/promotion.json",
        "report/out": "results/report.html",
        "gallery/out/gallery.html": "private/gallery.html",
    }
    files |= {
        f"evaluate/results/{name}": f"results/{name}"
        for name in contents(kubeflow.folder / "evaluate/results")
    }
    assert "evaluate/results/auc.csv" in files
    for task, name in files.items():
        assert (kubeflow.folder / task).read_bytes() == (pushed / name).read_bytes(), name


def test_a_killed_training_goes_on_from_its_checkpoint(kubeflow):
    assert "Starting at step 12." in kubeflow.log
    assert not {"snapshot", "ingest", "validate"} & set(kubeflow.again)
    assert not list(kubeflow.engine.volume.rglob("*.safetensors"))


def test_no_artifact_s_path_holds_a_source_file_s_name(kubeflow, pushed):
    """On a cluster, the launcher logs each of these paths."""
    assert not list(kubeflow.folder.rglob("*.dcm"))
    with with_names(kubeflow.folder / "snapshot/out") as snapshot:
        assert contents(snapshot) == contents(pushed / "work/snapshot") != {}


def test_the_ui_gets_the_metrics_and_the_user_the_report(kubeflow, pushed):
    receipt = read_json(kubeflow.folder / "evaluate/executor_output.json")
    shown = receipt["artifacts"]["results"]["artifacts"][0]["metadata"]
    expected = read_json(pushed / "results/metrics.json")["variants"]["dst"]["worst_unseen_auc"]
    assert shown["dst worst_unseen_auc (synthetic)"] == expected
    assert f"The report: {pushed / '.anyray/kubeflow/report.html'}" in kubeflow.log


def test_the_log_names_no_source_file_and_no_credential(kubeflow, infra_mlflow):
    for secret in (".dcm", "t0ken", "minio-password", infra_mlflow["MLFLOW_TRACKING_PASSWORD"]):
        assert secret not in kubeflow.log


def test_all_models_are_under_one_parent_run(kubeflow, infra_mlflow):
    from mlflow import MlflowClient

    client = MlflowClient(infra_mlflow["MLFLOW_TRACKING_URI"])
    runs = client.search_runs([client.get_experiment_by_name("tiny.synthetic").experiment_id])
    (parent,) = (run for run in runs if "mlflow.parentRunId" not in run.data.tags)
    assert [run.data.tags.get("mlflow.parentRunId") for run in runs].count(parent.info.run_id) == 4
    assert parent.data.tags["kubeflow_run_id"].startswith("local-")
    assert "report.html" in [file.path for file in client.list_artifacts(parent.info.run_id)]


def test_mlflow_lets_nobody_in_without_a_password(infra_mlflow):
    with pytest.raises(urllib.error.HTTPError, match="401"):
        urllib.request.urlopen(
            infra_mlflow["MLFLOW_TRACKING_URI"] + "/api/2.0/mlflow/registered-models/search"
        )


def test_a_new_commit_with_the_same_data_runs_only_what_is_never_cached(kubeflow, pushed):
    command("git", "commit", "--allow-empty", "--message", "Change nothing", cwd=pushed)
    assert kubeflow.run("--repo", kubeflow.repo).exit_code == 0
    # The gallery names the promoted model, so it follows promote.
    assert kubeflow.engine.stages() == [
        "gallery",
        "identify",
        "identify",
        "promote",
        "report",
        "resolve",
        "track",
    ]


def test_new_data_is_picked_up_and_a_lost_container_is_no_success(kubeflow, minio):
    bucket = minio.bucket({"images/a.dcm": b"first", "labels.csv": b"image,label\n"})
    options = ("--images", f"{bucket}/images", "--labels", f"{bucket}/labels.csv")

    def stages():
        assert isinstance(kubeflow.run(*options, lose="ingest").exception, AnyrayError)
        return [stage for stage in kubeflow.engine.stages() if stage != "identify"]

    assert stages() == ["ingest", "resolve", "snapshot"]
    assert stages() == ["ingest", "resolve"]
    minio.put(bucket, "images/a.dcm", b"later")
    assert stages() == ["ingest", "resolve", "snapshot"]


@pytest.mark.skipif(not real_images(), reason="`make test-images` runs this")
@pytest.mark.parametrize("image", real_images())
def test_an_image_is_not_root_and_holds_its_weights(image, tmp_path):
    script = (
        "import json, os; from anyray.learning.starting import starting_weights as weights; "
        f"print(json.dumps([os.getuid(), weights({Train().backbone!r}, 'imagenet').stat().st_size]))"
    )
    done = Buildah(tmp_path).start(image, ["python", "-c", script], {"HF_HUB_OFFLINE": "1"}, tmp_path)
    assert done.returncode == 0, done.stderr
    user, size = json.loads(done.stdout)
    assert user == 10001 and size > 1_000_000
