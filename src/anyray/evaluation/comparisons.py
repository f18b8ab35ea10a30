"""The reference against each other variant, machine by machine, and the verdicts."""

from typing import Any

import pandas as pd

from anyray import stats
from anyray.config.evaluation import Evaluate
from anyray.errors import AnyrayError
from anyray.evaluation.scores import Scores

BETTER, WORSE, UNCLEAR, UNTESTED = "reference better", "reference worse", "no clear difference", "not tested"

_COLUMNS = [
    *("reference", "variant", "machine", "auc_reference", "auc_variant", "difference", "low", "high"),
    *("se", "df", "p_hillis", "p_holm", "verdict", "p_fisher"),
]


def comparison_table(scores: Scores, settings: Evaluate, train_on: str | None = None) -> pd.DataFrame:
    """Differences are the reference's AUC less the variant's. Holm's family is the whole table."""
    reference = settings.reference
    repeats = len(scores.values[reference])
    others = [variant for variant in scores.values if variant != reference]
    for variant in others:
        if (count := len(scores.values[variant])) != repeats:
            raise AnyrayError(f"Repeats are paired, but {reference!r} has {repeats} and {variant!r} {count}.")
    each_repeat = [f"p_delong_{repeat}" for repeat in range(repeats)]

    rows = []
    for machine, part in scores.by_machine(train_on):
        labels, patients, note = part.labels, part.patients, part.shortage(settings.min_cases)
        for variant in others:
            row: dict[str, Any] = {"reference": reference, "variant": variant, "machine": machine}
            if not note:
                test = stats.hillis(
                    labels, part.values[reference], part.values[variant], patients, settings.alpha
                )
                row.update(auc_reference=test.auc_a, auc_variant=test.auc_b, difference=test.difference)
                row.update(low=test.low, high=test.high, se=test.se, df=test.df, p_hillis=test.p)
                row.update(zip(each_repeat, test.delong_p, strict=True), p_fisher=stats.fisher(test.delong_p))
            rows.append({**row, "verdict": UNTESTED, "note": note})

    tested = [row for row in rows if not row["note"]]
    for row, p in zip(tested, stats.holm([row["p_hillis"] for row in tested]), strict=True):
        direction = BETTER if row["difference"] > 0 else WORSE
        row.update(p_holm=p, verdict=direction if p < settings.alpha else UNCLEAR)
    return pd.DataFrame(rows, columns=[*_COLUMNS, *each_repeat, "note"])
