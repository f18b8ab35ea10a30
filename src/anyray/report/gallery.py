"""What the models see: crops, normalisations, and the candidate's worst errors. It shows patients' images."""

import base64
import io
from collections.abc import Mapping
from typing import Any

import cv2
import numpy as np
import pandas as pd
from numpy.typing import NDArray
from PIL import Image

from anyray.errors import AnyrayError
from anyray.imaging.levels import WHITE
from anyray.learning.heatmaps import heatmap, overlay
from anyray.learning.model import Model
from anyray.report.pages import render
from anyray.store import ImageSet

CROPS_PER_CLASS = 3  # on each machine
ERRORS_PER_CLASS = 8

_SIDE = 320
_BOX, _LUNGS = (255, 196, 0), (0, 200, 255)


def _rgb(pixels: NDArray[Any]) -> NDArray[np.uint8]:
    return np.repeat((255 * pixels.clip(0, 1)).round().astype(np.uint8)[..., None], 3, axis=2)


def _jpeg(picture: NDArray[np.uint8]) -> str:
    image, data = Image.fromarray(picture), io.BytesIO()
    image.thumbnail((_SIDE, _SIDE))
    image.save(data, "JPEG", quality=85)
    return "data:image/jpeg;base64," + base64.b64encode(data.getvalue()).decode()


def _outlined(frame: NDArray[np.uint16], box: NDArray[np.float32], mask: NDArray[np.bool_]) -> str:
    """The whole frame, with the crop's box and the lungs' outline."""
    picture = _rgb(cv2.resize(frame, (_SIDE, _SIDE), interpolation=cv2.INTER_AREA) / WHITE)
    corner, opposite = box.reshape(2, 2) * (_SIDE - 1)
    contours, _ = cv2.findContours(mask.astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    outlines = [
        (corner + (c + 0.5) / len(mask) * (opposite - corner)).round().astype(np.int32) for c in contours
    ]
    cv2.polylines(picture, outlines, True, _LUNGS, 1, cv2.LINE_AA)
    cv2.rectangle(
        picture, corner.round().astype(int).tolist(), opposite.round().astype(int).tolist(), _BOX, 2
    )
    return _jpeg(picture)


def _heated(frame: NDArray[np.uint16], model: Model) -> str | None:
    """Scaled to its own peak, or a missed chest's heat would be too faint to see."""
    try:
        heat = heatmap(model, frame)
    except AnyrayError:  # a backbone with no heatmaps still gets its gallery
        return None
    return _jpeg(overlay(frame / WHITE, heat / heat.max(initial=1e-12)))


def _samples(
    images: ImageSet, models: Mapping[str, Model], candidate: Model
) -> dict[str, list[dict[str, Any]]]:
    """A few images of each machine and class. Rows are sorted by digest, so the first are a random pick."""
    chosen = images.table.groupby(["machine", "label"]).head(CROPS_PER_CLASS)
    samples = {}
    for machine, rows in chosen.sort_values("label", kind="stable").groupby("machine"):
        frames = images.read("frames", rows.index.to_numpy())
        crops = candidate.crop(candidate.to_frames(frames))
        views = {title: model.normalisation(crops.pixels, crops.masks) for title, model in models.items()}
        samples[machine] = [
            {
                **row,
                "outlined": _outlined(frames[n], crops.boxes[n].numpy(), crops.masks[n, 0].numpy()),
                "normalised": [_jpeg(_rgb(batch[n, 0].numpy())) for batch in views.values()],
            }
            for n, row in enumerate(rows.to_dict("records"))
        ]
    return samples


def _errors(images: ImageSet, scored: pd.DataFrame, candidate: Model, label: int) -> list[dict[str, Any]]:
    """The wrong calls on one class that the candidate was surest of."""
    wrong = scored[(scored["label"] == label) & (scored["abnormal"] != bool(label))]
    worst = wrong.sort_values("score", ascending=bool(label), kind="stable").head(ERRORS_PER_CLASS)
    frames = images.read("frames", pd.Index(images.table["image"]).get_indexer(worst["image"]))
    return [
        {
            **row,
            "plain": _jpeg(_rgb(frame / WHITE)),
            "heat": _heated(frame, candidate),
        }
        for row, frame in zip(worst.to_dict("records"), frames, strict=True)
    ]


def gallery(images: ImageSet, scored: pd.DataFrame, candidate: Model, models: Mapping[str, Model]) -> str:
    """`scored` holds the candidate's rows, and `models` one model for each normalisation, by its title."""
    return render(
        "gallery.html",
        synthetic=images.facts.synthetic,
        card=candidate.card,
        titles=list(models),
        samples=_samples(images, models, candidate),
        missed=_errors(images, scored, candidate, 1),
        false_alarms=_errors(images, scored, candidate, 0),
    )
