"""The gates. Each looks at one model's own results, and says in a sentence why it passed or failed.

`scores` is that model's test rows, with the columns patient, machine, label, score and abnormal.
"""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from anyray import stats
from anyray.config.promotion import Promote
from anyray.evaluation.scores import Scores
from anyray.promotion.outcome import Gate


def data_gate(validation: Mapping[str, Any], *, proven_on_phantoms: bool = False) -> Gate:
    """`proven_on_phantoms`: the model learnt from real images, but some of its test images are synthetic."""
    failed = [check["name"] for check in validation["checks"] if not check["passed"]]
    failed += ["no phantoms among a real model's test images"] if proven_on_phantoms else []
    passed = validation["passed"] and not failed
    detail = "All data checks passed." if passed else f"Data checks failed: {', '.join(failed)}."
    return Gate(name="data checks", passed=passed, detail=detail)


def shortfall(rows: pd.DataFrame, rules: Promote) -> str:
    """Why these rows are too few to judge by, or nothing if they are enough."""
    return Scores(rows, {}, {}).shortage(rules.min_cases)


def judged_machines(scores: pd.DataFrame, rules: Promote) -> list[str]:
    return [name for name, rows in scores.groupby("machine", observed=True) if not shortfall(rows, rules)]


def unproven_machines(scores: pd.DataFrame, train_on: str, rules: Promote) -> list[str]:
    """The machines with too few cases that params.yaml lets go. One with enough cases is always judged."""
    small = set(scores.machine) - {train_on, *judged_machines(scores, rules)}
    return sorted(small & set(rules.unproven))


def machine_gates(scores: pd.DataFrame, train_on: str, rules: Promote) -> list[Gate]:
    unseen = len(set(judged_machines(scores, rules)) - {train_on})
    detail = f"Unseen machines with enough cases: {unseen}. Needed: {rules.min_unseen_machines}."
    gates = [Gate(name="unseen machines", passed=unseen >= rules.min_unseen_machines, detail=detail)]

    others = set(scores.machine) - {train_on, *unproven_machines(scores, train_on, rules)}
    for machine in (train_on, *sorted(others)):
        rows = scores[scores.machine == machine]
        if too_few := shortfall(rows, rules):
            remedy = "Add cases." if machine == train_on else "Add cases, or list it in promote.unproven."
            detail = f"{too_few.capitalize()}. {remedy}"
            gates.append(Gate(name="enough cases", machine=machine, passed=False, detail=detail))
        else:
            gates += _floors(rows, machine, rules)
    return gates


def failed_floors(scores: pd.DataFrame, rules: Promote) -> list[Gate]:
    """The AUC, sensitivity and specificity gates that fail, on the machines with enough cases."""
    judged = judged_machines(scores, rules)
    floors = (gate for name in judged for gate in _floors(scores[scores.machine == name], name, rules))
    return [gate for gate in floors if not gate.passed]


def _floors(rows: pd.DataFrame, machine: str, rules: Promote) -> list[Gate]:
    labels, patients = rows.label.to_numpy(), rows.patient.to_numpy()
    auc = stats.auc_interval(labels, rows.score.to_numpy(), patients, rules.alpha, logit=True)
    detail = f"AUC {auc.auc:.3f}, with a logit lower bound of {auc.low:.3f}. The floor is {rules.min_auc:g}."
    gates = [Gate(name="AUC", machine=machine, passed=bool(auc.low >= rules.min_auc), detail=detail)]

    point = stats.operating_point(labels, rows.abnormal.to_numpy(), 0.5)  # as evaluation.performance does
    for name, share, count, word, floor in (
        ("sensitivity", point.sensitivity, sum(labels == 1), "abnormal", rules.min_sensitivity),
        ("specificity", point.specificity, sum(labels == 0), "normal", rules.min_specificity),
    ):
        detail = f"{name.capitalize()} {share:.3f}: {share * count:.0f} of {count} {word} images."
        gates.append(
            Gate(
                name=name, machine=machine, passed=share >= floor, detail=f"{detail} The floor is {floor:g}."
            )
        )
    return gates


def flip_gate(sweep: pd.DataFrame, rules: Promote) -> Gate:
    """`sweep` is one model's rows. The rate is over the sealed test set and all simulated machines."""
    rows = sweep[(sweep.split == "test") & (sweep.effect == "machine")]
    if rows.empty:
        return Gate(name="flip rate", passed=False, detail="The sweep tried no simulated machine.")
    rate, each = rows.flipped.mean(), rows.groupby("level", observed=True).flipped.mean()
    detail = (
        f"Averaged over the simulated machines, {rate:.1%} of calls change. "
        f"The limit is {rules.max_flip_rate * 100:g}%. The worst is {each.idxmax()}, at {each.max():.1%}."
    )
    return Gate(name="flip rate", passed=bool(rate <= rules.max_flip_rate), detail=detail)


def comparison_gates(scores: pd.DataFrame, theirs: pd.Series[float], who: str, rules: Promote) -> list[Gate]:
    """Non-inferiority on each machine. `theirs` holds the rival's scores, for the images that count."""
    paired = scores.assign(theirs=scores.image.map(theirs)).dropna(subset="theirs")
    gates = []
    for machine in judged_machines(scores, rules):
        rows = paired[paired.machine == machine]
        if too_few := shortfall(rows, rules):
            passed, detail = False, f"Only images new to {who} count, which leaves it unproven: {too_few}."
        else:
            columns = (rows[name].to_numpy() for name in ("label", "score", "theirs", "patient"))
            labels, ours, rivals, patients = columns
            test = stats.delong(labels, ours, rivals, patients, rules.alpha)
            passed = bool(test.low >= -rules.margin)
            detail = (
                f"AUC {test.auc_a:.3f} against {test.auc_b:.3f} for {who}, on {len(rows)} unseen images. "
                f"The difference has a lower bound of {test.low:+.3f}. The floor is -{rules.margin:g}."
            )
        gates.append(Gate(name="non-inferiority", machine=machine, passed=passed, detail=detail))
    return gates
