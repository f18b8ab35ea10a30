"""One optimiser step: mixed precision, and on a GPU a replayed CUDA graph."""

import math

import torch
from torch import Tensor

from anyray.config.learning import Optimisation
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
        inputs = (x, y, chance.to(self.device, non_blocking=True), self.scaler.scale(self._one))
        if self.device.type == "cuda" and self._taken == _STEPS_BEFORE_CAPTURE:
            self._slots = tuple(tensor.clone() for tensor in inputs)
            self._graph = torch.cuda.CUDAGraph()
            self.optimiser.zero_grad()
            with torch.cuda.graph(self._graph, stream=torch.cuda.current_stream()):
                self._losses = self._gradients(*self._slots)
        if self._graph is None:
            self.optimiser.zero_grad()
            self._losses = self._gradients(*inputs)
        else:
            for slot, tensor in zip(self._slots, inputs, strict=True):
                slot.copy_(tensor)
            self._graph.replay()
        self.optimiser.param_groups[0]["lr"] = learning_rate(self.settings, step)
        self.scaler.step(self.optimiser)
        self.scaler.update()
        self._taken += 1
        return self._losses

    def _gradients(self, x: Tensor, y: Tensor, chance: Tensor, scale: Tensor) -> dict[str, Tensor]:
        mixed = self._dtype != torch.float32
        with torch.autocast(self.device.type, self._dtype, enabled=mixed, cache_enabled=False):
            losses = self.learner.losses(x, y, chance)
        self.learner.backward(losses, scale)
        return {name: value.detach() for name, value in losses.items()}
