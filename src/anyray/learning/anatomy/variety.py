"""The ways in which one chest can come out on a plate, drawn wider than real machines differ."""

import torch
from torch import Tensor
from torch.nn import functional as F

from anyray.imaging import physics
from anyray.imaging.boxes import ramp
from anyray.learning.anatomy.chance import axes, between, blurred, clouds, coin, ratio, some


def place(images: Tensor, masks: Tensor, side: int) -> tuple[Tensor, Tensor]:
    """Mirror, turn, scale, shift and bend images and masks alike, and put a border on some."""
    count = len(images)
    small = coin(count, 0.2)
    view = torch.where(small, between(count, 1.2, 1.9), between(count, 0.85, 1.2))  # how much is in sight
    aspect = ratio(count, 1.2) * torch.where(small, ratio(count, 1.2), 1)
    angle = between(count, -0.15, 0.15) * torch.where(coin(count, 0.15), 2.8, 1)
    wide, tall = view * aspect * torch.where(coin(count), 1, -1), view / aspect
    slack = [0.1 + 0.7 * (extent.abs() - 1).clamp(min=0) for extent in (wide, tall)]
    x, y = (2 * axis - 1 for axis in axes(side))
    bend = 0.025 * clouds(count, side, 4, channels=2)
    u = wide * x * angle.cos() - tall * y * angle.sin() + slack[0] * between(count, -1, 1) + bend[:, :1]
    v = wide * x * angle.sin() + tall * y * angle.cos() + slack[1] * between(count, -1, 1) + bend[:, 1:]
    grid = torch.stack([u[:, 0], v[:, 0]], 3)
    images = F.grid_sample(images, grid, padding_mode="border", align_corners=False)
    masks = F.grid_sample(masks, grid, align_corners=False)

    # Beyond a collimator's edge, the plate is black, white or grey. Otherwise the body goes on.
    edges = 1 - between(4 * count, 0, 0.12).view(4, count, 1, 1, 1)
    beyond = torch.maximum(
        torch.maximum(u - edges[0], -u - edges[1]), torch.maximum(v - edges[2], -v - edges[3])
    )
    border = ramp(beyond, 0, 0.03) * (between(count, 0, 1) < torch.where(small, 0.8, 0.4))
    return torch.lerp(images, between(count, -1, 2).clamp(0, 1), border), masks * (1 - border)


def expose(images: Tensor) -> Tensor:
    """Markers, uneven exposure, scatter, blur, vendors' sharpening, a grey curve and noise."""
    images = images.clone()
    for share, effect in (
        (0.5, _marker),
        (0.25, _marker),
        (0.3, _uneven),
        (0.25, _haze),
        (0.15, _soften),
        (0.4, _sharpen),
        (0.5, _curve),
        (0.4, _noise),
    ):
        rows = some(len(images), share)
        images[rows] = effect(images[rows]).clamp(0, 1)
    return images


def _marker(images: Tensor) -> Tensor:
    """A label, a pacemaker, a lead shield or a blanked-out name."""
    count = len(images)
    across, down = (
        (axis - between(count, 0, 1)).abs() < 0.035 * ratio(count, 3.5) for axis in axes(images.shape[-1])
    )
    return torch.where(across & down, between(count, -0.5, 3).clamp(0, 1), images)


def _uneven(images: Tensor) -> Tensor:
    count, side = len(images), images.shape[-1]
    x, y = (axis - 0.5 for axis in axes(side))
    slope = between(count, -1, 1) * x + between(count, -1, 1) * y + between(count, -2, 2) * (x * x + y * y)
    field = between(count, 0, 0.4) * (slope + 0.2 * clouds(count, side, 3))
    return 0.1 + 0.7 * torch.where(coin(count), images * (1 + field), images + 0.6 * field)


def _haze(images: Tensor) -> Tensor:
    return physics.scatter(images, between(len(images), 0, 0.55))


def _soften(images: Tensor) -> Tensor:
    return blurred(images, 0.004, 0.018)


def _sharpen(images: Tensor) -> Tensor:
    count = len(images)
    return physics.band_gains(images, 2 * ratio(count, 3), 1.25 * ratio(count, 1.9), between(count, 0.4, 1.1))


def _curve(images: Tensor) -> Tensor:
    """Ranks undo a curve, but not what it clips, nor how it weighs the noise that follows."""
    count = len(images)
    window = 0.5 + (images - between(count, 0.4, 0.62)) * between(count, 0.7, 1.7)
    return torch.where(coin(count, 0.35), window, images ** ratio(count, 4))


def _noise(images: Tensor) -> Tensor:
    spread = images.std((2, 3), keepdim=True) * between(len(images), 0, 0.48).square()
    return images + spread * torch.randn_like(images)
