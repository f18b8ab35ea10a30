"""Finding the lungs in one image."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray
from torch.nn import functional as F

from anyray.config.crop import Crop
from anyray.imaging.boxes import enclose
from anyray.imaging.cropping import Cropper, segment
from anyray.imaging.levels import to_batch

if TYPE_CHECKING:
    from anyray.imaging.reading import Image

FRAME = 256


@dataclass(frozen=True)
class Lungs:
    mask: NDArray[np.bool_]  # the image's shape
    box: tuple[int, int, int, int]  # left, top, right, bottom: `pixels[top:bottom, left:right]`


def find_lungs(image: Image, segmenter: str | None = None) -> Lungs:
    """Both lungs and the tight box around them, for an upright frontal chest.

    `segmenter` names weights from `anyray train-lungs`. Where no lung is found, the box is the whole image.
    """
    rows, columns = image.shape
    lungs = segment(Cropper.load(Crop(segmenter=segmenter)).net, to_batch(image.frame(FRAME)[None]))
    mask = F.interpolate(lungs, (rows, columns), mode="bilinear")[0, 0] > 0.5
    left, top, right, bottom = enclose(lungs)[0].tolist()
    box = round(left * columns), round(top * rows), round(right * columns), round(bottom * rows)
    return Lungs(mask.numpy(), box)
