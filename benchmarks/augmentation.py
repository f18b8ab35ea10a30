"""XM's augmentation, beside torchvision, Kornia and MONAI."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import kornia
import torch
from torch import Tensor

from anyray.imaging.augmentations import Xm
from anyray.imaging.levels import to_batch
from anyray.learning.devices import use_device
from benchmarks import peers
from benchmarks.harness import Row, close, main, race
from benchmarks.inputs import phantom_crops
from benchmarks.monai_parts import transforms


def with_kornia(x: Tensor) -> Tensor:
    count = len(x)
    x = kornia.geometry.rotate(x, torch.empty(count).uniform_(-15, 15))
    x = torch.where(torch.rand(count, 1, 1, 1) < 0.5, x.flip(3), x)
    x = kornia.enhance.adjust_gamma(x.clamp(min=0), 2 ** torch.empty(count).uniform_(-1, 1))
    s = torch.empty(count).uniform_(-4, 4)
    blurred = kornia.filters.gaussian_blur2d(x, 7, torch.where(s > 0, 1, 0.05 - s / 4)[:, None].repeat(1, 2))
    x = torch.lerp(x, blurred, torch.where(s > 0, -s, 1).view(-1, 1, 1, 1)).clamp(0, 1)
    return (x + 0.03 * torch.rand(count, 1, 1, 1) * torch.randn_like(x)).clamp(0, 1)


with_monai = transforms.Compose(
    [
        transforms.RandRotate(math.radians(15), prob=1, padding_mode="zeros", dtype=torch.float32),
        transforms.RandFlip(0.5, 1),
        transforms.RandAdjustContrast(1, (0.5, 2)),
        transforms.OneOf(
            [
                transforms.RandGaussianSmooth((0.05, 1), (0.05, 1), prob=1),
                transforms.RandGaussianSharpen(alpha=(0, 4), prob=1),
            ]
        ),
        transforms.RandGaussianNoise(1, std=0.03),
    ]
)


def each_image(transform: Callable[[Tensor], Tensor]) -> Callable[[Tensor], Tensor]:
    return lambda batch: torch.stack([torch.as_tensor(transform(image)) for image in batch])


def mean_grey(augment: Callable[[Tensor], Tensor], batch: Tensor, times: int) -> float:
    return sum(float(augment(batch).mean()) for _ in range(times)) / times


def rows(scratch: Path, small: bool) -> Iterator[Row]:
    """Each preset's batch, on one core, as a training or a loader's worker has."""
    use_device("cpu")
    ours = partial(Xm().after, generator=torch.Generator().manual_seed(0))
    others = {
        "torchvision": each_image(peers.xm_augmentation),
        "Kornia": with_kornia,
        "MONAI": each_image(with_monai),
    }
    for size, count, times in ((160, 16, 40), (512, 4, 20)):
        batch = to_batch(phantom_crops(scratch / f"crops-{size}", count, size).read("pixels", slice(None)))
        job = partial(mean_grey, batch=batch, times=times // 4 if small else times)
        contenders = {name: partial(job, augment) for name, augment in others.items()}
        yield race(
            f"Augment {count * job.keywords['times']} images of {size} px",
            partial(job, ours),
            contenders,
            partial(close, "mean grey", 0.1),
            2,
        )


if __name__ == "__main__":
    main(rows)
