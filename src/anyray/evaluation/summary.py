"""The results as tables in the terminal."""

import math
from collections.abc import Iterable, Sequence
from pathlib import Path

import pandas as pd
from rich import box
from rich.console import Console
from rich.table import Table

from anyray.evaluation import wording
from anyray.evaluation.comparisons import BETTER, WORSE
from anyray.evaluation.performance import SHARES
from anyray.evaluation.results import Results
from anyray.evaluation.stability import machine_flip_rates
from anyray.evaluation.wording import decimal, interval, p_value, percent

_MARKS = {BETTER: "<", WORSE: ">"}


def _say(*things: object) -> None:
    console = Console(markup=False, emoji=False, highlight=False)
    if not console.is_terminal:
        console.width = 400  # a file or a pipe has no edge to wrap at
    for thing in things:
        console.print(wording.name(thing) if isinstance(thing, str) else thing)


def _table(header: Sequence[str], rows: Iterable[Sequence[object]], texts: int = 1) -> Table:
    """The first `texts` columns are set to the left, and the rest, which are numbers, to the right."""
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, collapse_padding=True)
    for number, title in enumerate(header):
        table.add_column(wording.name(title), justify="left" if number < texts else "right", overflow="fold")
    for row in rows:
        table.add_row(*map(wording.name, row))
    return table


def _notes(auc: pd.DataFrame) -> list[str]:
    missing = auc[auc["note"] != ""].drop_duplicates("machine")
    return [f"No AUC on {row.machine}: {row.note}." for row in missing.itertuples()]


def print_summary(results_folder: Path) -> None:
    """The closing table of a study: each variant's AUC on each machine, and its flip rate."""
    results = Results.read(results_folder)
    variants = list(results.auc["variant"].unique())
    marks = {(r.machine, r.variant): _MARKS.get(r.verdict, "") for r in results.comparisons.itertuples()}
    rows = []
    for (machine, role), own in results.auc.groupby(["machine", "role"], sort=False):
        cells = [marks.get((machine, row.variant), "") + decimal(row.auc) for row in own.itertuples()]
        rows.append([f"{machine} (internal)" if role == "internal" else machine, *cells])
    if len(flips := machine_flip_rates(results.stability)):
        rows.append(["Flip rate", *(percent(flips.get(variant, math.nan), 1) for variant in variants)])

    repeats = results.auc["repeats"].max()
    title = (
        f"AUC on each machine, mean of {repeats} seeds" if repeats > 1 else "AUC on each machine, one seed"
    )
    _say(
        "", *([wording.SYNTHETIC] if results.synthetic else []), title, "", _table(["", *variants], rows), ""
    )
    if any(marks.values()):
        _say(f"< and >: clearly below and above {results.comparisons['reference'].iloc[0]} (Hillis, Holm).")
    elif results.comparisons["p_holm"].notna().any():
        _say(f"No variant clearly differs from {results.comparisons['reference'].iloc[0]} (Hillis, Holm).")
    if len(flips):
        _say("Flip rate: the calls that change when a sealed image passes through a simulated machine.")
    _say(*_notes(results.auc))


def _auc_table(auc: pd.DataFrame, level: str) -> Table:
    shares = [share for share in SHARES if auc[share].notna().any()]
    titles = [share.upper() if len(share) == 3 else share.title() for share in shares]
    rows = [
        [row["variant"], decimal(row["auc"]), interval(row["low"], row["high"])]
        + [percent(row[share], 1) for share in shares]
        for row in auc.to_dict("records")
    ]
    return _table(["Model", "AUC", level, *titles], rows)


def _test_table(tests: pd.DataFrame, level: str, repeated: bool) -> Table:
    titles = {"p_fisher": "Fisher", "p_hillis": "Hillis"} if repeated else {"p_hillis": "DeLong"}
    titles["p_holm"] = "Holm"
    rows = []
    for row in tests.itertuples():
        verdicts = {BETTER: f"{row.reference} better", WORSE: f"{row.variant} better"}
        difference = decimal(row.difference, "+"), interval(row.low, row.high, "+")
        p_values = (p_value(getattr(row, column)) for column in titles)
        rows.append([row.variant, verdicts.get(row.verdict, row.verdict), *difference, *p_values])
    return _table(["Against", "Verdict", "Diff.", level, *titles.values()], rows, texts=2)


def print_comparison(auc: pd.DataFrame, comparisons: pd.DataFrame, alpha: float) -> None:
    """What `anyray compare` shows: each machine's intervals and tests in full."""
    level, repeats = f"{wording.confidence(alpha)} CI", auc["repeats"].max()
    tested = comparisons.dropna(subset="p_holm")
    for machine, own in auc.groupby("machine", sort=False):
        first = own.iloc[0]
        counts = (
            f"{first.n_normal} normal and {first.n_abnormal} abnormal cases, of {first.n_patients} patients"
        )
        _say(f"{machine}: {counts}", *_notes(own), "", _auc_table(own, level), "")
        if len(tests := tested[tested["machine"] == machine]):
            _say(_test_table(tests, level, repeats > 1), "")
    if len(tested):
        reference = tested["reference"].iloc[0]
        _say(f"Diff. is the AUC of {reference} less the other's. Verdicts rest on Holm's p, over all rows.")
        if repeats > 1:
            _say(f"AUCs are means of {repeats} repeats. They share their cases, so Fisher's p is too small.")
