"""Colour pictures as a task for anyray's training loop."""

import math
import zlib
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
import torch.nn.functional as F
from PIL import Image
from torch import Generator, Tensor, nn

from anyray.cores import thread_map
from anyray.imaging.effects import each, log_uniform, uniform
from anyray.learning.devices import batch_for

_CENTRE = 224 / 256  # of a stored picture, for testing
_TO_YIQ = torch.tensor([[0.299, 0.587, 0.114], [0.596, -0.274, -0.322], [0.211, -0.523, 0.312]])


@dataclass
class Domain:
    pixels: Tensor  # (N, 3, S, S), 8-bit
    labels: Tensor
    held: Tensor  # for validation, when this domain is a source


def read_tree(root: Path, size: int, splits: Path | None, device: torch.device) -> dict[str, Domain]:
    """Validation pictures are those in `splits/DOMAIN_crossval_kfold.txt`, or else a tenth, by name."""
    files = sorted(path for path in root.glob("*/*/*") if path.suffix.lower() in (".jpg", ".jpeg", ".png"))
    if not files:
        raise SystemExit(f"{root} holds no domain/class/image tree.")
    classes = sorted({path.parent.name for path in files})

    def read(path: Path) -> np.ndarray:
        with Image.open(path) as picture:
            return np.asarray(picture.convert("RGB").resize((round(size / _CENTRE),) * 2, Image.BILINEAR))

    domains = {}
    for name in sorted({path.parts[-3] for path in files}):
        own = [path for path in files if path.parts[-3] == name]
        keys = ["/".join(path.parts[-3:]) for path in own]
        if splits:
            listed = set((splits / f"{name}_crossval_kfold.txt").read_text().split())
            held = [key in listed for key in keys]
        else:
            held = [zlib.crc32(key.encode()) % 10 == 0 for key in keys]
        pixels = torch.from_numpy(np.stack(list(thread_map(read, own)))).permute(0, 3, 1, 2)
        labels = torch.tensor([classes.index(path.parent.name) for path in own])
        domains[name] = Domain(pixels.to(device), labels.to(device), torch.tensor(held, device=device))
    return domains


def augment(pixels: Tensor, size: int, jitter: float, generator: Generator) -> Tensor:
    """SagNet's: a resized crop of half the area or more, a flip, and colour jitter."""
    count, x = len(pixels), pixels.float() / 255
    area, shape = uniform(0.5, 1, count, generator), log_uniform(3 / 4, 4 / 3, count, generator)
    sides = torch.stack([area * shape, area / shape], 1).sqrt().clamp(max=1)
    centres = (1 - sides) * uniform(-1, 1, 2 * count, generator).view(count, 2)
    sides[:, 0] *= uniform(-1, 1, count, generator).sign()
    theta = torch.cat([sides.diag_embed(), centres[..., None]], 2).to(x.device, non_blocking=True)
    axis = torch.linspace(1 / size - 1, 1 - 1 / size, size, device=x.device)
    points = torch.stack(torch.meshgrid(axis, axis, indexing="xy"), -1)
    grid = points * theta.diagonal(dim1=1, dim2=2)[:, None, None] + theta[:, None, None, :, 2]
    x = F.grid_sample(x, grid, padding_mode="border", align_corners=False)
    if not jitter:
        return x

    brightness, contrast, saturation = uniform(1 - jitter, 1 + jitter, 3 * count, generator).view(3, count)
    x = (x * each(brightness, x)).clamp_(0, 1)
    x = torch.lerp(x.mean((1, 2, 3), keepdim=True), x, each(contrast, x)).clamp_(0, 1)
    hue = uniform(-jitter, jitter, count, generator) * 2 * math.pi
    turn = torch.eye(3).repeat(count, 1, 1)
    turn[:, 1, 1] = turn[:, 2, 2] = saturation * hue.cos()
    turn[:, 1, 2], turn[:, 2, 1] = -saturation * hue.sin(), saturation * hue.sin()
    recolour = (_TO_YIQ.inverse() @ turn @ _TO_YIQ).to(x.device, non_blocking=True)
    return (recolour @ x.flatten(2)).view(x.shape).clamp_(0, 1)


def accuracy(network: nn.Module, pixels: Tensor, labels: Tensor, size: int, dtype: torch.dtype) -> float:
    edge = (pixels.shape[-1] - size) // 2
    centres = pixels[..., edge : edge + size, edge : edge + size]

    @torch.no_grad()
    def call(batch: Tensor) -> Tensor:
        with torch.autocast(batch.device.type, dtype, enabled=dtype != torch.float32):
            return network(batch.float() / 255).argmax(1)

    calls = torch.cat(
        list((thread_map if pixels.is_cpu else map)(call, centres.split(batch_for(size, pixels.device))))
    )
    return 100 * (calls == labels).float().mean().item()


class PictureTask:
    """Learns from the sources, and selects on their validation pictures. It is never given a target."""

    def __init__(
        self, sources: list[Domain], size: int, batch: int, jitter: float, dtype: torch.dtype
    ) -> None:
        self.size, self.count, self.jitter, self.dtype = size, batch, jitter, dtype
        self.pixels, self.labels, self.held = (
            torch.cat([getattr(domain, part) for domain in sources]) for part in ("pixels", "labels", "held")
        )
        self.training = (~self.held).nonzero().flatten().cpu()

    def batch(self, step: int, views: int, generator: Generator) -> tuple[Tensor, Tensor]:
        rows = self.training[torch.randperm(len(self.training), generator=generator)[: self.count]]
        rows = rows.repeat(views).to(self.pixels.device, non_blocking=True)
        return augment(self.pixels[rows], self.size, self.jitter, generator), self.labels[rows]

    def judge(self, network: nn.Module) -> float:
        return accuracy(network, self.pixels[self.held], self.labels[self.held], self.size, self.dtype)
