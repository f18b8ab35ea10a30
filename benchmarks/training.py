"""Training and sweeping `quick` models on a CPU, beside a plain PyTorch loop."""

import statistics
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import torch
from safetensors.torch import load_file

from anyray.cohort.splits import is_validation
from anyray.config import Params
from anyray.config.cohort import Repeats
from anyray.config.learning import Variant
from anyray.cores import core_count
from anyray.files import remove
from anyray.imaging.levels import to_batch
from anyray.imaging.machines import PROFILES
from anyray.learning import sweep
from anyray.learning.card import Card
from anyray.learning.devices import use_device
from anyray.learning.loop import generator_for
from anyray.learning.model import WEIGHTS, Model
from anyray.learning.networks import Classifier
from anyray.stages import crop, preprocess, train
from anyray.store import ImageSet
from anyray.studies import preset_params
from benchmarks import peers
from benchmarks.harness import Row, close, main, race
from tests.models import write_frames


def train_ours(params: Params, scratch: Path, name: str, variant: Variant) -> float:
    remove(out := scratch / name)
    inputs = {"crops": scratch / "crops", "normalised": scratch / "normalised"}
    train.run(
        variants={name: variant},
        repeats=params.repeats,
        crop=params.crop,
        train=params.train,
        out=out,
        **inputs,
    )
    return statistics.mean(Card.read(folder).validation_auc for folder in out.iterdir())


def train_plainly(params: Params, scratch: Path, channels_last: bool) -> float:
    torch.set_num_threads(core_count())
    data = ImageSet.open(scratch / "normalised")
    images, labels = to_batch(data.read("pixels", slice(None))), data.table["label"].to_numpy(np.int64)
    splits = (is_validation(data.table["bucket"], seed, 0.2) for seed in range(params.repeats.seeds))
    return statistics.mean(
        peers.train(images, labels, held, peers.xm_augmentation, params.train, channels_last)[1]
        for held in splits
    )


def sweep_ours(folders: list[Path], images: ImageSet, count: int, shown: list[sweep.Condition]) -> float:
    models = [Model.load(folder, use_device("cpu")) for folder in folders]
    chosen = np.tile(np.arange(len(images)) < count, (len(models), 1))
    return pd.concat(sweep.sweep(models, images, chosen, shown))["score"].mean()


def sweep_in_turn(folders: list[Path], images: ImageSet, count: int, shown: list[sweep.Condition]) -> float:
    """No peer has the machines or the lung crop, so those are anyray's, run for each model."""
    torch.set_num_threads(core_count())
    frames, scores = to_batch(images.read("frames", slice(count))), []
    for folder in folders:
        model = Model.load(folder)
        model.network = Classifier(model.card.backbone, model.card.crop.size).eval()
        model.network.load_state_dict(load_file(folder / WEIGHTS))
        clean = model.crop(frames)
        for condition in shown:
            pixels, masks, _ = clean
            if condition.effect == "machine":
                through = PROFILES[condition.level](frames, generator_for(0))
                (pixels, masks, _), _ = model.crop(through), model.chest.problems(through)
            elif condition.effect != "clean":
                pixels = peers.EFFECTS[condition.effect](pixels, float(condition.level))
            scores += [
                model.score_normalised(batch) for batch in model.normalisation(pixels, masks).split(32)
            ]
    return float(np.concatenate(scores).mean())


def rows(scratch: Path, small: bool) -> Iterator[Row]:
    """The `xm` variant on phantoms, for fewer steps than the preset has."""
    params, steps, count = preset_params("quick"), 4 if small else 100, 4 if small else 48
    settings = params.train.model_copy(update={"steps": steps, "validations": 2, "device": "cpu"})
    params = params.model_copy(update={"train": settings, "repeats": Repeats(seeds=2 if small else 5)})
    xm, seeds = params.variants["xm"], params.repeats.seeds
    frames = ImageSet.open(write_frames(scratch / "frames", 60 if small else 240, side=params.cohort.frame))
    crop.run(crop=params.crop, frames=frames.folder, out=scratch / "crops")
    preprocess.run(variants={"xm": xm}, crops=scratch / "crops", out=scratch / "normalised")

    brief = params.model_copy(
        update={"train": settings.model_copy(update={"steps": 2}), "repeats": Repeats(seeds=1)}
    )
    train_ours(brief, scratch, "xm", xm), train_plainly(brief, scratch, True)  # lazy imports, on both sides

    once = partial(race, repeats=1, warm_up=False)
    plain = {"PyTorch": False, "PyTorch, channels-last": True}
    yield once(
        f"Train {seeds} seeds for {steps} steps on a CPU",
        partial(train_ours, params, scratch, "xm", xm),
        {name: partial(train_plainly, params, scratch, layout) for name, layout in plain.items()},
        partial(close, "validation AUC", 1 if small else 0.1),
        1.5,
    )
    shown = sweep.conditions(params.sweep)
    job = (sorted((scratch / "xm").iterdir()), frames, count, shown)
    yield once(
        f"Sweep {seeds} models over {count} images and {len(shown)} conditions",
        partial(sweep_ours, *job),
        {"each in turn": partial(sweep_in_turn, *job)},
        partial(close, "mean score", 0.02),
        2,
    )


if __name__ == "__main__":
    main(rows)
