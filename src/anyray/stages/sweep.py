"""Score one variant's models on the same chests through simulated machines."""

from pathlib import Path

import numpy as np
import pandas as pd

from anyray.cohort.splits import is_validation
from anyray.config.cohort import Repeats
from anyray.config.learning import Sweep, Variant
from anyray.learning import sweep as sweeping
from anyray.learning.card import find_models
from anyray.learning.devices import use_device
from anyray.learning.model import Model
from anyray.store import ImageSet
from anyray.terminal import progress


def run(
    *,
    variants: dict[str, Variant],
    repeats: Repeats,
    sweep: Sweep,
    development: Path,
    test: Path,
    models: list[Path],
    out: Path,
) -> None:
    device = use_device(sweep.device)
    loaded = [Model.load(folder, device) for folder in find_models(models, variants, repeats.seeds).values()]
    own, tested = ImageSet.open(development), ImageSet.open(test)
    buckets = own.table["bucket"].to_numpy()
    held = np.stack([is_validation(buckets, model.card.seed, repeats.validation_share) for model in loaded])
    sealed = np.tile(tested.table["machine"] == tested.facts.train_on, (len(loaded), 1))
    everything = sweeping.conditions(sweep)
    plan = {
        "validation": (own, held, sweeping.for_validation(everything)),
        "test": (tested, sealed, everything),
    }

    tables = []
    total = sum(int(chosen.sum()) * len(shown) for _, chosen, shown in plan.values())
    with progress(f"Sweeping {loaded[0].card.variant}", total) as advance:
        for split, (images, chosen, shown) in plan.items():
            for table in sweeping.sweep(loaded, images, chosen, shown):
                tables.append(table.assign(split=split))
                advance(len(table))
    out.mkdir()
    pd.concat(tables).to_parquet(out / "scores.parquet", index=False)
