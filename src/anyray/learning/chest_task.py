"""Normal against abnormal, on one seed's share of the development crops."""

import math

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Generator, Tensor, nn

from anyray import stats
from anyray.imaging.levels import read_crops, to_batch
from anyray.learning.devices import batch_for
from anyray.learning.model import margins
from anyray.learning.recipes import Recipe
from anyray.learning.sampling import balanced_order, view_weights
from anyray.store import ImageSet


class ChestTask:
    def __init__(
        self,
        crops: ImageSet,
        normalised: ImageSet,
        is_validation: NDArray[np.bool_],
        recipe: Recipe,
        seed: int,
        device: torch.device,
    ) -> None:
        self.crops, self.normalised, self.recipe, self.device = crops, normalised, recipe, device
        self.labels = crops.table["label"].to_numpy(np.int64)
        self.training, self.validation = np.flatnonzero(~is_validation), np.flatnonzero(is_validation)
        cases, settings = crops.table.iloc[self.training], recipe.train
        weights = view_weights(cases) if settings.balance == "by-view" else None
        rows = balanced_order(self.labels[self.training], settings.steps * settings.batch, seed, weights)
        self.order = self.training[rows]

    def batch(self, step: int, views: int, generator: Generator) -> tuple[Tensor, Tensor]:
        size, augmentation = self.recipe.train.batch, self.recipe.augmentation
        rows = self.order[step * size : (step + 1) * size]
        y = torch.from_numpy(self.labels[rows])
        if augmentation.acts_before_normalisation:
            x, y = self.recipe.views(*read_crops(self.crops, rows, self.device), y, views, generator)
        else:
            x = to_batch(self.normalised.read("pixels", np.tile(rows, views)), self.device)
            x = augmentation.after(x, generator)
        return x, y.repeat(views).to(self.device, non_blocking=True)

    def validation_margins(self, network: nn.Module) -> NDArray[np.float64]:
        size = batch_for(self.normalised.side("pixels"), self.device)
        parts = np.array_split(self.validation, math.ceil(len(self.validation) / size))
        batches = (to_batch(self.normalised.read("pixels", rows), self.device) for rows in parts)
        return np.concatenate([margins(network, batch) for batch in batches])

    def judge(self, network: nn.Module) -> float:
        found = self.validation_margins(network)
        return stats.auc(self.labels[self.validation], found) if np.isfinite(found).all() else math.nan
