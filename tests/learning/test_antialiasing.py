import copy

import numpy as np
import pytest
import torch
from scipy.ndimage import convolve
from torch import nn

from anyray.learning.antialiasing import antialias
from anyray.learning.folding import fold_batch_norm
from anyray.learning.networks import Classifier


def passing(stride):
    layer = nn.Conv2d(3, 3, 1, stride, bias=False)
    nn.init.dirac_(layer.weight)
    return layer


@pytest.fixture
def halving():
    antialias(network := nn.Sequential(passing(1), passing(2)).requires_grad_(False))
    return network


@pytest.mark.parametrize("seed", range(5))
def test_the_blur_is_scipys_binomial_one_of_each_channel_apart(halving, seed):
    x = np.random.default_rng(seed).random((2, 3, 8 + seed, 9), np.float32)
    expected = convolve(x, np.array([[[[1, 2, 1], [2, 4, 2], [1, 2, 1]]]]) / 16, mode="constant")
    np.testing.assert_allclose(halving(torch.from_numpy(x)), expected[..., ::2, ::2], atol=1e-6)


def test_the_finest_stripes_look_the_same_wherever_they_fall(halving):
    stripes = (torch.arange(12.0) % 2).expand(1, 3, 12, 12)
    for x in (stripes, 1 - stripes):
        assert (halving(x)[..., 1:, 1:] == 0.5).all()


def test_the_first_layer_and_those_that_keep_the_size_are_left_alone():
    antialias(network := nn.Sequential(passing(2), passing(1)))
    x = torch.rand(1, 3, 8, 8)
    torch.testing.assert_close(network(x), x[..., ::2, ::2])


@pytest.mark.parametrize("backbone", ["mobilenetv3_small_100", "tf_efficientnet_b0", "resnet18"])
def test_it_adds_no_weights_and_outlasts_copying_and_folding(backbone):
    plain, smooth = (Classifier(backbone, 64, antialiased=choice).eval() for choice in (False, True))
    torch.testing.assert_close(smooth.state_dict(), plain.state_dict())
    x = torch.rand(2, 1, 64, 64, generator=torch.Generator().manual_seed(0))
    expected = smooth.features(x)
    assert (plain.features(x) - expected).norm() > 0.1 * expected.norm()
    folded = fold_batch_norm(smooth, 64)
    assert folded is not smooth
    for other in (copy.deepcopy(smooth), folded):
        assert (other.features(x) - expected).norm() < 1e-3 * expected.norm()
