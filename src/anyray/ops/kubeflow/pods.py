"""What each task's pod gets: its image, resources, retries, volumes and credentials."""

from kfp import dsl, kubernetes

from anyray.cohort.pseudonyms import KEY_VARIABLE
from anyray.config import Params
from anyray.config.kubeflow import GpuPool, Pool
from anyray.ops.kubeflow.components import ON_GPU
from anyray.ops.kubeflow.plan import VOLUME, own_weights

_READERS = ("resolve", "snapshot")
_LOGGERS = ("track", "promote", "report")
_TRAINERS = ("train", "train-dst")
READ_WEIGHTS = ("identify", "preflight", "crop", *_TRAINERS)
# The Secrets by their key in `kubeflow.secrets`: the stages that get each, and its variables.
SECRETS = {
    "data": (
        _READERS,
        ("AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY", "AWS_ENDPOINT_URL", "AWS_DEFAULT_REGION"),
    ),
    "git": (_READERS, ("ANYRAY_GIT_USERNAME", "ANYRAY_GIT_TOKEN")),
    "key": (("identify", "ingest"), (KEY_VARIABLE,)),
    "mlflow": (_LOGGERS, ("MLFLOW_TRACKING_URI", "MLFLOW_TRACKING_USERNAME", "MLFLOW_TRACKING_PASSWORD")),
}
_OPTIONAL = ("data", "git")  # a cloud role can stand in for keys, and a repository can be open
_NEVER_CACHED = ("resolve", "identify", *_LOGGERS)


def equip(task: dsl.PipelineTask, stage: str, pool: Pool, params: Params) -> None:
    settings = params.kubeflow
    _place(task, pool)
    if stage in ON_GPU and isinstance(pool, GpuPool):
        kubernetes.empty_dir_mount(task, "shm", "/dev/shm", medium="Memory", size_limit=pool.shm)
        if pool.count:
            task.set_accelerator_type(pool.type).set_accelerator_limit(pool.count)

    task.set_caching_options(stage not in _NEVER_CACHED)
    # Argo counts the longest duration from the first attempt's start, so the default hour would end all
    # retries of a long training. `Always` covers both a pre-empted pod and a lost node.
    task.set_retry(settings.retries, "30s", backoff_max_duration="30d", policy="Always")

    kubernetes.set_security_context(task, run_as_non_root=True)
    if settings.secrets.image_pull:
        kubernetes.set_image_pull_secrets(task, list(settings.secrets.image_pull))
    if stage in _TRAINERS or (stage in READ_WEIGHTS and own_weights(params)):
        kubernetes.mount_pvc(task, settings.volume, VOLUME)
    for key, (stages, variables) in SECRETS.items():
        if stage in stages:
            secret, same = getattr(settings.secrets, key), {name: name for name in variables}
            kubernetes.use_secret_as_env(task, secret, same, optional=key in _OPTIONAL)
    if stage == "track":
        kubernetes.use_field_path_as_env(task, "ANYRAY_RUN_ID", "metadata.labels['pipeline/runid']")


def _place(task: dsl.PipelineTask, pool: Pool) -> None:
    cpus = str(pool.cpus)
    task.set_container_image(pool.image)
    kubernetes.set_image_pull_policy(task, "IfNotPresent" if "@" in pool.image else "Always")
    task.set_cpu_request(cpus).set_cpu_limit(cpus).set_env_variable("ANYRAY_CORES", cpus)
    task.set_memory_request(pool.memory).set_memory_limit(pool.memory)
    for label, value in pool.node_selector.items():
        kubernetes.add_node_selector(task, label, value)
    for one in pool.tolerations:
        kubernetes.add_toleration(task, one.key, "Equal" if one.value else "Exists", one.value, one.effect)
