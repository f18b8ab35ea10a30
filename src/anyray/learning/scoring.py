"""Scoring many crops with many models."""

import itertools
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray

from anyray.cores import batches, thread_map
from anyray.imaging.levels import read_crops
from anyray.learning.card import Card
from anyray.learning.devices import batch_for, use_device, workers_for
from anyray.learning.model import Model
from anyray.store import ImageSet
from anyray.terminal import progress


def score_together(models: Sequence[Model], pixels: torch.Tensor, masks: torch.Tensor) -> NDArray[np.float64]:
    """(models, images), for one variant's models. They share a normalisation, so it is done once."""
    normalised = models[0].normalisation(pixels, masks)
    return np.stack([model.score_normalised(normalised) for model in models])


def score_crops(folders: Sequence[Path], crops: ImageSet, device: str) -> NDArray[np.float64]:
    """(models, images). One variant's models are in memory at a time."""
    where = use_device(device)
    parts = batches(len(crops), batch_for(crops.side("pixels"), where))
    scores = np.empty((len(folders), len(crops)))
    done = 0
    with progress("Scoring", scores.size) as advance:
        for _, group in itertools.groupby(folders, lambda folder: Card.read(folder).variant):
            models = [Model.load(folder, where) for folder in group]

            def score(rows: slice, models: list[Model] = models) -> NDArray[np.float64]:
                return score_together(models, *read_crops(crops, rows, where))

            for rows, found in zip(parts, thread_map(score, parts, workers_for(where)), strict=True):
                scores[done : done + len(models), rows] = found
                advance(found.size)
            done += len(models)
    return scores
