"""The small change to an image that a network minds most.

No simulator has every machine's faults. A network that learns to ignore the worst change of a given size
has less reason to mind any other. The gradient comes from the step just taken, at almost no cost
(Shafahi et al. 2019, arXiv:1904.12843).
"""

import torch
from torch import Tensor

from anyray.imaging.effects import blur

_SMOOTHING = 1 / 80  # of the side; a gradient's finest detail is nothing that a machine would add
_TINY = 1e-30


def pushed(x: Tensor, gradient: Tensor, strength: float) -> Tensor:
    """Each image, moved up its own smoothed gradient by a root mean square of `strength`.

    Channels of `x` beyond the gradient's are targets, and stay as they are.
    """
    planes = gradient.nan_to_num(0, 0, 0)  # float16 overflows until its loss scale has settled
    planes = planes / (planes.abs().amax((1, 2, 3), keepdim=True) + _TINY)  # or its square may underflow
    push = blur(planes.flatten(0, 1)[:, None].contiguous(), _SMOOTHING * x.shape[-1]).view(planes.shape)
    push *= strength / (push.square().mean((1, 2, 3), keepdim=True).sqrt() + _TINY)
    images, targets = x.tensor_split([push.shape[1]], 1)
    return torch.cat([images + push, targets], 1)
