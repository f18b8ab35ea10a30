"""The paper's five variants as one script of the peers: python -m benchmarks.usual_study STUDY OUT.csv

It does what a study does up to its statistics, but has no checks, versioning, tracking or report. No peer
has a lung crop or simulated machines, so it borrows anyray's.
"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd
import torch
from MLstatkit import Delong_test
from sklearn.metrics import roc_auc_score

from anyray.cohort.splits import bucket, is_sealed, is_validation
from anyray.config import load_params
from anyray.imaging.cropping import Cropper
from anyray.imaging.machines import PROFILES
from benchmarks import peers
from benchmarks.monai_parts import CacheDataset, transforms


def main(study: Path, out: Path) -> None:
    params = load_params(study / "params.yaml")
    table = pd.read_csv(study / params.source.labels)
    labels, buckets = (
        (table["label"] == "abnormal").to_numpy(np.int64),
        table["patient"].map(bucket).to_numpy(),
    )
    own = (table["machine"] == params.cohort.train_on).to_numpy()
    sealed = own & is_sealed(buckets, params.cohort.test_share)
    development, test = own & ~sealed, sealed | ~own

    read = transforms.Compose(
        [
            transforms.LoadImage(image_only=True, ensure_channel_first=True),
            transforms.Lambda(lambda image: image[:1].mT),
            transforms.Resize((params.cohort.frame,) * 2, mode="area"),
            transforms.ScaleIntensity(),
        ]
    )
    files = [study / params.source.images / name for name in table["image"]]
    frames = torch.stack(
        [torch.as_tensor(frame) for frame in CacheDataset(files, read, num_workers=None, progress=False)]
    )
    cropper = Cropper.load(params.crop)
    pixels, masks = (
        torch.cat(parts)
        for parts in zip(*(cropper.crop(batch)[:2] for batch in frames.split(32)), strict=True)
    )

    found, scores = [], {}
    for name, variant in params.variants.items():
        kind, augment = variant.normalisation.name, peers.AUGMENTATIONS[variant.augmentation.name]
        images = peers.normalise_all(kind, pixels, masks)
        for seed in range(params.repeats.seeds):
            held = is_validation(buckets[development], seed, params.repeats.validation_share)
            network, _ = peers.train(
                images[development], labels[development], held, augment, params.train, True
            )
            scores[name, seed] = np.full(len(table), np.nan)
            scores[name, seed][test] = peers.predict(network, images[test])
            shown = [
                (effect(pixels[sealed], level), masks[sealed])
                for key, effect in peers.EFFECTS.items()
                for level in getattr(params.sweep, key)
            ]
            shown += [
                cropper.crop(machine(frames[sealed], torch.Generator()))[:2] for machine in PROFILES.values()
            ]
            for view in shown:
                roc_auc_score(labels[sealed], peers.predict(network, peers.normalise_all(kind, *view)))
    for (name, seed), mine in scores.items():
        for machine in table["machine"].unique():
            rows = test & (table["machine"] == machine).to_numpy()
            reference = scores[params.evaluate.reference, seed][rows]
            p = (
                1
                if name == params.evaluate.reference
                else Delong_test(labels[rows], reference, mine[rows])[1]
            )
            found.append((name, machine, seed, roc_auc_score(labels[rows], mine[rows]), p))
    pd.DataFrame(found, columns=["variant", "machine", "seed", "auc", "p"]).to_csv(out, index=False)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
