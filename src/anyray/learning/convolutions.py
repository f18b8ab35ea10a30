"""Quicker routes through PyTorch for two kinds of convolution that are slow on a CPU's small feature maps."""

from typing import Any

import torch
import torch.nn.functional as F
from torch import Tensor, nn

_SMALL = 400  # pixels in a feature map; on larger ones the usual routes are as fast


class _DepthwiseGradient(torch.autograd.Function):
    """Zeros, to add to a depthwise convolution whose weights are detached. It stands for those weights.

    oneDNN has no kernel for their gradient beyond 3 x 3. But that is itself a depthwise convolution: of each
    plane of the input, by the same plane of the output's gradient.
    """

    @staticmethod
    def forward(ctx: Any, weight: Tensor, x: Tensor, shape: torch.Size, layer: nn.Conv2d) -> Tensor:
        ctx.save_for_backward(x)
        ctx.layer = layer
        return x.new_zeros(()).expand(shape)

    @staticmethod
    def backward(ctx: Any, gradient: Tensor) -> tuple[Tensor, None, None, None]:
        (x,), layer = ctx.saved_tensors, ctx.layer
        planes, kernels = x.flatten(0, 1)[None], gradient.flatten(0, 1)[:, None]
        each = F.conv2d(planes, kernels, padding=layer.padding, dilation=layer.stride, groups=len(kernels))
        rows, columns = layer.kernel_size
        summed = each[0, :, :rows, :columns].unflatten(0, (len(x), -1, 1)).sum(0)
        return summed, None, None, None


class QuickConv2d(nn.Conv2d):
    """The same weights, and but for rounding the same result."""

    def forward(self, x: Tensor) -> Tensor:
        if not x.is_cpu or x.shape[-2] * x.shape[-1] > _SMALL or torch.is_autocast_enabled("cpu"):
            return super().forward(x)
        if self.groups == 1:
            return F.linear(x.movedim(1, -1), self.weight.flatten(1), self.bias).movedim(-1, 1)
        if not (torch.is_grad_enabled() and self.weight.requires_grad):
            return super().forward(x)
        result = self._conv_forward(x, self.weight.detach(), self.bias)
        return result.add_(_DepthwiseGradient.apply(self.weight, x.detach(), result.shape, self))


class _SkippingConv2d(nn.Conv2d):
    """Pointwise, with a stride. On an image's few channels, oneDNN's gradient for that corrupts memory."""

    def forward(self, x: Tensor) -> Tensor:
        return F.conv2d(x[..., :: self.stride[0], :: self.stride[1]], self.weight, self.bias)


def quicken(network: nn.Module) -> None:
    """Send the pointwise and the wide depthwise convolutions by those routes."""
    for layer in network.modules():
        if type(layer) is nn.Conv2d and layer.dilation == (1, 1) and layer.padding_mode == "zeros":
            one_pixel = (layer.groups, layer.kernel_size, layer.padding) == (1, (1, 1), (0, 0))
            pointwise = one_pixel and layer.stride == (1, 1)
            depthwise = 1 < layer.groups == layer.in_channels == layer.out_channels
            if pointwise or (depthwise and min(layer.kernel_size) > 3 and not isinstance(layer.padding, str)):
                layer.__class__ = QuickConv2d
            elif one_pixel and layer.in_channels < 8:
                layer.__class__ = _SkippingConv2d
