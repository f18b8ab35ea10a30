"""Exposing the drawn anatomy."""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from anyray.imaging.phantoms.canvas import Canvas, Layer
from anyray.imaging.phantoms.frontal import chest
from anyray.imaging.phantoms.lesions import lesions
from anyray.imaging.phantoms.side_view import side_view

_LEAST_SIDE = 256  # smaller phantoms are drawn at this size and shrunk, so that fine lines keep their weight


class Phantom(NamedTuple):
    pixels: Layer  # in [0, 1], bone bright
    lungs: NDArray[np.bool_]  # diseased parts included


def phantom(rng: np.random.Generator, side: int, abnormal: bool) -> Phantom:
    """A frontal chest. An abnormal one has consolidation, nodules or an effusion."""
    canvas = Canvas(rng, max(side, _LEAST_SIDE))
    body = chest(canvas)
    air = body.air * (1 - lesions(canvas, body.dome)) if abnormal else body.air
    return Phantom(_expose(body.tissue - air, rng, side), _shrink(body.lungs, side) > 0.5)


def lateral(rng: np.random.Generator, side: int) -> Layer:
    """A chest from the side, facing either way."""
    attenuation = side_view(Canvas(rng, max(side, _LEAST_SIDE)))
    return _expose(attenuation[:, :: rng.choice([-1, 1])], rng, side)


def _expose(attenuation: Layer, rng: np.random.Generator, side: int) -> Layer:
    absorbed = np.tanh(rng.uniform(0.8, 1.5) * _shrink(attenuation, side).clip(min=0))
    grey = absorbed / absorbed.max()
    grain = 0.005 * rng.standard_normal(grey.shape, np.float32)
    return (0.02 + 0.95 * grey + grain).clip(0, 1)


def _shrink(layer: Layer, side: int) -> Layer:
    return np.asarray(cv2.resize(layer, (side, side), interpolation=cv2.INTER_AREA), np.float32)
