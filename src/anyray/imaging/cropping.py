"""Cropping frames to their lungs. Training, the sweep and prediction all use this."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Self

import torch
from torch import Tensor

from anyray.config.crop import Crop
from anyray.imaging.boxes import cut, enclose, widen, without_strays
from anyray.imaging.small_nets import SHIPPED, Segmenter


class Crops(NamedTuple):
    pixels: Tensor  # (N, 1, size, size) in [0, 1]
    masks: Tensor  # the same shape, true in the lungs; true throughout where none were found
    boxes: Tensor  # (N, 4): left, top, right and bottom of the crop, as shares of the frame


def segment(net: Segmenter, frames: Tensor) -> Tensor:
    """Each pixel's probability of being lung, at the network's size."""
    return without_strays(net.look(frames).sigmoid())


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
            lungs = segment(self.net, frames)
            boxes = widen(enclose(lungs), self.settings.margin)
            masks = cut(lungs, boxes, size) > 0.5
            pixels = cut(frames.float(), boxes, size).clamp_(0, 1)
        return Crops(pixels, masks | ~masks.any((2, 3), keepdim=True), boxes)
