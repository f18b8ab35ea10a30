"""`anyray init`, `anyray run` and `anyray demo`."""

import shlex
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from anyray.cli.labelling import check_labels, with_label_options
from anyray.errors import AnyrayError


class Preset(StrEnum):
    quick = "quick"
    paper = "paper"


@with_label_options
def init(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Where to make the study.", file_okay=False)],
    images: Annotated[str, typer.Option(metavar="FOLDER", help="As for `anyray check`.")],
    labels: Annotated[str, typer.Option(metavar="FILE", help="As for `anyray check`.")],
    train_on: Annotated[str, typer.Option(metavar="MACHINE", help="The machine to train on.")],
    preset: Annotated[Preset, typer.Option(help="quick suits a CPU; paper needs a GPU.")] = Preset.quick,
    *,
    labelling: dict[str, Any],
) -> None:
    """Make a study of your own images. Your files are only ever read."""
    from anyray.ops.dvc import make_repository
    from anyray.studies import address_from, study_name, write_study

    source = {"images": address_from(folder, images), "labels": address_from(folder, labels)}
    if Path(images).is_file():
        raise AnyrayError(f"--images must be a folder, but {images} is a file.")
    if not train_on.strip():
        raise AnyrayError("--train-on is empty. `anyray check` lists the machines.")
    check_labels(labels, train_on, labelling)
    cohort = {"train_on": train_on, **labelling}
    write_study(folder, preset.value, {"name": study_name(folder), "source": source, "cohort": cohort})
    make_repository(folder)
    typer.echo(f"Made the study. Its settings are in {folder / 'params.yaml'}")
    typer.echo(f"Next: anyray run {shlex.quote(str(folder))}")


def run(
    folder: Annotated[
        Path, typer.Argument(metavar="[DIR]", help="The study's folder.", file_okay=False)
    ] = Path(),
) -> None:
    """Run the stages that are out of date, with `dvc repro`, and sum up the results."""
    from anyray.ops.dvc import repro

    if not repro(folder):
        typer.echo(
            "Nothing has changed, so nothing ran. The verdict is the last run's: `anyray promote` renews it."
        )

    results = folder.absolute() / "results"
    sum_up(results, results / "promotion.json", results / "report.html")


def sum_up(results: Path, promotion: Path, report: Path) -> None:
    from anyray.evaluation.summary import print_summary
    from anyray.promotion.outcome import print_outcome

    print_summary(results)
    typer.echo()
    print_outcome(promotion)
    typer.echo(f"\nThe report: {report}")


def demo(
    folder: Annotated[
        Path, typer.Argument(metavar="[DIR]", help="Where to make it.", file_okay=False)
    ] = Path("demo"),
) -> None:
    """Run a whole study on generated chest phantoms. Its results are synthetic."""
    from anyray.config import load_params
    from anyray.ops.dvc import make_repository
    from anyray.studies import is_demo, write_study

    if not (folder / "params.yaml").exists():
        write_study(folder, "demo", {})
        make_repository(folder)
    elif not is_demo(load_params(folder / "params.yaml")):
        raise AnyrayError(f"{folder} holds a study that is not the demo. Choose another folder.")
    run(folder)
