"""The ways to vary a training batch. To add one, write a subclass and list it in AUGMENTATIONS."""

from typing import ClassVar, NamedTuple

import torch
from pydantic import Field, NonNegativeFloat
from torch import Generator, Tensor

from anyray.config.base import Settings, Share
from anyray.imaging import effects
from anyray.imaging.effects import log_uniform, uniform
from anyray.imaging.lesions import paint_lesion
from anyray.imaging.machines import at_the_bedside, random_machines


class Patients(NamedTuple):
    pixels: Tensor
    labels: Tensor  # on the CPU
    marks: Tensor  # like the pixels: the share of air that a painted lesion fills


class Augmentation(Settings):
    """The base class changes nothing."""

    # Whether `sicken` or `before` does anything. If not, training reads crops that were normalised ahead.
    acts_before_normalisation: ClassVar[bool] = False

    def sicken(self, x: Tensor, masks: Tensor, labels: Tensor, generator: Generator) -> Patients:
        """What happens to the patient, and so is the same in every view."""
        return Patients(x, labels, torch.zeros_like(x))

    def before(self, x: Tensor, generator: Generator) -> Tensor:
        """What happens to each view before it is normalised."""
        return x

    def after(self, x: Tensor, generator: Generator) -> Tensor:
        """What happens to it afterwards. If it `acts_before_normalisation`, all channels must fare alike."""
        return x


class Geometric(Augmentation):
    """A rotation within `degrees`, and a mirror image half of the time."""

    degrees: float = Field(15, ge=0, le=180)

    def after(self, x: Tensor, generator: Generator) -> Tensor:
        return effects.move(x, *self._pose(len(x), generator))

    def _pose(self, count: int, generator: Generator) -> tuple[Tensor, Tensor]:
        return uniform(-self.degrees, self.degrees, count, generator), uniform(0, 1, count, generator) < 0.5


class Xm(Geometric):
    """The XM-pipeline: geometry, then contrast, sharpness and noise, each drawn up to its limit."""

    gamma: float = Field(2, ge=1)
    sharpness: float = Field(4, ge=0, le=50)
    noise: NonNegativeFloat = 0.03

    def after(self, x: Tensor, generator: Generator) -> Tensor:
        x = super().after(x, generator)
        x = effects.gamma(x, log_uniform(1 / self.gamma, self.gamma, len(x), generator))
        x = effects.sharpness(x, uniform(-self.sharpness, self.sharpness, len(x), generator))
        return effects.noise(x, uniform(0, self.noise, len(x), generator), generator)


class Machines(Geometric):
    """Each view passes through its own random machine, and is cropped a little differently."""

    acts_before_normalisation: ClassVar[bool] = True
    lesions: Share = 0.3  # of the normal chests are given a painted finding, and count as abnormal
    findings: int = Field(1, ge=1, le=10)  # at most, in one chest; each further one has that same chance
    bedside: Share = 0  # of the machines have heavy scatter and an uneven beam together
    jitter: float = Field(0.05, ge=0, le=0.5)

    def sicken(self, x: Tensor, masks: Tensor, labels: Tensor, generator: Generator) -> Patients:
        pixels, marks = x.clone(), torch.zeros_like(x)

        def paint(among: Tensor) -> Tensor:
            drawn = (uniform(0, 1, len(x), generator) < self.lesions) & among
            for row in drawn.nonzero().flatten().tolist():
                pixels[row], mark = paint_lesion(pixels[row, None], masks[row, None], generator)
                marks[row] = marks[row].maximum(mark)
            return drawn

        chosen = paint(labels == 0)
        for _ in range(self.findings - 1):
            paint(chosen)
        return Patients(pixels, labels | chosen, marks)

    def before(self, x: Tensor, generator: Generator) -> Tensor:
        machines = random_machines(len(x), generator)
        if self.bedside:
            machines = at_the_bedside(machines, uniform(0, 1, len(x), generator) < self.bedside, generator)
        return machines(x, generator)

    def after(self, x: Tensor, generator: Generator) -> Tensor:
        zoom, shift = uniform(-self.jitter, self.jitter, 4 * len(x), generator).view(2, -1, 2)
        return effects.move(x, *self._pose(len(x), generator), 1 + zoom, shift)


AUGMENTATIONS: dict[str, type[Augmentation]] = {
    "none": Augmentation,
    "geometric": Geometric,
    "xm": Xm,
    "machines": Machines,
}
