"""Random draws for batches (N, 1, H, W). They use PyTorch's own generator, which `fitting.seeded` seeds."""

import math

import torch
from torch import Tensor
from torch.nn import functional as F

from anyray.imaging import effects


def between(count: int, low: float, high: float) -> Tensor:
    return effects.uniform(low, high, count, torch.default_generator).view(count, 1, 1, 1)


def ratio(count: int, most: float) -> Tensor:
    """Log-uniform from 1 / most to most."""
    return effects.log_uniform(1 / most, most, count, torch.default_generator).view(count, 1, 1, 1)


def coin(count: int, chance: float = 0.5) -> Tensor:
    return between(count, 0, 1) < chance


def some(count: int, share: float) -> Tensor:
    """The indices of a share of a batch, and of at least one image."""
    return torch.randperm(count)[: math.ceil(share * count)]


def clouds(count: int, side: int, cells: int, channels: int = 1) -> Tensor:
    """Smooth noise of about unit spread, with `cells` bumps across."""
    coarse = F.interpolate(torch.randn(count, channels, cells, cells), scale_factor=3, mode="bicubic")
    return F.interpolate(coarse, (side, side), mode="bilinear")


def axes(side: int) -> tuple[Tensor, Tensor]:
    """The pixels' x and y, from 0 to 1."""
    along = (torch.arange(side) + 0.5) / side
    return along.view(1, 1, 1, side), along.view(1, 1, side, 1)


def blurred(images: Tensor, low: float, high: float) -> Tensor:
    """A Gaussian blur for each square image, with a spread between two shares of the side."""
    x, y = axes(images.shape[-1])
    weights = (-0.5 * ((x - y) / between(len(images), low, high)).square()).clamp(min=-30).softmax(3)
    return weights @ images @ weights.transpose(2, 3)
