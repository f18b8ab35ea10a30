"""Small tables and model folders with known properties."""

import numpy as np
import pandas as pd
from safetensors.numpy import save_file

from anyray.files import write_json
from anyray.learning.card import Card
from anyray.store import Facts, ImageSet


def score_rows(machine, cases=30, gap=5.0, seed=0):
    """`cases` patients of each class, `gap` standard deviations apart around a threshold of 0."""
    labels = np.repeat([0, 1], cases)
    scores = np.random.default_rng(seed).normal((labels - 0.5) * gap)
    names = [f"{machine}-{number}" for number in range(2 * cases)]
    columns = {"image": names, "patient": [f"p-{name}" for name in names], "machine": machine}
    return pd.DataFrame({**columns, "label": labels, "score": scores, "abnormal": scores >= 0})


def sweep_rows(variant, seed, split, gap=5.0, flips=0.0):
    """A clean condition and one simulated machine, under which a share `flips` of the calls change."""
    rows = score_rows("any", 50, gap)[["image", "patient", "label", "score"]]
    clean = rows.assign(effect="clean", level="", flipped=False)
    other = rows.assign(effect="machine", level="portable", flipped=rows.index < flips * len(rows))
    return pd.concat([clean, other]).assign(variant=variant, seed=seed, split=split, held_out=False)


def image_set(folder, table, key_id="key", data_hash="data"):
    facts = Facts(train_on="home", frame=128, data_hash=data_hash, key_id=key_id, synthetic=False)
    return ImageSet.create(folder, table, facts)


def stored_model(folder, weight=0.0, **changes):
    """A model's files, for code that stores them and never runs them."""
    folder.mkdir(parents=True)
    save_file({"weight": np.array([weight], np.float32)}, folder / "network.safetensors")
    write_json(folder / "history.json", {"format": 1, "curves": {"loss": [[0, 0.7], [10, 0.5], [20, 0.25]]}})
    card = {
        "variant": "xm",
        "seed": 0,
        "backbone": "tiny",
        "frame": 128,
        "crop": {},
        "normalisation": "xm",
        "slope": 1,
        "intercept": 0,
        "threshold": 0.5,
        "augmentation": "none",
        "objective": "plain",
        "train_on": "home",
        "synthetic": False,
        "data_hash": "data",
        "code_version": "1",
        "training_images": 8,
        "validation_images": 2,
        "validation_auc": 0.9,
    }
    Card.model_validate(card | changes).write(folder)
    return folder
