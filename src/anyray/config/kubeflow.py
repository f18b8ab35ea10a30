"""How a study runs on a cluster. Nothing here is secret: credentials stand in the Secrets that it names."""

from typing import Annotated, Literal

from pydantic import Field, PositiveInt

from anyray.config.base import Settings

ResourceName = Annotated[str, Field(pattern=r"^[a-z0-9]([a-z0-9.-]{0,251}[a-z0-9])?$")]
Bytes = Annotated[str, Field(pattern=r"^[1-9]\d*[MGT]i?$")]
Image = Annotated[str, Field(pattern=r"^[A-Za-z0-9][A-Za-z0-9_./:@-]*$")]


class Data(Settings):
    """Where a run reads. With a `repo`, `images` and `labels` are paths in it, by default a study's snapshot.

    Without one they are s3:// addresses, by default those of `source`.
    """

    repo: str = ""
    revision: str = ""  # a branch, tag or commit; the default branch if empty
    images: str = ""
    labels: str = ""


class Toleration(Settings):
    key: str
    value: str | None = None  # any, if not given
    effect: Literal["NoSchedule", "PreferNoSchedule", "NoExecute"] | None = None


class Pool(Settings):
    """What one task gets, and where it may run."""

    image: Image = "anyray-cpu:latest"
    cpus: PositiveInt = 4
    memory: Bytes = "8Gi"
    node_selector: dict[str, str] = Field(default_factory=dict)
    tolerations: tuple[Toleration, ...] = ()


class GpuPool(Pool):
    image: Image = "anyray-cuda:latest"
    memory: Bytes = "32Gi"
    tolerations: tuple[Toleration, ...] = (Toleration(key="nvidia.com/gpu", effect="NoSchedule"),)
    type: str = Field("nvidia.com/gpu", pattern=r"^[a-z0-9.-]+/[A-Za-z0-9_.-]+$")
    count: int = Field(1, ge=0)  # with 0, these tasks run on the processor
    shm: Bytes = "2Gi"  # the size of /dev/shm, which counts towards `memory`


class Secrets(Settings):
    data: ResourceName = "anyray-data"
    git: ResourceName = "anyray-git"
    key: ResourceName = "anyray-key"
    mlflow: ResourceName = "anyray-mlflow"
    image_pull: tuple[ResourceName, ...] = ()


class Kubeflow(Settings):
    host: str = ""  # of the Pipelines API
    namespace: ResourceName = "anyray"
    service_account: ResourceName = "anyray-pipeline"
    pipeline_root: str | None = None  # where artifacts go; the cluster's default if not given
    data: Data = Data()
    cpu: Pool = Pool()
    gpu: GpuPool = GpuPool()  # for train, sweep and evaluate
    seeds_per_task: PositiveInt | None = None  # all of a variant's by default
    retries: int = Field(3, ge=0, le=100)
    volume: ResourceName = "anyray"  # the claim that holds checkpoints, and any weights of your own
    secrets: Secrets = Secrets()
