"""Gathering what the two networks learn from."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from anyray.errors import AnyrayError
from anyray.imaging.folders import list_files
from anyray.imaging.levels import to_batch
from anyray.imaging.phantoms import lateral, phantom
from anyray.imaging.reader_pool import read_frames
from anyray.imaging.small_nets import shrink
from anyray.learning.anatomy.drawings import draw
from anyray.learning.anatomy.fitting import SIDE, Chests
from anyray.terminal import console

HOLD_OUT = 8  # every eighth image, in the order of their names, is kept out of training
_MOST_LABELS = 8
_MASK_SUFFIXES = (".png", ".tif", ".tiff", ".bmp", ".gif", ".jpg", ".jpeg")


def held_out(count: int) -> Tensor:
    return torch.arange(count) % HOLD_OUT == HOLD_OUT - 1


def read_images(paths: Sequence[Path]) -> Tensor:
    """Every radiograph in some files and folders. Other files are left out, and counted."""
    images = []
    for path in paths:
        readings = list(read_frames(list_files([path]), SIDE))
        frames = [reading.frame for reading in readings if reading.frame is not None]
        if not frames:
            raise AnyrayError(f"No image could be read from {path}.")
        if len(frames) < len(readings):
            console.print(f"Left out {len(readings) - len(frames)} unusable files of {path}.")
        images.append(to_batch(np.stack(frames)))
    return torch.cat(images) if images else torch.empty(0, 1, SIDE, SIDE)


def pair_masks(images: Path, masks: Path) -> list[tuple[Path, Path]]:
    """Each mask with the image of the same name, whatever their extensions. `_mask` may end the name."""
    for folder in (images, masks):
        if not folder.is_dir():
            raise AnyrayError(f"There is no folder {folder}.")
    drawn = [p for p in list_files([masks]) if p.suffix.lower() in _MASK_SUFFIXES and p.name[0] != "."]
    named = defaultdict(list)
    for path in sorted(set(list_files([images])) - set(drawn)):
        for name in {path.stem, path.name}:
            named[name].append(path)
    pairs: dict[Path, Path] = {}
    for mask in drawn:
        found = named[mask.stem] or named[mask.stem.removesuffix("_mask")]
        if len(found) != 1:
            raise AnyrayError(f"The mask {mask} has the name of {len(found)} images in {images}, not of one.")
        if pairs.setdefault(found[0], mask) != mask:
            raise AnyrayError(f"{pairs[found[0]]} and {mask} are masks of one image. Put both lungs in one.")
    return list(pairs.items())


def read_mask(path: Path) -> NDArray[np.bool_]:
    """Lungs on black. They may have several labels or colours."""
    data = np.frombuffer(path.read_bytes(), np.uint8)
    levels = cv2.imdecode(data, cv2.IMREAD_COLOR | cv2.IMREAD_ANYDEPTH) if data.size else None
    if levels is None:
        raise AnyrayError(f"The mask {path} cannot be read as an image.")
    levels = levels.max(axis=2)
    labelled = len(np.unique(levels)) <= _MOST_LABELS  # with more, the faint ones are a JPEG's noise
    mask = levels > (levels.min() if labelled else levels.max() / 8)
    if not mask.any() or np.concatenate([mask[0], mask[-1], mask[:, 0], mask[:, -1]]).mean() > 0.5:
        raise AnyrayError(f"The mask {path} must show the lungs on a black background.")
    return mask


def read_drawn(images: Path, masks: Path) -> Chests:
    pairs = pair_masks(images, masks)
    if len(pairs) < HOLD_OUT:
        raise AnyrayError(f"Training needs at least {HOLD_OUT} masks, and {masks} has {len(pairs)}.")
    frames, lungs = [], []
    for (image, mask), reading in zip(pairs, read_frames([image for image, _ in pairs], SIDE), strict=True):
        if reading.frame is None or reading.header is None:
            raise AnyrayError(f"{image} cannot be used: {reading.problem}")
        inside = read_mask(mask)
        tall, wide = np.divide(inside.shape, reading.header.shape)
        if inside.shape[0] != inside.shape[1] and abs(tall / wide - 1) > 0.02:
            raise AnyrayError(f"The mask {mask} is neither square nor in the proportions of its image.")
        frames.append(reading.frame)
        lungs.append(shrink(_batch([inside]), SIDE))
    return Chests(to_batch(np.stack(frames)), torch.cat(lungs))


def make_phantoms(count: int, seed: int) -> Chests:
    rng = np.random.default_rng([seed, 1])
    made = [phantom(rng, SIDE, bool(index % 2)) for index in range(count)]
    return Chests(_batch([one.pixels for one in made]), _batch([one.lungs for one in made]))


def make_others(count: int, seed: int) -> Tensor:
    """Drawings and lateral phantoms."""
    rng = np.random.default_rng([seed, 2])
    return _batch([draw(rng) if index % 8 else lateral(rng, SIDE) for index in range(count)])


def _batch(images: Sequence[NDArray[np.generic]]) -> Tensor:
    return torch.from_numpy(np.stack(images)).float().unsqueeze(1)
