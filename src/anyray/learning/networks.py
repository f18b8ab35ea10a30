"""Classifiers on timm backbones."""

import math
import threading
from collections.abc import Set
from contextlib import suppress
from pathlib import Path
from typing import Any

import timm
import torch
import torch.nn.functional as F
from safetensors import SafetensorError
from safetensors.torch import load_file
from timm.layers.drop import DropPath
from torch import Tensor, nn

from anyray.config.base import suggest
from anyray.errors import AnyrayError
from anyray.learning.antialiasing import antialias
from anyray.learning.convolutions import quicken

CELL_HEAD = "cell_head."  # a primed file holds it beside the backbone
_GLOBAL_RANDOM_STATE = threading.Lock()
_CELL_PRIOR = -2.0  # the logit that a cell starts at: most are healthy


class Standardise(nn.Module):
    """From [0, 1] to the range that the backbone was pretrained on."""

    mean: Tensor
    std: Tensor

    def __init__(self, mean: tuple[float, ...], std: tuple[float, ...], channels: int) -> None:
        super().__init__()
        for name, values in (("mean", mean), ("std", std)):
            self.register_buffer(name, torch.tensor(values).view(1, channels, -1, 1).mean(2, keepdim=True))

    def forward(self, x: Tensor) -> Tensor:
        # With one channel both layouts are the same bytes, and only explicit strides choose the faster.
        result = torch.empty_like(x, memory_format=torch.channels_last)
        return result.copy_((x - self.mean) / self.std)


def blank_linear(inputs: int, outputs: int) -> nn.Linear:
    """All zeros. A random start would take numbers from a seed that is being built on another thread."""
    layer = nn.utils.skip_init(nn.Linear, inputs, outputs)
    for parameter in layer.parameters():
        nn.init.zeros_(parameter)
    return layer


def most_abnormal(cells: Tensor) -> Tensor:
    """Two logits for each image, from a soft maximum of its cells. They are equal at the start."""
    margin = cells.flatten(1).logsumexp(1, keepdim=True) - math.log(cells[0].numel()) - _CELL_PRIOR
    return F.pad(margin, (1, 0))


