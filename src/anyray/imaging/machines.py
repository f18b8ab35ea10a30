"""Simulated x-ray machines: random ones for training, and named ones for the sweep and the phantoms."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import torch
from torch import Generator, Tensor

from anyray.imaging import effects, physics
from anyray.imaging.effects import Amount, log_uniform, uniform


def _where_set(effect: Callable[..., Tensor], x: Tensor, amount: Amount, *rest: object) -> Tensor:
    """Apply an effect, but spend no time on the images whose amount of it is 0."""
    if not isinstance(amount, Tensor):
        return effect(x, amount, *rest) if amount else x
    if not len(rows := amount.nonzero().flatten()):
        return x
    theirs = [each[rows] if isinstance(each, Tensor) else each for each in (amount, *rest)]
    rows = rows.to(x.device, non_blocking=True)
    return x.index_copy(0, rows, effect(x.index_select(0, rows), *theirs))


@dataclass(frozen=True)
class Machine:
    """The settings of each part, in the order that they act. None or 0 leaves a part out."""

    heel: tuple[Amount, Amount] | None = None
    scatter: Amount = 0
    glow: tuple[Amount, Tensor] | tuple[()] = ()  # the scatter's reach, and the air around a crop
    blur: Amount = 0  # of focal spot and detector, as a share of the side
    quantum_noise: Amount = 0
    band_gains: tuple[Amount, Amount, Amount] | None = None
    equalise: tuple[Amount, int] | None = None
    s_curve: tuple[Amount, Amount] | None = None
    gamma: Amount | None = None
    electronic_noise: Amount = 0

    # Kinds of effect that training never draws, so that the sweep tests more than was taught.
    grid_lines: float = 0
    panel_seams: float = 0
    denoise: float = 0
    local_contrast: float = 0
    collimate: float = 0
    compress: float = 0
    posterise: int = 0

    @property
    def held_out(self) -> bool:
        return any(getattr(self, effect.__name__) for effect in _HELD_OUT)

    def __call__(self, x: Tensor, generator: Generator) -> Tensor:
        """The same chests, (N, 1, S, S) in [0, 1], as this machine would show them."""
        if self.heel is not None:
            x = physics.heel(x, *self.heel)
        x = _where_set(physics.scatter, x, self.scatter, *self.glow)
        x = _where_set(effects.blur, x, self.blur * x.shape[-1])
        x = _where_set(physics.quantum_noise, x, self.quantum_noise, generator)
        if self.band_gains is not None:
            x = physics.band_gains(x, *self.band_gains)
        x = x.clamp(0, 1)
        if self.equalise is not None:
            x = _where_set(physics.equalise, x, *self.equalise)
        if self.s_curve is not None:
            x = physics.s_curve(x, *self.s_curve)
        if self.gamma is not None:
            x = effects.gamma(x, self.gamma)
        x = _where_set(effects.noise, x, self.electronic_noise, generator)
        for effect in _HELD_OUT:
            if amount := getattr(self, effect.__name__):
                x = effect(x, amount)
        return x.clamp(0, 1)


_HELD_OUT = (
    physics.grid_lines,
    physics.panel_seams,
    physics.denoise,
    physics.local_contrast,
    physics.collimate,
    physics.compress,
    physics.posterise,
)


def random_machines(count: int, generator: Generator) -> Machine:
    """A different machine for each of `count` crops. Each part is at its neutral value in some."""

    def sometimes(amounts: Tensor, neutral: float = 0, chance: float = 0.5) -> Tensor:
        return torch.where(uniform(0, 1, count, generator) < chance, amounts, neutral)

    def between(low: float, high: float) -> Tensor:
        return uniform(low, high, count, generator)

    def factor(low: float, high: float, chance: float = 0.5) -> Tensor:
        return sometimes(log_uniform(low, high, count, generator), 1, chance)

    # There is air beside the neck and the shoulders more often than beside the belly.
    air = uniform(-0.3, 1.3, 9 * count, generator).view(-1, 1, 3, 3) * torch.tensor([[1], [0.8], [0.3]])
    return Machine(
        heel=(sometimes(between(-0.12, 0.12)), sometimes(between(-0.12, 0.12))),
        scatter=sometimes(between(0, 0.65)),
        glow=(between(0.08, 0.2), air),
        blur=sometimes(between(0, 0.02), chance=0.35),
        quantum_noise=sometimes(between(0, 0.04), chance=0.3),
        band_gains=(factor(0.6, 10), factor(0.6, 2.2), factor(0.45, 1.2)),
        equalise=(sometimes(between(0.5, 1), chance=0.25), int(torch.randint(3, 9, (), generator=generator))),
        s_curve=(factor(1, 9), between(0.35, 0.65)),
        gamma=factor(0.2, 5, chance=0.7),
        electronic_noise=sometimes(between(0, 0.1), chance=0.3),
    )


def at_the_bedside(machines: Machine, chosen: Tensor, generator: Generator) -> Machine:
    """The `chosen` ones lose their grid and are aimed by hand. Each fault makes the other's shading worse."""

    def redrawn(amounts: Amount, low: float, high: float) -> Tensor:
        return uniform(low, high, len(chosen), generator).where(chosen, amounts)

    scatter = redrawn(machines.scatter, 0.3, 0.7)
    down, across = (redrawn(slope, -0.14, 0.14) for slope in machines.heel or (0, 0))
    return replace(machines, scatter=scatter, heel=(down, across))


PROFILES = {
    "high-kv": Machine(band_gains=(0.8, 0.8, 0.7), gamma=0.6),
    "mobile": Machine(heel=(0.08, -0.05), scatter=0.4, blur=0.004, quantum_noise=0.012),
    "cr-plate": Machine(blur=0.006, quantum_noise=0.008, s_curve=(7, 0.5), gamma=1.3),
    "edge-enhanced": Machine(band_gains=(3.5, 1.7, 0.6), gamma=0.9),
    "low-dose": Machine(quantum_noise=0.02, gamma=1.6, electronic_noise=0.02),
    "grid-moire": Machine(gamma=0.75, grid_lines=0.025),
    "tiled-panel": Machine(gamma=1.5, panel_seams=0.03),
    "adaptive-contrast": Machine(quantum_noise=0.01, denoise=0.015, local_contrast=1.2),
    "large-plate": Machine(s_curve=(5, 0.45), collimate=0.15),
    "lossy-archive": Machine(gamma=0.6, compress=0.08, posterise=32),
}
