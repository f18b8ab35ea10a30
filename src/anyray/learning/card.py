"""model.json: all that prediction needs besides weights, and where the model came from."""

import itertools
from collections.abc import Iterable
from pathlib import Path
from typing import Literal, Self

from anyray.config.base import Choice, Settings
from anyray.config.crop import Crop
from anyray.errors import AnyrayError
from anyray.files import read_json


class Card(Settings):
    format: Literal[1, 2, 3] = 3  # 2 had no `antialiased`; 1 had no `by_cells` or `started_from` either
    variant: str
    seed: int

    backbone: str
    antialiased: bool = False
    by_cells: bool = False
    frame: int
    crop: Crop
    normalisation: Choice
    slope: float  # score = sigmoid(slope * logit + intercept)
    intercept: float
    threshold: float  # a score at or above it is called abnormal

    started_from: str | None = None
    augmentation: Choice
    objective: Choice
    train_on: str
    synthetic: bool
    data_hash: str  # of the development images
    code_version: str
    training_images: int
    validation_images: int
    validation_auc: float

    @classmethod
    def read(cls, folder: Path) -> Self:
        try:
            stored = read_json(folder / "model.json")
            if stored["format"] > 3:
                raise AnyrayError(f"The model in {folder} needs a newer anyray.")
            return cls.model_validate(stored)
        except FileNotFoundError, NotADirectoryError:
            raise AnyrayError(
                f"{folder} is not a model. A study keeps them in models/VARIANT/seed-N."
            ) from None
        except ValueError, KeyError, TypeError:
            raise AnyrayError(f"The model.json in {folder} is damaged.") from None

    def write(self, folder: Path) -> None:
        (folder / "model.json").write_text(self.model_dump_json(indent=2) + "\n", "utf-8")


def find_models(roots: Iterable[Path], variants: Iterable[str], seeds: int) -> dict[tuple[str, int], Path]:
    """The folder of each (variant, seed), in that order. A root is one variant's folder, or holds them.

    Only folders with the very names that training gives are looked in, so a backup is never taken.
    """
    names, found = list(variants), {}
    for root, name, seed in itertools.product(roots, names, range(seeds)):
        for folder in (root / f"seed-{seed}", root / name / f"seed-{seed}"):
            if (folder / "model.json").exists() and (card := Card.read(folder)).variant == name:
                found[name, card.seed] = folder
    try:
        return {(name, seed): found[name, seed] for name in names for seed in range(seeds)}
    except KeyError as error:
        raise AnyrayError(
            "Variant {} has no model for seed {}. Train it first.".format(*error.args[0])
        ) from None
