"""`anyray predict`."""

from pathlib import Path
from typing import Annotated

import typer


def predict(
    model: Annotated[str, typer.Argument(help="A model folder, or models:/NAME@champion.")],
    paths: Annotated[list[Path], typer.Argument(help="Image files and folders.", metavar="PATH...")],
    out: Annotated[
        Path | None, typer.Option(help="Write the CSV here instead of printing it.", dir_okay=False)
    ] = None,
    heatmaps: Annotated[
        Path | None, typer.Option(help="Draw heatmaps into this folder.", file_okay=False)
    ] = None,
) -> None:
    """Score chest x-rays. A file that can't be scored gets a problem instead."""
    from anyray.files import check_out, csv_text, write_csv
    from anyray.learning.devices import use_device
    from anyray.learning.heatmaps import require_convolutions, write_heatmaps
    from anyray.loading import load
    from anyray.terminal import console

    check_out(out, "path,score,abnormal,problem", "path,score,abnormal,problem,heatmap")
    use_device("cpu")
    loaded = load(model)
    if loaded.card.synthetic:
        console.print("This model learnt from synthetic phantoms. Its scores say nothing about patients.")
    if heatmaps:
        require_convolutions(loaded)
    table = loaded.predict(paths)
    if heatmaps:
        table["heatmap"] = write_heatmaps(loaded, table, heatmaps)
    if out:
        write_csv(out, table)
    else:
        typer.echo(csv_text(table).encode(errors="backslashreplace"), nl=False)
    scored = table["score"].notna().sum()
    console.print(
        f"Scored {scored} of {len(table)} files. Abnormal means a score of {loaded.threshold:.3f} or more."
    )
