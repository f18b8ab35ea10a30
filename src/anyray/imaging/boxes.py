"""From lung probabilities to a box, and from a box to a crop.

Boxes are (N, 4): left, top, right and bottom as shares of the frame. Nothing here has a threshold: a box
is continuous in the probabilities, and a crop in its box, so a small change in an image stays small.
"""

import torch
from torch import Tensor
from torch.nn import functional as F

_CELL = 4  # pixels in a side of the cells that stray blobs are looked for in
_REACH = 6  # cells that a lung's tip may lie from its bulk
_LEAST_AREA = 0.01  # of the frame; with less lung than this, the box opens towards the whole frame


def ramp(values: Tensor, low: float, high: float) -> Tensor:
    return ((values - low) / (high - low)).clamp(0, 1)


def without_strays(lungs: Tensor) -> Tensor:
    """Keep what is joined to a bulk of lung: a grey-scale morphological reconstruction."""
    cells = F.max_pool2d(lungs, _CELL)
    bulk = F.avg_pool2d(F.avg_pool2d(lungs, _CELL), 5, 1, 2)
    kept = torch.minimum(cells, ramp(bulk / bulk.amax((2, 3), keepdim=True).clamp(min=1e-6), 0.25, 0.45))
    # With the images as channels, pooling is vectorised across them.
    kept, cells = (x.transpose(0, 1).contiguous(memory_format=torch.channels_last) for x in (kept, cells))
    for _ in range(_REACH):
        kept = torch.minimum(cells, F.max_pool2d(kept, 3, 1, 1))
    return torch.minimum(lungs, F.interpolate(kept.transpose(0, 1), scale_factor=_CELL))


def enclose(lungs: Tensor) -> Tensor:
    """The tight box. An edge lies past as many rows as have, in expectation, no lung at or before them."""
    columns, rows = (ramp(lungs[:, 0].amax(axis), 0.2, 0.8) for axis in (1, 2))
    starts = [1 - profile.cummax(1).values.mean(1) for profile in (columns, rows)]
    ends = [profile.flip(1).cummax(1).values.mean(1) for profile in (columns, rows)]
    found = ramp(ramp(lungs, 0.6, 0.8).mean((1, 2, 3)), _LEAST_AREA / 2, _LEAST_AREA)
    return torch.lerp(lungs.new_tensor([0, 0, 1, 1]), torch.stack(starts + ends, 1), found[:, None])


def widen(boxes: Tensor, margin: float) -> Tensor:
    """Add a share of the width and of the height on each side, as far as the frame goes."""
    extra = margin * (boxes[:, 2:] - boxes[:, :2])
    return (boxes + torch.cat([-extra, extra], 1)).clamp(0, 1)


def overlap(a: Tensor, b: Tensor) -> Tensor:
    """Intersection over union."""
    shared = (torch.minimum(a[:, 2:], b[:, 2:]) - torch.maximum(a[:, :2], b[:, :2])).clamp(min=0).prod(1)
    return shared / (sum((box[:, 2:] - box[:, :2]).prod(1) for box in (a, b)) - shared)


def cut(frames: Tensor, boxes: Tensor, size: int) -> Tensor:
    """Resample each box to a square, with a triangle filter that is widened against aliasing."""
    across = _filter(boxes[:, 0], boxes[:, 2], frames.shape[3], size)
    down = _filter(boxes[:, 1], boxes[:, 3], frames.shape[2], size)
    return (down @ frames[:, 0] @ across.transpose(1, 2)).unsqueeze(1)


def paste(crops: Tensor, boxes: Tensor, side: int) -> Tensor:
    """The reverse of `cut`: put each crop back in its place on a black frame."""
    along = (torch.arange(side, device=boxes.device) + 0.5) / side
    inside = 2 * (along - boxes[:, :2, None]) / (boxes[:, 2:] - boxes[:, :2])[..., None] - 1
    grid = torch.stack(torch.broadcast_tensors(inside[:, 0, None, :], inside[:, 1, :, None]), 3)
    return F.grid_sample(crops, grid, align_corners=False)


def _filter(start: Tensor, end: Tensor, pixels: int, size: int) -> Tensor:
    step = ((end - start) * pixels / size).view(-1, 1, 1)
    centres = start.view(-1, 1, 1) * pixels + step * (torch.arange(size, device=start.device) + 0.5)[:, None]
    distance = (torch.arange(pixels, device=start.device) + 0.5 - centres).abs_()
    weights = distance.neg_().add_(step.clamp(min=1)).clamp_(min=0)
    return weights.div_(weights.sum(2, keepdim=True))
