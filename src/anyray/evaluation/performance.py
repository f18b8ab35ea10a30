"""How well each variant does on each machine."""

import math
from dataclasses import asdict
from typing import Any

import numpy as np
import pandas as pd

from anyray import stats
from anyray.config.evaluation import Evaluate
from anyray.evaluation.scores import Scores

SHARES = ["sensitivity", "specificity", "ppv", "npv"]
ROC_GRID = np.linspace(0, 1, 101)


def measure(scores: Scores, settings: Evaluate) -> list[dict[str, Any]]:
    """A row for each variant. Where there is no AUC, `note` says why."""
    labels, patients, counts = scores.labels, scores.patients, scores.counts()
    note = scores.shortage(settings.min_cases)
    rows = []
    for variant, values in scores.values.items():
        row: dict[str, Any] = {"variant": variant, **dict.fromkeys(["auc", "low", "high", *SHARES], math.nan)}
        if not note:
            interval = stats.auc_interval(labels, values, patients, settings.alpha)
            row.update(auc=interval.auc, low=interval.low, high=interval.high)
        if variant in scores.calls:
            points = [asdict(stats.operating_point(labels, calls, 0.5)) for calls in scores.calls[variant]]
            # With one class, a predictive value would be 0 or 1 whatever the model did.
            for share in SHARES if counts["n_normal"] and counts["n_abnormal"] else SHARES[:2]:
                if known := [point[share] for point in points if not math.isnan(point[share])]:
                    row[share] = sum(known) / len(known)
        rows.append({**row, **counts, "repeats": len(values), "note": note})
    return rows


def auc_table(scores: Scores, settings: Evaluate, train_on: str | None = None) -> pd.DataFrame:
    """`role` tells the training machine's sealed set from unseen machines, where `train_on` is known."""
    table = pd.DataFrame(
        {**row, "machine": machine}
        for machine, part in scores.by_machine(train_on)
        for row in measure(part, settings)
    )
    table["role"] = "" if train_on is None else np.where(table["machine"] == train_on, "internal", "unseen")
    counts = ["n_normal", "n_abnormal", "n_patients", "repeats"]
    return table[["variant", "machine", "auc", "low", "high", *SHARES, *counts, "role", "note"]]


def roc_table(scores: Scores, settings: Evaluate, train_on: str) -> pd.DataFrame:
    """Each variant's ROC curve on each machine that has an AUC: its repeats' mean sensitivity on a grid."""
    rows = []
    for machine, part in scores.by_machine(train_on):
        if part.shortage(settings.min_cases):
            continue
        for variant, values in part.values.items():
            curves = [np.interp(ROC_GRID, *stats.roc_curve(part.labels, repeat)) for repeat in values]
            points = [(0.0, 0.0), *zip(ROC_GRID, np.mean(curves, axis=0), strict=True)]
            rows += [(variant, machine, *point) for point in points]
    return pd.DataFrame(rows, columns=["variant", "machine", "false_positive_rate", "sensitivity"])
