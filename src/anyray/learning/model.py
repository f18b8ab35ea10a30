"""A saved model: from an original file to a calibrated score and a call."""

import itertools
import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Self

import cv2
import numpy as np
import pandas as pd
import torch
from numpy.typing import NDArray
from safetensors import SafetensorError
from safetensors.torch import load_file
from scipy.special import expit
from torch import Tensor, nn

from anyray.cores import thread_map
from anyray.errors import AnyrayError
from anyray.imaging.chest import ChestCheck
from anyray.imaging.cropping import Cropper, Crops
from anyray.imaging.folders import list_files
from anyray.imaging.levels import to_batch, to_levels
from anyray.imaging.normalisations import NORMALISATIONS
from anyray.learning.card import Card
from anyray.learning.devices import batch_for, find_device, workers_for
from anyray.learning.folding import fold_batch_norm
from anyray.learning.networks import Classifier

WEIGHTS = "classifier.safetensors"
StrPath = str | os.PathLike[str]


@torch.no_grad()
def margins(network: nn.Module, normalised: Tensor) -> NDArray[np.float64]:
    """The logit of abnormal against normal."""
    return network(normalised).diff().flatten().double().cpu().numpy()


class Model:
    def __init__(self, card: Card, network: Classifier, chest: ChestCheck, cropper: Cropper) -> None:
        self.card, self.network, self.chest, self.cropper = card, network, chest, cropper
        self.normalisation = card.normalisation.build(NORMALISATIONS, "normalisation")
        self.device = next(network.parameters()).device

    @classmethod
    def load(cls, folder: Path, device: torch.device | str = "cpu") -> Self:
        card = Card.read(folder)
        network = Classifier(card.backbone, card.crop.size, antialiased=card.antialiased)
        if card.by_cells:
            network.judge_by_cells()
        try:
            network.load_state_dict(load_file(folder / WEIGHTS))
        except FileNotFoundError, SafetensorError, RuntimeError:
            raise AnyrayError(f"The {WEIGHTS} in {folder} is missing or damaged.") from None
        folded = fold_batch_norm(network.to(find_device(str(device))).requires_grad_(False), card.crop.size)
        return cls(card, folded, ChestCheck.load(folder), Cropper.load(card.crop, folder))

    @property
    def threshold(self) -> float:
        """A score at or above it is called abnormal."""
        return self.card.threshold

    def predict(self, paths: StrPath | Iterable[StrPath]) -> pd.DataFrame:
        """`path, score, abnormal, problem` for each file, in order. A folder stands for all files in it."""
        files = list_files(map(Path, [paths] if isinstance(paths, str | os.PathLike) else paths))
        table = self._predict(files)
        table.insert(0, "path", pd.Series([str(file) for file in files], dtype=object))
        return table

    def predict_bytes(self, files: Sequence[bytes]) -> pd.DataFrame:
        """`score, abnormal, problem` for the contents of each file."""
        return self._predict(files)

    def _predict(self, sources: Sequence[Path | bytes]) -> pd.DataFrame:
        # The stages that load a model read no file.
        from anyray.imaging.reader_pool import Reading, read_frames

        scores, problems = np.full(len(sources), np.nan), np.full(len(sources), "", dtype=object)

        def score(batch: Sequence[tuple[int, Reading]]) -> None:
            for row, reading in batch:
                problems[row] = reading.problem
            if frames := {row: r.frame for row, r in batch if r.frame is not None and not r.problem}:
                rows = list(frames)
                scores[rows], problems[rows] = self.score_frames(np.stack(list(frames.values())))

        readings = enumerate(read_frames(sources, self.card.frame))
        parts = itertools.batched(readings, batch_for(self.card.crop.size, self.device), strict=False)
        # The caller's program decides how many threads one operation takes. Batches fill the other cores.
        workers = workers_for(self.device) // torch.get_num_threads()
        list(thread_map(score, parts, workers) if workers > 1 else map(score, parts))
        calls = pd.arrays.BooleanArray(scores >= self.threshold, np.isnan(scores))
        return pd.DataFrame({"score": scores, "abnormal": calls, "problem": problems})

    def score_frames(self, frames: NDArray[np.uint16]) -> tuple[NDArray[np.float64], list[str]]:
        """Scores of whole images, with NaN and a reason for each that is no upright frontal chest."""
        batch = self.to_frames(frames)
        problems, crops = self.chest.problems(batch), self.crop(batch)
        scores = self.score_normalised(self.normalisation(crops.pixels, crops.masks))
        return np.where([bool(problem) for problem in problems], np.nan, scores), problems

    def to_frames(self, frames: NDArray[np.uint16]) -> Tensor:
        """Square images of any side as a batch of the side that this model was trained with."""
        if frames.shape[-1] != (side := self.card.frame):
            frames = np.stack(
                [cv2.resize(frame, (side, side), interpolation=cv2.INTER_AREA) for frame in frames]
            )
        return to_batch(frames, self.device)

    def crop(self, frames: Tensor) -> Crops:
        """The lungs, rounded to 16 bits as a study stores them."""
        crops = self.cropper.crop(frames)
        return Crops(to_batch(to_levels(crops.pixels), self.device), crops.masks, crops.boxes)

    def score_normalised(self, normalised: Tensor) -> NDArray[np.float64]:
        return expit(self.card.slope * margins(self.network, normalised) + self.card.intercept)
