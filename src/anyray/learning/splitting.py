"""Cutting a classifier into an encoder and the rest."""

from timm.models import EfficientNet, MobileNetV3, ResNet
from torch import nn

from anyray.errors import AnyrayError
from anyray.learning.networks import Classifier


def split(network: Classifier, stride: int) -> tuple[nn.Sequential, nn.Sequential]:
    """The layers up to the last one at `stride`, and those after it. Both share the network's weights."""
    backbone = network.backbone
    if not issubclass(type(backbone), ResNet | EfficientNet | MobileNetV3):
        raise AnyrayError(
            f"DST/DCP can't split a {type(backbone).__name__} into an encoder and a classifier. "
            "Choose a train.backbone from the ResNet, EfficientNet or MobileNetV3 families."
        )
    # These families declare their layers in the order that they run.
    layers = [
        layer
        for name, child in backbone.named_children()
        for layer in (child if name == "blocks" else [child])
    ]
    ends = [stage["module"] for stage in backbone.feature_info if stage["reduction"] == stride]
    if not ends:
        raise AnyrayError(f"DST/DCP can't split this backbone: it has no stage at stride {stride}.")
    end = backbone.get_submodule(ends[-1])
    cut = 1 + next(index for index, layer in enumerate(layers) if end in layer.modules())
    return nn.Sequential(network.standardise, *layers[:cut]), nn.Sequential(*layers[cut:])
