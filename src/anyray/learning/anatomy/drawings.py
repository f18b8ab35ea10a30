"""Drawn images of things that are not chests: other body parts, slices, patterns, pages and scenes."""

import string
from collections.abc import Callable

import cv2
import numpy as np
from numpy.typing import NDArray

SIDE = 128
Point = complex  # x + yj, as shares of the side


class Sketch:
    """Shapes add up, as tissues do along a ray."""

    def __init__(self, rng: np.random.Generator) -> None:
        self.rng = rng
        self.any = rng.uniform
        self.pixels = np.zeros((SIDE, SIDE), np.float32)

    def spot(self, low: float = 0, high: float = 1) -> Point:
        return complex(*self.any(low, high, 2))

    def add(self, shape: NDArray[np.generic], density: float, soft: float) -> None:
        self.pixels += density * cv2.GaussianBlur(shape.astype(np.float32), (0, 0), 0.5 + soft * SIDE)

    def oval(
        self, at: Point, wide: float, tall: float, density: float, soft: float = 0, tilt: float = 0
    ) -> None:
        shape = np.zeros((SIDE, SIDE), np.uint8)
        cv2.ellipse(shape, _pixel(at), _pixel(complex(wide, tall)), tilt, 0, 360, 1, -1)
        self.add(shape, density, soft)

    def rod(self, start: Point, end: Point, width: float, density: float, soft: float = 0) -> None:
        shape = np.zeros((SIDE, SIDE), np.uint8)
        self.add(cv2.line(shape, _pixel(start), _pixel(end), 1, max(1, round(width * SIDE))), density, soft)

    def bone(self, start: Point, end: Point, width: float, density: float) -> None:
        self.rod(start, end, width, density)
        self.rod(start, end, width / 2, -density / 3, width / 10)
        self.oval(end, 0.75 * width, 0.7 * width, density / 3)

    def spine(self, start: Point, end: Point, width: float, density: float) -> None:
        count = max(2, round(abs(end - start) / (0.7 * width)))
        for at in np.linspace(start, end, count):
            self.rod(at - 0.25 * width, at + 0.25 * width, 0.5 * width, density)

    def texture(self, amount: float, slope: float) -> None:
        """Noise whose amplitude grows with its scale, as a power."""
        for cells in (3, 6, 12, 24, 48, SIDE):
            noise = self.rng.standard_normal((cells, cells), np.float32)
            self.pixels += (
                amount * (3 / cells) ** slope * cv2.resize(noise, (SIDE, SIDE), interpolation=cv2.INTER_CUBIC)
            )


def _pixel(point: Point) -> tuple[int, int]:
    return round(point.real * SIDE), round(point.imag * SIDE)


def _limbs(s: Sketch) -> None:
    for x in (0.5,) if s.any() < 0.6 else (0.27, 0.73):
        joint, width = x + 0.5j + s.spot(-0.1, 0.1), s.any(0.04, 0.16)
        for end in (x + s.any(-0.3, 0.3) - 0.2j, x + s.any(-0.3, 0.3) + 1.2j):
            s.rod(end, joint + 0.2 * (end - joint), width * s.any(2, 3.5), 0.3, 0.02)
            for offset in (0,) if s.any() < 0.6 else (-width / 2, width / 2):
                s.bone(end + offset, joint + offset + 0.08 * (end - joint), width * s.any(0.6, 1), 0.35)


def _hand(s: Sketch) -> None:
    wrist, spread = 0.5 + 0.85j, s.any(0.12, 0.35)
    s.oval(wrist - 0.17j, 0.2, 0.25, 0.25, 0.02)
    s.bone(wrist + 0.3j, wrist, 0.13, 0.4)
    for finger in range(-2, 3):
        along = -1j * np.exp(1j * spread * finger) * (s.any(0.7, 0.8) - 0.06 * abs(finger))
        s.rod(wrist + 0.4 * along, wrist + along, 0.08, 0.2, 0.005)
        for start, end in ((0.1, 0.45), (0.52, 0.72), (0.78, 0.97)):
            s.bone(wrist + start * along, wrist + end * along, 0.035, 0.35)


def _abdomen(s: Sketch) -> None:
    """A trunk with a spine, gas and a pelvis: symmetric like a chest, but with no lungs."""
    hips = s.any(0.3, 0.9) * 1j
    s.rod(0.5 - 0.5j, 0.5 + 1.5j, s.any(0.7, 1.1), s.any(0.3, 0.7), s.any(0.02, 0.07))
    s.spine(0.5, 0.5 + hips, s.any(0.09, 0.14), s.any(0.1, 0.3))
    for way in (-1, 1):
        s.oval(0.5 + 0.23 * way + hips, 0.14, 0.19, s.any(0.1, 0.25), tilt=30 * way)
        s.oval(0.5 + 0.22 * way + hips, 0.08, 0.12, -0.1, 0.02, tilt=30 * way)
        s.bone(0.5 + 0.36 * way + hips + 0.7j, 0.5 + 0.26 * way + hips + 0.24j, 0.08, 0.25)
        s.oval(0.5 + 0.1 * way + hips + 0.32j, 0.12, 0.08, 0.15)
        s.oval(0.5 + 0.1 * way + hips + 0.33j, 0.05, 0.04, -0.2)
    for _ in range(s.rng.integers(12)):
        s.oval(
            s.spot(0.2, 0.8), s.any(0.02, 0.12), s.any(0.02, 0.06), -s.any(0.05, 0.25), 0.008, s.any(0, 180)
        )


