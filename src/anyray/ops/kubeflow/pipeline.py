"""A study's DAG. Variants and seeds are unrolled here, so a change to params.yaml needs a new compile."""

from pathlib import Path
from typing import Any, NamedTuple

from kfp import compiler, dsl

from anyray.catalogue import STAGES
from anyray.config import Params
from anyray.config.kubeflow import Pool
from anyray.cores import batches
from anyray.files import whole
from anyray.ops.kubeflow.components import ON_GPU, component, slots
from anyray.ops.kubeflow.plan import VOLUME, is_generated, slice_text
from anyray.ops.kubeflow.pods import READ_WEIGHTS, equip


class Outputs(NamedTuple):
    results: dsl.Metrics
    promotion: dsl.Artifact
    report: dsl.HTML


class _Graph:
    """Adds tasks. An input that a call does not give is taken from `made`, by its flag."""

    def __init__(self, params: Params) -> None:
        self.params = params
        self.made: dict[str, Any] = {}
        self.identities: dict[str, Any] = {}  # the outputs of `identify` in each image
        for image in dict.fromkeys((params.kubeflow.cpu.image, params.kubeflow.gpu.image)):
            # On the CPU nodes, so that a run with nothing to do starts no GPU node.
            small = params.kubeflow.cpu.model_copy(update={"image": image, "cpus": 1, "memory": "1Gi"})
            self.identities[image] = self.add("identify", image.rpartition("/")[2][:40], small).outputs

    def add(self, name: str, label: str = "", pool: Pool | None = None, **given: Any) -> dsl.PipelineTask:
        stage, variant = STAGES[name], given.get("variant")
        pool = pool or (self.params.kubeflow.gpu if name in ON_GPU else self.params.kubeflow.cpu)
        given |= {flag: self.made[flag] for flag in stage.inputs + stage.gathers if flag not in given}
        gathered = {flag: given.pop(flag) for flag in stage.gathers}
        for flag, artifacts in gathered.items():
            given |= zip(slots(flag, len(artifacts)), artifacts, strict=True)
        if identity := self.identities.get(pool.image):
            given["expect_code"] = identity["code"]
            if name == "ingest" or name in READ_WEIGHTS:
                given["salt"] = identity["key" if name == "ingest" else "weights"]

        build = component(name, {flag: len(artifacts) for flag, artifacts in gathered.items()})
        task = build(settings=slice_text(name, self.params, variant), **given)
        task.set_display_name(" ".join(filter(None, (name, variant, label))))
        equip(task, name, pool, self.params)
        return task


def _study(params: Params, data: dict[str, Any] | None) -> Outputs:
    graph = _Graph(params)
    add, made = graph.add, graph.made
    preflight = add("preflight")
    if data is None:
        made["snapshot"] = add("phantoms").after(preflight).output
    else:
        digest = add("resolve", **data).after(preflight).output
        made["snapshot"] = add("snapshot", digest=digest, **data).output
    made |= add("ingest").outputs
    validate = add("validate")
    made["validation"] = validate.output
    crops = {
        split: add("crop", split, frames=made[split]).after(validate) for split in ("development", "test")
    }

    made |= {"crops": crops["development"].output, "models": [], "sweeps": []}
    for variant in params.variants:
        models = _train(graph, variant)
        made["models"] += models
        made["sweeps"].append(add("sweep", variant=variant, models=models).output)

    made |= add("evaluate", crops=crops["test"].output).outputs
    made["run"] = add("track").output
    made["promotion"] = add("promote").output
    add("gallery")
    return Outputs(made["results"], made["promotion"], add("report").output)


def _train(graph: _Graph, variant: str) -> list[Any]:
    params = graph.params
    name = "train-dst" if params.variants[variant].objective.name == "dst" else "train"
    shared = {
        "variant": variant,
        "normalised": graph.add("preprocess", variant=variant).output,
        "checkpoints": f"{VOLUME}/checkpoints",
    }
    seeds = [str(seed) for seed in range(params.repeats.seeds)]
    size = params.kubeflow.seeds_per_task or len(seeds)
    shares = [",".join(seeds[part]) for part in batches(len(seeds), size)]
    return [graph.add(name, f"seeds {share}", seeds=share, **shared).output for share in shares]


def pipeline(params: Params) -> Any:
    """`params` come from `plan`. The pipeline's parameters are those of `kubeflow.data`."""
    default = params.kubeflow.data

    def generating() -> Outputs:
        return _study(params, None)

    def reading(
        images: str = default.images,
        labels: str = default.labels,
        repo: str = default.repo,
        revision: str = default.revision,
    ) -> Outputs:
        return _study(params, {"images": images, "labels": labels, "repo": repo, "revision": revision})

    return dsl.pipeline(
        generating if is_generated(params) else reading,
        name=f"anyray-{params.name}",
        description="Train on one machine's chest x-rays, test on the others, and promote only then.",
        pipeline_root=params.kubeflow.pipeline_root,
    )


def write_spec(built: Any, path: Path) -> None:
    """Compile a pipeline or a component to a .yaml file."""
    with whole(path) as scratch:
        compiler.Compiler().compile(built, str(scratch))
