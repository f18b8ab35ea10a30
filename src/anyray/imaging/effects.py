"""Basic operations on batches (N, 1, H, W) in [0, 1]. Augmentation and the sweep share them.

An amount is one number for the batch, or a CPU tensor with one for each image. Nothing here draws its
amounts, and nothing waits for the GPU.
"""

import math

import torch
import torch.nn.functional as F
from torch import Generator, Tensor

from anyray.imaging.kernels import convolve, warp, white_noise

Amount = float | Tensor
_WIDEST_DIRECT_BLUR = 4.0  # pixels; a wider one is done on a smaller image
_TINY = 1e-7


def each(amount: Amount, x: Tensor) -> Tensor:
    """An amount, shaped to broadcast over a batch."""
    return torch.as_tensor(amount, dtype=x.dtype).reshape(-1, 1, 1, 1).to(x.device, non_blocking=True)


def uniform(low: float, high: float, count: int, generator: Generator) -> Tensor:
    return torch.empty(count).uniform_(low, high, generator=generator)


def log_uniform(low: float, high: float, count: int, generator: Generator) -> Tensor:
    return uniform(math.log(low), math.log(high), count, generator).exp_()


def blur(x: Tensor, sigma: Amount) -> Tensor:
    """Gaussian blur of `sigma` pixels, with the edges continued."""
    sigmas = torch.as_tensor(sigma, dtype=x.dtype).reshape(-1, 1).expand(len(x), 1).clamp(min=0.05)
    shrink = int(sigmas.min() / _WIDEST_DIRECT_BLUR * 2)
    if shrink > 1:
        small = blur(F.avg_pool2d(x, shrink, ceil_mode=True), sigmas / shrink)
        return F.interpolate(small, scale_factor=shrink, mode="bilinear")[..., : x.shape[2], : x.shape[3]]
    radius = math.ceil(3 * sigmas.max())
    offsets = torch.arange(-radius, radius + 1).abs()
    taps = (-0.5 * (offsets / sigmas) ** 2).clamp(min=-20).exp() * (offsets <= (3 * sigmas).ceil())
    return convolve(x, taps / taps.sum(1, keepdim=True))


def gamma(x: Tensor, exponent: Amount) -> Tensor:
    """Contrast: x ** exponent."""
    return x.clamp(min=_TINY**4).log_().mul_(each(exponent, x)).clamp_(min=-30).exp_()


def sharpness(x: Tensor, s: Amount) -> Tensor:
    """s > 0 sharpens: x + s (x - blur(x, 1 px)). s < 0 is a Gaussian blur of |s| / 4 px."""
    s = torch.as_tensor(s, dtype=x.dtype)
    blurred = blur(x, torch.where(s > 0, 1.0, -s / 4))
    return torch.lerp(x, blurred, each(torch.where(s > 0, -s, 1.0), x)).clamp_(0, 1)


def noise(x: Tensor, sigma: Amount, generator: Generator) -> Tensor:
    """Gaussian noise of standard deviation `sigma`, then a clip to [0, 1]."""
    return white_noise(x, generator).mul_(each(sigma, x)).add_(x).clamp_(0, 1)


def move(x: Tensor, degrees: Tensor, mirror: Tensor, zoom: Amount = 1, shift: Amount = 0) -> Tensor:
    """Rotate each square image about its centre, and mirror it where `mirror` is true. Corners go black.

    `zoom` is the width and height of the view, and `shift` its offset in half sides: (N, 2) each.
    """
    cos, sin = degrees.deg2rad().cos(), degrees.deg2rad().sin()
    across = torch.stack([cos, sin], 1) * torch.where(mirror, -1.0, 1.0)[:, None]
    zoom, shift = (torch.as_tensor(amount).expand(len(x), 2) for amount in (zoom, shift))
    down = torch.stack([-sin, cos], 1)
    return warp(x, torch.stack([across * zoom[:, :1], down * zoom[:, 1:], shift], 2))
