"""Compile components/ and pipelines/ from the source: `make specs`. A test fails if they differ from it."""

from pathlib import Path

from ruamel.yaml import YAML

from anyray.config import parse_params
from anyray.config.kubeflow import Data
from anyray.ops.kubeflow.components import NAMES, component
from anyray.ops.kubeflow.pipeline import pipeline, write_spec
from anyray.ops.kubeflow.plan import plan, without_gpu
from anyray.studies import study_files


def generate(root: Path) -> None:
    for stale in (*root.glob("components/*.yaml"), *root.glob("pipelines/*.yaml")):
        stale.unlink()
    for name in NAMES:
        write_spec(component(name), root / f"components/{name}.yaml")

    demo, paper = (
        parse_params(YAML().load(study_files(name, {})["params.yaml"])) for name in ("demo", "paper")
    )
    write_spec(pipeline(plan(without_gpu(demo))), root / "pipelines/demo.yaml")
    example = Data(images="s3://bucket/images", labels="s3://bucket/labels.csv")
    write_spec(pipeline(plan(paper, example)), root / "pipelines/paper.yaml")


if __name__ == "__main__":
    generate(Path(__file__).parent.parent)
