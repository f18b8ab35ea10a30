"""Crop each image to its lungs."""

from pathlib import Path

import numpy as np

from anyray.config.crop import Crop
from anyray.cores import batches, thread_map
from anyray.imaging.chest import ChestCheck
from anyray.imaging.cropping import Cropper
from anyray.imaging.levels import to_batch, to_levels
from anyray.learning.devices import batch_for, use_device
from anyray.store import ImageSet
from anyray.terminal import progress


def run(*, crop: Crop, frames: Path, out: Path) -> None:
    """The folder also gets both networks' weights, so that a model carries those it was trained with."""
    cropper = Cropper.load(crop)
    source = ImageSet.open(frames)
    target = ImageSet.create(out, source.table, source.facts)
    parts = batches(len(source), batch_for(crop.size, use_device("cpu")))
    cropper.save(out)
    ChestCheck.load().save(out)
    with (
        target.writer("pixels", (crop.size, crop.size), np.uint16) as add_pixels,
        target.writer("masks", (crop.size, crop.size), np.bool_) as add_masks,
        target.writer("boxes", (4,), np.float32) as add_boxes,
        progress("Cropping", len(source)) as advance,
    ):
        for crops in thread_map(lambda rows: cropper.crop(to_batch(source.read("frames", rows))), parts):
            add_pixels(to_levels(crops.pixels))
            add_masks(crops.masks[:, 0].numpy())
            add_boxes(crops.boxes.numpy())
            advance(len(crops.boxes))
