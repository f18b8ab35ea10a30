"""Turning logits into probabilities."""

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit

_LEAST_SLOPE = 0.01  # calibration never reverses or erases the order of the scores


def fit_platt(labels: NDArray[np.integer], logits: NDArray[np.float64]) -> tuple[float, float]:
    """Slope and intercept of sigmoid(slope * logit + intercept).

    The targets are Platt's (1999), which keep the slope finite where the classes don't overlap.
    """
    abnormal, normal = labels.sum(), (labels == 0).sum()
    targets = np.where(labels == 1, (abnormal + 1) / (abnormal + 2), 1 / (normal + 2))
    design = np.column_stack([logits, np.ones_like(logits)])

    def loss(line: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        z = design @ line
        return float(np.mean(np.logaddexp(0, z) - targets * z)), design.T @ (expit(z) - targets) / len(z)

    best = minimize(loss, [1, 0], jac=True, bounds=[(_LEAST_SLOPE, None), (None, None)], tol=1e-12)
    return float(best.x[0]), float(best.x[1])
