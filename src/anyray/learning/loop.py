"""The one training loop, for every objective, on radiographs or anything else."""

import copy
import itertools
import math
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Protocol

import numpy as np
import torch
from torch import Generator, Tensor, nn

from anyray.config.learning import Optimisation
from anyray.cores import batches, core_count, interleave
from anyray.errors import AnyrayError
from anyray.learning.checkpoints import State, read_checkpoint, write_checkpoint
from anyray.learning.networks import Classifier
from anyray.learning.objectives.base import Objective
from anyray.learning.stepping import Stepper

_CURVE_POINTS = 100
_CHECKPOINT_SECONDS = 20.0
_MOST_ON_ONE_GPU = 4


class Task(Protocol):
    """What is learnt. It has no test data, so no selection can see any."""

    def batch(self, step: int, views: int, generator: Generator) -> tuple[Tensor, Tensor]:
        """Augmented images and their classes, on the device. The same arguments give the same batch."""

    def judge(self, network: nn.Module) -> float:
        """A score on validation data. The weights with the highest are kept; of equals, the latest."""


def generator_for(*numbers: int) -> Generator:
    """A random stream that depends on these numbers alone."""
    return Generator().manual_seed(int(np.random.SeedSequence(numbers).generate_state(1)[0]))


class Training:
    """Iterate over it to train: it yields how many steps it has just taken.

    Afterwards `network` holds the selected weights, and `state.curves` the losses.
    """

    def __init__(
        self,
        network: Classifier,
        objective: Objective,
        task: Task,
        settings: Optimisation,
        seed: int,
        device: torch.device,
        checkpoint: Path | None = None,
    ) -> None:
        self.network, self.task, self.settings, self.seed = network, task, settings, seed
        self.views, self.checkpoint = objective.views, checkpoint
        self.stream = torch.cuda.Stream(device) if device.type == "cuda" else None
        with self._on_stream():
            self.stepper = Stepper(objective.learner(network).to(device).train(), settings, device)
            self.state = read_checkpoint(checkpoint, self.stepper) if checkpoint else State()
        self._recent: list[Tensor] = []
        self._saved_at = time.monotonic()

    def __iter__(self) -> Iterator[int]:
        yield self.state.step
        while self.state.step < self.settings.steps:
            with self._on_stream():
                self._step()
            yield 1
        with self._on_stream():
            self.network.eval().load_state_dict(self.state.best)
        if self.stream:
            self.stream.synchronize()

    def _on_stream(self) -> AbstractContextManager[object]:
        return torch.cuda.stream(self.stream) if self.stream else nullcontext()

    def _due(self, times: int) -> bool:
        """Whether the step just taken is one of `times` that are spread evenly, up to the last."""
        step, steps = self.state.step, self.settings.steps
        return step * times // steps > (step - 1) * times // steps

    def _note(self, name: str, value: float) -> None:
        if not math.isfinite(value):
            raise AnyrayError(
                f"Training diverged: {name} was {value} by step {self.state.step} of seed {self.seed}. "
                "No model was saved. Lower train.learning_rate, or set train.precision to float32."
            )
        self.state.curves.setdefault(name, []).append((self.state.step, value))

    def _step(self) -> None:
        generator = generator_for(self.seed, self.state.step)
        x, y = self.task.batch(self.state.step, self.views, generator)
        losses = self.stepper(self.state.step, x, y, torch.rand(len(x), generator=generator))
        self._recent.append(torch.stack([value.float() for value in losses.values()]))
        self.state.step += 1
        self._average()
        validating = self._due(self.settings.validations)
        if validating or self._due(_CURVE_POINTS):
            for name, value in zip(losses, torch.stack(self._recent).mean(0).tolist(), strict=True):
                self._note(name, value)
            self._recent.clear()
            if validating:
                self._validate()
            overdue = time.monotonic() - self._saved_at > _CHECKPOINT_SECONDS
            if self.checkpoint and (overdue or self._due(1)):
                write_checkpoint(self.checkpoint, self.state, self.stepper)
                self._saved_at = time.monotonic()

    def _average(self) -> None:
        """Keep the running mean of the weights over the last share of the steps."""
        count = self.state.step - round(self.settings.steps * (1 - self.settings.averaging))
        if count == 1:
            self.state.average = copy.deepcopy(self.network.state_dict())
        elif count > 1:
            now = {
                name: value for name, value in self.network.state_dict().items() if value.is_floating_point()
            }
            torch._foreach_lerp_([self.state.average[name] for name in now], list(now.values()), 1 / count)

    def _validate(self) -> None:
        candidate = copy.deepcopy(self.network).eval()
        if self.state.average:
            candidate.load_state_dict(self.state.average)
        with torch.no_grad():
            score = self.task.judge(candidate)
        self._note("validation", score)
        if self.state.best_score is None or score >= self.state.best_score:
            self.state.best_score, self.state.best = score, candidate.state_dict()


def side_by_side(jobs: list[Iterator[int]], device: torch.device) -> Iterator[int]:
    """Run several trainings: one on each core, or a few at a time on one GPU, each on its own stream."""
    if device.type == "cpu":
        yield from interleave(jobs, core_count())
        return
    try:
        torch.cuda.reset_peak_memory_stats(device)
        yield from itertools.islice(jobs[0], 2)  # one step shows how much memory a training takes
        room = torch.cuda.mem_get_info(device)[0] // (2 * torch.cuda.max_memory_reserved(device) + 1)
        at_once = max(1, min(_MOST_ON_ONE_GPU, room))
        for group in batches(len(jobs), at_once):
            for counts in itertools.zip_longest(*jobs[group], fillvalue=0):
                yield sum(counts)
            torch.cuda.empty_cache()
    except torch.OutOfMemoryError:
        raise AnyrayError("The GPU ran out of memory. Lower train.batch or crop.size.") from None
