"""Generated inputs that several benchmarks share."""

from pathlib import Path

import numpy as np
import pandas as pd

from anyray.imaging.phantoms import phantom
from anyray.store import Facts, ImageSet


def phantom_crops(folder: Path, count: int, size: int) -> ImageSet:
    """Phantoms, half of them abnormal, stored as the crop stage would store them."""
    rng = np.random.default_rng(0)
    table = pd.DataFrame({"label": np.arange(count) % 2, "bucket": rng.integers(10_000, size=count)})
    table["view"] = ""
    facts = Facts(train_on="phantom", frame=size, data_hash="", key_id="", synthetic=True)
    crops = ImageSet.create(folder, table, facts)
    with (
        crops.writer("pixels", (size, size), np.uint16) as add_pixels,
        crops.writer("masks", (size, size), np.bool_) as add_masks,
    ):
        for label in table["label"]:
            drawn = phantom(rng, size, bool(label))
            add_pixels(drawn.pixels * 65535)
            add_masks(drawn.lungs)
    return crops
