"""Where a model saw something abnormal."""

from pathlib import Path

import cv2
import numpy as np
import pandas as pd
import torch
from numpy.typing import NDArray
from torch import Tensor

from anyray.cores import core_count, thread_map
from anyray.files import whole
from anyray.imaging.reading import read
from anyray.imaging.reading.raster import heatmap_png
from anyray.learning.model import Model
from anyray.learning.networks import Classifier
from anyray.terminal import progress

_MOST_AT_ONCE = 4  # each holds several copies of a full-size image


def require_convolutions(model: Model) -> None:
    model.network.require_convolutions("A heatmap")


def _evidence(network: Classifier, normalised: Tensor) -> Tensor:
    """Each cell's own score where the network has one, or else Grad-CAM (Selvaraju et al. 2017)."""
    features = network.features(normalised).detach()
    if network.by_cells:
        return network.cells(features).sigmoid()
    with torch.enable_grad():
        (gradient,) = torch.autograd.grad(network.head(features.requires_grad_()).diff().sum(), features)
    return (gradient.mean((2, 3), keepdim=True) * features.detach()).sum(1).relu()


def heatmap(model: Model, frame: NDArray[np.uint16]) -> NDArray[np.float32]:
    """Heat in [0, 1] over a whole frame. Its peak is the model's score, so a normal chest stays cool."""
    require_convolutions(model)
    crops = model.crop(model.to_frames(frame[None]))
    normalised = model.normalisation(crops.pixels, crops.masks)
    cells = _evidence(model.network, normalised)[0].cpu().numpy()
    cells *= model.score_normalised(normalised)[0] / max(cells.max(), 1e-12)

    heat = np.zeros(frame.shape, np.float32)
    left, top, right, bottom = (crops.boxes[0].clamp(0, 1) * len(frame)).round().int().tolist()
    heat[top:bottom, left:right] = cv2.resize(
        cells, (right - left, bottom - top), interpolation=cv2.INTER_CUBIC
    )
    return heat.clip(0, 1)


def overlay(pixels: NDArray[np.floating], heat: NDArray[np.float32]) -> NDArray[np.uint8]:
    """An RGB picture, of the size of `pixels`, with the heat drawn over it."""
    stretched = cv2.resize(heat, pixels.shape[::-1])
    colours = cv2.applyColorMap(cv2.convertScaleAbs(stretched, alpha=255), cv2.COLORMAP_TURBO)
    grey = cv2.cvtColor(cv2.convertScaleAbs(pixels, alpha=255), cv2.COLOR_GRAY2BGR)
    opacity = 0.55 * np.minimum(2 * stretched, 1)
    blended = cv2.blendLinear(grey, colours, 1 - opacity, opacity)
    return np.asarray(cv2.cvtColor(blended, cv2.COLOR_BGR2RGB), np.uint8)


def write_heatmaps(model: Model, predictions: pd.DataFrame, folder: Path) -> list[str]:
    """Draw each scored file's heat over the original image. Returns the pictures' paths, empty for the rest.

    A picture's name starts with its row's number, because files in different folders often share a name.
    """
    folder.mkdir(parents=True, exist_ok=True)
    pictures = [""] * len(predictions)
    scored = predictions["path"][predictions["score"].notna()]

    def draw(row: int) -> None:
        path = scored[row]
        image, picture = read(path), folder / f"{row + 1:04d}-{Path(path).stem[:100]}.png"
        with whole(picture) as scratch:
            drawn = overlay(image.pixels, heatmap(model, image.frame(model.card.frame)))
            scratch.write_bytes(heatmap_png(drawn))
        pictures[row] = str(picture)

    with progress("Drawing heatmaps", len(scored)) as advance:
        for _ in thread_map(draw, scored.index, min(core_count(), _MOST_AT_ONCE)):
            advance(1)
    return pictures
