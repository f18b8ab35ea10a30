"""Choosing where the work runs."""

import ctypes
import platform
import re

import cv2
import torch

from anyray.config.learning import DEVICES
from anyray.cores import core_count
from anyray.errors import AnyrayError

_GLIBC_MALLOC = {-1: 2**30, -2: 2**26, -3: 2**25}  # M_TRIM_THRESHOLD, M_TOP_PAD and M_MMAP_THRESHOLD


def use_device(name: str) -> torch.device:
    """Find the device, and set PyTorch up for a stage.

    Each operation gets one thread, and the stage spreads whole models or batches over the cores. That is
    faster for small networks, and the result does not depend on the number of cores.
    """
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    if platform.libc_ver()[0] == "glibc":  # or each step's memory is given back, and faulted in again
        for setting, size in _GLIBC_MALLOC.items():
            ctypes.CDLL(None).mallopt(setting, size)
    if (device := find_device(name)).type == "cuda":
        torch.cuda.set_device(device)
    return device


def find_device(name: str) -> torch.device:
    """Resolve `auto`, `cpu`, `cuda` or `cuda:N`."""
    if not re.fullmatch(DEVICES, name):
        raise AnyrayError(f"The device must be auto, cpu, cuda or cuda:N, not {name!r}.")
    if name == "cpu" or (name == "auto" and not torch.cuda.is_available()):
        return torch.device("cpu")
    device = torch.device("cuda" if name == "auto" else name)
    if (device.index or 0) >= torch.cuda.device_count():
        raise AnyrayError(f"The device {name!r} was asked for, but PyTorch sees no such GPU.")
    torch.backends.cudnn.allow_tf32 = False  # scores must agree with a CPU's
    return torch.device("cuda", device.index or 0)


def precision_on(device: torch.device, name: str) -> torch.dtype:
    if name != "auto":
        return getattr(torch, name)
    if device.type == "cpu":
        return torch.float32
    return torch.bfloat16 if torch.cuda.is_bf16_supported(including_emulation=False) else torch.float16


def workers_for(device: torch.device) -> int:
    return core_count() if device.type == "cpu" else 1


def batch_for(size: int, device: torch.device) -> int:
    """How many images of this side to score at once. On a CPU, few enough to stay in its cache."""
    return max(1, min(64, (400_000 if device.type == "cpu" else 4_200_000) // size**2))
