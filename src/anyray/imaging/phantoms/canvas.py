"""Drawing soft shapes in a patient's own coordinates: x from the spine, y from the top, the image 1 wide."""

from collections.abc import Iterable

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

Layer = NDArray[np.float32]
Points = NDArray[np.float64]

_SUBPIXEL_BITS = 4


def smooth(corners: ArrayLike, closed: bool = False) -> Points:
    """Chaikin's corner cutting. A corner that is given twice stays sharp."""
    points = np.asarray(corners, np.float64)
    for _ in range(3):
        here, ahead = (points, np.roll(points, -1, 0)) if closed else (points[:-1], points[1:])
        cut = np.stack([0.75 * here + 0.25 * ahead, 0.25 * here + 0.75 * ahead], 1).reshape(-1, 2)
        points = cut if closed else np.vstack([points[:1], cut, points[-1:]])
    return points


def ellipse(x: float, y: float, half_width: float, half_height: float) -> Points:
    angles = np.linspace(0, 2 * np.pi, 24, endpoint=False)
    return np.stack([x + half_width * np.cos(angles), y + half_height * np.sin(angles)], 1)


def mirrored(points: ArrayLike) -> Points:
    return np.asarray(points, np.float64) * (-1, 1)


class Canvas:
    """A square image, with the patient placed, sized and tilted at random."""

    def __init__(self, rng: np.random.Generator, side: int) -> None:
        self.rng = rng
        self.side = side
        tilt, zoom = rng.normal(0, 0.025), rng.uniform(0.88, 1.06)
        turn = np.array([[np.cos(tilt), np.sin(tilt)], [-np.sin(tilt), np.cos(tilt)]])
        self._pose = np.diag(zoom * rng.uniform(0.94, 1.06, 2)) @ turn * side
        self._centre = (0.5 + rng.uniform(-0.03, 0.03, 2)) * side

    def to_pixels(self, points: ArrayLike) -> Points:
        return (np.asarray(points) - (0, 0.5)) @ self._pose + self._centre

    def vary(self, points: ArrayLike, spread: float) -> Points:
        return np.asarray(points) + self.rng.normal(0, spread, np.shape(points))

    def fill(self, outlines: Iterable[ArrayLike], softness: float = 0) -> Layer:
        """1 inside any of the outlines."""
        ink = np.zeros((self.side, self.side), np.uint8)
        for outline in outlines:
            cv2.fillPoly(ink, [self._fixed(outline)], 255, cv2.LINE_AA, _SUBPIXEL_BITS)
        return self.blur(ink * np.float32(1 / 255), softness)

    def stroke(self, curves: Iterable[ArrayLike], width: float, softness: float = 0) -> Layer:
        """1 along any of the curves."""
        ink = np.zeros((self.side, self.side), np.uint8)
        paths = [self._fixed(curve) for curve in curves]
        cv2.polylines(ink, paths, False, 255, max(1, round(width * self.side)), cv2.LINE_8, _SUBPIXEL_BITS)
        return self.blur(ink * np.float32(1 / 255), softness)

    def bone(self, curves: Iterable[ArrayLike], width: float) -> Layer:
        """A tube, whose cortex is denser than its marrow."""
        solid = self.stroke(curves, width, 0.0025)
        return solid * (1.7 - self.blur(solid, width / 3))

    def blur(self, layer: Layer, softness: float) -> Layer:
        sigma = softness * self.side
        if sigma > 3:  # three passes of a box are as good as a Gaussian, at a cost that does not grow
            box = (2 * round(sigma) + 1,) * 2
            return np.asarray(cv2.blur(cv2.blur(cv2.blur(layer, box), box), box), np.float32)
        return np.asarray(cv2.GaussianBlur(layer, (0, 0), sigma), np.float32) if sigma else layer

    def mottle(self, cells: int) -> Layer:
        """Smooth noise of about unit spread, with this many lumps across."""
        coarse = self.rng.standard_normal((cells, cells), np.float32)
        return np.asarray(
            cv2.resize(coarse, (self.side, self.side), interpolation=cv2.INTER_CUBIC), np.float32
        )

    def _fixed(self, points: ArrayLike) -> NDArray[np.int32]:
        return np.rint(self.to_pixels(points) * 2**_SUBPIXEL_BITS).astype(np.int32)
