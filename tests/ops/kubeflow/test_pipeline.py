import json
import re

import pytest
from kfp import components

from anyray.catalogue import STAGES
from anyray.config import load_params, parse_sections
from anyray.config.kubeflow import Data
from anyray.errors import AnyrayError
from anyray.ops.kubeflow.components import NAMES
from anyray.ops.kubeflow.plan import plan, slice_text
from anyray.stages.runner import run_stage, sections_for
from pipelines.generate import generate
from tests.ops.kubeflow.compiled import compiled, tasks_of, write_params
from tests.services import ROOT


@pytest.fixture(scope="module")
def generated(tmp_path_factory):
    generate(folder := tmp_path_factory.mktemp("generated"))
    return folder


@pytest.fixture(scope="module")
def tasks(generated):
    return tasks_of(generated / "pipelines/paper.yaml")


def stages(tasks, condition):
    return {task.stage for task in tasks.values() if condition(task)}


def test_the_committed_specs_are_those_of_the_source(generated):
    for pattern in ("components/*.yaml", "pipelines/*.yaml"):
        ours, fresh = ({f.name: f.read_text() for f in root.glob(pattern)} for root in (ROOT, generated))
        drifted = [name for name in ours | fresh if ours.get(name) != fresh.get(name)]
        assert not drifted, "run `make specs`"


@pytest.mark.parametrize("name", NAMES)
def test_another_pipeline_can_load_each_component(generated, name):
    spec = components.load_component_from_file(str(generated / f"components/{name}.yaml")).component_spec
    assert spec.implementation.container.command == ["anyray", "stage", name]
    assert set(spec.outputs) == set(STAGES[name].outputs)


def test_no_argument_counts_on_a_default(tasks):
    """The local runner has defaults at hand. The cluster's driver has not (resolveContainerArgs)."""
    for task in tasks.values():
        plain = [part for part in task.container["args"] if not part.startswith('{"IfPresent":')]
        needed = re.findall(r"inputs\.parameters\['(\w+)'\]", " ".join(plain))
        kinds = task.component["inputDefinitions"]["parameters"]
        assert "settings" in needed and not any(kinds[name].get("isOptional") for name in needed)


def test_the_paper_preset_is_small(generated):
    assert (generated / "pipelines/paper.yaml").stat().st_size < 500_000


def test_the_demo_makes_its_own_data_and_needs_no_gpu(generated):
    demo = tasks_of(generated / "pipelines/demo.yaml")
    assert "phantoms" in demo and "snapshot" not in demo
    assert not stages(demo, lambda task: "accelerator" in task.container["resources"])


def test_variants_train_side_by_side(tasks):
    trainers = [task for task in tasks.values() if task.stage.startswith("train")]
    assert [task.constants["variant"] for task in trainers if task.stage == "train-dst"] == ["dst"]
    assert len(trainers) >= 6
    assert not {task.key for task in trainers} & {
        key for task in trainers for key in task.task["dependentTasks"]
    }


def test_gpu_tasks_get_one_or_fail(tasks):
    on_gpu = [task for task in tasks.values() if "accelerator" in task.container["resources"]]
    assert {task.stage for task in on_gpu} == {"train", "train-dst", "sweep", "evaluate"}
    for task in on_gpu:
        accelerator = task.container["resources"]["accelerator"]
        assert (accelerator["resourceType"], accelerator["resourceCount"]) == ("nvidia.com/gpu", "1")
        assert json.loads(task.constants["settings"])[task.stage.removesuffix("-dst")]["device"] == "cuda"
        assert task.pod["emptyDirMounts"][0]["mountPath"] == "/dev/shm" and task.pod["tolerations"]


def test_every_task_has_resources_and_retries(tasks):
    for task in tasks.values():
        resources, retry = task.container["resources"], task.task["retryPolicy"]
        assert task.container["env"] == [{"name": "ANYRAY_CORES", "value": resources["resourceCpuLimit"]}]
        assert resources["resourceMemoryRequest"] == resources["resourceMemoryLimit"]
        assert retry["maxRetryCount"] == 3 and int(retry["backoffMaxDuration"][:-1]) > 7 * 86400
        if task.stage.startswith("train"):
            assert task.constants["checkpoints"].startswith(task.pod["pvcMount"][0]["mountPath"] + "/")


def test_the_cache_sees_the_data_the_code_the_weights_and_the_key(tasks):
    uncached = stages(tasks, lambda task: not task.task["cachingOptions"].get("enableCache"))
    assert uncached == {"identify", "resolve", "track", "promote", "report"}
    by_key = {task.key: task for task in tasks.values()}

    def origin(task, name):
        link = task.parameters[name]["taskOutputParameter"]
        return by_key[link["producerTask"]], link["outputParameterKey"]

    for task in tasks.values():
        if task.stage != "identify":
            assert origin(task, "expect_code")[0].container["image"] == task.container["image"]
        if task.stage in ("crop", "train", "train-dst"):
            assert origin(task, "salt")[1] == "weights"
    assert origin(tasks["ingest"], "salt")[1] == "key"
    assert origin(tasks["snapshot"], "digest") == (tasks["resolve"], "digest")


def test_each_secret_goes_only_where_it_is_needed(tasks):
    def holders(secret):
        return stages(
            tasks, lambda task: secret in [one["secretName"] for one in task.pod.get("secretAsEnv", [])]
        )

    assert holders("anyray-data") == holders("anyray-git") == {"resolve", "snapshot"}
    assert holders("anyray-key") == {"identify", "ingest"}
    assert holders("anyray-mlflow") == {"track", "promote", "report"}


