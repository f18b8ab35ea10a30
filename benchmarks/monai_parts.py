"""What the benchmarks use of MONAI, made importable."""

import torch

# MONAI 1.6 marks two classes that no benchmark uses with this decorator, which PyTorch 2.16 lacks.
torch.jit.interface = lambda kind: kind

from monai import transforms  # noqa: E402
from monai.data import CacheDataset, DataLoader  # noqa: E402

__all__ = ["CacheDataset", "DataLoader", "transforms"]
