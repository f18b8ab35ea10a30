"""Between stored 16-bit grey levels and the float batches, (N, 1, H, W) in [0, 1], that operations take."""

import numpy as np
import torch
from numpy.typing import NDArray

WHITE = 65535


def to_batch(levels: NDArray[np.uint16], device: torch.device | str = "cpu") -> torch.Tensor:
    return torch.from_numpy(levels).to(device, non_blocking=True).float().div_(WHITE).unsqueeze(1)


def to_levels(batch: torch.Tensor) -> NDArray[np.uint16]:
    return batch.squeeze(1).clamp(0, 1).mul_(WHITE).round_().to(torch.uint16).cpu().numpy()
