import numpy as np
import pytest
import torch
import torch.nn.functional as F
from hypothesis import given
from hypothesis import strategies as st
from scipy.ndimage import gaussian_filter

from anyray.learning.adversary import pushed
from anyray.learning.objectives import OBJECTIVES, Objective
from tests.learning.tasks import Stripes, finish, training


def noise(*shape, seed=0):
    return torch.randn(shape, generator=torch.Generator().manual_seed(seed))


@given(st.integers(0, 99), st.sampled_from([1, 3]), st.floats(-25, 25), st.floats(0.001, 0.25))
def test_the_push_is_scipys_blur_of_the_gradient_at_any_scale(seed, channels, power, strength):
    gradient = noise(2, channels, 80, 80, seed=seed)
    expected = gaussian_filter(gradient.numpy(), (0, 0, 1, 1), mode="nearest", truncate=3)
    expected *= strength / np.sqrt((expected**2).mean((1, 2, 3), keepdims=True))
    gradient[0] *= 10**power
    found = pushed(torch.zeros_like(gradient), gradient.to(memory_format=torch.channels_last), strength)
    np.testing.assert_allclose(found, expected, atol=strength / 1000)


def test_the_marks_and_the_batch_itself_are_left_alone():
    x = noise(2, 2, 32, 32)
    harder = pushed(x, noise(2, 1, 32, 32, seed=1), 0.01)
    assert harder[:, 1].equal(x[:, 1]) and not harder[:, 0].equal(x[:, 0])
    assert x.equal(noise(2, 2, 32, 32))


@pytest.mark.parametrize("value", [0, torch.inf, torch.nan])
def test_a_gradient_with_no_direction_moves_nothing(value):
    x = noise(2, 1, 32, 32)
    assert pushed(x, torch.full_like(x, value), 0.01).equal(x)


@pytest.mark.parametrize("name", OBJECTIVES)
def test_every_objective_finds_the_second_sight_harder_and_still_learns(name):
    done = finish(training(OBJECTIVES[name](), steps=40, adversary=0.02))
    plain, harder = (sum(value for _, value in done.state.curves[curve]) for curve in ("loss", "adversary"))
    assert harder > plain and Stripes().accuracy(done.network) > 0.9


def loss_when_misled(network):
    """By Goodfellow's signed gradient, which training doesn't use."""
    x, y = Stripes().draw(200, torch.Generator().manual_seed(0))
    F.cross_entropy(network(x.requires_grad_()), y).backward()
    return F.cross_entropy(network(x + 0.04 * x.grad.sign()), y)


def test_a_network_is_harder_to_mislead_than_after_as_many_plain_updates():
    plain, hardened = (
        loss_when_misled(finish(training(Objective(), validations=1, **settings)).network)
        for settings in ({"steps": 80}, {"steps": 40, "adversary": 0.025})
    )
    assert hardened < plain / 2
