"""Studies' settings, and their compiled pipelines as plain data."""

from types import SimpleNamespace

import yaml
from typer.testing import CliRunner

from anyray.cli import app
from anyray.studies import study_files

S3 = {"images": "s3://bucket/images", "labels": "s3://bucket/labels.csv"}


def write_params(folder, preset="quick", **changes):
    source = {} if preset == "demo" else {"source": S3}
    folder.mkdir(exist_ok=True)
    (folder / "params.yaml").write_text(study_files(preset, source | changes)["params.yaml"], "utf-8")
    return folder


def anyray_kubeflow(*arguments):
    """What the command printed. Its error is raised."""
    done = CliRunner().invoke(app, ["kubeflow", *map(str, arguments)], catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return done.output


def tasks_of(path):
    """Each task by the name that the UI shows, with its parts from all over the file."""
    spec, platform = yaml.load_all(path.read_bytes(), yaml.CSafeLoader)
    pods = platform["platforms"]["kubernetes"]["deploymentSpec"]["executors"]
    tasks = {}
    for key, task in spec["root"]["dag"]["tasks"].items():
        component = spec["components"][task["componentRef"]["name"]]
        container = spec["deploymentSpec"]["executors"][component["executorLabel"]]["container"]
        parameters = task["inputs"]["parameters"]
        tasks[task["taskInfo"]["name"]] = SimpleNamespace(
            key=key,
            stage=container["command"][-1],
            task=task,
            component=component,
            container=container,
            pod=pods[component["executorLabel"]],
            parameters=parameters,
            constants={
                name: p["runtimeValue"]["constant"] for name, p in parameters.items() if "runtimeValue" in p
            },
        )
    return tasks


def compiled(folder, *options, **changes):
    anyray_kubeflow("compile", write_params(folder, **changes), *options)
    return tasks_of(folder / "pipeline.yaml")
