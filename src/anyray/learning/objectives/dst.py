"""Dynamic style transferring and content preserving (Wang et al., doi:10.1007/978-3-031-23902-1_23).

The style of a feature map is each channel's mean and standard deviation, and its content is what is left.
Equation numbers are the paper's.
"""

import copy
import math
from typing import ClassVar, Literal, NamedTuple

import torch
import torch.nn.functional as F
from pydantic import Field, NonNegativeFloat, PositiveFloat
from torch import Tensor, nn

from anyray.errors import AnyrayError
from anyray.learning.networks import Classifier, blank_linear
from anyray.learning.objectives.base import Learner, Objective
from anyray.learning.splitting import split

_EPSILON = 1e-5  # keeps a constant feature map finite


class Style(NamedTuple):
    """Each (N, D)."""

    mean: Tensor
    std: Tensor


def style_of(features: Tensor) -> Style:
    """Eq. 5 and 6."""
    features = features.float()
    mean = features.mean((2, 3), keepdim=True)
    return Style(mean.flatten(1), ((features - mean).square().mean((2, 3)) + _EPSILON).sqrt())


def restyle(features: Tensor, old: Style, new: Style) -> Tensor:
    """new.std (features - old.mean) / old.std + new.mean: the form of both Eq. 9 and Eq. 11."""
    gain = new.std / old.std
    shift = new.mean - gain * old.mean
    return torch.addcmul(shift[..., None, None], features, gain[..., None, None]).to(features.dtype)


def partner(batch: Tensor) -> Tensor:
    """Each image's partner. A batch is in random order already, so this is a shuffle."""
    return batch.roll(1, 0)


class Dst(Objective):
    name: ClassVar[str] = "dst"

    # How much of the partner's style each channel takes:
    #   learned   sigmoid(attention), as in the paper
    #   anchored  the same, but centred on a uniform draw for each image, so it can't learn to take none
    #   uniform   that draw alone, on the mean and the variance: SagNet, when `consistency` is 0
    gate: Literal["learned", "anchored", "uniform"] = "anchored"
    adversarial: NonNegativeFloat = 0.1
    consistency: NonNegativeFloat = 0.1
    clip: PositiveFloat = 0.1
    stride: Literal[4, 8, 16] = 8
    # The share of each batch that the auxiliary predictor sees. The paper's 1 costs over two plain steps.
    auxiliary_share: float = Field(0.5, gt=0, le=1)

    def learner(self, network: Classifier) -> Learner:
        return DstLearner(network, self)


class DstLearner(Learner):
    """Which loss moves what:

    task         the encoder, the classifier and the attention
    auxiliary    the auxiliary predictor
    adversarial  the scale and shift of the encoder's normalisation layers
    consistency  both of the last two, whose game it balances
    """

    def __init__(self, network: Classifier, settings: Dst) -> None:
        super().__init__(network)
        self.settings = settings
        self.halves = encoder, classifier = split(network, settings.stride)  # a tuple: registered only once
        self.auxiliary = copy.deepcopy(classifier)
        self.norms = [each for each in encoder.modules() if isinstance(each, nn.BatchNorm2d | nn.GroupNorm)]
        if not self.norms:
            raise AnyrayError(
                f"DST/DCP needs BatchNorm or GroupNorm in the encoder, which {network.name} lacks."
            )
        stages = network.backbone.feature_info
        width = [stage["num_chs"] for stage in stages if stage["reduction"] == settings.stride][-1]
        self.attention = blank_linear(2 * width, width)

    @property
    def affine(self) -> list[nn.Parameter]:
        return [parameter for norm in self.norms for parameter in norm.parameters()]

    def mix(self, own: Style, chance: Tensor) -> tuple[Style, Tensor]:
        """Eq. 7 and 8: the transferred style, and the share of it that is the partner's."""
        mine = torch.stack(own)
        theirs = mine.roll(1, 1)
        if self.settings.gate == "uniform":
            share = chance[:, None]
            variance = torch.lerp(own.std.square(), partner(own.std).square(), share)
            return Style(torch.lerp(own.mean, partner(own.mean), share), variance.sqrt()), share
        logits = self.attention(torch.cat([mine, theirs], -1)).float()
        if self.settings.gate == "anchored":
            logits = logits - logits.mean(-1, keepdim=True) + chance[:, None].logit(1e-6)
        share = logits.sigmoid()
        return Style(*torch.lerp(mine, theirs, share)), share

    def losses(self, x: Tensor, y: Tensor, chance: Tensor) -> dict[str, Tensor]:
        encoder, classifier = self.halves
        features = encoder(x)
        own = style_of(features)
        mixed, share = self.mix(own, chance)
        few = slice(max(2, math.ceil(self.settings.auxiliary_share * len(x))))  # BatchNorm needs two
        borrowed = partner(features.detach())[few]
        swapped = restyle(borrowed, style_of(borrowed), Style(own.mean[few], own.std[few]))  # Eq. 11
        from_style = self.auxiliary(swapped).float().log_softmax(1)
        losses = {
            "loss": F.cross_entropy(classifier(restyle(features, own, mixed)), y),  # Eq. 9 and 10
            "auxiliary": F.nll_loss(from_style, y[few]),  # Eq. 12
            "adversarial": -self.settings.adversarial * from_style.mean(),  # Eq. 13
            "consistency": from_style.new_zeros(()),
            "gate": share.mean(),
        }
        if self.settings.consistency:
            with torch.no_grad():
                target = self.auxiliary(borrowed).float().softmax(1)
            distance = (from_style.exp() - target).square().sum(1).mean()
            losses["consistency"] = self.settings.consistency * distance  # Eq. 14
        return losses

    def backward(self, losses: dict[str, Tensor], scale: Tensor) -> None:
        game = (losses["adversarial"] + losses["consistency"]) * scale
        pushes = torch.autograd.grad(game, self.affine, retain_graph=True)
        shrink = (self.settings.clip * scale / (nn.utils.get_total_norm(pushes) + 1e-6)).clamp(max=1)
        for parameter, push in zip(self.affine, pushes, strict=True):
            parameter.grad = push * shrink
        ((losses["auxiliary"] + losses["consistency"]) * scale).backward(
            inputs=list(self.auxiliary.parameters())
        )
        super().backward(losses, scale)
