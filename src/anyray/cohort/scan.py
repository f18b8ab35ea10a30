"""Reading every file once, and keeping only a small record of each."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from anyray.cohort.duplicates import SIDE, Thumbnails, thumbnail
from anyray.imaging.reader_pool import read_frames
from anyray.imaging.reading import Header
from anyray.terminal import progress

_BATCH = 16

Keep = Callable[[NDArray[np.uint16]], object]


@dataclass(frozen=True, slots=True)
class Scanned:
    header: Header | None
    problem: str
    junk: bool = False
    image: str = ""
    slot: int = -1


def scan(paths: Sequence[Path], side: int, keep: Keep | None = None) -> tuple[list[Scanned], Thumbnails]:
    """A record for each file, and a thumbnail for each slot. `keep` gets the usable frames, slot by slot."""
    import torch

    from anyray.imaging.chest import ChestCheck
    from anyray.imaging.levels import to_batch

    torch.set_num_threads(1)  # the readers have the cores, and a second thread would spin waiting for one
    check = ChestCheck.load()
    records: list[Scanned] = []
    thumbnails = np.empty((len(paths), SIDE, SIDE), np.uint8)
    slots = 0
    readings = read_frames(paths, side)
    with progress("Reading", len(paths)) as advance:
        while batch := list(islice(readings, _BATCH)):
            frames = [reading.frame for reading in batch if reading.frame is not None]
            problems = iter(check.problems(to_batch(np.stack(frames))) if frames else ())
            for reading in batch:
                problem = reading.problem or next(problems)
                if problem or reading.frame is None:
                    records.append(Scanned(reading.header, problem, reading.skipped))
                    continue
                digest = hashlib.sha256(reading.frame.data).hexdigest()[:24]
                records.append(Scanned(reading.header, "", image=digest, slot=slots))
                thumbnails[slots] = thumbnail(reading.frame)
                slots += 1
                if keep:
                    keep(reading.frame)
            advance(len(batch))
    return records, thumbnails[:slots]
