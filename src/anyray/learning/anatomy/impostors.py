"""Images with a radiograph's texture that are not frontal chests, cut and folded from real ones."""

import torch
from torch import Tensor
from torch.nn import functional as F

from anyray.imaging.boxes import cut, enclose, ramp
from anyray.learning.anatomy.chance import axes, between, blurred, clouds, coin, ratio


def _window(images: Tensor, masks: Tensor, *edges: Tensor) -> Tensor:
    """Fill the frame with a part whose left, top, right and bottom are given as shares of the lung box."""
    box = enclose(masks)
    start, extent = box[:, :2].repeat(1, 2), (box[:, 2:] - box[:, :2]).repeat(1, 2)
    part = start + extent * torch.cat(edges, 1).flatten(1)
    corner = part[:, :2].clamp(0, 0.85)
    far = torch.maximum(part[:, 2:].clamp(max=1), corner + 0.1)
    return cut(images, torch.cat([corner, far], 1), images.shape[-1])


def part(images: Tensor, masks: Tensor) -> Tensor:
    """A close view, such as of a shoulder, the spine or some ribs."""
    count = len(images)
    x, y = between(count, -0.1, 1.1), between(count, -0.2, 1.2)
    wide, tall = between(count, 0.12, 0.3), between(count, 0.15, 0.4)
    return _window(images, masks, x - wide, y - tall, x + wide, y + tall)


def belly(images: Tensor, masks: Tensor) -> Tensor:
    """What lies below the lungs, with their bases at most."""
    count = len(images)
    left, right = between(count, -0.2, 0.1), between(count, 0.9, 1.2)
    return _window(images, masks, left, between(count, 0.8, 1), right, between(count, 1.5, 2))


def side_view(images: Tensor, masks: Tensor) -> Tensor:
    """Like a lateral: both lungs laid over each other, the heart in front and a spine behind."""
    count, side = len(images), images.shape[-1]
    top, bottom = between(count, -0.25, -0.05), between(count, 1.1, 1.4)
    wall, middle = between(count, 0.03, 0.2), between(count, 0.45, 0.62)
    near = _window(images, masks, -wall, top, middle, bottom)
    far = _window(images, masks, 1 - middle, top, 1 + wall, bottom)
    view = torch.lerp(near, far.where(coin(count, 0.7), far.flip(3)), between(count, -0.2, 1.2).clamp(0, 1))

    x, y = axes(side)
    bow = between(count, 0, 0.7) * (y - between(count, 0.4, 0.7)).square()
    column = (x - between(count, 0.6, 0.85) + bow).abs() / between(count, 0.05, 0.1)
    bodies = 0.7 + 0.3 * (y * between(count, 60, 110)).sin().clamp(max=0)
    view = view + between(count, -0.05, 0.25).clamp(min=0) * ramp(-column, -1.1, -0.8) * bodies
    heart = ((x - between(count, 0.2, 0.4)).square() + (y - between(count, 0.55, 0.75)).square()).sqrt()
    shoulders = ramp(between(count, 0.1, 0.4) - y, -0.1, 0.2)
    dense = torch.maximum(ramp(-heart * ratio(count, 1.3), -0.24, -0.16) * between(count, 0, 1), shoulders)
    view = torch.lerp(view, view.amax((2, 3), keepdim=True), dense * between(count, 0.1, 0.7))

    # The trunk is narrower from the side, with air before and behind it.
    u = (2 * x - 1) * between(count, 1, 1.6) * (1 + between(count, 0, 1.5) * (0.55 - y).clamp(min=0).square())
    u = u + between(count, -0.15, 0.15) + between(count, -0.3, 0.3) * (y - 0.5)
    grid = torch.stack([u[:, 0], (2 * y - 1).expand_as(u)[:, 0]], 3)
    view = F.grid_sample(view, grid, padding_mode="border", align_corners=False)
    return (view * blurred((u.abs() < between(count, 0.95, 1.3)).float(), 0.005, 0.04)).clamp(0, 1)


def scramble(images: Tensor, masks: Tensor) -> Tensor:
    """A chest in shuffled tiles, or bent out of all shape."""
    count, side = len(images), images.shape[-1]
    tile = side // 4
    tiles = F.unfold(images, tile, stride=tile)[..., torch.randperm(16)]
    bent = F.grid_sample(
        images,
        0.7 * clouds(count, side, 3, 2).permute(0, 2, 3, 1),
        padding_mode="reflection",
        align_corners=False,
    )
    return F.fold(tiles, side, tile, stride=tile).where(coin(count, 0.3), bent)


def disguise(drawings: Tensor, images: Tensor, masks: Tensor) -> Tensor:
    """Bend the first drawings, blend them in pairs and give them a radiograph's fine detail, one per image.

    Otherwise clean lines would be all that the check had to look for.
    """
    count, side = len(images), images.shape[-1]
    x, y = (2 * axis - 1 for axis in axes(side))
    grid = torch.cat(torch.broadcast_tensors(x, y), 1) / between(count, 1, 1.6)
    grid = (grid + between(count, 0, 0.12) * clouds(count, side, 4, 2)).permute(0, 2, 3, 1)
    bent = F.grid_sample(drawings[:count], grid, padding_mode="reflection", align_corners=False)
    bent = blurred(torch.lerp(bent, bent.roll(1, 0), between(count, -0.5, 0.5).clamp(min=0)), 0.002, 0.02)
    real = part(images, masks)
    detail = between(count, 0, 2) * (real - blurred(real, 0.02, 0.1))
    return torch.cat([(0.1 + 0.8 * bent + detail).clamp(0, 1), drawings[count:]])


KINDS = (part, part, belly, side_view, side_view, side_view, scramble)
