"""Painting opacities into healthy lungs, so that a network looks for disease and not for its company."""

import torch
import torch.nn.functional as F
from torch import Generator, Tensor

from anyray.imaging.effects import blur, each, log_uniform, uniform
from anyray.imaging.kernels import white_noise

_GRID = 40  # places along each side at which a lesion may be centred


def paint_lesions(x: Tensor, masks: Tensor, generator: Generator) -> Tensor:
    """Give each crop one ragged, mottled opacity inside its lungs, from a nodule's size to a lobe's.

    It moves the lung's grey part of the way to that of soft tissue. Ribs and vessels still show through.
    """
    count, size, lungs = len(x), x.shape[-1], masks.float()

    def clouds(cells: int) -> Tensor:
        return F.interpolate(
            white_noise(x.new_empty(count, 1, cells, cells), generator), size, mode="bicubic"
        )

    deep = F.adaptive_avg_pool2d(lungs, _GRID) > 0.9
    place = (deep * 10 + white_noise(deep, generator)).flatten(1).argmax(1).view(-1, 1, 1, 1)
    axis = (torch.arange(size, device=x.device) + 0.5) / size
    across, down = axis - (place % _GRID + 0.5) / _GRID, axis[:, None] - (place // _GRID + 0.5) / _GRID
    radius, oblong = log_uniform(0.04, 0.2, count, generator), log_uniform(0.7, 1.4, count, generator)
    distance = torch.hypot(across / each(radius * oblong, x), down / each(radius / oblong, x))
    outline = (4 * (1 - distance) + clouds(10)).sigmoid_()
    mottle = (1 + each(uniform(0, 0.5, count, generator), x) * (clouds(24) + 0.6 * clouds(56))).clamp_(min=0)
    opacity = (outline * mottle * each(uniform(0.3, 0.8, count, generator), x)).clamp_(max=0.95)

    tissue = F.interpolate(x, _GRID).flatten(1).quantile(0.85, 1).view(-1, 1, 1, 1)
    air = (tissue - blur(x, 0.025 * size)).clamp_(min=0)
    return (x + opacity * blur(lungs, 0.016 * size) * air).clamp_(max=1)