def _slice(s: Sketch) -> None:
    """A cross-section of a head or a trunk, often with two dark lungs."""
    middle, wide, tall = 0.5 + 0.5j, s.any(0.33, 0.5), s.any(0.26, 0.45)
    if s.any() < 0.4:
        s.oval(middle, 0.5, 0.5, 0.1)
    for scale, density in ((1, 0.45), (0.88, s.any(0, 0.5)), (0.8, -s.any(0, 0.3))):
        s.oval(middle, scale * wide, scale * tall, density)
    dark, size = -s.any(0.1, 0.8), s.any(0.5, 1) if s.any() < 0.7 else s.any(0.1, 0.4)
    for way in (-1, 1):
        s.oval(
            middle + 0.42 * way * wide * size, 0.35 * wide * size, 0.72 * tall * size, dark, tilt=-10 * way
        )
    s.pixels.clip(0, out=s.pixels)
    s.oval(middle + s.spot(-0.08, 0.04), s.any(0.04, 0.14), s.any(0.04, 0.12), 0.3)
    s.oval(middle + 0.6j * tall, 0.05, 0.05, 0.5)
    s.rod(0.1 + 0.55j + tall * 1j, 0.9 + 0.55j + tall * 1j, 0.015, s.any(0, 0.6))


def _dome(s: Sketch) -> None:
    """A breast or a skull, with or without teeth."""
    at, wide, tall = s.any(0, 0.6) + 0.45j, s.any(0.3, 0.7), s.any(0.3, 0.5)
    s.oval(at, wide, tall, 0.6, s.any(0, 0.02))
    s.oval(at, 0.9 * wide, 0.9 * tall, s.any(-0.3, 0.2), 0.02)
    s.pixels += 0.2 * s.pixels * cv2.resize(s.rng.standard_normal((14, 14), np.float32), (SIDE, SIDE))
    if s.any() < 0.5:
        width, bite = s.any(0.04, 0.2), s.any(0.4, 0.8)
        for x in np.arange(0.1, 0.9, 1.2 * width):
            for way in (-1, 1):
                s.bone(
                    x + (bite + 2.5 * way * width) * 1j, x + (bite + 0.6 * way * width) * 1j, 0.7 * width, 0.4
                )


def _pattern(s: Sketch) -> None:
    y, x = np.mgrid[:SIDE, :SIDE] / SIDE
    along = (x, np.hypot(x - 0.5, y - 0.5), np.arctan2(y - 0.5, x - 0.5), x + y)[s.rng.integers(4)]
    waves = np.sin(along * s.any(2, 60))
    squares = np.sign(waves * np.sin(y * s.any(2, 60)))
    s.add((waves, squares, np.floor(along * s.any(3, 16)) / 8, 0 * x)[s.rng.integers(4)], 0.5, 0)
    for _ in range(s.rng.integers(20)):
        corner = s.spot()
        cv2.rectangle(
            s.pixels, _pixel(corner), _pixel(corner + s.spot(-0.4, 0.4)), s.any(), int(s.rng.choice([-1, 1]))
        )


def _page(s: Sketch) -> None:
    page = np.zeros((3 * SIDE, 3 * SIDE), np.uint8)
    pitch = int(s.rng.integers(10, 50))
    for line in range(pitch, 3 * SIDE, pitch):
        words = "".join(s.rng.choice(list(string.ascii_letters + " " * 10), s.rng.integers(60)))
        cv2.putText(page, words, (20, line), cv2.FONT_HERSHEY_SIMPLEX, pitch / 40, 255)
    s.add(cv2.resize(page, (SIDE, SIDE), interpolation=cv2.INTER_AREA), -1 / 255, 0)


def _scene(s: Sketch) -> None:
    """Overlapping shapes of all sizes, which have the statistics of photographs."""
    s.texture(0.2, 1.5)
    for size in sorted(s.any(0.1, 0.65, s.rng.integers(2, 60)) ** 2, reverse=True):
        extent = _pixel(size * s.spot(0.3, 1))
        cv2.ellipse(s.pixels, _pixel(s.spot()), extent, s.any(0, 180), 0, 360, s.any(), -1)
    s.texture(s.any(0, 0.15), s.any(0.3, 1.5))


def _noise(s: Sketch) -> None:
    s.texture(1, s.any(-1, 2.5))


KINDS: tuple[Callable[[Sketch], None], ...] = (
    *(_limbs, _hand, _abdomen, _abdomen, _slice, _slice, _dome),
    *(_pattern, _page, _scene, _scene, _noise),
)


def draw(rng: np.random.Generator) -> NDArray[np.float32]:
    """One image of a random kind, in [0, 1]."""
    sketch = Sketch(rng)
    KINDS[rng.integers(len(KINDS))](sketch)
    if rng.random() < 0.6:
        sketch.texture(rng.uniform(0, 0.05), rng.uniform(0.3, 1.2))
    return (sketch.pixels - sketch.pixels.min()) / (np.ptp(sketch.pixels) + np.float32(1e-6))
