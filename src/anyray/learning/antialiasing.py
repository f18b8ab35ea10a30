"""A blur before each layer that halves the feature map (Zhang 2019, arXiv:1904.11486).

Without it, fine texture folds into false coarse patterns, which change with the machine and the crop.
"""

import torch
import torch.nn.functional as F
from torch import Tensor, nn


def _blur(layer: nn.Module, inputs: tuple[Tensor]) -> Tensor:
    kernel = layer.get_buffer("binomial")
    return F.conv2d(inputs[0], kernel, padding=1, groups=len(kernel))


def antialias(backbone: nn.Module) -> None:
    """It adds no weights. The first convolution is left alone: a normalisation can smooth what it takes."""
    taps = torch.tensor([0.25, 0.5, 0.25])
    convolutions = [layer for layer in backbone.modules() if isinstance(layer, nn.Conv2d)]
    for layer in convolutions[1:]:
        if layer.stride == (2, 2):
            kernel = taps.outer(taps).repeat(layer.in_channels, 1, 1, 1)
            layer.register_buffer("binomial", kernel, persistent=False)
            layer.register_forward_pre_hook(_blur)
