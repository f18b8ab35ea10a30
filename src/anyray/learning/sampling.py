"""The order in which training meets the images."""

import math

import numpy as np
import pandas as pd
from numpy.typing import NDArray

_MOST_WEIGHT = 3  # or a view's only normal chest would be in every batch


def view_weights(cases: pd.DataFrame) -> NDArray[np.float64]:
    """Weights under which the view says nothing of the label: P(label) / P(label | view), up to a limit.

    Sick patients are imaged in bed, front to back, so a network can otherwise learn the view for the disease.
    An unknown view counts as a view of its own.
    """

    def count(*columns: str) -> NDArray[np.int64]:
        return cases.groupby(list(columns))["label"].transform("size").to_numpy()

    return np.minimum(count("label") / len(cases) * count("view") / count("view", "label"), _MOST_WEIGHT)


def balanced_order(
    labels: NDArray[np.integer], length: int, seed: int, weights: NDArray[np.float64] | None = None
) -> NDArray[np.intp]:
    """At least `length` rows, in epochs that each hold the smaller class's number of either class.

    With no `weights`, no row is twice in an epoch. With them, each class is drawn in their proportions.
    """
    rng, classes = np.random.default_rng(seed), [np.flatnonzero(labels == label) for label in (0, 1)]
    count = min(map(len, classes))

    def draw(rows: NDArray[np.intp]) -> NDArray[np.intp]:
        if weights is None:
            return rng.choice(rows, count, replace=False)
        return rng.choice(rows, count, p=weights[rows] / weights[rows].sum())

    epochs = range(math.ceil(length / (2 * count)))
    return np.concatenate([rng.permutation(np.concatenate([*map(draw, classes)])) for _ in epochs])
