"""Picking the one model to judge. It sees validation images only, never a test set."""

from collections.abc import Sequence

import pandas as pd

from anyray import stats
from anyray.errors import AnyrayError


def merit(rows: pd.DataFrame) -> float:
    """One model's mean AUC over the sweep's conditions, less the share of calls that they flip.

    A refused image has no score, and counts as a flip. A condition left with one class counts as chance.
    """
    aucs = []
    for _, condition in rows.groupby(["effect", "level"], observed=True):
        scored = condition.dropna(subset="score")
        ranked = scored.label.nunique() == 2
        aucs.append(stats.auc(scored.label.to_numpy(), scored.score.to_numpy()) if ranked else 0.5)
    changed = rows.flipped[rows.effect != "clean"]
    return sum(aucs) / len(aucs) - (float(changed.mean()) if len(changed) else 0.0)


def pick_candidate(sweeps: pd.DataFrame, variants: Sequence[str], seeds: int) -> tuple[str, int]:
    """The variant with the best mean merit, then its best seed. Ties go to the first.

    Each seed has its own small validation set, so the best single model would mostly be the luckiest.
    """
    validation = sweeps[sweeps.split == "validation"]
    merits = {key: merit(rows) for key, rows in validation.groupby(["variant", "seed"], observed=True)}
    try:
        variant = max(variants, key=lambda name: sum(merits[name, seed] for seed in range(seeds)))
    except KeyError as error:
        raise AnyrayError(
            "Variant {} has no sweep for seed {}. Sweep it first.".format(*error.args[0])
        ) from None
    return variant, max(range(seeds), key=lambda seed: merits[variant, seed])
