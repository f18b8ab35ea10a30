"""Choosing black and white from the anatomy alone.

Everything here uses ranks and ratios of differences, so the answer is the same in any unit of brightness.
"""

import numpy as np
from numpy.typing import NDArray

_BULK = 0.05  # the share at each end that may turn out to be foreign
_GAP = 0.05  # of the bulk's span: an emptiness this wide cuts off what lies beyond
_STRAYS = 0.0002  # the share of pixels that may lie in a gap, such as a marker's soft edge
_CLIPPED = 0.0005  # the share at each end that is given up, so that no few pixels set the range


def grey_range(values: NDArray[np.float64]) -> tuple[float, float]:
    """Black and white for these brightnesses, leaving out markers, lettering and dead pixels."""
    ordered = np.sort(values, axis=None)
    start = len(ordered) - _end_of_anatomy(-ordered[::-1])
    anatomy = ordered[start : _end_of_anatomy(ordered)]
    clipped = int(_CLIPPED * len(anatomy))
    black, white = anatomy[clipped], anatomy[-1 - clipped]
    return (black, white) if black < white else (ordered[0], ordered[-1])


def first_gap(ordered: NDArray[np.float64], start: int, span: float) -> int:
    """The number of sorted values that come before the first gap past `start`."""
    strays = 1 + int(_STRAYS * len(ordered))
    steps = np.diff(ordered)
    quantum = steps[steps > 0].min(initial=np.inf)  # between neighbouring levels there is no gap
    tail = ordered[start:]
    gaps = np.flatnonzero(tail[strays:] - tail[:-strays] > max(_GAP * span, 2.5 * quantum))
    return start + int(gaps[0]) + 1 if len(gaps) else len(ordered)


def _end_of_anatomy(ordered: NDArray[np.float64]) -> int:
    outer = int(_BULK * len(ordered))
    last_of_bulk = len(ordered) - 1 - outer
    end = first_gap(ordered, last_of_bulk, ordered[last_of_bulk] - ordered[outer])
    # Lettering is drawn in the one brightest value, which need not be far from bone.
    brightest = int(np.searchsorted(ordered, ordered[-1]))
    lettered = last_of_bulk < brightest < len(ordered) - _CLIPPED * len(ordered)
    return min(end, brightest) if lettered else end