class Classifier(nn.Module):
    """Images (N, channels, size, size) in [0, 1] to logits. A new head starts at zero."""

    backbone: Any

    def __init__(
        self,
        backbone: str,
        size: int,
        *,
        weights: Path | None = None,
        channels: int = 1,
        classes: int = 2,
        seed: int = 0,
        antialiased: bool = False,
    ) -> None:
        super().__init__()
        self.name, self.size, self.channels = backbone, size, channels
        self.cell_head: nn.Linear | None = None
        config = pretrained_config(backbone)
        given = _read(weights, backbone) if weights else {}
        self._primed = {
            key: given.pop(CELL_HEAD + key) for key in ("weight", "bias") if CELL_HEAD + key in given
        }
        overlay: dict[str, Any] = {"state_dict": dict(given), "custom_load": False}
        if (stem := given.get(f"{config.first_conv}.weight")) is not None and stem.shape[1:2] == (1,):
            overlay["input_size"] = (1, *config.input_size[1:])  # grey already, as primed weights are
        with _GLOBAL_RANDOM_STATE, torch.random.fork_rng(devices=[]):
            torch.default_generator.manual_seed(seed)
            try:
                self.backbone = timm.create_model(
                    backbone,
                    pretrained=weights is not None,
                    pretrained_cfg_overlay=overlay if weights else None,
                    in_chans=channels,
                    num_classes=classes,
                    img_size=size if config.fixed_input_size else None,
                    drop_rate=0.0,
                )
            except RuntimeError:
                if weights is None:
                    raise
                raise _misfit(weights, backbone) from None
        self.backbone.pretrained_cfg.pop("state_dict", None)  # or every copy of the network holds the file
        heads = self.backbone.get_classifier()  # a distilled network has two
        head = set(nn.ModuleList(heads if isinstance(heads, tuple) else [heads]).parameters())
        if weights and not _fits(given.keys(), self.backbone, head):
            raise _misfit(weights, backbone)
        for parameter in head:
            nn.init.zeros_(parameter)
        for layer in self.backbone.modules():  # they would draw from a stream that all seeds share
            if isinstance(layer, DropPath):
                layer.drop_prob = 0.0
            elif isinstance(layer, nn.Dropout):
                layer.p = 0.0
        quicken(self.backbone)
        if antialiased:
            antialias(self.backbone)
        self.standardise = Standardise(config.mean, config.std, channels)
        self.to(memory_format=torch.channels_last)

    def forward(self, x: Tensor) -> Tensor:
        return self.head(self.features(x)) if self.by_cells else self.backbone(self.standardise(x))

    def features(self, x: Tensor) -> Tensor:
        return self.backbone.forward_features(self.standardise(x))

    def head(self, features: Tensor) -> Tensor:
        return most_abnormal(self.cells(features)) if self.by_cells else self.backbone.forward_head(features)

    @property
    def by_cells(self) -> bool:
        return self.cell_head is not None

    def cells(self, features: Tensor) -> Tensor:
        """(N, H, W): the logit of abnormal at each place of the feature map."""
        assert self.cell_head
        return self.cell_head(features.movedim(1, -1)).float()[..., 0] + _CELL_PRIOR

    def judge_by_cells(self) -> None:
        """Take a head that finds an image as abnormal as its worst parts, and not as their average."""
        self.require_convolutions("The objective `locating`")
        self.cell_head = blank_linear(self.backbone.num_features, 1)
        if self._primed:
            self.cell_head.load_state_dict(self._primed)

    @torch.no_grad()
    def try_out(self) -> Tensor:
        """The features of a blank image."""
        training = self.training
        try:
            return self.eval().features(self.standardise.mean.expand(-1, -1, self.size, self.size))
        except RuntimeError, AssertionError:
            raise AnyrayError(f"{self.name} can't take images of {self.size} px. Change crop.size.") from None
        finally:
            self.train(training)

    def require_convolutions(self, purpose: str) -> None:
        features = self.try_out()
        if features.ndim != 4 or getattr(self.backbone, "output_fmt", "NCHW") != "NCHW":
            raise AnyrayError(f"{purpose} needs a convolutional backbone, which {self.name} is not.")


def _fits(given: Set[str], backbone: nn.Module, head: set[nn.Parameter]) -> bool:
    """timm would leave missing weights at random, and drop a deeper network's further blocks."""
    own = backbone.state_dict()
    needed = {name for name, each in backbone.named_parameters() if each not in head}
    parts = tuple({f"{name.split('.')[0]}." for name in needed})
    spare = (name for name in given - own.keys() if name.startswith(parts) and name.endswith(".weight"))
    return needed <= given and not any(spare)


def _read(weights: Path, backbone: str) -> dict[str, Tensor]:
    with suppress(SafetensorError):
        if tensors := load_file(weights):
            return tensors
    raise _misfit(weights, backbone)


def _misfit(weights: Path, backbone: str) -> AnyrayError:
    return AnyrayError(
        f"{weights} is damaged, or doesn't fit {backbone}. It must hold timm's names for the weights."
    )


def pretrained_config(backbone: str) -> timm.models.PretrainedCfg:
    if not timm.is_model(backbone):
        raise AnyrayError(f"timm has no backbone {backbone!r}. {suggest(backbone, timm.list_models(), 0)}")
    try:
        return timm.models.get_pretrained_cfg(backbone) or timm.models.PretrainedCfg()
    except RuntimeError:
        tagged = timm.list_pretrained(f"{backbone.split('.')[0]}.*")
        raise AnyrayError(f"timm has no weights {backbone!r}. {suggest(backbone, tagged)}") from None
