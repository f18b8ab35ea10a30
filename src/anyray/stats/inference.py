"""Intervals and tests for AUCs, over cases (DeLong) and over cases and repeats together (Hillis)."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import special

from anyray.stats.checks import StatsError, as_labels, as_scores, as_share
from anyray.stats.placements import Cases


@dataclass(frozen=True)
class AucInterval:
    auc: float  # the mean over repeats
    low: float
    high: float
    se: float
    df: float  # infinite for one repeat


@dataclass(frozen=True)
class DeLong:
    auc_a: float
    auc_b: float
    difference: float  # a - b
    low: float
    high: float
    se: float
    z: float
    p: float  # two-sided


@dataclass(frozen=True)
class Hillis:
    auc_a: float  # the mean over repeats
    auc_b: float
    difference: float  # a - b
    low: float
    high: float
    se: float
    df: float  # infinite for one repeat
    t: float
    p: float  # two-sided
    delong_p: tuple[float, ...]  # of each repeat alone


@dataclass(frozen=True)
class _Estimate:
    value: float
    se: float
    df: float = math.inf

    @classmethod
    def over_repeats(cls, cases: Cases, wins: NDArray[np.int64]) -> Self:
        """The mean of R AUCs, or of R differences, with repeats in the place of readers.

        With S2 their variance, and c the mean covariance over cases of two different repeats:

            SE^2 = S2 / R + max(c, 0)      df = (R - 1) (R SE^2 / S2)^2
        """
        repeats, totals, spread = len(wins), wins.sum(axis=1), cases.spread(wins)
        value = int(totals.sum()) / (4 * cases.pairs * repeats)
        variances = float(np.square(spread).sum())
        if repeats == 1:
            return cls(value, math.sqrt(variances))
        covariance = (float(np.square(spread.sum(axis=0)).sum()) - variances) / (repeats * (repeats - 1))
        between = float((totals - totals[0]).var(ddof=1)) / (4 * cases.pairs) ** 2 / repeats
        variance = between + max(covariance, 0)
        df = (repeats - 1) * (variance / between) ** 2 if between else math.inf
        return cls(value, math.sqrt(variance), df)

    @property
    def statistic(self) -> float:
        if self.value == 0:
            return 0.0
        return self.value / self.se if self.se else math.copysign(math.inf, self.value)

    @property
    def p(self) -> float:
        return float(2 * special.stdtr(self.df, -abs(self.statistic)))

    def interval(self, alpha: float, lowest: float) -> tuple[float, float]:
        return max(self.value - self._reach(alpha), lowest), min(self.value + self._reach(alpha), 1.0)

    def logit_interval(self, alpha: float) -> tuple[float, float]:
        """Symmetric around logit(A), whose standard error is SE / (A (1 - A))."""
        centre, reach = special.logit(self.value), self._reach(alpha) / (self.value * (1 - self.value))
        return float(special.expit(centre - reach)), float(special.expit(centre + reach))

    def _reach(self, alpha: float) -> float:
        return -float(special.stdtrit(self.df, as_share(alpha, "alpha") / 2)) * self.se


def _bound_if_perfect(patients: tuple[int, int], alpha: float) -> float:
    """The lower bound of an AUC of 1, whose estimated variance is 0 however few the cases are.

    It is the true AUC A from which 1 lies z standard errors away, under Hanley and McNeil's variance:

        A (1 - A) (1 + ((m + n) / 2 - 1) ((1 - A) / (2 - A) + A / (1 + A))) / (m n)
    """
    (m, n), z = patients, float(special.ndtri(alpha / 2))
    bound = 1.0
    for _ in range(30):
        shape = (1 - bound) / (2 - bound) + bound / (1 + bound)
        bound = 1 / (1 + z**2 * (1 + ((m + n) / 2 - 1) * shape) / (m * n))
    return bound


def auc_interval(
    labels: ArrayLike,
    scores: ArrayLike,
    clusters: ArrayLike | None = None,
    alpha: float = 0.05,
    *,
    logit: bool = False,
) -> AucInterval:
    """The mean AUC of scores shaped (repeats, cases), with Hillis's interval. One repeat gets DeLong's.

    Both are symmetric, so with few cases or a high AUC the lower end is too high. On the `logit` scale it
    keeps its level, and is never above that of a perfect result on the same cases.
    """
    cases = Cases.of(labels, clusters)
    mean = _Estimate.over_repeats(cases, cases.wins(scores))
    low, high = mean.interval(alpha, lowest=0.0)
    if mean.value == 1:
        low = _bound_if_perfect(cases.patients, alpha)
    elif mean.value == 0:
        high = 1 - _bound_if_perfect(cases.patients, alpha)
    elif logit:
        low, high = mean.logit_interval(alpha)
        perfect = _bound_if_perfect(cases.patients, alpha)
        low, high = min(low, perfect), max(high, 1 - perfect)
    return AucInterval(mean.value, low, high, mean.se, mean.df)


def hillis(
    labels: ArrayLike, a: ArrayLike, b: ArrayLike, clusters: ArrayLike | None = None, alpha: float = 0.05
) -> Hillis:
    """The Obuchowski-Rockette-Hillis test of two methods, whose scores are shaped (repeats, cases).

    It counts both the choice of cases and the luck of training. Row r of `a` is paired with row r of `b`.
    With one repeat it is DeLong's test.
    """
    cases = Cases.of(labels, clusters)
    wins_a, wins_b = cases.wins(a), cases.wins(b)
    if len(wins_a) != len(wins_b):
        raise StatsError(f"Repeats are paired, but a has {len(wins_a)} and b has {len(wins_b)}.")
    lead = wins_a - wins_b
    mean = _Estimate.over_repeats(cases, lead)
    each = [_Estimate.over_repeats(cases, row[None]) for row in lead] if len(lead) > 1 else [mean]
    low, high = mean.interval(alpha, lowest=-1.0)
    return Hillis(
        auc_a=float(cases.aucs(wins_a).mean()),
        auc_b=float(cases.aucs(wins_b).mean()),
        difference=mean.value,
        low=low,
        high=high,
        se=mean.se,
        df=mean.df,
        t=mean.statistic,
        p=mean.p,
        delong_p=tuple(repeat.p for repeat in each),
    )


def delong(
    labels: ArrayLike, a: ArrayLike, b: ArrayLike, clusters: ArrayLike | None = None, alpha: float = 0.05
) -> DeLong:
    """DeLong's paired test of two models' scores on the same cases. z is positive when `a` is better."""
    labels = as_labels(labels)
    test = hillis(labels, as_scores(a, len(labels)), as_scores(b, len(labels)), clusters, alpha)
    return DeLong(test.auc_a, test.auc_b, test.difference, test.low, test.high, test.se, test.t, test.p)
