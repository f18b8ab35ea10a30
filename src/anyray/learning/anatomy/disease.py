"""Disease that hides lung. The mask is kept, so that a box holds the sick side too."""

import torch
from torch import Tensor

from anyray.imaging.boxes import enclose, ramp
from anyray.learning.anatomy.chance import axes, between, blurred, clouds, coin


def sicken(images: Tensor, masks: Tensor) -> Tensor:
    """Give each upright chest a white-out of one side, an effusion, consolidation or a haze on both lungs."""
    count, side = len(images), images.shape[-1]
    x, y = axes(side)
    left, top, right, bottom = enclose(masks).T[..., None, None, None]
    across, down = (x - (left + right) / 2) / (right - left), (y - top) / (bottom - top)
    one_side = ramp(across * torch.where(coin(count), 1, -1), -0.1, -0.03)
    sides = torch.maximum(one_side, coin(count, 0.4) * between(count, 0.3, 1))

    meniscus = down + between(count, 0, 1.2) * across.square() - between(count, 0.35, 0.9)
    effusion = sides * (meniscus / between(count, 0.015, 0.15)).sigmoid()
    patches = (
        sides * ramp(clouds(count, side, 6) + 0.3 * clouds(count, side, 20), -0.5, 1) * between(count, 0.5, 1)
    )
    white_out = one_side * between(count, 0.85, 1.2).clamp(max=1)
    haze = sides * between(count, 0.4, 0.85)
    kind = between(count, 0, 1)
    opacity = white_out.where(kind < 0.35, effusion.where(kind < 0.6, patches.where(kind < 0.85, haze)))

    # The fill spreads in from the tissue around the lungs, so that no trace of their outline is left.
    hidden = ramp(blurred(masks, 0.015, 0.03), 0.03, 0.45)
    known = 1.001 - hidden
    spread = float(between(1, 0.025, 0.06))
    around = blurred(images * known, spread, spread) / blurred(known, spread, spread)
    middle = known * (across.abs() < 0.15) * (down > 0.3) * (down < 1.1) + 1e-6
    mediastinum = (images * middle).sum((2, 3), keepdim=True) / middle.sum((2, 3), keepdim=True)
    depth = ramp(blurred(masks, 0.02, 0.05), 0.1, 0.9) * between(count, 0, 1)
    fill = torch.lerp(around, mediastinum, depth) + between(count, 0, 0.3) * (
        images - blurred(images, 0.015, 0.015)
    )
    return torch.lerp(images, fill, opacity * hidden).clamp(0, 1)
