"""Making a trained network faster to run."""

import copy
import itertools

import torch
from timm.layers.norm_act import BatchNormAct2d
from torch import nn
from torch.nn.utils import fuse_conv_bn_weights

from anyray.learning.networks import Classifier

_PLAIN_CONVOLUTIONS = ("Conv2d", "Conv2dSame", "QuickConv2d")
_PLAIN_NORMS = (nn.BatchNorm2d, BatchNormAct2d)


@torch.no_grad()
def fold_batch_norm(network: Classifier, size: int) -> Classifier:
    """A copy in which each BatchNorm that follows a convolution is part of that convolution.

    The pairs are found by watching one image pass through. A network whose answer would change is
    returned as it is.
    """
    folded = copy.deepcopy(network.eval())
    calls: list[tuple[str, nn.Module, torch.Tensor, torch.Tensor]] = []
    hooks = [
        module.register_forward_hook(lambda m, x, y, name=name: calls.append((name, m, x[0], y)))
        for name, module in folded.named_modules()
        if type(module).__name__ in _PLAIN_CONVOLUTIONS or type(module) in _PLAIN_NORMS
    ]
    device = next(network.parameters()).device
    probe = torch.rand(1, 1, size, size, generator=torch.Generator().manual_seed(0)).to(device)
    expected = folded(probe)
    for hook in hooks:
        hook.remove()
    for (_, conv, _, made), (name, norm, taken, _) in itertools.pairwise(calls):
        if made is taken and isinstance(conv, nn.Conv2d) and isinstance(norm, nn.BatchNorm2d):
            assert norm.running_mean is not None and norm.running_var is not None
            conv.weight, conv.bias = fuse_conv_bn_weights(
                conv.weight, conv.bias, norm.running_mean, norm.running_var, norm.eps, norm.weight, norm.bias
            )
            folded.set_submodule(name, getattr(norm, "act", nn.Identity()))
    return folded if torch.allclose(folded(probe), expected, rtol=1e-4, atol=1e-4) else network
