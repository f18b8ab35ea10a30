"""Logging a finished study to MLflow. Any of it can be repeated, so a crash needs no repair."""

import hashlib
import os
import shutil
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Literal

from anyray.config.base import Settings
from anyray.errors import AnyrayError
from anyray.ops.connection import Connection, connect, tolerating
from anyray.terminal import console

if TYPE_CHECKING:
    from mlflow import MlflowClient
    from mlflow.entities import Run

KEY = "anyray.key"  # the tag by which a run is found again


@dataclass(frozen=True)
class Record:
    """What one run holds."""

    name: str
    params: Mapping[str, str]
    tags: Mapping[str, str]
    metrics: Mapping[str, float]
    curves: Mapping[str, Sequence[Sequence[float]]] = field(default_factory=dict)  # of (step, value)


class Receipt(Settings):
    """run.json: how later stages find the parent run."""

    format: Literal[1] = 1
    experiment: str
    key: str
    run_id: str


def log_study(
    experiment: str, parent: Record, children: Sequence[Record], files: Mapping[str, Path]
) -> Receipt:
    """One result is one parent run, however often it is logged."""
    digest = hashlib.sha256(repr((parent, children)).encode())
    for path in files.values():
        digest.update(path.read_bytes())
    key = digest.hexdigest()[:32]

    with connect() as connection:
        client, where = connection.client, _experiment(connection, experiment)
        run = _run(client, where, key, _title(key))
        _fill(client, run, parent)
        _upload(client, run, files)
        if pipeline_run := os.environ.get("ANYRAY_RUN_ID"):
            client.set_tag(run.info.run_id, "kubeflow_run_id", pipeline_run)
        for record in children:
            child = _run(client, where, f"{key}/{record.name}", record.name, run.info.run_id)
            if child.info.status != "FINISHED":
                _fill(client, child, record)
                client.set_terminated(child.info.run_id)
        if run.info.status != "FINISHED":
            client.set_terminated(run.info.run_id)

        # A crash whose result was replaced before the rerun leaves runs that nothing will finish.
        for left in client.search_runs([where], f"attributes.status = 'RUNNING' and tags.`{KEY}` != ''"):
            client.set_terminated(left.info.run_id, "KILLED")
    return Receipt(experiment=experiment, key=key, run_id=run.info.run_id)


def parent_run(connection: Connection, run_json: Path) -> Run:
    """The study's run. A server that lacks it gets an empty one, which the track stage can fill later."""
    receipt = Receipt.model_validate_json(run_json.read_bytes())
    run = _run(
        connection.client, _experiment(connection, receipt.experiment), receipt.key, _title(receipt.key)
    )
    if run.info.status == "RUNNING" and not run.data.params:
        connection.client.set_terminated(run.info.run_id)
        console.print(
            "This MLflow has no record of the study. To add it: dvc repro --force --single-item track"
        )
    return run


def log_file(run_json: Path, file: Path, name: str) -> None:
    """Add an artifact to the study's run."""
    with connect() as connection:
        _upload(connection.client, parent_run(connection, run_json), {name: file})


def _title(key: str) -> str:
    return f"study-{key[:8]}"


def _experiment(connection: Connection, name: str) -> str:
    client, root = connection.client, connection.artifact_root
    if client.get_experiment_by_name(name) is None:
        with tolerating("RESOURCE_ALREADY_EXISTS"):
            client.create_experiment(name, root and f"{root}/{name}")
    experiment = client.get_experiment_by_name(name)
    if experiment is None or experiment.lifecycle_stage != "active":
        raise AnyrayError(
            f"The MLflow experiment {name} was deleted. Restore it with `mlflow experiments restore`, "
            "or change `name` in params.yaml."
        )
    return experiment.experiment_id


def _run(client: MlflowClient, experiment: str, key: str, name: str, parent: str | None = None) -> Run:
    """Find or make the run. A race, or a retry after a lost reply, can make two: the older one stays."""
    query = f"tags.`{KEY}` = '{key}'" + (f" and tags.`mlflow.parentRunId` = '{parent}'" if parent else "")
    if not (runs := client.search_runs([experiment], query)):
        tags = {KEY: key} | ({"mlflow.parentRunId": parent} if parent else {})
        client.create_run(experiment, tags=tags, run_name=name)
        runs = client.search_runs([experiment], query)
    first, *doubles = sorted(runs, key=lambda run: (run.info.start_time, run.info.run_id))
    for double in doubles:
        client.delete_run(double.info.run_id)
    return first


def _fill(client: MlflowClient, run: Run, record: Record) -> None:
    from mlflow.entities import Metric, Param, RunTag

    # MLflow drops a point that it already has, if the time is the same too.
    time = run.info.start_time
    curves = {**record.curves, **{name: [(0, value)] for name, value in record.metrics.items()}}
    client.log_batch(
        run.info.run_id,
        [Metric(name, value, time, int(step)) for name, curve in curves.items() for step, value in curve],
        [Param(*item) for item in record.params.items()],
        [RunTag(*item) for item in record.tags.items()],
        synchronous=True,
    )


def _upload(client: MlflowClient, run: Run, files: Mapping[str, Path]) -> None:
    with TemporaryDirectory() as scratch:
        for name, path in files.items():
            shutil.copyfile(path, Path(scratch, name))
        client.log_artifacts(run.info.run_id, scratch)
