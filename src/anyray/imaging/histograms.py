"""Exact 16-bit histograms of a batch, which the normalisations are built on."""

import torch
from torch import Tensor

from anyray.imaging.levels import WHITE


def levels_of(x: Tensor) -> Tensor:
    """Each pixel's grey level, as (N, pixels) integers."""
    return x.flatten(1).clamp(0, 1).mul_(WHITE).add_(0.5).long()


def share_below(levels: Tensor, masks: Tensor | None = None) -> Tensor:
    """(N, 65537): entry `k` is the share of pixels darker than level `k`.

    With masks, only the pixels inside count. An empty mask counts as a full one.
    """
    weights = torch.ones((), device=levels.device).expand(levels.shape)
    if masks is not None:
        inside = masks.flatten(1)
        weights = (inside | ~inside.any(1, keepdim=True)).float()
    counts = torch.zeros(len(levels), WHITE + 2, device=levels.device)
    counts[:, 1:].scatter_add_(1, levels, weights)
    counts.cumsum_(1)
    return counts.div_(counts[:, -1:].clone())


def level_at(below: Tensor, share: float) -> Tensor:
    """(N, 1): the level at a quantile, from `share_below`."""
    return (torch.searchsorted(below, below.new_full((len(below), 1), share), right=True) - 1).clamp(
        max=WHITE
    )
