"""`anyray kubeflow compile`, `run` and `schedule`. They are dataclasses, so as to inherit their options."""

import os
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from anyray.errors import AnyrayError

if TYPE_CHECKING:
    from anyray.config import Params
    from anyray.ops.kubeflow.client import Cluster

app = typer.Typer(help="Run a study on Kubeflow Pipelines.", no_args_is_help=True, rich_markup_mode=None)


@dataclass
class _Study:
    folder: Annotated[Path, Argument(metavar="[DIR]", help="The study's folder.")] = Path()
    images: Annotated[str, Option(metavar="FOLDER", help="An s3:// prefix, or a folder in the repo.")] = ""
    labels: Annotated[str, Option(metavar="FILE", help="An s3:// object, or a file in the repo.")] = ""
    repo: Annotated[str, Option(metavar="URL", help="A git repository whose data DVC versions.")] = ""
    revision: Annotated[str, Option(metavar="REV", help="Its branch, tag or commit.")] = ""
    no_gpu: Annotated[bool, Option("--no-gpu", help="Run every task in the CPU image.")] = False

    def planned(self, *, local: bool = False) -> Params:
        from anyray.config import load_params
        from anyray.config.kubeflow import Data
        from anyray.ops.kubeflow.plan import plan, without_gpu

        params = load_params(self.folder / "params.yaml")
        data = Data(images=self.images, labels=self.labels, repo=self.repo, revision=self.revision)
        return plan(without_gpu(params) if self.no_gpu else params, data, local=local)


@dataclass
class _OnCluster(_Study):
    host: Annotated[str, Option(metavar="URL", help="The Pipelines API, in place of kubeflow.host.")] = ""
    namespace: Annotated[str, Option(metavar="NAME", help="In place of kubeflow.namespace.")] = ""
    token_file: Annotated[
        Path | None, Option(metavar="FILE", help="Holds a bearer token. Or set ANYRAY_KUBEFLOW_TOKEN.")
    ] = None

    def cluster(self) -> AbstractContextManager[Cluster]:
        from anyray.ops.kubeflow.client import cluster
        from anyray.ops.kubeflow.plan import changed

        where = {key: value for key in ("host", "namespace") if (value := getattr(self, key))}
        file = self.token_file
        token = file.read_text("utf-8-sig", "replace") if file else os.getenv("ANYRAY_KUBEFLOW_TOKEN", "")
        return cluster(changed(self.planned(), kubeflow=where), token.strip())


@app.command("compile")
@dataclass
class Compile(_Study):
    """Write the study's pipeline, to upload in the Kubeflow UI."""

    out: Annotated[Path | None, Option(metavar="FILE", help="[default: DIR/pipeline.yaml]")] = None

    def __post_init__(self) -> None:
        from anyray.ops.kubeflow.pipeline import pipeline, write_spec

        out = self.out or self.folder / "pipeline.yaml"
        if out.suffix not in (".yaml", ".yml") or out.name in ("params.yaml", "dvc.yaml"):
            raise AnyrayError(f"--out must be a .yaml file of its own, unlike {out}.")
        write_spec(pipeline(self.planned()), out)
        typer.echo(out)


@app.command("run")
@dataclass
class Run(_OnCluster):
    """Start one run, and print its address."""

    local: Annotated[bool, Option("--local", help="Run here, in Docker.")] = False

    def __post_init__(self) -> None:
        if self.local:
            from anyray.cli.study import sum_up
            from anyray.ops.kubeflow.local import run_locally

            outputs = run_locally(self.folder, self.planned(local=True))
            sum_up(outputs["results"], outputs["promotion"], outputs["report"])
        else:
            with self.cluster() as there:
                page = there.run()
            typer.echo(f"Started: {page}")


@app.command("schedule")
@dataclass(kw_only=True)
class Schedule(_OnCluster):
    """Run the study on a schedule, one run at a time. This replaces the study's earlier schedule."""

    cron: Annotated[str, Option(metavar="WHEN", help="In UTC, as in '0 2 * * MON' or @weekly.")]

    def __post_init__(self) -> None:
        from anyray.ops.kubeflow.cron import six_fields

        when = six_fields(self.cron)
        with self.cluster() as there:
            page = there.schedule(when)
        typer.echo(f"Scheduled: {page}")
