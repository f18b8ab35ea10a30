"""Between stored 16-bit grey levels and the float batches, (N, 1, H, W) in [0, 1], that operations take."""

from typing import TYPE_CHECKING

import numpy as np
import torch
from numpy.typing import NDArray

if TYPE_CHECKING:  # predicting needs no pandas
    from anyray.store import ImageSet, Rows

WHITE = 65535


def to_batch(levels: NDArray[np.uint16], device: torch.device | str = "cpu") -> torch.Tensor:
    return torch.from_numpy(levels).to(device, non_blocking=True).float().div_(WHITE).unsqueeze(1)


def read_crops(
    crops: ImageSet, rows: Rows, device: torch.device | str = "cpu"
) -> tuple[torch.Tensor, torch.Tensor]:
    """Their pixels, and their lung masks in the same shape."""
    masks = torch.from_numpy(crops.read("masks", rows)).to(device, non_blocking=True).unsqueeze(1)
    return to_batch(crops.read("pixels", rows), device), masks


def to_levels(batch: torch.Tensor) -> NDArray[np.uint16]:
    return batch.squeeze(1).clamp(0, 1).mul_(WHITE).round_().to(torch.uint16).cpu().numpy()
