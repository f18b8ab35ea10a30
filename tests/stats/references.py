"""The textbook formulas, pair by pair, and a simulation. They share no code with the product."""

import numpy as np


def kernel(labels, scores):
    labels, scores = np.asarray(labels, bool), np.asarray(scores, float)
    x, y = scores[labels, None], scores[None, ~labels]
    return (x > y) + 0.5 * (x == y)


def delong_covariance(labels, rows):
    kernels = np.array([kernel(labels, row) for row in rows])
    _, m, n = kernels.shape
    return np.atleast_2d(np.cov(kernels.mean(2)) / m + np.cov(kernels.mean(1)) / n)


def obuchowski_covariance(labels, rows, patients):
    labels, patients = np.asarray(labels, bool), np.asarray(patients)
    kernels = np.array([kernel(labels, row) for row in rows])
    _, m, n = kernels.shape
    aucs = kernels.mean((1, 2))[:, None]
    names = sorted(set(patients))
    x = np.array([(kernels.mean(2) - aucs)[:, patients[labels] == name].sum(1) for name in names])
    y = np.array([(kernels.mean(1) - aucs)[:, patients[~labels] == name].sum(1) for name in names])
    i, i10, i01 = len(names), len(set(patients[labels])), len(set(patients[~labels]))
    s10, s01 = i10 / ((i10 - 1) * m) * x.T @ x, i01 / ((i01 - 1) * n) * y.T @ y
    s11 = i / (i - 1) * x.T @ y
    return s10 / m + s01 / n + (s11 + s11.T) / (m * n)


def roe_metz(rng, methods=2, repeats=10, cases=300, separation=2.26, seed_spread=0.1):
    """Labels, and scores (methods, repeats, cases) of methods that are equally good: AUC 0.945."""
    labels = np.arange(cases) % 2
    shapes = [((1, 1), 0.6), ((methods, 1), 0.1), ((1, repeats), 0.1), ((methods, repeats), 0.2)]
    noise = sum(rng.normal(0, variance**0.5, (*shape, cases)) for shape, variance in shapes)
    return labels, noise + labels * rng.normal(separation, seed_spread, (methods, repeats, 1))
