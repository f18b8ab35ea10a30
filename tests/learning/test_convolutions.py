import copy
import random

import pytest
import timm
import torch
from torch import nn

from anyray.learning.convolutions import QuickConv2d, quicken


def answers(network, x):
    x = x.clone().requires_grad_()
    y = network(x)
    return y, *torch.autograd.grad(y.sin().sum(), [x, *network.parameters()])


def assert_same_when_quickened(usual, x):
    quicken(quick := copy.deepcopy(usual))
    torch.testing.assert_close(answers(quick, x), answers(usual, x), rtol=1e-7, atol=1e-7)
    with torch.no_grad():
        torch.testing.assert_close(quick(x), usual(x))
    assert quick.state_dict().keys() == usual.state_dict().keys()
    return quick


@pytest.mark.parametrize("seed", range(60))
def test_any_convolution_gives_pytorchs_values_and_gradients(seed):
    pick = random.Random(seed).choice
    torch.manual_seed(seed)
    groups, kernel = pick([(1, 1), (4, 5), (4, 5), (4, (4, 7)), (2, 5), (2, 1), (1, 5), (4, 3)])
    stride, padding = pick([(1, 0), (1, 0), (1, 2), (2, 0), (2, 2), ((2, 3), (1, 3)), (1, "valid")])
    layer = nn.Conv2d(4, pick([4, 4, 4, 8]), kernel, stride, padding, groups=groups, bias=pick([True, False]))
    x = torch.randn(pick([1, 3]), 4, pick([7, 8, 12, 40]), pick([7, 10, 13]), dtype=torch.float64)
    assert_same_when_quickened(layer.double(), x.contiguous(memory_format=torch.channels_last))


@pytest.mark.parametrize("backbone", ["mobilenetv3_small_100", "tf_efficientnet_b0"])
def test_a_whole_backbone_does_too(backbone):
    torch.manual_seed(0)
    usual = timm.create_model(backbone, in_chans=1, num_classes=2).double()
    quick = assert_same_when_quickened(usual, torch.rand(3, 1, 64, 64, dtype=torch.float64))
    assert {layer.kernel_size for layer in quick.modules() if type(layer) is QuickConv2d} == {(1, 1), (5, 5)}
