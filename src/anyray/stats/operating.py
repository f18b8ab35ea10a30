"""Thresholds, and the calls that they make. A score at or above the threshold is called abnormal."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from anyray.stats.checks import Floats, StatsError, as_labels, as_scores


@dataclass(frozen=True)
class OperatingPoint:
    """A share is NaN where it has no cases, such as the PPV when nothing is called abnormal."""

    sensitivity: float
    specificity: float
    ppv: float
    npv: float


def operating_point(labels: ArrayLike, scores: ArrayLike, threshold: float) -> OperatingPoint:
    if math.isnan(threshold):
        raise StatsError("The threshold is NaN.")
    abnormal = as_labels(labels, both_classes=False)
    called = as_scores(scores, len(abnormal)) >= threshold
    right = called == abnormal
    groups = (abnormal, ~abnormal, called, ~called)
    return OperatingPoint(*(float(right[group].mean()) if group.any() else math.nan for group in groups))


def threshold_at_sensitivity(labels: ArrayLike, scores: ArrayLike, sensitivity: float) -> float:
    """The threshold with the fewest false alarms among those that reach this sensitivity.

    It lies halfway between two scores, so rounding on another device doesn't change a call.
    """
    if not 0 < sensitivity <= 1:
        raise StatsError(f"The sensitivity must be above 0 and at most 1, but it is {sensitivity}.")
    abnormal = as_labels(labels)
    values = as_scores(scores, len(abnormal))
    positives = np.sort(values[abnormal])
    needed = max(1, math.ceil(sensitivity * len(positives) - 1e-9))
    last_called = float(positives[-needed])
    if not (lower := values[values < last_called]).size:
        return last_called - 1e-3 * (abs(last_called) or 1)
    first_passed = float(lower.max())
    return max((first_passed + last_called) / 2, math.nextafter(first_passed, math.inf))


def roc_curve(labels: ArrayLike, scores: ArrayLike) -> tuple[Floats, Floats]:
    """The false and the true positive rate at every threshold, from (0, 0) to (1, 1)."""
    abnormal = as_labels(labels)
    _, ranks = np.unique(-as_scores(scores, len(abnormal)), return_inverse=True)
    false, true = (np.bincount(ranks + 1, members).cumsum() for members in (~abnormal, abnormal))
    return false / false[-1], true / true[-1]
