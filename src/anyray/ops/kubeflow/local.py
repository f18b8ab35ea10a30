"""Running the pipeline on this machine, with KFP's Docker runner."""

import os
import shutil
import uuid
import warnings
from collections.abc import Iterator
from contextlib import chdir, contextmanager, suppress
from pathlib import Path
from typing import Any

from docker.errors import DockerException
from docker.types import DeviceRequest, Mount
from kfp import local
from kfp.local import docker_task_handler

from anyray.cohort.pseudonyms import KEY_VARIABLE, Pseudonyms
from anyray.config import Params
from anyray.config.kubeflow import Data
from anyray.cores import core_count
from anyray.errors import AnyrayError
from anyray.ops.kubeflow.executor import receipt_path
from anyray.ops.kubeflow.pipeline import pipeline
from anyray.ops.kubeflow.plan import VOLUME, changed, is_generated, own_weights
from anyray.ops.kubeflow.pods import SECRETS
from anyray.ops.sources.disk import existing

WORKING_FOLDER = "/work"  # the images' own
_PASSED_ON = {name for _, variables in SECRETS.values() for name in variables}
_PASSED_ON |= {"AWS_SESSION_TOKEN", "AWS_EC2_METADATA_DISABLED", "MLFLOW_TRACKING_TOKEN"}


def run_locally(study: Path, params: Params) -> dict[str, Path]:
    """Returns the pipeline's outputs. It shares the study's key, checkpoints and own MLflow store."""
    home = study.resolve() / ".anyray"
    home.mkdir(exist_ok=True)
    with chdir(study):
        key = os.fsdecode(Pseudonyms.load().key)
        params, inputs = _with_absolute_paths(changed(params, kubeflow={"retries": 0}))
    environment = {name: value for name, value in os.environ.items() if name in _PASSED_ON}
    environment |= {"ANYRAY_CORES": str(core_count()), "ANYRAY_RUN_ID": f"local-{uuid.uuid4()}"}
    gpu = params.kubeflow.gpu
    runner = local.DockerRunner(
        environment=environment | {KEY_VARIABLE: key},
        mounts=[
            *(Mount(target, str(home), "bind") for target in (VOLUME, f"{WORKING_FOLDER}/.anyray")),
            *(Mount(path, path, "bind", read_only=True) for path in inputs),
        ],
        user=f"{os.getuid()}:{os.getgid()}",
        network_mode="host",
        shm_size=gpu.shm.removesuffix("i"),
        device_requests=[DeviceRequest(count=gpu.count, capabilities=[["gpu"]])] if gpu.count else [],
    )
    local.init(runner, str(home / "kubeflow"), enable_caching=True)
    with _guarded():
        outputs = {name: Path(artifact.uri) for name, artifact in pipeline(params)().outputs.items()}
    return outputs | {"report": shutil.copyfile(outputs["report"], home / "kubeflow/report.html")}


def _with_absolute_paths(params: Params) -> tuple[Params, set[str]]:
    """Local data and weights are mounted where they lie."""
    data = params.kubeflow.data
    read = [] if is_generated(params) or data.repo else [data.images, data.labels]
    paths = {name: str(existing(name).resolve()) for name in read + own_weights(params) if "://" not in name}

    def absolute(section: Any, *keys: str) -> dict[str, Any]:
        return {key: paths[value] for key in keys if (value := getattr(section, key)) in paths}

    params = changed(
        params,
        kubeflow={"data": Data(**data.model_dump() | absolute(data, "images", "labels"))},
        crop=absolute(params.crop, "segmenter"),
        train=absolute(params.train, "weights"),
    )
    return params, set(paths.values())


@contextmanager
def _guarded() -> Iterator[None]:
    """KFP takes a container that has gone for a success, and caches it. Only one that left its receipt is.

    It also leaves a container running after Ctrl-C, to compete with the next run for its checkpoints.
    """
    start = docker_task_handler.run_docker_container

    def checked(*, client: Any, command: list[str], **rest: Any) -> int:
        receipt, name = receipt_path(command[-1].partition("=")[2]), f"anyray-{uuid.uuid4()}"
        try:
            return start(client=client, command=command, name=name, **rest) or int(not receipt.exists())
        except KeyboardInterrupt:
            with suppress(DockerException):
                client.containers.get(name).kill()
            raise

    docker_task_handler.run_docker_container = checked
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", ".*no effect in the current local runner")
            yield
    except DockerException as error:
        raise AnyrayError(
            f"Docker could not start a task: {error}\nIt must be running, and have the images: `make images`."
        ) from None
    except RuntimeError:
        raise AnyrayError(
            "A task failed, and its log is above. Finished tasks are kept for the next run."
        ) from None
    finally:
        docker_task_handler.run_docker_container = start
