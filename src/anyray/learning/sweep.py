"""The same chests through other machines: the paper's three effects, and the named profiles."""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
import torch
from numpy.typing import NDArray
from torch import Generator, Tensor

from anyray.config.base import suggest
from anyray.config.learning import Sweep
from anyray.cores import batches, thread_map
from anyray.errors import AnyrayError
from anyray.imaging import effects
from anyray.imaging.cropping import Crops
from anyray.imaging.machines import PROFILES
from anyray.learning.devices import batch_for, workers_for
from anyray.learning.loop import generator_for
from anyray.learning.model import Model
from anyray.store import ImageSet


@dataclass(frozen=True)
class Condition:
    effect: str
    level: str = ""

    @property
    def held_out(self) -> bool:
        return self.effect == "machine" and PROFILES[self.level].held_out

    def show(
        self, frames: Tensor, clean: Crops, model: Model, chance: Generator
    ) -> tuple[Tensor, Tensor, list[str]]:
        """Crops, masks and refusals under this condition. Every effect comes before normalisation.

        The paper's effects are defined at the model's input size, so they act on the crop. A machine acts
        on the whole image, which is then checked and cropped afresh, as a new file would be.
        """
        pixels = clean.pixels
        match self.effect:
            case "machine":
                frames = PROFILES[self.level](frames, chance)
                crops = model.crop(frames)
                return crops.pixels, crops.masks, model.chest.problems(frames)
            case "gamma":
                pixels = effects.gamma(pixels, float(self.level))
            case "sharpness":
                pixels = effects.sharpness(pixels, float(self.level))
            case "noise":
                pixels = effects.noise(pixels, float(self.level), chance)
        return pixels, clean.masks, [""] * len(pixels)


def conditions(settings: Sweep) -> list[Condition]:
    """All that the sealed test set is shown under, with the clean image first."""
    machines = tuple(PROFILES) if settings.machines is None else settings.machines
    for name in machines:
        if name not in PROFILES:
            raise AnyrayError(f"params.yaml: sweep.machines: there is no {name!r}. {suggest(name, PROFILES)}")
    found = [Condition("clean")]
    for effect, neutral in (("gamma", 1), ("sharpness", 0), ("noise", 0)):
        found += [
            Condition(effect, f"{level:g}") for level in sorted({*getattr(settings, effect)} - {neutral})
        ]
    return found + [Condition("machine", name) for name in dict.fromkeys(machines)]


def for_validation(everything: Sequence[Condition]) -> list[Condition]:
    """What may guide the choice of a model: each effect's ends, and the machines that aren't held out."""
    chosen = []
    for condition in everything:
        family = [other for other in everything if other.effect == condition.effect]
        ends = family[-1:] if condition.effect == "noise" else [family[0], family[-1]]
        if not condition.held_out and (condition.effect == "machine" or condition in ends):
            chosen.append(condition)
    return chosen


def sweep(
    models: Sequence[Model], images: ImageSet, chosen: NDArray[np.bool_], shown: Sequence[Condition]
) -> Iterator[pd.DataFrame]:
    """Score one variant's models, a batch at a time. `chosen` is (models, images): who sees what.

    Each image is perturbed, cropped and normalised once for all of them. `shown` starts with the clean one.
    """
    first = models[0]
    wanted = np.flatnonzero(chosen.any(0))
    size = batch_for(first.card.crop.size, first.device)

    def score(rows: NDArray[np.intp]) -> pd.DataFrame:
        frames = first.to_frames(images.read("frames", rows))
        clean = first.crop(frames)
        scores = np.full((len(models), len(rows), len(shown)), np.nan)
        views = []
        for condition in shown:
            chance = generator_for(zlib.crc32(repr(condition).encode()), int(rows[0]))
            pixels, masks, problems = condition.show(frames, clean, first, chance)
            views.append((first.normalisation(pixels, masks), [bool(problem) for problem in problems]))
        normalised, refused = (
            torch.stack([view[0] for view in views], 1),
            np.array([view[1] for view in views]).T,
        )
        for index, model in enumerate(models):
            if (mine := chosen[index, rows]).any():
                parts = normalised[mine].flatten(0, 1).split(size)
                scores[index, mine] = np.concatenate([*map(model.score_normalised, parts)]).reshape(
                    -1, len(shown)
                )
        scores[:, refused] = np.nan

        calls = scores >= np.array([model.threshold for model in models])[:, None, None]
        flipped = (calls != calls[..., :1]) | refused
        who, what, how = np.nonzero(np.broadcast_to(chosen[:, rows, None], scores.shape))
        return images.table.loc[rows[what], ["image", "patient", "label"]].assign(
            variant=first.card.variant,
            seed=np.array([model.card.seed for model in models])[who],
            **{
                key: np.array([getattr(c, key) for c in shown])[how]
                for key in ("effect", "level", "held_out")
            },
            score=scores[who, what, how],
            flipped=flipped[who, what, how],
        )

    return thread_map(score, (wanted[part] for part in batches(len(wanted), size)), workers_for(first.device))
