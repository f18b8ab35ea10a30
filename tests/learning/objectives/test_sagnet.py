"""One step of SagNet, against its authors' program (github.com/hyeonseobnam/sagnet, f87161c).

The expected figures are that program's, in float64 and without dropout. It was given these weights and
images, each image's predecessor as its partner, and 1 - CHANCE as its own share of the style.
"""

import zlib

import numpy as np
import pytest
import torch
from torch import nn

from anyray.learning.networks import Classifier
from anyray.learning.objectives.dst import Dst

CHANCE = torch.linspace(0.1, 0.9, 6)


def drawn(name, shape):
    return torch.from_numpy(np.random.RandomState(zlib.crc32(name.encode())).standard_normal(shape)).float()


def resnet_and_batch():
    network = Classifier("resnet18", 64, channels=3, classes=7)
    for name, parameter in network.backbone.named_parameters():
        is_scale = parameter.ndim == 1 and name.endswith("weight")
        parameter.data.copy_(is_scale + 0.05 * drawn(name, parameter.shape))
    x = 0.5 + 0.2 * drawn("brightness", (6, 3, 1, 1)) + 0.2 * drawn("grain", (6, 3, 64, 64))
    return network, x, torch.arange(6)


@pytest.mark.parametrize(
    ("name", "loss", "gradient"),
    [("loss", 1.96259, 54.0567), ("auxiliary", 2.34202, 19.2653), ("adversarial", 0.22491, 0.0164036)],
)
def test_each_loss_and_the_norm_of_its_gradient_are_the_authors(name, loss, gradient):
    network, x, y = resnet_and_batch()
    sagnet = Dst(gate="uniform", consistency=0, auxiliary_share=1).learner(network)
    losses = {key: value * (key == name) for key, value in sagnet.losses(x, y, CHANCE).items()}
    sagnet.backward(losses, torch.ones(()))
    norm = nn.utils.get_total_norm([each.grad for each in sagnet.parameters() if each.grad is not None])
    assert losses[name].item() == pytest.approx(loss, rel=1e-4)
    assert norm.item() == pytest.approx(gradient, rel=2e-3)
