"""A training's state in one safetensors file, so that an interrupted one goes on exactly."""

import json
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from safetensors import SafetensorError, safe_open
from safetensors.torch import save
from torch import Tensor

from anyray.files import whole
from anyray.learning.stepping import Stepper

Weights = dict[str, Tensor]
Curves = dict[str, list[tuple[int, float]]]


@dataclass
class State:
    step: int = 0  # steps taken
    curves: Curves = field(default_factory=dict)
    best_score: float | None = None
    best: Weights = field(default_factory=dict)
    average: Weights = field(default_factory=dict)


def weights_bytes(weights: Weights, metadata: dict[str, str] | None = None) -> bytes:
    return save({name: tensor.detach().cpu().contiguous() for name, tensor in weights.items()}, metadata)


def write_checkpoint(path: Path, state: State, stepper: Stepper) -> None:
    groups = {"best": state.best, "average": state.average, "learner": stepper.learner.state_dict()}
    groups |= {str(index): slots for index, slots in stepper.optimiser.state_dict()["state"].items()}
    tensors = {f"{group}/{name}": tensor for group, named in groups.items() for name, tensor in named.items()}
    notes = json.dumps([state.step, state.curves, state.best_score, stepper.scaler.state_dict()])
    with whole(path) as scratch:
        scratch.write_bytes(weights_bytes(tensors, {"notes": notes}))


def read_checkpoint(path: Path, stepper: Stepper) -> State:
    """Restore the stepper. With no file, or a damaged one, training starts over."""
    groups: dict[str, Weights] = defaultdict(dict)
    try:
        with safe_open(path, "pt", device=str(stepper.device)) as file:
            step, curves, best_score, scaler = json.loads(file.metadata()["notes"])
            for key in file.keys():  # noqa: SIM118
                group, name = key.split("/")
                groups[group][name] = file.get_tensor(key).clone()
    except FileNotFoundError, SafetensorError:
        return State()
    stepper.learner.load_state_dict(groups["learner"])
    stepper.scaler.load_state_dict(scaler)
    for index, parameter in enumerate(stepper.learner.parameters()):
        # A fused optimiser needs each moment laid out in memory as its parameter is.
        stepper.optimiser.state[parameter] = {
            name: parameter.detach().clone().copy_(value) if value.ndim else value
            for name, value in groups[str(index)].items()
        }
    return State(step, curves, best_score, groups["best"], groups["average"])
