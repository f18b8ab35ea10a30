"""Classifiers on timm backbones."""

import math
import threading
from pathlib import Path
from typing import Any

import timm
import torch
import torch.nn.functional as F
from huggingface_hub import hf_hub_download, try_to_load_from_cache
from safetensors import SafetensorError, safe_open
from torch import Tensor, nn

from anyray.config.base import suggest
from anyray.errors import AnyrayError
from anyray.learning.convolutions import quicken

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
    """Images (N, channels, size, size) in [0, 1] to logits. The head starts at zero."""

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
    ) -> None:
        super().__init__()
        self.name, self.size = backbone, size
        self.cell_head: nn.Linear | None = None
        config = pretrained_config(backbone)
        with _GLOBAL_RANDOM_STATE, torch.random.fork_rng(devices=[]):
            torch.default_generator.manual_seed(seed)
            try:
                self.backbone = timm.create_model(
                    backbone,
                    pretrained=weights is not None,
                    pretrained_cfg_overlay={"file": str(weights), "custom_load": False} if weights else None,
                    in_chans=channels,
                    num_classes=classes,
                    img_size=size if config.fixed_input_size else None,
                    drop_rate=0.0,
                )
            except (RuntimeError, SafetensorError):
                if weights is None:
                    raise
                raise _misfit(weights, backbone) from None
        head = set(self.backbone.get_classifier().parameters())
        if weights:  # timm passes over missing weights, which would leave the network at random
            with safe_open(weights, "pt") as file:
                given = set(file.keys())
            if any(name not in given for name, each in self.backbone.named_parameters() if each not in head):
                raise _misfit(weights, backbone)
        for parameter in head:
            nn.init.zeros_(parameter)
        quicken(self.backbone)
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

    @torch.no_grad()
    def require_convolutions(self, purpose: str) -> None:
        training = self.training
        features = self.eval().features(self.standardise.mean.expand(-1, -1, self.size, self.size))
        self.train(training)
        if features.ndim != 4 or getattr(self.backbone, "output_fmt", "NCHW") != "NCHW":
            raise AnyrayError(f"{purpose} needs a convolutional backbone, which {self.name} is not.")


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


def starting_weights(backbone: str, weights: str) -> Path | None:
    """The safetensors file that `train.weights` stands for. ImageNet's is downloaded the first time only."""
    if weights == "random":
        return None
    if weights != "imagenet":
        if not (weights.endswith(".safetensors") and Path(weights).expanduser().is_file()):
            raise AnyrayError(
                f"train.weights must be imagenet, random or a .safetensors file: not {weights!r}."
            )
        return Path(weights).expanduser()
    if not (repository := pretrained_config(backbone).hf_hub_id):
        raise AnyrayError(f"{backbone} has no published weights. Set train.weights to a file, or to random.")
    if isinstance(cached := try_to_load_from_cache(repository, "model.safetensors"), str):
        return Path(cached)
    try:
        return Path(hf_hub_download(repository, "model.safetensors"))
    except OSError as error:
        raise AnyrayError(
            f"Could not get model.safetensors from huggingface.co/{repository} ({type(error).__name__}). "
            "Get it on another machine, and set train.weights to its path."
        ) from None
