"""What each part of `robust` is worth, on a finished study's validation images. No test image is read."""

import argparse
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
import torch
from scipy.stats import sem, t

from anyray import stats
from anyray.cohort.splits import is_validation
from anyray.config import Params, load_params
from anyray.config.learning import Variant
from anyray.imaging.augmentations import Machines
from anyray.imaging.levels import read_crops
from anyray.imaging.phantoms import phantom
from anyray.learning import sweep
from anyray.learning.card import find_models
from anyray.learning.devices import use_device
from anyray.learning.loop import generator_for
from anyray.learning.model import Model
from anyray.stages import preprocess, train
from anyray.store import ImageSet

_PLAIN_STEPS = 11 / 6  # take about the time of one step with an adversary


def variants(params: Params) -> Iterator[tuple[str, Variant]]:
    robust, xm = (params.variants[name].model_dump() for name in ("robust", "xm"))
    steps = round(_PLAIN_STEPS * robust["train"].get("steps", params.train.steps))
    plain = robust | {
        "augmentation": robust["augmentation"] | {"bedside": 0},
        "train": robust["train"] | {"adversary": 0, "steps": steps},
    }
    changed = {
        "robust": robust,
        "no adversary or bedside machines": plain,
        "and no priming": plain | {"train": plain["train"] | {"primed": False}},
        "and no antialiasing": plain | {"train": plain["train"] | {"antialiased": False}},
        "and no cells": plain | {"objective": "agreement"},
        "and no agreement": plain | {"objective": {"name": "locating", "weight": 0, "cell_weight": 0}},
        "and no painted findings": plain | {"augmentation": {"name": "machines", "lesions": 0}},
        "and balance by view": plain | {"train": plain["train"] | {"balance": "by-view"}},
        "and no weight averaging": plain | {"train": plain["train"] | {"averaging": 0}},
        "and no flattening": plain | {"normalisation": plain["normalisation"] | {"flattening": 0}},
        "and XM's stretch, not ranks": plain | {"normalisation": "xm"},
        "xm": xm,
        "xm, primed": xm | {"train": {"primed": True}},
        "xm, 2.5x the steps": xm | {"train": {"steps": round(2.5 * params.train.steps)}},
    }
    return ((name, Variant.model_validate(given)) for name, given in changed.items())


def spread(values: pd.Series, digits: int) -> str:
    return f"{values.mean():.{digits}f} ± {t.ppf(0.975, len(values) - 1) * sem(values):.{digits}f}"


def shortcut_checks(model: Model, crops: ImageSet, rows: np.ndarray) -> tuple[float, float]:
    """Two AUCs that the look of a sick patient can't earn.

    One is of abnormal PA chests against normal AP ones. The other is of normal chests with a painted finding
    against the same without.
    """
    cases, (pixels, masks) = crops.table.iloc[rows], read_crops(crops, rows, model.device)
    labels, generator = cases["label"].to_numpy(), generator_for(model.card.seed)
    scores = model.score_normalised(model.normalisation(pixels, masks))
    crossed = cases["view"].to_numpy() == np.where(labels, "PA", "AP")
    pixels, masks = pixels[labels == 0], masks[labels == 0]
    painted = Machines(lesions=1).sicken(pixels, masks, torch.zeros(len(pixels), dtype=torch.long), generator)
    pairs = np.r_[scores[labels == 0], model.score_normalised(model.normalisation(painted.pixels, masks))]
    return (
        stats.auc(labels[crossed], scores[crossed]) if len(set(labels[crossed])) == 2 else np.nan,
        stats.auc(np.repeat([0, 1], len(pixels)), pairs),
    )


def measure(
    models: list[Model], params: Params, frames: ImageSet, crops: ImageSet, phantoms: np.ndarray
) -> list[str]:
    buckets, share = frames.table["bucket"].to_numpy(), params.repeats.validation_share
    held = np.stack([is_validation(buckets, model.card.seed, share) for model in models])
    shown = [each for each in sweep.conditions(params.sweep) if each.effect in ("clean", "machine")]
    rows = pd.concat(sweep.sweep(models, frames, held, shown))
    through = rows[rows["effect"] == "machine"]
    flips = 100 * through.pivot_table("flipped", "seed", ["held_out", "level"])
    drawn = pd.DataFrame([model.score_frames(phantoms)[0] for model in models]).dropna(axis=1)
    checks = pd.DataFrame(
        shortcut_checks(model, crops, np.flatnonzero(own)) for model, own in zip(models, held, strict=True)
    )
    return [
        spread(pd.Series([model.card.validation_auc for model in models]), 3),
        *(spread(checks[column], 2) for column in checks),
        spread(drawn.apply(lambda scores: stats.auc(scores.index % 2, scores), axis=1), 2),
        spread(flips[True].mean(axis=1), 1) if True in flips else "none swept",
        spread(flips.mean(axis=1), 1),
        spread(flips[flips.mean().idxmax()], 1),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("study", type=Path)
    parser.add_argument("--leave-out", nargs="*", default=[], metavar="ROW")
    given = parser.parse_args()
    study = given.study
    params, crops = load_params(study / "params.yaml"), study / "work/crops/development"
    frames, rng = ImageSet.open(study / "work/frames/development"), np.random.default_rng(0)
    phantoms = np.stack(
        [phantom(rng, params.cohort.frame, row % 2 == 1).pixels * 65535 for row in range(100)]
    )
    print("| Variant | AUC | Against the view | Painted findings | Phantoms ", end="")
    print("| Flips, held-out machines (%) | All ten (%) | The worst (%) |")
    print("| --- " * 8 + "|")
    for name, variant in variants(params):
        if name in given.leave_out:
            continue
        with tempfile.TemporaryDirectory() as scratch:
            folder, chosen = study / "models" / name, {name: variant}
            if name not in params.variants:
                folder, normalised = Path(scratch, "models"), Path(scratch, "normalised")
                preprocess.run(variants=chosen, crops=crops, out=normalised)
                settings = {key: getattr(params, key) for key in ("repeats", "crop", "train")}
                train.run(variants=chosen, crops=crops, normalised=normalised, out=folder, **settings)
            found = find_models([folder], chosen, params.repeats.seeds).values()
            models = [Model.load(each, use_device(params.sweep.device)) for each in found]
        cells = measure(models, params, frames, ImageSet.open(crops), phantoms.astype(np.uint16))
        print("|", " | ".join([name, *cells]), "|", flush=True)


if __name__ == "__main__":
    main()
