"""The `anyray` command. Commands import what they need when called, so that `--help` is quick."""

import atexit
import gc
import os
import sys
from typing import Annotated

import typer

from anyray.cli import check, compare, kubeflow, predict, registry, study, weights
from anyray.errors import AnyrayError

# Which extra installs each optional package.
_EXTRAS = {
    **dict.fromkeys(("boto3", "botocore", "mlflow"), "registry"),
    **dict.fromkeys(
        ("dulwich", "dvc", "filelock", "great_expectations", "jinja2", "matplotlib", "pyarrow"), "study"
    ),
    **dict.fromkeys(("docker", "kfp", "kfp_server_api"), "kubeflow"),
}

app = typer.Typer(
    help="Train a chest x-ray classifier on one machine, prove it on the others, and promote it only then. "
    "A research tool, and no medical device.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
for command in (
    study.demo,
    check.check,
    study.init,
    study.run,
    predict.predict,
    compare.compare,
    registry.promote,
    registry.rollback,
    weights.prime,
    weights.train_lungs,
    weights.train_chest_check,
):
    app.command()(command)
app.add_typer(kubeflow.app, name="kubeflow")


def _show_version(asked: bool) -> None:
    if asked:
        from anyray.fingerprint import code_version

        typer.echo(f"anyray {code_version()}")
        raise typer.Exit


@app.callback()
def options(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, help="Show the code's version, as models name it."),
    ] = False,
) -> None: ...


@app.command(
    context_settings={"ignore_unknown_options": True, "allow_extra_args": True}, add_help_option=False
)
def stage(context: typer.Context) -> None:
    """Run one stage. DVC and the containers call this."""
    from anyray.stages.runner import run_stage

    run_stage(context.args)


@app.command(hidden=True)
def fork_stages(descriptor: int) -> None:
    """Run the stages that `anyray run` asks for."""
    from anyray.ops.forks import serve
    from anyray.stages.runner import import_stage, run_stage

    if arguments := serve(descriptor, import_stage):
        run_stage(arguments)


def _leave(status: int) -> None:
    """End the process without taking Python apart, which is slow once PyTorch is loaded."""
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(status)


def main() -> None:
    gc.set_threshold(100_000)  # importing PyTorch makes many objects and frees none
    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")  # on a busy host, spinning threads starve each other
    status = 1
    atexit.register(lambda: _leave(status))  # runs after the libraries' own handlers, which are added later
    try:
        app()
    except SystemExit as end:
        status = int(end.code or 0)
        raise
    except AnyrayError as error:
        sys.exit(f"Error: {error}")
    except ModuleNotFoundError as error:
        if not (extra := _EXTRAS.get((error.name or "").split(".")[0])):
            raise
        sys.exit(f'Error: this needs the `{extra}` extra. In anyray\'s folder, run: pip install ".[{extra}]"')
    except OSError as error:
        sys.exit(f"Error: {error}")
