"""Learning from one batch: mixed precision, and on a GPU a replayed CUDA graph."""

import math
from typing import NamedTuple

import torch
from torch import Tensor

from anyray.config.learning import Optimisation
from anyray.learning.adversary import pushed
from anyray.learning.devices import precision_on
from anyray.learning.objectives.base import Learner

_WARM_UP = 0.25  # of a one-cycle schedule
_STEPS_BEFORE_CAPTURE = 3


def learning_rate(settings: Optimisation, step: int) -> float:
    done = step / settings.steps
    if settings.schedule == "constant":
        return settings.learning_rate
    if settings.schedule == "one-cycle":
        if done < _WARM_UP:
            return settings.learning_rate * (0.04 + 0.96 * done / _WARM_UP)
        done = (done - _WARM_UP) / (1 - _WARM_UP)
    return settings.learning_rate * (1 + math.cos(math.pi * done)) / 2


def _optimiser(learner: Learner, settings: Optimisation) -> torch.optim.Optimizer:
    parameters, decay = learner.parameters(), settings.weight_decay
    if settings.optimiser == "sgd":
        # Not fused: that leaves the momentum uninitialised if float16's scaler skips the first step.
        return torch.optim.SGD(parameters, momentum=0.9, weight_decay=decay)
    decoupled = settings.optimiser == "adamw"
    return torch.optim.Adam(parameters, weight_decay=decay, decoupled_weight_decay=decoupled, fused=True)


class _Found(NamedTuple):
    losses: dict[str, Tensor]
    gradient: Tensor | None  # of the loss, at the input


class Stepper:
    """Small batches leave a GPU waiting for kernel launches, so a step is recorded once and replayed."""

    def __init__(self, learner: Learner, settings: Optimisation, device: torch.device) -> None:
        self.learner, self.settings, self.device = learner, settings, device
        self.optimiser = _optimiser(learner, settings)
        self._dtype = precision_on(device, settings.precision)
        self.scaler = torch.amp.GradScaler(device.type, enabled=self._dtype == torch.float16)
        self._one = torch.ones((), device=device)
        self._graph: torch.cuda.CUDAGraph | None = None
        self._taken = 0

    def __call__(self, step: int, x: Tensor, y: Tensor, chance: Tensor) -> dict[str, Tensor]:
        """Learn from a batch. The losses that it returns are overwritten by the next call."""
        self.optimiser.param_groups[0]["lr"] = learning_rate(self.settings, step)
        chance = chance.to(self.device, non_blocking=True)
        losses, gradient = self._update(x, y, chance, trace=self.settings.adversary > 0)
        if gradient is None:
            return losses
        losses = {name: value.clone() for name, value in losses.items()}
        harder = pushed(x, gradient[:, : self.learner.network.channels], self.settings.adversary)
        # One graph serves both updates, so on a GPU they must be alike.
        return losses | {"adversary": self._update(harder, y, chance, trace=x.is_cuda).losses["loss"]}

    def _update(self, x: Tensor, y: Tensor, chance: Tensor, *, trace: bool) -> _Found:
        inputs = (x, y, chance, self.scaler.scale(self._one))
        if self.device.type == "cuda" and self._taken == _STEPS_BEFORE_CAPTURE:
            self._slots = tuple(tensor.clone() for tensor in inputs)
            self._graph = torch.cuda.CUDAGraph()
            self.optimiser.zero_grad()
            with torch.cuda.graph(self._graph, stream=torch.cuda.current_stream()):
                self._found = self._gradients(*self._slots, trace=trace)
        if self._graph is None:
            self.optimiser.zero_grad()
            self._found = self._gradients(*inputs, trace=trace)
        else:
            for slot, tensor in zip(self._slots, inputs, strict=True):
                slot.copy_(tensor)
            self._graph.replay()
        self.scaler.step(self.optimiser)
        self.scaler.update()
        self._taken += 1
        return self._found

    def _gradients(self, x: Tensor, y: Tensor, chance: Tensor, scale: Tensor, *, trace: bool) -> _Found:
        x = x.detach().requires_grad_(trace)
        mixed = self._dtype != torch.float32
        with torch.autocast(self.device.type, self._dtype, enabled=mixed, cache_enabled=False):
            losses = self.learner.losses(x, y, chance)
        self.learner.backward(losses, scale)
        return _Found({name: value.detach() for name, value in losses.items()}, x.grad)
