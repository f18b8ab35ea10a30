"""Finding the exposed field: what is left inside collimator borders and frames that no tag declares."""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from anyray.imaging.reading.grey import first_gap
from anyray.imaging.reading.stored import Mask, Stored

_SAMPLE_SIDE = 192  # decisions are made on a grid of at least this many pixels each way
_WIDEST = 0.4  # of the image, for one border
# As shares of the span of brightness in the middle of the image:
_BRIGHT = 0.9  # a collimator's shadow is at least this bright,
_EVEN = 0.1  # varies no more than this along its length,
_STEP = 0.25  # and ends in a fall of this much.

Floats = NDArray[np.float64]


class Field(NamedTuple):
    box: tuple[slice, slice]  # inside the straight borders
    shown: Mask | None  # full size; False behind shutters and in borders of other shapes
    values: Floats  # a sample of the brightness inside both


def find_field(stored: Stored) -> Field:
    height, width = stored.codes.shape
    step = max(1, min(height, width) // _SAMPLE_SIDE)
    sample = stored.values.take(stored.codes[::step, ::step])
    if stored.shown is not None:
        sample[~stored.shown[::step, ::step]] = np.nan
    rows, columns = slice(0, height), slice(0, width)
    shown = stored.shown
    middle = _known(
        sample[len(sample) // 4 : -len(sample) // 4, sample.shape[1] // 4 : -sample.shape[1] // 4]
    )
    if len(middle) >= 64:
        middle.sort()
        dark, bright = middle[len(middle) // 100], middle[-1 - len(middle) // 100]
        if dark < bright:
            for _ in range(2):  # a border may show only once those across it are gone
                before = rows, columns
                rows = _between(stored.codes[:, columns][:, ::step], stored.values, rows, dark, bright)
                columns = _between(stored.codes[rows][::step].T, stored.values, columns, dark, bright)
                if (rows, columns) == before:
                    break
            inside = np.full_like(sample, np.nan)
            box = tuple(slice(-(-part.start // step), -(-part.stop // step)) for part in (rows, columns))
            inside[box] = sample[box]
            if (outline := _outline(sample, inside, dark, bright)) is not None:
                inside[~outline] = np.nan
                enlarged = outline.repeat(step, 0).repeat(step, 1)[:height, :width]
                shown = enlarged if shown is None else shown & enlarged
            sample = inside
    return Field((rows, columns), shown, _known(sample))


def _known(values: Floats) -> Floats:
    return values[~np.isnan(values)]


def _between(lines: NDArray[np.integer], values: Floats, part: slice, dark: float, bright: float) -> slice:
    """`part` of the lines, less the border at each end."""
    lines = lines[part]
    first, last = (_depth(ordered, values, dark, bright) for ordered in (lines, lines[::-1]))
    return slice(part.start + first, part.stop - last)


def _depth(lines: NDArray[np.integer], values: Floats, dark: float, bright: float) -> int:
    """How many of the first lines are a border: drawn in one value, or a collimator's even white shadow.

    Either must end abruptly, which air and the abdomen do not.
    """
    span = bright - dark

    def white(block: Floats) -> Mask:
        ordered = np.sort(block, axis=-1)
        low, high = ordered[..., block.shape[-1] // 10], ordered[..., -1 - block.shape[-1] // 10]
        return (low >= dark + _BRIGHT * span) & (high - low <= _EVEN * span)

    def drawn(block: Floats) -> Mask:
        return np.count_nonzero(block == edge[len(edge) // 2], axis=-1) >= 0.9 * block.shape[-1]

    edge = np.sort(values.take(lines[0]))
    is_drawn, is_white = drawn(edge), white(edge)
    if not (is_drawn or is_white):
        return 0
    block = values.take(lines[: int(_WIDEST * len(lines))])
    if is_drawn and (depth := int(np.argmin(drawn(block)))):
        after = block[depth]
        if np.mean(after == edge[len(edge) // 2]) < 0.5 and not (is_white and white(after)):
            return depth
    if is_white and (depth := int(np.argmin(white(block)))):
        penumbra = block[depth - 1 : depth + 2 + len(lines) // 50]
        fall = np.sort(penumbra[0] - penumbra, axis=1)[:, -1 - block.shape[1] // 4]
        if fall.max() > _STEP * span or edge[len(edge) // 2] > bright + _STEP * span:
            return depth - 1 + max(1, int(np.argmax(fall >= 0.97 * fall.max())))
    return 0


def _outline(sample: Floats, inside: Floats, dark: float, bright: float) -> Mask | None:
    """The convex field, such as a circle or a turned rectangle, that a white surround leaves."""
    span = bright - dark
    ordered = np.sort(_known(inside))
    if not len(ordered):
        return None
    end = first_gap(ordered, min(int(np.searchsorted(ordered, bright)), len(ordered) - 1), span)
    white = ordered[-1] if end == len(ordered) else (ordered[end - 1] + ordered[-1]) / 2
    if len(ordered) - np.searchsorted(ordered, white) < 0.02 * len(ordered):
        return None
    points = cv2.findNonZero((inside < white).view(np.uint8))
    if points is None:
        return None
    hull = cv2.fillConvexPoly(np.zeros(sample.shape, np.uint8), cv2.convexHull(points), 1)
    field = cv2.erode(hull, np.ones((3, 3), np.uint8))
    outside = np.count_nonzero((hull == 0) & (inside >= white))
    rim = inside[(cv2.erode(field, np.ones((3, 3), np.uint8)) < field)]
    abrupt = np.count_nonzero(rim < white - _STEP * span) > 0.4 * len(rim)
    convex = outside >= max(0.02 * len(ordered), 0.8 * np.count_nonzero(inside >= white))
    return field.view(np.bool_) if abrupt and convex and field.mean() > 0.2 else None
