"""Disease, as the share of the lung's air that it replaces at each pixel."""

import numpy as np

from anyray.imaging.phantoms.canvas import Canvas, Layer, ellipse, smooth
from anyray.imaging.phantoms.frontal import WALL


def lesions(canvas: Canvas, dome: float) -> Layer:
    """One to three findings, from faint to dense."""
    rng = canvas.rng
    aerated = np.ones((canvas.side, canvas.side), np.float32)
    for kind in rng.choice(3, size=rng.integers(1, 4), p=[0.5, 0.3, 0.2]):
        finding = (_consolidation, _nodules, _effusion)[kind]
        aerated *= 1 - finding(canvas, dome, side=int(rng.choice([-1, 1]))).clip(0, 1)
    return rng.uniform(0.45, 1) * (1 - aerated)


def _somewhere_in_lung(canvas: Canvas, dome: float, side: int) -> tuple[float, float]:
    down = canvas.rng.random()
    x = 0.15 + 0.09 * down + canvas.rng.uniform(-0.03, 0.05)
    return side * x, 0.27 + down * (dome - 0.39)


def _consolidation(canvas: Canvas, dome: float, side: int) -> Layer:
    rng = canvas.rng
    outline = ellipse(*_somewhere_in_lung(canvas, dome, side), *rng.uniform(0.07, 0.14, 2))
    patch = canvas.fill([smooth(canvas.vary(outline[::3], 0.02), closed=True)], 0.02)
    return rng.uniform(0.5, 0.9) * patch * (1 + 0.17 * canvas.mottle(26) + 0.1 * canvas.mottle(64))


def _nodules(canvas: Canvas, dome: float, side: int) -> Layer:
    rng = canvas.rng
    radii = rng.uniform(0.018, 0.042, rng.integers(3, 9))
    sides = side * np.resize([1, 1, -1], len(radii))
    outlines = [
        ellipse(*_somewhere_in_lung(canvas, dome, s), r, r) for s, r in zip(sides, radii, strict=True)
    ]
    solid = canvas.fill(outlines, 0.004)
    return rng.uniform(0.55, 0.85) * solid * (0.4 + 0.6 * canvas.blur(solid, 0.012))


def _effusion(canvas: Canvas, dome: float, side: int) -> Layer:
    """Fluid that fills the base, and climbs the chest wall in a meniscus."""
    level = dome - canvas.rng.uniform(0.08, 0.22)
    surface = smooth([(0, level), (0.2, level + 0.03), (WALL - 0.04, level - 0.02), (WALL, level - 0.2)])
    fluid = np.vstack([surface, [(0.5, level - 0.2), (0.5, 1.1), (0, 1.1)]]) * (side, 1)
    return 0.6 * canvas.fill([fluid], 0.008) + 0.35 * canvas.fill([fluid - (0, 0.04)], 0.04)
