"""Where a result could mislead: groups that fare differently, and facts that give the label away."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy import special

from anyray import stats
from anyray.config.evaluation import Evaluate
from anyray.evaluation.performance import measure
from anyray.evaluation.scores import Scores

SHORTCUT_AUC = 0.6

_AGE_EDGES = (0, 18, 40, 65, np.inf)
_AGE_BANDS = ("Under 18", "18 to 39", "40 to 64", "65 and over")


def _groups(cases: pd.DataFrame) -> dict[str, pd.Series[Any]]:
    return {
        "Sex": pd.Series(pd.Categorical(cases["sex"].map({"F": "Female", "M": "Male"}))),
        "Age": pd.cut(cases["age"].astype(float), _AGE_EDGES, right=False, labels=_AGE_BANDS),
        "View": pd.Series(pd.Categorical(cases["view"].map({"PA": "PA", "AP": "AP"}))),
    }


def subgroup_rows(model: Scores, settings: Evaluate, train_on: str) -> list[dict[str, Any]]:
    """One model's results by sex, age and view, within each machine, since machines differ in patients too.

    A group of fewer than `min_cases` patients is left out: its row could point to a person.
    """
    rows = []
    for machine, part in model.by_machine(train_on):
        for kind, groups in _groups(part.cases).items():
            for group in groups.cat.categories:
                members = part.take((groups == group).to_numpy())
                if members.counts()["n_patients"] >= settings.min_cases:
                    rows.append(
                        {"machine": machine, "kind": kind, "group": group, **measure(members, settings)[0]}
                    )
    return rows


@dataclass(frozen=True)
class Shortcut:
    fact: str  # `machine` or `view`
    machine: str | None  # where the view gives the label away
    auc: float  # of guessing from the fact alone
    most: tuple[str, float]  # the group with the highest share of abnormal images, and that share
    least: tuple[str, float]


def find_shortcuts(scores: Scores, alpha: float, train_on: str) -> list[Shortcut]:
    """Facts that alone reach an AUC of 0.6, beyond chance by Pearson's chi-squared test and Holm's method."""
    trials: list[tuple[str, str | None, pd.DataFrame]] = [("machine", None, scores.cases)]
    trials += [("view", machine, part.cases) for machine, part in scores.by_machine(train_on)]
    found, p_values = [], []
    for fact, machine, cases in trials:
        known = cases[cases[fact] != ""]
        groups, overall = known.groupby(fact)["label"], known["label"].mean()
        if groups.ngroups < 2 or overall in (0, 1):
            continue
        shares = groups.mean()
        chi_squared = (groups.size() * (shares - overall) ** 2).sum() / (overall * (1 - overall))
        p_values.append(special.chdtrc(len(shares) - 1, chi_squared))
        most, least = (shares.idxmax(), shares.max()), (shares.idxmin(), shares.min())
        found.append(
            Shortcut(fact, machine, stats.auc(known["label"], groups.transform("mean")), most, least)
        )
    adjusted = zip(found, stats.holm(p_values), strict=True)
    return [shortcut for shortcut, p in adjusted if shortcut.auc >= SHORTCUT_AUC and p < alpha]
