"""Turning callers' sequences into arrays, or saying what is wrong with them."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from anyray.errors import AnyrayError

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]


class StatsError(AnyrayError, ValueError):
    """The statistic is not defined for this input."""


def as_numbers(values: ArrayLike, what: str) -> Floats:
    try:
        numbers = np.asarray(values, dtype=np.float64)
    except TypeError, ValueError:
        raise StatsError(f"The {what} must be numbers, in rows of equal length.") from None
    if bad := numbers.size - np.count_nonzero(np.isfinite(numbers)):
        raise StatsError(f"{bad} of the {what} are NaN or infinite. Leave those out first.")
    return numbers


def as_labels(labels: ArrayLike, both_classes: bool = True) -> Flags:
    numbers = as_numbers(labels, "labels")
    if numbers.ndim != 1:
        raise StatsError(f"The labels must have the shape (cases,), but have {numbers.shape}.")
    abnormal = numbers == 1
    if not (known := abnormal | (numbers == 0)).all():
        raise StatsError(f"Labels must be 0 (normal) or 1 (abnormal), but one is {numbers[~known][0]:g}.")
    if both_classes and (abnormal.all() or not abnormal.any()):
        raise StatsError("The labels must hold both classes, normal and abnormal.")
    return abnormal


def as_scores(scores: ArrayLike, cases: int) -> Floats:
    numbers = as_numbers(scores, "scores")
    if numbers.shape != (cases,):
        raise StatsError(f"There are {cases} labels, but the scores have the shape {numbers.shape}.")
    return numbers


def as_repeats(scores: ArrayLike, cases: int) -> Floats:
    """Scores as (repeats, cases). A single row may be given bare."""
    numbers = as_numbers(scores, "scores")
    if numbers.ndim not in (1, 2) or numbers.shape[-1] != cases or not numbers.size:
        raise StatsError(f"The scores must have the shape (repeats, {cases}), but have {numbers.shape}.")
    return np.atleast_2d(numbers)


def as_clusters(clusters: ArrayLike | None, cases: int) -> NDArray[np.intp] | None:
    """Clusters numbered from 0, or None where every case stands alone."""
    if clusters is None:
        return None
    names = np.asarray(clusters)
    if names.shape != (cases,):
        raise StatsError(f"There are {cases} labels, but the clusters have the shape {names.shape}.")
    try:
        distinct, numbers = np.unique(names, return_inverse=True)
    except TypeError:
        raise StatsError("The clusters must be all text or all numbers, with none missing.") from None
    if (distinct != distinct).any():
        raise StatsError("Some of the clusters are NaN. Give every case its patient.")
    return None if len(distinct) == cases else numbers


def as_share(value: float, what: str) -> float:
    if not 0 < value < 1:
        raise StatsError(f"{what} must lie between 0 and 1, but it is {value}.")
    return value
