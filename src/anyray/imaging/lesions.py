"""Painting disease into healthy lungs, so that a network looks for it and not for its company."""

import torch
import torch.nn.functional as F
from torch import Generator, Tensor

from anyray.imaging.effects import blur, each, log_uniform, uniform
from anyray.imaging.kernels import white_noise

_GRID = 40  # places along each side at which a lesion may be centred


class _Brush:
    """Each kind of finding, as an opacity around one random place in each crop's lungs."""

    def __init__(self, lungs: Tensor, generator: Generator) -> None:
        self.lungs, self.generator, self.size = lungs, generator, lungs.shape[-1]
        deep = F.adaptive_avg_pool2d(lungs, _GRID) > 0.9
        place = (deep * 10 + white_noise(deep, generator)).flatten(1).argmax(1).view(-1, 1, 1, 1)
        self.across, self.down = (place % _GRID + 0.5) / _GRID, (place // _GRID + 0.5) / _GRID
        self.axis = (torch.arange(self.size, device=lungs.device) + 0.5) / self.size

    def between(self, low: float, high: float) -> Tensor:
        return each(uniform(low, high, len(self.lungs), self.generator), self.lungs)

    def scale(self, low: float, high: float) -> Tensor:
        return each(log_uniform(low, high, len(self.lungs), self.generator), self.lungs)

    def clouds(self, rows: int, columns: int | None = None) -> Tensor:
        cells = white_noise(self.lungs.new_empty(len(self.lungs), 1, rows, columns or rows), self.generator)
        return F.interpolate(cells, self.size, mode="bicubic")

    def patch(self, radius: Tensor, sharpness: Tensor | float = 4) -> Tensor:
        oblong = self.scale(0.7, 1.4)
        distance = torch.hypot((self.axis - self.across) / oblong, (self.axis[:, None] - self.down) * oblong)
        ragged = self.clouds(10) * (2.5 * radius).clamp(max=0.25)
        return (sharpness * (1 - distance / radius + ragged)).sigmoid_()

    def consolidation(self) -> Tensor:
        mottle = 1 + self.between(0, 0.4) * (self.clouds(24) + 0.6 * self.clouds(56))
        return self.patch(self.scale(0.06, 0.2)) * mottle.clamp_(min=0) * self.between(0.3, 0.8)

    def nodule(self) -> Tensor:
        return self.patch(self.scale(0.025, 0.08), self.between(5, 12)) * self.between(0.4, 0.85)

    def interstitial(self) -> Tensor:
        """A haze, with anything from fine spots to streaks."""
        spots = 1.6 * self.clouds(32).lerp(self.clouds(64), self.between(0, 1)) - self.between(0, 0.8)
        grain = torch.where(self.between(0, 1) < 0.5, self.clouds(16, 28), self.clouds(28, 16))
        streaks = (-((grain / 0.3) ** 2)).exp_() * (self.clouds(20) + 0.7).clamp_(0, 1)
        texture = blur(spots.clamp_(0, 1).lerp_(streaks, self.between(-0.4, 1).clamp(0)), 0.005 * self.size)
        return self.patch(self.scale(0.1, 0.3)) * (self.between(0.1, 0.35) + texture * self.between(0.3, 0.7))

    def effusion(self) -> Tensor:
        """Fluid that fills one base, and climbs the chest wall in a meniscus."""
        outwards = (self.axis - 0.5) * (self.across - 0.5).sign()
        lung = self.lungs * (outwards > 0)
        base, wall = ((lung * way).amax((2, 3), keepdim=True) for way in (self.axis[:, None], outwards))
        meniscus = self.between(0.05, 0.2) * ((outwards - wall) / 0.06).clamp(max=0).exp()
        depth = self.axis[:, None] - base + self.between(0.08, 0.3) + meniscus
        return (depth / self.scale(0.01, 0.04)).sigmoid_() * (30 * outwards).sigmoid() * self.between(0.8, 1)


_SHARES = {_Brush.consolidation: 0.35, _Brush.nodule: 0.15, _Brush.interstitial: 0.38, _Brush.effusion: 0.12}


def paint_lesion(x: Tensor, mask: Tensor, generator: Generator) -> tuple[Tensor, Tensor]:
    """A crop, (1, 1, S, S), with one random finding; and the share of each lung pixel's air that it fills.

    The lung's grey moves towards that of the soft tissue near it. Ribs show through all but fluid.
    """
    size, lungs = x.shape[-1], mask.float()
    kind = list(_SHARES)[int(torch.multinomial(torch.tensor([*_SHARES.values()]), 1, generator=generator))]
    opacity = kind(_Brush(lungs, generator)).clamp_(max=0.95)
    fluid = kind is _Brush.effusion
    reach = (1.5 * blur(lungs.cummax(2).values if fluid else lungs, 0.016 * size)).clamp_(max=1)
    small = F.adaptive_avg_pool2d(x, 20)
    nearby = F.interpolate(blur(F.max_pool2d(small, 7, 1, 3), 2), size, mode="bilinear")
    air = nearby.minimum(small.quantile(0.8)) - (x if fluid else blur(x, 0.025 * size))
    return (x + opacity * reach * air.clamp_(min=0)).clamp_(max=1), opacity * lungs
