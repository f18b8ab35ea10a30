"""Copy the images and the label table, so that DVC versions them."""

from pathlib import Path

from anyray.config.cohort import Source
from anyray.ops.sources import copy_to


def run(*, source: Source, out: Path) -> None:
    (out / "images").mkdir(parents=True)
    copy_to(source.images, out / "images")
    copy_to(source.labels, out / f"labels{Path(source.labels).suffix.lower()}")
