"""From a variant and a seed to a saved model."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from scipy.special import expit

from anyray import stats
from anyray.config.crop import Crop
from anyray.files import write_json
from anyray.fingerprint import code_version
from anyray.imaging.chest import ChestCheck
from anyray.imaging.cropping import Cropper
from anyray.learning.calibration import fit_platt
from anyray.learning.card import Card
from anyray.learning.checkpoints import weights_bytes
from anyray.learning.chest_task import ChestTask
from anyray.learning.loop import Training
from anyray.learning.model import WEIGHTS
from anyray.learning.recipes import Recipe
from anyray.store import ImageSet


def train_seed(
    recipe: Recipe,
    seed: int,
    crops: ImageSet,
    normalised: ImageSet,
    crop: Crop,
    is_validation: NDArray[np.bool_],
    device: torch.device,
    checkpoint: Path | None,
    folder: Path,
) -> Iterator[int]:
    """Train, calibrate, fix the threshold and save. Yields the number of steps as they are taken."""
    settings, variant = recipe.train, recipe.variant
    network = recipe.network(crop.size, seed)
    task = ChestTask(crops, normalised, is_validation, recipe, seed, device)
    training = Training(network, recipe.objective, task, settings, seed, device, checkpoint)
    yield from training

    labels, logits = task.labels[task.validation], task.validation_margins(network)
    slope, intercept = fit_platt(labels, logits)
    scores = expit(slope * logits + intercept)
    folder.mkdir(parents=True)
    Card(
        variant=recipe.name,
        seed=seed,
        backbone=settings.backbone,
        antialiased=settings.antialiased,
        by_cells=network.by_cells,
        frame=crops.facts.frame,
        crop=crop.model_copy(update={"segmenter": None}),  # its weights are saved; its path is private
        normalisation=variant.normalisation.spelled_out(recipe.normalisation),
        slope=slope,
        intercept=intercept,
        threshold=stats.threshold_at_sensitivity(labels, scores, settings.sensitivity),
        started_from=recipe.describe_start(),
        augmentation=variant.augmentation.spelled_out(recipe.augmentation),
        objective=variant.objective.spelled_out(recipe.objective),
        train_on=crops.facts.train_on,
        synthetic=crops.facts.synthetic,
        data_hash=crops.facts.data_hash,
        code_version=code_version(),
        training_images=len(task.training),
        validation_images=len(task.validation),
        validation_auc=stats.auc(labels, scores),
    ).write(folder)
    (folder / WEIGHTS).write_bytes(weights_bytes(network.state_dict()))
    Cropper.load(crop, crops.folder).save(folder)
    ChestCheck.load(crops.folder).save(folder)
    write_json(folder / "history.json", {"format": 1, "curves": training.state.curves})
