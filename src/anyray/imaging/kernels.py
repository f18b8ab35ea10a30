"""The three costly primitives under the effects. On a CPU, OpenCV does each in half of PyTorch's time."""

from collections.abc import Iterator
from typing import Any

import cv2
import numpy as np
import torch
import torch.nn.functional as F
from numpy.typing import NDArray
from torch import Generator, Tensor


def by_opencv(x: Tensor) -> bool:
    return x.is_cpu


def _planes(x: Tensor, result: Tensor) -> Iterator[tuple[int, NDArray[Any], NDArray[Any]]]:
    """Each channel of each image: its row, its pixels, and where its result goes."""
    for row, channels in enumerate(zip(x.numpy(), result.numpy(), strict=True)):
        yield from ((row, plane, out) for plane, out in zip(*channels, strict=True))


def convolve(x: Tensor, taps: Tensor) -> Tensor:
    """Filter each image with its row of `taps`, across and then down, with the edges continued."""
    if by_opencv(x):
        result = x.new_empty(x.shape)
        kernels = [row[row > 0] for row in taps.numpy()]
        for row, plane, out in _planes(x, result):
            cv2.sepFilter2D(plane, -1, kernels[row], kernels[row], out, borderType=cv2.BORDER_REPLICATE)
        return result
    taps = taps.to(x.device, non_blocking=True)
    planes = F.pad(x, (taps.shape[1] // 2,) * 4, mode="replicate").transpose(0, 1)
    planes = F.conv2d(planes, taps[:, None, None, :], groups=len(x))
    return F.conv2d(planes, taps[:, None, :, None], groups=len(x)).reshape(x.shape)


def warp(x: Tensor, maps: Tensor) -> Tensor:
    """Resample square images. Each (2, 3) map takes a new place to an old one, both from -1 to 1."""
    size = x.shape[-1]
    if by_opencv(x):
        result, turn = x.new_empty(x.shape), maps[..., :2]
        offset = maps[..., 2] * (size / 2) + (1 - turn.sum(2)) * ((size - 1) / 2)
        in_pixels = torch.cat([turn, offset[..., None]], 2).numpy()
        for row, plane, out in _planes(x, result):
            cv2.warpAffine(plane, in_pixels[row], (size, size), out, cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP)
        return result
    across, down, centre = maps.to(x.device, non_blocking=True)[:, None, None].unbind(-1)
    axis = torch.linspace(1 / size - 1, 1 - 1 / size, size, device=x.device)[:, None]
    return F.grid_sample(x, axis * across + centre + axis[:, None] * down, align_corners=False)


def white_noise(like: Tensor, generator: Generator) -> Tensor:
    """Standard normal noise, made on the batch's device and decided by a CPU generator."""
    seed = int(torch.randint(1, 2**31, (), generator=generator))
    noise = torch.empty(like.shape, device=like.device)
    if by_opencv(like) and noise.numel():
        cv2.setRNGSeed(seed)  # of this thread alone
        cv2.randn(noise.view(-1, like.shape[-1]).numpy(), np.zeros(1), np.ones(1))
        return noise
    return noise.normal_(generator=Generator(like.device).manual_seed(seed))
