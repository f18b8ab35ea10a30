"""Normalise the development crops for one variant."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from anyray.config.learning import Variant
from anyray.cores import batches, thread_map
from anyray.imaging.levels import read_crops, to_levels
from anyray.imaging.normalisations import NORMALISATIONS
from anyray.learning.devices import batch_for, use_device
from anyray.store import ImageSet
from anyray.terminal import progress


def run(*, variants: dict[str, Variant], crops: Path, out: Path) -> None:
    ((name, variant),) = variants.items()
    normalise = variant.normalisation.build(NORMALISATIONS, f"variants.{name}.normalisation")
    source = ImageSet.open(crops)
    size = source.side("pixels")

    def work(rows: slice) -> NDArray[np.uint16]:
        return to_levels(normalise(*read_crops(source, rows)))

    with (
        ImageSet.create(out, source.table, source.facts).writer("pixels", (size, size), np.uint16) as append,
        progress(f"Normalising for {name}", len(source)) as advance,
    ):
        for batch in thread_map(work, batches(len(source), batch_for(size, use_device("cpu")))):
            append(batch)
            advance(len(batch))
