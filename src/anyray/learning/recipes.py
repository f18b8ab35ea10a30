"""A variant's names from params.yaml, resolved to the things that they stand for."""

from dataclasses import dataclass
from typing import Self

from anyray.config.learning import Train, Variant
from anyray.errors import AnyrayError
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
