"""What every file format is read into: a header, and pixels as codes with a brightness for each code."""

from dataclasses import dataclass, field
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Codes = NDArray[np.uint8] | NDArray[np.uint16]
Mask = NDArray[np.bool_]

LUMA = np.array([299, 587, 114])  # ITU-R BT.601, in thousandths


@dataclass(frozen=True)
class Header:
    """What is known of an image, without its pixels."""

    shape: tuple[int, int]  # rows, columns
    machine: str | None = None
    patient_id: str | None = field(default=None, repr=False)
    sop_uid: str | None = field(default=None, repr=False)
    sex: str = ""  # "F", "M" or ""
    age: float | None = None  # years
    view: str = ""  # "PA", "AP" or ""
    synthetic: bool = False
    notes: tuple[str, ...] = ()  # fixed sentences, with no text from the file
    unsuitable: str = ""  # why it must not be scored, as far as tags and size tell


@dataclass(frozen=True)
class Stored:
    """Pixel (r, c) has the brightness `values[codes[r, c]]`, in any unit; NaN marks padding.

    Every grey transform works on the short table `values`, so the pixels are visited only once.
    """

    codes: Codes
    values: NDArray[np.float64]  # one for each code that the type can hold
    shown: Mask | None = None  # False behind a display shutter


def every_code(codes: Codes) -> NDArray[np.int32]:
    return np.arange(256**codes.itemsize, dtype=np.int32)


def from_numbers(numbers: NDArray[Any]) -> Stored:
    """Code a 2-D array of any numeric type. Beyond 65,536 distinct values, neighbours share a code."""
    if numbers.dtype in (np.uint8, np.uint16):
        return Stored(numbers, every_code(numbers).astype(np.float64))
    levels = np.unique(numbers)
    levels = levels[np.linspace(0, len(levels) - 1, 2**16).round().astype(int)]
    values = levels.astype(np.float64)
    values[~np.isfinite(values)] = np.nan
    return Stored(np.searchsorted(levels, numbers).astype(np.uint16), values)


def luminance(rgb: NDArray[Any]) -> NDArray[Any]:
    """Grey from (rows, columns, 3 or 4). Equal channels come back exactly, and alpha is ignored."""
    if rgb.dtype in (np.uint8, np.uint16):
        return cv2.cvtColor(rgb, cv2.COLOR_RGB2GRAY)
    return rgb[..., :3] @ LUMA / 1000
