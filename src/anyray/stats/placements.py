"""The AUC and its covariance over cases, from one sort of the scores (DeLong 1988, Obuchowski 1997)."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from anyray.stats.checks import Flags, Floats, StatsError, as_clusters, as_labels, as_repeats, as_scores


def half_wins(abnormal: Flags, scores: Floats) -> NDArray[np.int64]:
    """For each case, twice the number of other-class cases that it is rightly ordered with. A tie counts 1.

    Whole numbers keep every sum exact, so equal rankings give exactly equal AUCs.
    """
    order = np.argsort(scores)
    ranked, positive = scores[order], abnormal[order]
    edges = np.flatnonzero(np.concatenate(([True], ranked[1:] != ranked[:-1], [True])))  # of runs of ties
    positives_before = np.concatenate(([0], np.cumsum(positive)))[edges]
    positives_below = positives_before[:-1] + positives_before[1:]
    negatives_below = edges[:-1] + edges[1:] - positives_below
    positives_above = 2 * positives_before[-1] - positives_below
    if len(edges) <= len(scores):
        runs = np.diff(edges)
        negatives_below, positives_above = negatives_below.repeat(runs), positives_above.repeat(runs)
    wins = np.empty(len(scores), np.int64)
    wins[order] = np.where(positive, negatives_below, positives_above)
    return wins


def auc(labels: ArrayLike, scores: ArrayLike) -> float:
    """The chance that an abnormal case scores higher than a normal one. A tie counts half."""
    abnormal = as_labels(labels)
    positives = int(abnormal.sum())
    wins = half_wins(abnormal, as_scores(scores, len(abnormal)))
    return int(wins.sum()) / (4 * positives * (len(abnormal) - positives))


@dataclass(frozen=True)
class Cases:
    """The labels and patients that all the scores in a comparison share."""

    abnormal: Flags
    clusters: NDArray[np.intp] | None
    pairs: int  # of one abnormal and one normal image
    patients: tuple[int, int]  # with a normal image, and with an abnormal one

    @classmethod
    def of(cls, labels: ArrayLike, clusters: ArrayLike | None) -> Self:
        abnormal = as_labels(labels)
        numbers = as_clusters(clusters, len(abnormal))
        positives = int(np.count_nonzero(abnormal))
        patients = images = (len(abnormal) - positives, positives)
        if numbers is not None:
            patients = (len(np.unique(numbers[~abnormal])), len(np.unique(numbers[abnormal])))
        if min(patients) < 2:
            raise StatsError("A variance needs at least 2 normal and 2 abnormal patients.")
        return cls(abnormal, numbers, images[0] * images[1], patients)

    def wins(self, scores: ArrayLike) -> NDArray[np.int64]:
        """`half_wins` of each repeat. `aucs` and `spread` are linear in it, so they also take differences."""
        return np.stack([half_wins(self.abnormal, row) for row in as_repeats(scores, len(self.abnormal))])

    def aucs(self, wins: NDArray[np.int64]) -> Floats:
        return wins.sum(axis=1) / (4 * self.pairs)

    def spread(self, wins: NDArray[np.int64]) -> Floats:
        """A matrix T, with a row for each repeat, such that T T' is the covariance of the AUCs.

        With u and v a patient's summed deviations from the mean placement, over their normal and their
        abnormal images, and k = I / (I - 1) for I patients of a kind, Obuchowski's variance is
        sum(k0 u^2 + k1 v^2 + 2 k u v). With one image a patient, that is DeLong's.
        """
        classes = (~self.abnormal, self.abnormal)
        parts = [wins.compress(members, axis=1) for members in classes]
        u, v = ((part - part.mean(axis=1, keepdims=True)) / (2 * self.pairs) for part in parts)
        k0, k1 = (count / (count - 1) for count in self.patients)
        if self.clusters is None:
            return np.hstack([k0**0.5 * u, k1**0.5 * v])
        count = int(self.clusters.max()) + 1
        u, v = (
            np.stack([np.bincount(self.clusters[members], row, count) for row in part])
            for members, part in zip(classes, (u, v), strict=True)
        )
        k = count / (count - 1)
        return np.hstack([k**0.5 * (u + v), (k0 - k) ** 0.5 * u, (k1 - k) ** 0.5 * v])
