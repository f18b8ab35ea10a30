"""A variant's names from params.yaml, resolved to the things that they stand for."""

from dataclasses import dataclass
from typing import Self

from anyray.config.learning import Train, Variant
from anyray.imaging.augmentations import AUGMENTATIONS, Augmentation
from anyray.imaging.normalisations import NORMALISATIONS, Normalisation
from anyray.learning.objectives import OBJECTIVES
from anyray.learning.objectives.base import Objective


@dataclass(frozen=True)
class Recipe:
    name: str
    variant: Variant
    normalisation: Normalisation
    augmentation: Augmentation
    objective: Objective
    train: Train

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
