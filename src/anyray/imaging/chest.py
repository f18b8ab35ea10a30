"""Deciding from the pixels alone whether an image is an upright frontal chest."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

from torch import Tensor

from anyray.imaging.small_nets import SHIPPED, Recogniser

UPRIGHT, UPSIDE_DOWN, SIDEWAYS, BONES_DARK, OTHER = range(5)
PROBLEMS = (
    "",
    "the chest is upside down",
    "the chest is on its side",
    "the grey scale is inverted, with bones dark",
    "the image is not a frontal chest radiograph",
)


@dataclass(frozen=True)
class ChestCheck:
    net: Recogniser

    @classmethod
    def load(cls, folder: Path | None = None) -> Self:
        return cls(Recogniser.load((folder or SHIPPED) / Recogniser.file))

    def save(self, folder: Path) -> None:
        self.net.save(folder / self.net.file)

    def problems(self, frames: Tensor) -> list[str]:
        """For each frame of (N, 1, H, W), why it must not be scored, or "" if it may be."""
        if not len(frames):
            return []
        return [PROBLEMS[kind] for kind in self.net.look(frames).argmax(1).tolist()]
