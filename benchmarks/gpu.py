"""Training the `paper` preset on a GPU, beside a plain PyTorch loop."""

import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import timm
import torch
import torch.nn.functional as F

from anyray.config.learning import Train, Variant
from anyray.learning.chest_task import ChestTask
from anyray.learning.devices import use_device
from anyray.learning.loop import Training, side_by_side
from anyray.learning.networks import Classifier
from anyray.learning.recipes import Recipe
from anyray.studies import preset_params
from benchmarks.harness import Row, main
from benchmarks.inputs import phantom_crops

_SEEDS = 4
_WARM_UP = 8  # steps, on both sides


def rows(scratch: Path, small: bool) -> Iterator[Row]:
    """The time of 100 steps once warm. The peer's batches are on the GPU already, and need no augmenting."""
    if not torch.cuda.is_available():
        print("| Training on a GPU | not measured: there is no GPU | | | | |")
        return
    params, device, steps = preset_params("paper"), use_device("cuda"), 10 if small else 50
    size, settings = params.crop.size, params.train
    crops = phantom_crops(scratch / "crops", 32, size)
    ours, loss = _ours(crops, params.variants["xm"], settings, steps, device)
    torch.backends.cudnn.allow_tf32 = torch.backends.cudnn.benchmark = True
    for name, mixed, target in (("float32", False, 3), ("mixed precision", True, 2)):
        theirs, their_loss = _plain(crops, settings, steps, mixed, device)
        yield Row(
            f"Training on a GPU, 100 steps of `paper`, against {name}",
            100 * ours,
            {"PyTorch": 100 * theirs},
            target,
            f"first loss {loss:.3f} and {their_loss:.3f}",
        )


def _ours(crops, variant: Variant, settings: Train, steps: int, device: torch.device) -> tuple[float, float]:
    recipe = Recipe.resolve("xm", variant, settings)
    held = np.arange(len(crops)) < 4
    trainings = [
        Training(
            Classifier(settings.backbone, crops.side("pixels"), seed=seed),
            recipe.objective,
            ChestTask(crops, crops, held, recipe, seed, device),
            settings,
            seed,
            device,
        )
        for seed in range(_SEEDS)
    ]
    done, start = 0, None
    for count in side_by_side([iter(training) for training in trainings], device):
        done += count
        if start is None and done >= _SEEDS * _WARM_UP:
            start, done = _now(), 0
        elif start is not None and done >= _SEEDS * steps:
            break
    return (_now() - start) / done, trainings[0]._recent[0][0].item()


def _plain(crops, settings: Train, steps: int, mixed: bool, device: torch.device) -> tuple[float, float]:
    network = timm.create_model(settings.backbone, in_chans=1, num_classes=2).to(device)
    torch.nn.init.zeros_(network.get_classifier().weight)
    optimiser = torch.optim.Adam(network.parameters(), settings.learning_rate)
    x = torch.from_numpy(crops.read("pixels", slice(settings.batch)) / 65535).float()[:, None].to(device)
    y = torch.arange(settings.batch, device=device) % 2
    losses = []
    for step in range(_WARM_UP + steps):
        if step == _WARM_UP:
            start = _now()
        with torch.autocast("cuda", torch.bfloat16, enabled=mixed):
            loss = F.cross_entropy(network(x), y)
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        losses.append(loss.detach())
    return (_now() - start) / steps, losses[0].item()


def _now() -> float:
    torch.cuda.synchronize()
    return time.perf_counter()


if __name__ == "__main__":
    main(rows)