def test_the_ui_shows_the_report_and_the_metrics_but_no_patient(tasks):
    def showing(kind):
        return stages(tasks, lambda task: kind in json.dumps(task.component["outputDefinitions"]))

    assert (showing("system.HTML"), showing("system.Metrics")) == ({"report"}, {"evaluate"})
    assert tasks["gallery"].container["args"][-2].endswith("}}/gallery.html")
    assert tasks["ingest"].container["args"][-2].endswith("}}/ledger.csv")


def test_the_cluster_s_settings_reach_the_pods(tmp_path):
    gpu = {
        "image": "r/cuda@sha256:ab",
        "type": "amd.com/gpu",
        "node_selector": {"pool": "big"},
        "memory": "9Gi",
    }
    settings = {"seeds_per_task": 2, "gpu": gpu, "secrets": {"image_pull": ["pull"]}}
    tasks = compiled(tmp_path, kubeflow=settings, train={"weights": "/anyray/w.safetensors"})
    assert [name for name in tasks if name.startswith("train xm")] == [
        f"train xm seeds {seeds}" for seeds in ("0,1", "2,3", "4")
    ]
    assert sum(part.startswith("--models=") for part in tasks["sweep xm"].container["args"]) == 3
    last = tasks["train xm seeds 4"]
    assert last.pod["nodeSelector"] == {"labels": {"pool": "big"}}
    assert last.container["resources"]["accelerator"]["resourceType"] == "amd.com/gpu"
    assert (last.pod["imagePullPolicy"], tasks["ingest"].pod["imagePullPolicy"]) == ("IfNotPresent", "Always")
    assert last.pod["imagePullSecret"][0]["secretName"] == "pull" and tasks["preflight"].pod["pvcMount"]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        (
            {"variants": {"he": {"normalisation": "clache"}}},
            "variants.he.normalisation: there is no 'clache'",
        ),
        ({"variants": {"he": {"objective": {"name": "dst", "strid": 8}}}}, "strid"),
        ({"sweep": {"machines": ["mobil"]}}, "there is no 'mobil'"),
    ],
)
def test_a_misspelt_name_is_refused_before_it_reaches_a_cluster(tmp_path, changes, message):
    with pytest.raises(AnyrayError, match=message):
        compiled(tmp_path, **changes)
    assert not (tmp_path / "pipeline.yaml").exists()


def test_a_change_reaches_only_the_tasks_that_read_it(tmp_path):
    before = compiled(tmp_path)
    after = compiled(tmp_path, variants={"he": {"augmentation": "none"}}, promote={"min_auc": 0.9})
    changed = {name.split(" seeds")[0] for name in before if before[name].constants != after[name].constants}
    assert changed == {
        "preflight",
        "train he",
        "sweep he",
        "evaluate",
        "track",
        "promote",
        "report",
        "gallery",
    }


@pytest.mark.parametrize("name", NAMES)
def test_a_slice_arrives_as_it_left(tmp_path, name):
    odd = 'Röntgen "2" $(AWS_SECRET_ACCESS_KEY) $$ {{{$}} `x` \\$; \n'
    changes = {"cohort": {"train_on": odd}, "variants": {"he": {"train": {"steps": 9}}}}
    params = plan(load_params(write_params(tmp_path, **changes) / "params.yaml"))
    variant = "he" if STAGES[name].per_variant else None
    text = slice_text(name, params, variant)
    assert "$" not in text and "{{" not in text
    sent, arrived = (
        sections_for(name, p, variant) for p in (params, parse_sections(text, STAGES[name].sections))
    )
    if name == "preprocess":
        sent, arrived = (sections["variants"]["he"].normalisation for sections in (sent, arrived))
    assert arrived == sent


@pytest.mark.parametrize(
    ("data", "changes", "message"),
    [
        ({"images": "/mnt/images"}, {}, "A pod can't read /mnt/images"),
        ({"repo": "https://me:hunter2@git.invalid/x"}, {}, "^An address holds a user or a password[^:]*$"),
        ({"repo": "../x"}, {}, "must be an https"),
        ({"revision": "v1"}, {}, "needs a repo"),
        ({"repo": "https://git.invalid/x", "images": "s3://b/i"}, {}, "paths inside it"),
        ({"images": "s3://b/$(HOME)"}, {}, "would rewrite it"),
        ({}, {"train": {"weights": "w.safetensors"}}, "on the study's volume"),
        ({}, {"cohort": {"targets": ["x" * 10_000]}}, "Kubeflow allows 10,000"),
    ],
)
def test_what_would_fail_in_a_pod_is_refused(tmp_path, data, changes, message):
    with pytest.raises(AnyrayError, match=message):
        slice_text(
            "ingest", plan(load_params(write_params(tmp_path, **changes) / "params.yaml"), Data(**data))
        )


def test_a_task_refuses_an_image_that_has_moved(tmp_path):
    with pytest.raises(AnyrayError, match="its tag has moved"):
        run_stage(["phantoms", "--settings={}", "--expect-code=0123", f"--out={tmp_path / 'out'}"])


def test_identify_follows_the_key_and_the_weights(tmp_path, monkeypatch):
    def identify(key, weights):
        monkeypatch.setenv("ANYRAY_PSEUDONYM_KEY", key)
        (tmp_path / "w.safetensors").write_text(weights)
        settings = json.dumps({"crop": {}, "train": {"weights": str(tmp_path / "w.safetensors")}})
        outputs = STAGES["identify"].outputs
        run_stage(
            ["identify", f"--settings={settings}", *(f"--{name}={tmp_path / name}" for name in outputs)]
        )
        return {(name, (tmp_path / name).read_text()) for name in outputs}

    first = identify("one", "a")
    assert [name for name, _ in identify("two", "a") - first] == ["key"]
    assert [name for name, _ in identify("one", "b") - first] == ["weights"]
    with pytest.raises(AnyrayError, match="is empty"):
        identify(" ", "a")
