"""`anyray check`."""

import shlex
from pathlib import Path
from typing import Annotated, Any

import typer

from anyray.cli.labelling import as_arguments, with_label_options
from anyray.errors import AnyrayError


@with_label_options
def check(
    images: Annotated[str, typer.Option(metavar="FOLDER", help="The images, local or at an s3:// address.")],
    labels: Annotated[str, typer.Option(metavar="FILE", help="A CSV, xlsx or Label Studio export.")],
    out: Annotated[
        Path | None, typer.Option(metavar="CSV", dir_okay=False, help="Write the ledger there.")
    ] = None,
    train_on: Annotated[
        str, typer.Option(metavar="MACHINE", help="Also show the split for training on it.")
    ] = "",
    *,
    labelling: dict[str, Any],
) -> None:
    """Show which of your images would be used, and why the others would not. Trains nothing."""
    from anyray.cohort.ledger import COLUMNS, ledger_table
    from anyray.cohort.overview import best_machine, overview
    from anyray.cohort.reasons import in_full
    from anyray.cohort.survey import survey
    from anyray.config.cohort import Cohort
    from anyray.files import check_out, write_csv
    from anyray.ops.sources import local_copy

    check_out(out, ",".join(COLUMNS))
    with local_copy(labels) as table, local_copy(images) as folder, in_full():
        if out and out.exists() and out.samefile(table):  # an edited ledger makes a label table
            raise AnyrayError(f"--out would replace the label table {out}. Choose another name.")
        found = survey(folder, table, Cohort(train_on=train_on, **labelling))

    typer.echo("\n".join(overview(found)) + "\n")
    if out:
        try:
            write_csv(out, ledger_table(found.entries))
        except OSError as error:
            raise AnyrayError(f"The ledger can't be written to {out}: {error.strerror}.") from None
        typer.echo(f"The ledger, with a line for every file and row, is in {out}")
    elif len(found.used) < len(found.entries):
        typer.echo("Add --out ledger.csv for a line on every file and row.")

    if machine := found.train_on or best_machine(found):
        words = ["--images", images, "--labels", labels, "--train-on", machine, *as_arguments(labelling)]
        typer.echo(f"Next: anyray init study {shlex.join(words)}")
    else:
        typer.echo("No machine has both normal and abnormal images to train on yet.")
