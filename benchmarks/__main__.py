"""Every job beside its peers, in one table."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks import augmentation, delong, gpu, reading, study, training
from benchmarks.harness import Row, main


def rows(scratch: Path, small: bool) -> Iterator[Row]:
    """Time anyray beside its peers. It takes about 45 minutes on two cores, which should be idle."""
    for module in (reading, augmentation, training, gpu, delong, study):
        yield from module.rows(Path(tempfile.mkdtemp(dir=scratch)), small)


if __name__ == "__main__":
    main(rows)
