"""The `anyray` command. Commands import what they need when called, so that `--help` is quick."""

import gc
import sys

import typer

from anyray.cli import check, compare, kubeflow, lungs, predict, registry, study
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
    lungs.train_lungs,
    lungs.train_chest_check,
):
    app.command()(command)
app.add_typer(kubeflow.app, name="kubeflow")


@app.command(
    context_settings={"ignore_unknown_options": True, "allow_extra_args": True}, add_help_option=False
)
def stage(context: typer.Context) -> None:
    """Run one stage. DVC and the containers call this."""
    from anyray.stages.runner import run_stage

    run_stage(context.args)


def main() -> None:
    gc.set_threshold(100_000)  # importing PyTorch makes many objects and frees none
    try:
        app()
    except AnyrayError as error:
        sys.exit(f"Error: {error}")
    except ModuleNotFoundError as error:
        if not (extra := _EXTRAS.get((error.name or "").split(".")[0])):
            raise
        sys.exit(f'Error: this needs the `{extra}` extra. In anyray\'s folder, run: pip install ".[{extra}]"')
    except OSError as error:
        sys.exit(f"Error: {error}")
    finally:
        gc.freeze()  # so that exiting does not walk through them all
