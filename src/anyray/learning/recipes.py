"""A variant's names from params.yaml, resolved to the things that they stand for."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

import torch
from torch import Generator, Tensor

from anyray.config.learning import Train, Variant
from anyray.errors import AnyrayError
from anyray.fingerprint import digest_weights
from anyray.imaging.augmentations import AUGMENTATIONS, Augmentation
from anyray.imaging.normalisations import NORMALISATIONS, Normalisation
from anyray.learning.networks import Classifier
from anyray.learning.objectives import OBJECTIVES
from anyray.learning.objectives.base import Objective
from anyray.learning.starting import primed_weights, starting_weights


@dataclass(frozen=True)
class Recipe:
    name: str
    variant: Variant
    normalisation: Normalisation
    augmentation: Augmentation
    objective: Objective
    train: Train

    def __post_init__(self) -> None:
        if self.objective.takes_marks and not self.augmentation.acts_before_normalisation:
            raise AnyrayError(
                f"params.yaml: variants.{self.name}: the objective {self.objective.name} learns from painted "
                "lesions, so it needs the augmentation `machines`."
            )

    @classmethod
    def resolve(cls, name: str, variant: Variant, train: Train) -> Self:
        return cls(
            name,
            variant,
            variant.normalisation.build(NORMALISATIONS, f"variants.{name}.normalisation"),
            variant.augmentation.build(AUGMENTATIONS, f"variants.{name}.augmentation"),
            variant.objective.build(OBJECTIVES, f"variants.{name}.objective"),
            train.model_copy(update=variant.train.model_dump(exclude_unset=True)),
        )

    def network(self, size: int, seed: int) -> Classifier:
        """As it is before the first step."""
        return Classifier(
            self.train.backbone, size, weights=self.weights(), seed=seed, antialiased=self.train.antialiased
        )

    def weights(self) -> Path | None:
        """The file to start from."""
        return self.primed_file() or starting_weights(self.train.backbone, self.train.weights)

    def describe_start(self) -> str:
        """For the model card. A user's file is known by its digest, since its path is private."""
        if self.primed_file():
            return "ImageNet weights, primed on phantoms"
        named = {"imagenet": "ImageNet weights", "random": "random weights"}
        return (
            named.get(self.train.weights) or f"the file with digest {digest_weights(self.train.weights)[:12]}"
        )

    def primed_file(self) -> Path | None:
        return primed_weights(self.train.backbone, self.train.weights) if self.train.primed else None

    def views(
        self, pixels: Tensor, masks: Tensor, labels: Tensor, count: int, generator: Generator
    ) -> tuple[Tensor, Tensor]:
        """`count` views of each raw crop, as the objective takes them, and each crop's label once painted."""
        pixels, labels, marks = self.augmentation.sicken(pixels, masks, labels, generator)
        pixels = self.augmentation.before(pixels.repeat(count, 1, 1, 1), generator)
        x = self.normalisation(pixels, masks.repeat(count, 1, 1, 1))
        if not self.objective.takes_marks:
            return self.augmentation.after(x, generator), labels
        *posed, marks = self.augmentation.after(torch.cat([*x.chunk(count), marks], 1), generator).split(1, 1)
        return torch.cat([torch.cat([view, marks], 1) for view in posed]), labels
