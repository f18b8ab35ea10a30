"""Several p-values at once: combining them, and adjusting them."""

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from anyray.stats.checks import Floats, StatsError, as_numbers


def _as_p_values(p_values: ArrayLike) -> Floats:
    values = as_numbers(p_values, "p-values")
    if values.ndim != 1 or ((values < 0) | (values > 1)).any():
        raise StatsError("The p-values must be one row of numbers from 0 to 1.")
    return values


def fisher(p_values: ArrayLike) -> float:
    """Fisher's combined p: -2 sum(log p) against chi-squared with 2k degrees of freedom.

    It assumes independent tests. Repeats that share a test set are not, so for them it comes out too small.
    """
    values = _as_p_values(p_values)
    if not len(values):
        raise StatsError("There are no p-values to combine.")
    if not values.all():
        return 0.0
    return float(special.chdtrc(2 * len(values), -2 * np.log(values).sum()))


def holm(p_values: ArrayLike) -> Floats:
    """Holm's adjusted p-values, in the order given. They bound the chance of any false finding."""
    values = _as_p_values(p_values)
    order = np.argsort(values)
    adjusted = np.empty_like(values)
    adjusted[order] = np.maximum.accumulate(values[order] * np.arange(len(values), 0, -1)).clip(max=1)
    return adjusted
