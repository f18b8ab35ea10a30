"""The ways to vary a training batch. To add one, write a subclass and list it in AUGMENTATIONS."""

from typing import ClassVar

from pydantic import Field, NonNegativeFloat
from torch import Generator, Tensor

from anyray.config.base import Settings
from anyray.imaging import effects
from anyray.imaging.effects import log_uniform, uniform


class Augmentation(Settings):
    """The base class changes nothing."""

    # Whether `before` does anything. If not, training reads crops that were normalised once, ahead.
    acts_before_normalisation: ClassVar[bool] = False

    def before(self, x: Tensor, generator: Generator) -> Tensor:
        """What happens to a crop before it is normalised."""
        return x

    def after(self, x: Tensor, generator: Generator) -> Tensor:
        """What happens to it afterwards."""
        return x


class Geometric(Augmentation):
    """A rotation within `degrees`, and a mirror image half of the time."""

    degrees: float = Field(15, ge=0, le=180)

    def after(self, x: Tensor, generator: Generator) -> Tensor:
        turns = uniform(-self.degrees, self.degrees, len(x), generator)
        return effects.move(x, turns, uniform(0, 1, len(x), generator) < 0.5)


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


AUGMENTATIONS: dict[str, type[Augmentation]] = {"none": Augmentation, "geometric": Geometric, "xm": Xm}
