"""The GPU's path, on PyTorch's meta device: that has shapes, but no values to wait for."""

import numpy as np
import pytest
import torch
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils._pytree import tree_leaves

from anyray.imaging import kernels
from anyray.imaging.machines import PROFILES
from anyray.learning.chest_task import ChestTask
from anyray.learning.loop import generator_for
from anyray.learning.priming import PhantomTask
from anyray.learning.recipes import Recipe
from anyray.store import ImageSet
from anyray.studies import preset_params
from tests import models

ELSEWHERE = torch.device("meta")
PARAMS = preset_params("quick")
_MAY_MIX = {"copy_", "index", "index_put", "index_put_"}


class OneDevice(TorchDispatchMode):
    """Refuses what CUDA refuses, and the meta device lets pass."""

    def __torch_dispatch__(self, operation, types, args=(), kwargs=None):
        tensors = [leaf for leaf in tree_leaves((args, kwargs)) if isinstance(leaf, torch.Tensor)]
        devices = {tensor.device for tensor in tensors if tensor.ndim or not tensor.is_cpu}
        if len(devices) > 1 and operation.overloadpacket.__name__ not in _MAY_MIX:
            raise RuntimeError(f"{operation} was given tensors on two devices")
        return operation(*args, **kwargs or {})


@pytest.fixture(autouse=True)
def cpu_generators(monkeypatch):
    monkeypatch.setattr(kernels, "Generator", lambda device: torch.Generator())  # meta has none


def recipe_of(name):
    return Recipe.resolve(name, PARAMS.variants[name], models.TRAIN)


def test_a_tensor_left_on_the_cpu_is_noticed():
    with OneDevice(), pytest.raises(RuntimeError, match="two devices"):
        torch.conv2d(torch.ones(1, 1, 4, 4, device=ELSEWHERE), torch.ones(1, 1, 3, 3))


@pytest.mark.parametrize("name", PARAMS.variants)
def test_a_step_stays_on_its_device_and_never_waits_for_it(name):
    recipe, crops = recipe_of(name), ImageSet.open(models.prepared() / "crops")
    task = ChestTask(crops, crops, np.arange(len(crops)) < 4, recipe, 0, ELSEWHERE)
    learner = recipe.objective.learner(recipe.network(models.CROP.size, 0)).to(ELSEWHERE)
    with OneDevice():
        for step in range(6):
            x, y = task.batch(step, recipe.objective.views, generator_for(step))
        losses = learner.losses(x, y, torch.rand(len(x), device=ELSEWHERE))
        learner.backward(losses, torch.ones((), device=ELSEWHERE))
    assert {loss.device for loss in losses.values()} == {ELSEWHERE}
    assert {each.grad.device for each in learner.parameters() if each.grad is not None} == {ELSEWHERE}


def test_priming_makes_its_batches_on_the_device():
    task = PhantomTask(recipe_of("robust"), models.CROP, 0, ELSEWHERE)
    with OneDevice():
        x, y = task.batch(0, 2, generator_for(0))
    assert (x.device, x.shape, y.device) == (ELSEWHERE, (16, 2, 64, 64), ELSEWHERE)


@pytest.mark.parametrize("name", PROFILES)
def test_a_simulated_machine_works_on_the_device(name):
    with OneDevice():
        seen = PROFILES[name](torch.ones(3, 1, 128, 128, device=ELSEWHERE), generator_for(0))
    assert (seen.device, seen.shape[:2]) == (ELSEWHERE, (3, 1))
