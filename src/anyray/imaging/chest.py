"""Deciding from the pixels alone whether an image is an upright frontal chest."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

import torch
from torch import Tensor

from anyray.imaging.small_nets import SHIPPED, Recogniser, shrink

UPRIGHT, UPSIDE_DOWN, SIDEWAYS, BONES_DARK, OTHER = range(5)
PROBLEMS = (
    "",
    "the chest is upside down",
    "the chest is on its side",
    "the grey scale is inverted, with bones dark",
    "the image is not a frontal chest radiograph",
)
_QUARTER_TURNS = {UPSIDE_DOWN: (2,), SIDEWAYS: (1, 3), BONES_DARK: (0, 1, 2, 3)}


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
        small = shrink(frames.float(), self.net.side)
        accepted = self._accepts(small)
        return [
            "" if fine else PROBLEMS[self._cause(one)]
            for one, fine in zip(small.split(1), accepted, strict=True)
        ]

    def _accepts(self, small: Tensor) -> list[bool]:
        """An upright chest must be likelier than all other kinds together, over both mirror images."""
        logits = (self.net.look(small) + self.net.look(small.flip(3))) / 2
        return (logits.softmax(1)[:, UPRIGHT] > 0.5).tolist()

    def _cause(self, small: Tensor) -> int:
        """A fault is named only if undoing it gives an image that is accepted."""
        kind = 1 + int(self.net.look(small)[0, 1:].argmax())
        if kind == OTHER:
            return kind
        undone = 1 - small if kind == BONES_DARK else small
        turned = torch.cat([undone.rot90(turns, (2, 3)) for turns in _QUARTER_TURNS[kind]])
        return kind if any(self._accepts(turned)) else OTHER
