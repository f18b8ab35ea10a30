"""The ways to normalise a crop. To add one, write a subclass and list it in NORMALISATIONS."""

from abc import abstractmethod

import torch
import torch.nn.functional as F
from pydantic import Field, PositiveFloat
from torch import Tensor

from anyray.config.base import Settings
from anyray.imaging import effects
from anyray.imaging.histograms import level_at, levels_of, share_below
from anyray.imaging.levels import WHITE


class Normalisation(Settings):
    """Its fields are its settings in params.yaml, and travel with the model."""

    @abstractmethod
    def __call__(self, pixels: Tensor, masks: Tensor) -> Tensor:
        """Map crops (N, 1, S, S) in [0, 1] to the same, each on its own. `masks` marks the lungs."""


class Unchanged(Normalisation):
    def __call__(self, pixels: Tensor, masks: Tensor) -> Tensor:
        return pixels


class HistogramEqualisation(Normalisation):
    """Each pixel becomes the share of pixels that are darker, with ties counted as half.

    No rising grey curve changes that. A blur of `smoothing` pixels first takes out the finest detail,
    where machines differ most, and breaks the ties of an image with few grey levels. Afterwards,
    a share `flattening` of the broad shading is taken out, which scatter and an uneven beam change.
    """

    smoothing: float = Field(0, ge=0, le=16)
    flattening: float = Field(0, ge=0, le=1)

    def __call__(self, pixels: Tensor, masks: Tensor) -> Tensor:
        levels = levels_of(effects.blur(pixels, self.smoothing) if self.smoothing else pixels)
        below = share_below(levels)
        ranks = (below.gather(1, levels) + below[:, 1:].gather(1, levels)).div_(2).view_as(pixels)
        if self.flattening:
            shading = effects.blur(ranks, 0.08 * ranks.shape[-1]).sub_(0.5)
            ranks.sub_(shading, alpha=self.flattening).clamp_(0, 1)
        return ranks


class Clahe(Normalisation):
    """Contrast-limited adaptive histogram equalisation (Zuiderveld 1994).

    Each tile's histogram is clipped at `clip_limit` times its mean. A pixel's value is interpolated
    between the four nearest tiles and between bins, so it keeps more than 8 bits.
    """

    tiles: int = Field(8, ge=1, le=32)
    clip_limit: float = Field(2, ge=1)
    bins: int = Field(256, ge=2, le=4096)

    def __call__(self, pixels: Tensor, masks: Tensor) -> Tensor:
        return self.equalise(pixels)

    def equalise(self, pixels: Tensor) -> Tensor:
        count, size = len(pixels), pixels.shape[-1]
        centres = (torch.arange(size, device=pixels.device) + 0.5) / size
        tile = (centres * self.tiles).long()
        cell = (tile[:, None] * self.tiles + tile).flatten() * self.bins
        index = cell + (pixels.flatten(1) * self.bins).long().clamp_(0, self.bins - 1)
        counts = pixels.new_zeros(count, self.tiles**2 * self.bins)
        counts.scatter_add_(1, index, pixels.new_ones(()).expand(index.shape))
        counts = counts.view(count, 1, self.tiles, self.tiles, self.bins)
        shares = (counts / counts.sum(-1, keepdim=True)).clamp_(max=self.clip_limit / self.bins)
        shares += (1 - shares.sum(-1, keepdim=True)) / self.bins
        curves = F.pad(shares.cumsum(-1), (1, 0))
        grey = (pixels * self.bins + 0.5) / (self.bins + 1)
        where = torch.stack([grey, centres.expand_as(grey), centres[:, None].expand_as(grey)], -1)
        mapped = F.grid_sample(curves, where.mul_(2).sub_(1), padding_mode="border", align_corners=False)
        return mapped.view_as(pixels).clamp_(0, 1)


class UnsharpMask(Normalisation):
    """x + amount (x - blur(x, radius)). The radius is a share of the image's side."""

    radius: float = Field(0.01, gt=0, le=0.5)
    amount: PositiveFloat = 2

    def __call__(self, pixels: Tensor, masks: Tensor) -> Tensor:
        blurred = effects.blur(pixels, self.radius * pixels.shape[-1])
        return torch.lerp(pixels, blurred, -self.amount).clamp_(0, 1)


class XmStretch(Normalisation):
    """XM's histogram step: an iterative stretch, with black at the darkest of the lungs.

    The range is cut into `bins`. At each end, the longest run of bins that holds under `sparse` times an
    even share is trimmed, and the rest is cut again, until the limits settle or a tail has lost `max_trim`
    of the pixels. Black then moves up to the `lung_floor` quantile of the pixels inside the lungs.
    """

    bins: int = Field(64, ge=4, le=1024)
    sparse: float = Field(0.1, ge=0, lt=1)
    max_trim: float = Field(0.02, ge=0, lt=0.5)
    lung_floor: float = Field(0.002, ge=0, lt=0.5)

    def __call__(self, pixels: Tensor, masks: Tensor) -> Tensor:
        levels = levels_of(pixels)
        low, high = self._limits(share_below(levels))
        floor = level_at(share_below(levels, masks), self.lung_floor)
        black = torch.where(floor < high, floor.maximum(low), low).view(-1, 1, 1, 1)
        span = (high.view(-1, 1, 1, 1) - black).clamp(min=1)
        return (pixels * WHITE).sub_(black).div_(span).clamp_(0, 1)

    def _limits(self, below: Tensor) -> tuple[Tensor, Tensor]:
        """The darkest and brightest level that the stretch keeps."""
        highest_low, lowest_high = level_at(below, self.max_trim), level_at(below, 1 - self.max_trim)
        low, high = level_at(below, 0), level_at(below, 1 - 1e-7)
        cuts = torch.arange(self.bins + 1, device=below.device)
        allowed = self.sparse * cuts / self.bins
        while True:  # the limits are integers, and only move inwards
            edges = low + (high + 1 - low) * cuts // self.bins
            mass = below.gather(1, edges)
            dark, bright = mass - mass[:, :1], mass[:, -1:] - mass.flip(1)
            first = edges.gather(1, ((dark <= allowed) * cuts).amax(1, keepdim=True))
            last = edges.gather(1, self.bins - ((bright <= allowed) * cuts).amax(1, keepdim=True)) - 1
            first, last = first.minimum(highest_low), last.maximum(lowest_high)
            if first.equal(low) and last.equal(high):
                return low, high
            low, high = first, last


NORMALISATIONS: dict[str, type[Normalisation]] = {
    "none": Unchanged,
    "he": HistogramEqualisation,
    "clahe": Clahe,
    "um": UnsharpMask,
    "xm": XmStretch,
}
