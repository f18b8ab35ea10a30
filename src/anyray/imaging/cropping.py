"""Cropping frames to their lungs. Training, the sweep and prediction all use this."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Self

import torch
from torch import Tensor

from anyray.config.crop import Crop
from anyray.imaging.boxes import cut, enclose, paste, widen, without_strays
from anyray.imaging.small_nets import SHIPPED, Segmenter

_CONTEXT = 0.2  # the margin of the second look
_MAP = 160  # pixels in a side of the map of probabilities


class Crops(NamedTuple):
    pixels: Tensor  # (N, 1, size, size) in [0, 1]
    masks: Tensor  # the same shape, true in the lungs; true throughout where none were found
    boxes: Tensor  # (N, 4): left, top, right and bottom of the crop, as shares of the frame


def segment(net: Segmenter, frames: Tensor) -> Tensor:
    """Each pixel's probability of being lung, on a square that covers the whole frame.

    A first look finds the chest. The second sees it close up, without the borders and the empty plate.
    """
    view = widen(enclose(without_strays(net.look(frames).sigmoid())), _CONTEXT)
    close = without_strays(net.look(cut(frames, view, net.side)).sigmoid())
    return paste(close, view, _MAP)


@dataclass(frozen=True)
class Cropper:
    settings: Crop
    net: Segmenter

    @classmethod
    def load(cls, settings: Crop, folder: Path | None = None) -> Self:
        """With the segmenter saved in `folder`, else the one that the settings name, else the shipped one."""
        if folder is None and settings.segmenter:
            return cls(settings, Segmenter.load(Path(settings.segmenter).expanduser()))
        return cls(settings, Segmenter.load((folder or SHIPPED) / Segmenter.file))

    def save(self, folder: Path) -> None:
        self.net.save(folder / self.net.file)

    def crop(self, frames: Tensor) -> Crops:
        """Frames are (N, 1, H, W) in [0, 1]. An image's crop does not depend on the others."""
        size = self.settings.size
        if not len(frames):
            nothing = frames.new_zeros(0, 1, size, size)
            return Crops(nothing, nothing.bool(), frames.new_zeros(0, 4))
        with torch.autocast(frames.device.type, enabled=False):
            lungs = segment(self.net, frames.float())
            boxes = widen(enclose(lungs), self.settings.margin)
            masks = cut(lungs, boxes, size) > 0.5
            pixels = cut(frames.float(), boxes, size).clamp_(0, 1)
        return Crops(pixels, masks | ~masks.any((2, 3), keepdim=True), boxes)
