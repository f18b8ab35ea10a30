"""Priming a backbone: it learns to find painted lesions in phantoms, through random machines.

A few hundred real chests are too few to teach that, and a phantom is no patient.
"""

from dataclasses import replace

import numpy as np
import torch
import torch.nn.functional as F
from torch import Generator, Tensor, nn

from anyray import stats
from anyray.config import Params
from anyray.config.crop import Crop
from anyray.config.learning import Optimisation
from anyray.cores import batches, thread_map
from anyray.imaging.augmentations import Machines, Patients
from anyray.imaging.cropping import Cropper, Crops
from anyray.imaging.effects import blur, each, uniform
from anyray.imaging.phantoms import phantom
from anyray.learning.checkpoints import weights_bytes
from anyray.learning.devices import batch_for
from anyray.learning.loop import Training, generator_for
from anyray.learning.model import margins
from anyray.learning.networks import CELL_HEAD
from anyray.learning.recipes import Recipe
from anyray.terminal import progress

_TRAIN = {"batch": 8, "learning_rate": 0.0007, "averaging": 0.2, "validations": 1}
_MOST_PHANTOMS = 1200
_HELD_OUT = 6  # one phantom in this many


class _Unalike(Machines):
    """Phantoms are all much alike, and their lungs are busier than most people's."""

    def sicken(self, x: Tensor, masks: Tensor, labels: Tensor, generator: Generator) -> Patients:
        count, side = len(x), x.shape[-1]
        calm = each(uniform(0, 0.8, count, generator), x) * blur(masks.float(), side / 80)
        x = x.lerp(blur(x, side / 50), calm)
        knots = F.affine_grid(torch.eye(2, 3).expand(count, 2, 3), [count, 1, side, side], False)
        bends = 0.06 * torch.randn(count, 2, 4, 4, generator=generator)
        places = knots + F.interpolate(bends, side, mode="bicubic", align_corners=True).movedim(1, -1)
        x, lungs = (
            F.grid_sample(part.float(), places.to(x.device), padding_mode="border", align_corners=False)
            for part in (x, masks)
        )
        return super().sicken(x, lungs > 0.5, labels, generator)


class PhantomTask:
    """Healthy phantoms against painted ones."""

    def __init__(self, recipe: Recipe, crop: Crop, seed: int, device: torch.device) -> None:
        self.recipe, self.seed = replace(recipe, augmentation=_Unalike(lesions=0.7, findings=3)), seed
        count, cropper = min(_MOST_PHANTOMS, 100 + recipe.train.steps), Cropper.load(crop)

        def draw(rows: slice) -> Crops:
            rng = np.random.default_rng([seed, rows.start])
            frames = np.stack([phantom(rng, 2 * crop.size, False).pixels for _ in range(count)[rows]])
            return cropper.crop(torch.from_numpy(frames)[:, None])

        pixels, masks, _ = zip(*thread_map(draw, batches(count, 8)), strict=True)
        self.pixels, self.masks = torch.cat(pixels).to(device), torch.cat(masks).to(device)
        self.held = count // _HELD_OUT  # the first so many

    def _views(self, rows: Tensor, views: int, generator: Generator) -> tuple[Tensor, Tensor]:
        return self.recipe.views(
            self.pixels[rows], self.masks[rows], torch.zeros_like(rows), views, generator
        )

    def batch(self, step: int, views: int, generator: Generator) -> tuple[Tensor, Tensor]:
        rows = torch.randint(self.held, len(self.pixels), (self.recipe.train.batch,), generator=generator)
        x, y = self._views(rows, views, generator)
        return x, y.repeat(views).to(x.device, non_blocking=True)

    def judge(self, network: nn.Module) -> float:
        generator, size = generator_for(self.seed), batch_for(self.pixels.shape[-1], self.pixels.device)
        seen = (self._views(rows, 1, generator) for rows in torch.arange(self.held).split(size))
        found, labels = zip(*((margins(network, x[:, :1]), y.numpy()) for x, y in seen), strict=True)
        return stats.auc(np.concatenate(labels), np.concatenate(found))


def prime(params: Params, steps: int, seed: int, device: torch.device) -> tuple[bytes, float]:
    """A safetensors file of the network, trained as `robust` is; and its AUC on the held-out phantoms."""
    train = params.train.model_copy(update=_TRAIN | {"steps": steps})
    variant = params.variants["robust"].model_copy(update={"train": Optimisation()})
    recipe = Recipe.resolve("robust", variant, train)
    network = recipe.network(params.crop.size, seed)
    task = PhantomTask(recipe, params.crop, seed, device)
    training = Training(network, recipe.objective, task, train, seed, device)
    with progress("Priming", steps) as advance:
        for taken in training:
            advance(taken)
    weights = {
        name.removeprefix("backbone."): value.half() if value.ndim > 1 else value
        for name, value in network.state_dict().items()
        if name.startswith(("backbone.", CELL_HEAD))
    }
    return weights_bytes(weights), training.state.curves["validation"][-1][1]
