"""A radiograph, ready to be drawn at any size."""

from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any, Self

import cv2
import numpy as np
from numpy.typing import NDArray

from anyray.errors import UnusableImage
from anyray.imaging.reading.borders import Field, find_field
from anyray.imaging.reading.grey import grey_range
from anyray.imaging.reading.problems import MIN_SIDE, Problem
from anyray.imaging.reading.stored import Codes, Header, Stored

_WHITE = 65535


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Image(Header):
    """The header's facts, and the pixels: bone bright, with padding, shutters and borders black."""

    _codes: Codes
    _greys: NDArray[np.float64]  # in [0, 1], for each code
    _field: Field

    @classmethod
    def of(cls, header: Header, stored: Stored) -> Self:
        exposed = find_field(stored)
        black, white = grey_range(exposed.values) if len(exposed.values) else (0, 0)
        if black == white:
            raise UnusableImage(Problem.FLAT)
        greys = np.fmax((stored.values - black) / (white - black), 0).clip(max=1)  # padding, NaN, becomes 0
        if min(header.shape) < MIN_SIDE:
            header = replace(header, unsuitable=Problem.TOO_SMALL.value)
        return cls(**vars(header), _codes=stored.codes, _greys=greys, _field=exposed)

    @property
    def header(self) -> Header:
        return Header(**{fact.name: getattr(self, fact.name) for fact in fields(Header)})

    @cached_property
    def pixels(self) -> NDArray[np.float32]:
        """Full size, in [0, 1]."""
        return self._draw(self._greys.astype(np.float32))

    def frame(self, side: int) -> NDArray[np.uint16]:
        """The whole image squashed to a square of 16-bit levels: averaged by area, or interpolated up."""
        levels = self._draw(np.rint(self._greys * _WHITE).astype(np.uint16))
        # Halving is far faster than the general area filter. Odd sides would shift the picture.
        while min(levels.shape) >= 3.5 * side and not any(length % 2 for length in levels.shape):
            levels = cv2.resize(levels, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        smaller = (min(side, levels.shape[1]), min(side, levels.shape[0]))
        levels = cv2.resize(levels, smaller, interpolation=cv2.INTER_AREA)
        return np.asarray(cv2.resize(levels, (side, side), interpolation=cv2.INTER_LINEAR), np.uint16)

    def _draw(self, table: NDArray[Any]) -> NDArray[Any]:
        drawn = cv2.LUT(self._codes, table)
        rows, columns = self._field.box
        drawn[: rows.start] = drawn[rows.stop :] = drawn[:, : columns.start] = drawn[:, columns.stop :] = 0
        if self._field.shown is not None:
            drawn *= self._field.shown
        return drawn

    # By identity: equal headers do not make equal images.
    __eq__ = object.__eq__
    __hash__ = object.__hash__
