"""`anyray kubeflow compile`, `run` and `schedule`."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from anyray.errors import AnyrayError

if TYPE_CHECKING:
    from anyray.config import Params

app = typer.Typer(help="Run a study on Kubeflow Pipelines.", no_args_is_help=True, rich_markup_mode=None)

Study = Annotated[Path, typer.Argument(metavar="[DIR]", help="The study's folder.")]
Images = Annotated[str, typer.Option(metavar="FOLDER", help="An s3:// prefix, or a folder in the repo.")]
Labels = Annotated[str, typer.Option(metavar="FILE", help="An s3:// object, or a file in the repo.")]
Repo = Annotated[str, typer.Option(metavar="URL", help="A git repository whose data DVC versions.")]
Revision = Annotated[str, typer.Option(metavar="REV", help="Its branch, tag or commit.")]
NoGpu = Annotated[bool, typer.Option("--no-gpu", help="Run every task in the CPU image.")]
Host = Annotated[str, typer.Option(metavar="URL", help="The Pipelines API, in place of kubeflow.host.")]
Namespace = Annotated[str, typer.Option(metavar="NAME", help="In place of kubeflow.namespace.")]
TokenFile = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Holds a bearer token. Or set ANYRAY_KUBEFLOW_TOKEN.")
]


@app.command("compile")
def compile_study(
    folder: Study = Path(),
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="[default: DIR/pipeline.yaml]")] = None,
    images: Images = "",
    labels: Labels = "",
    repo: Repo = "",
    revision: Revision = "",
    no_gpu: NoGpu = False,
) -> None:
    """Write the study's pipeline, to upload in the Kubeflow UI."""
    from anyray.ops.kubeflow.pipeline import pipeline, write_spec

    out = out or folder / "pipeline.yaml"
    if out.suffix not in (".yaml", ".yml") or out.name in ("params.yaml", "dvc.yaml"):
        raise AnyrayError(f"--out must be a .yaml file of its own, unlike {out}.")
    write_spec(pipeline(_planned(folder, (images, labels, repo, revision), no_gpu)), out)
    typer.echo(out)


@app.command()
def run(
    folder: Study = Path(),
    local: Annotated[bool, typer.Option("--local", help="Run here, in Docker.")] = False,
    images: Images = "",
    labels: Labels = "",
    repo: Repo = "",
    revision: Revision = "",
    no_gpu: NoGpu = False,
    host: Host = "",
    namespace: Namespace = "",
    token_file: TokenFile = None,
) -> None:
    """Start one run, and print its address."""
    params = _planned(folder, (images, labels, repo, revision), no_gpu, host, namespace, local)
    if local:
        return _run_here(folder, params)
    from anyray.ops.kubeflow.client import cluster

    with cluster(params, _token(token_file)) as there:
        page = there.run()
    return typer.echo(f"Started: {page}")


@app.command()
def schedule(
    cron: Annotated[str, typer.Option(metavar="WHEN", help="In UTC, as in '0 2 * * MON' or @weekly.")],
    folder: Study = Path(),
    images: Images = "",
    labels: Labels = "",
    repo: Repo = "",
    revision: Revision = "",
    no_gpu: NoGpu = False,
    host: Host = "",
    namespace: Namespace = "",
    token_file: TokenFile = None,
) -> None:
    """Run the study on a schedule, one run at a time. This replaces the study's earlier schedule."""
    from anyray.ops.kubeflow.client import cluster
    from anyray.ops.kubeflow.cron import six_fields

    when = six_fields(cron)
    params = _planned(folder, (images, labels, repo, revision), no_gpu, host, namespace)
    with cluster(params, _token(token_file)) as there:
        page = there.schedule(when)
    typer.echo(f"Scheduled: {page}")


def _planned(
    folder: Path,
    data: tuple[str, ...],
    no_gpu: bool,
    host: str = "",
    namespace: str = "",
    local: bool = False,
) -> "Params":
    from anyray.config import load_params
    from anyray.config.kubeflow import Data
    from anyray.ops.kubeflow.plan import changed, plan, without_gpu

    params = load_params(folder / "params.yaml")
    where = {"host": host or params.kubeflow.host, "namespace": namespace or params.kubeflow.namespace}
    params = changed(without_gpu(params) if no_gpu else params, kubeflow=where)
    images, labels, repo, revision = data
    return plan(params, Data(images=images, labels=labels, repo=repo, revision=revision), local=local)


def _token(file: Path | None) -> str:
    return (
        file.read_text("utf-8-sig", "replace") if file else os.environ.get("ANYRAY_KUBEFLOW_TOKEN", "")
    ).strip()


def _run_here(folder: Path, params: "Params") -> None:
    from anyray.cli.study import sum_up
    from anyray.ops.kubeflow.local import run_locally

    outputs = run_locally(folder, params)
    sum_up(outputs["results"], outputs["promotion"], outputs["report"])
