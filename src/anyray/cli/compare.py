"""`anyray compare`."""

import math
from pathlib import Path
from typing import Annotated, Any

import typer

from anyray.errors import AnyrayError


def _column(what: str) -> Any:
    return typer.Option(metavar="COLUMN", help=what, rich_help_panel="Columns, where the names are unusual")


def compare(
    scores: Annotated[Path, typer.Argument(metavar="SCORES", help="A CSV, xlsx or Parquet table.")],
    reference: Annotated[
        str | None, typer.Option(help="The model to compare the others with. By default xm, or the first.")
    ] = None,
    positive: Annotated[str | None, typer.Option(help="The label that means abnormal, if unusual.")] = None,
    threshold: Annotated[
        float | None, typer.Option(help="Also give sensitivity and specificity here.")
    ] = None,
    alpha: Annotated[float, typer.Option(help="The chance of a false verdict.")] = 0.05,
    min_cases: Annotated[int, typer.Option(min=2, help="Patients of each class that an AUC needs.")] = 5,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write auc.csv and comparisons.csv there.")
    ] = None,
    label: Annotated[str | None, _column("The true labels.")] = None,
    score: Annotated[
        list[str] | None, _column("The scores. In a wide table, give it for each model.")
    ] = None,
    model: Annotated[str | None, _column("The models' names, in a long table.")] = None,
    repeat: Annotated[str | None, _column("The seed or repeat.")] = None,
    case: Annotated[str | None, _column("The id that pairs one model's rows with another's.")] = None,
    machine: Annotated[str | None, _column("The machine or site. Each is judged alone.")] = None,
    patient: Annotated[str | None, _column("The patient, where one has several cases.")] = None,
) -> None:
    """Compare models' AUCs on the same cases, with the statistics of a study.

    A long table has the columns model, case, label and score. A wide one has label, and a column of scores
    for each model. Either may add seed, machine and patient.
    """
    from anyray.config.base import suggest
    from anyray.config.evaluation import Evaluate
    from anyray.evaluation.comparisons import comparison_table
    from anyray.evaluation.outside import read_scores
    from anyray.evaluation.performance import auc_table
    from anyray.evaluation.results import write_result
    from anyray.evaluation.summary import print_comparison

    if not 0 < alpha < 1:
        raise AnyrayError(f"--alpha must lie between 0 and 1, but it is {alpha}.")
    if threshold is not None and math.isnan(threshold):
        raise AnyrayError("--threshold must be a number.")
    columns = {"label": label, "model": model, "repeat": repeat, "case": case}
    read = read_scores(
        scores, columns | {"machine": machine, "patient": patient}, score or (), positive, threshold
    )
    reference = reference or ("xm" if "xm" in read.values else next(iter(read.values)))
    if reference not in read.values:
        raise AnyrayError(f"No model is called {reference!r}. {suggest(reference, read.values)}")

    settings = Evaluate(reference=reference, alpha=alpha, min_cases=min_cases)
    auc, comparisons = auc_table(read, settings).drop(columns="role"), comparison_table(read, settings)
    if auc["auc"].isna().all():
        raise AnyrayError(
            f"No machine has an AUC. On {auc['machine'][0]!r}: {auc['note'][0]}. See --min-cases."
        )
    print_comparison(auc, comparisons, alpha)
    if out is not None:
        files = {out / "auc.csv": auc, out / "comparisons.csv": comparisons}
        if any(path.exists() and path.samefile(scores) for path in files):
            raise AnyrayError(f"The results would replace {scores}. Choose another folder for --out.")
        try:
            for path, table in files.items():
                write_result(path, table)
        except OSError as error:
            raise AnyrayError(f"The results can't be written in {out}: {error.strerror}.") from None
