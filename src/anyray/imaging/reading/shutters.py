"""The Display Shutter module (PS3.3 C.7.6.11). Its coordinates count from 1."""

from dataclasses import dataclass
from typing import Self

import cv2
import numpy as np
from pydicom import Dataset

from anyray.imaging.reading import tags
from anyray.imaging.reading.stored import Mask

_EDGES = ("LeftVertical", "RightVertical", "UpperHorizontal", "LowerHorizontal")
_LEAST_OPEN = 0.1  # a shutter that leaves less of the image is taken for a mistake
_FAR = 2**15


@dataclass(frozen=True)
class Shutter:
    rectangle: list[int]  # left, right, top, bottom
    circle: list[int]  # row, column, radius
    polygon: list[int]  # row, column, row, column, ...

    @classmethod
    def of(cls, dataset: Dataset) -> Self:
        shapes = tags.text(dataset, "ShutterShape").upper()

        def given(shape: str, *keywords: str) -> list[int]:
            found = [n for keyword in keywords if shape in shapes for n in tags.numbers(dataset, keyword)]
            return [int(min(max(number, -_FAR), _FAR)) for number in found]

        return cls(
            given("RECTANGULAR", *(f"Shutter{edge}Edge" for edge in _EDGES)),
            given("CIRCULAR", "CenterOfCircularShutter", "RadiusOfCircularShutter"),
            given("POLYGONAL", "VerticesOfThePolygonalShutter"),
        )

    def opening(self, shape: tuple[int, ...]) -> Mask | None:
        """The pixels that all the shapes leave visible; None if there is no shutter to apply."""
        openings = []
        if len(self.rectangle) == 4:
            left, right, top, bottom = (edge - 1 for edge in self.rectangle)
            openings.append(cv2.rectangle(np.zeros(shape, np.uint8), (left, top), (right, bottom), 1, -1))
        if len(self.circle) == 3:
            row, column, radius = self.circle
            openings.append(cv2.circle(np.zeros(shape, np.uint8), (column - 1, row - 1), abs(radius), 1, -1))
        if len(self.polygon) >= 6 and len(self.polygon) % 2 == 0:
            vertices = np.array(self.polygon, np.int32).reshape(-1, 2)[:, ::-1] - 1
            openings.append(cv2.fillPoly(np.zeros(shape, np.uint8), [vertices], 1))
        if not openings:
            return None
        shown: Mask = np.logical_and.reduce(openings)
        return shown if np.count_nonzero(shown) >= _LEAST_OPEN * shown.size else None
