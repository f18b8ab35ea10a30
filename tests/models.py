"""Tiny sets and models, made by the product's own stages from a few phantoms."""

import hashlib
import shutil
import tempfile
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd

from anyray.config.cohort import Repeats
from anyray.config.crop import Crop
from anyray.config.learning import Train, Variant
from anyray.imaging.phantoms import phantom
from anyray.stages import crop, preprocess, train
from anyray.store import Facts, ImageSet

CROP = Crop(size=64)
TRAIN = Train(backbone="test_resnet", weights="random", steps=40, batch=8, validations=2, device="cpu")
REPEATS = Repeats(seeds=2, validation_share=0.4)
XM = Variant(normalisation="xm", augmentation="xm")
_SCRATCH = tempfile.TemporaryDirectory()


def write_frames(folder, count=40, seed=0, side=128):
    """A set as ingest writes it."""
    rng = np.random.default_rng(seed)
    labels = np.arange(count, dtype=np.int8) % 2
    frames = np.stack([np.rint(phantom(rng, side, bool(label)).pixels * 65535) for label in labels]).astype(
        np.uint16
    )
    table = pd.DataFrame(
        {
            "image": [hashlib.sha256(frame).hexdigest()[:24] for frame in frames],
            "patient": [f"p{seed}-{row}" for row in range(count)],
            "bucket": rng.integers(10_000, size=count),
            "label": labels,
            "machine": "phantom-dr",
            "sex": "",
            "view": "",
            "age": np.nan,
        }
    )
    facts = Facts(train_on="phantom-dr", frame=side, data_hash=f"hash{seed}", key_id="key", synthetic=True)
    with ImageSet.create(folder, table, facts).writer("frames", (side, side), np.uint16) as append:
        append(frames)
    return folder


@cache
def prepared():
    """A folder with `frames`, `crops` and `normalised`. Made once, and only to be read."""
    folder = Path(_SCRATCH.name)
    crop.run(crop=CROP, frames=write_frames(folder / "frames"), out=folder / "crops")
    preprocess.run(variants={"xm": XM}, crops=folder / "crops", out=folder / "normalised")
    return folder


def train_models(out, variant=XM, settings=TRAIN, name="xm", **options):
    """Run the train stage, which writes `out/seed-N`."""
    inputs = {key: prepared() / key for key in ("crops", "normalised")}
    train.run(
        variants={name: variant}, repeats=REPEATS, crop=CROP, train=settings, out=out, **inputs, **options
    )
    return out


@cache
def trained():
    """A folder with `seed-0` and `seed-1`. Made once, and only to be read."""
    return train_models(prepared() / "xm")


def write_model(folder, seed=0):
    """A model folder of one's own."""
    return Path(shutil.copytree(trained() / f"seed-{seed}", folder))
