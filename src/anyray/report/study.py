"""The study's report. It holds counts and statistics, and nothing about any one patient."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from anyray.config.evaluation import Evaluate
from anyray.config.learning import Variant
from anyray.evaluation import wording
from anyray.evaluation.comparisons import BETTER, UNTESTED, WORSE
from anyray.evaluation.performance import auc_table, roc_table
from anyray.evaluation.results import Results
from anyray.evaluation.scores import Scores
from anyray.evaluation.stability import machine_flip_rates
from anyray.learning.card import Card
from anyray.promotion.outcome import Outcome
from anyray.report.drawing import pens
from anyray.report.figures import Figures, ForestScale
from anyray.report.pages import render
from anyray.report.subgroups import find_shortcuts, subgroup_rows

Row = dict[str, Any]


def _by(table: pd.DataFrame, outer: str) -> dict[str, dict[str, Row]]:
    """The rows by one column, and then by variant, in the table's order."""
    nested: dict[str, dict[str, Row]] = {}
    for row in table.to_dict("records"):
        nested.setdefault(row[outer], {})[row["variant"]] = row
    return nested


def _lowest(table: pd.DataFrame, column: str) -> Row | None:
    """A tie goes to the machine that is worse in the other measures."""
    ranked = table.sort_values(list(dict.fromkeys([column, "auc", "sensitivity", "specificity"])))
    return ranked.iloc[0].to_dict() if len(ranked) else None


def study_report(
    *,
    name: str,
    variants: Mapping[str, Variant],
    settings: Evaluate,
    cohort: Mapping[str, Any],
    validation: Mapping[str, Any],
    results: Results,
    scores: Scores,
    outcome: Outcome,
    card: Card,
) -> str:
    """`card` is that of the candidate, the one model that `outcome` judged."""
    train_on, synthetic = card.train_on, results.synthetic or card.synthetic
    model = scores.one_model(card.variant, card.seed)
    candidate = auc_table(model, settings, train_on)
    judged = candidate[candidate["note"] == ""]
    judged_machines = set(judged["machine"])
    figures = Figures(pens(list(variants), settings.reference), settings.reference, synthetic)
    verdicts, stability = results.comparisons["verdict"], results.stability
    return render(
        "report.html",
        name=name,
        synthetic=synthetic,
        variants=variants,
        reference=settings.reference,
        seeds=len(scores.values[card.variant]),
        alpha=settings.alpha,
        level=wording.confidence(settings.alpha),
        min_cases=settings.min_cases,
        cohort=cohort,
        validation=validation,
        outcome=outcome,
        failed=[gate for gate in outcome.gates if not gate.passed],
        card=card,
        candidate=candidate.to_dict("records"),
        worst=_lowest(judged, "auc"),
        least_sensitive=_lowest(candidate, "sensitivity"),
        least_specific=_lowest(candidate, "specificity"),
        aucs=_by(results.auc, "machine"),
        comparisons=_by(results.comparisons, "machine"),
        tested=int((verdicts != UNTESTED).sum()),
        better=int((verdicts == BETTER).sum()),
        worse=int((verdicts == WORSE).sum()),
        standing={BETTER: "below", WORSE: "above"},  # of the other variant
        forest=ForestScale.of(results.comparisons),
        pens=figures.pens,
        roc=figures.roc(roc_table(scores, settings, train_on)),
        calibration=[
            figures.calibration(machine, part)
            for machine, part in model.by_machine(train_on)
            if machine in judged_machines
        ],
        auc_curves=figures.stability(stability, "auc"),
        flip_curves=figures.stability(stability, "flip_rate"),
        simulated=_by(stability[stability["effect"] == "machine"], "level"),
        flip_rates=machine_flip_rates(stability).to_dict(),
        subgroups=subgroup_rows(model, settings, train_on),
        shortcuts=find_shortcuts(scores, settings.alpha, train_on),
    )
