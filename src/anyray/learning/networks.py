"""Classifiers on timm backbones."""

import threading
from pathlib import Path
from typing import Any

import timm
import torch
from huggingface_hub import hf_hub_download, try_to_load_from_cache
from safetensors import SafetensorError, safe_open
from torch import Tensor, nn

from anyray.config.base import suggest
from anyray.errors import AnyrayError

_GLOBAL_RANDOM_STATE = threading.Lock()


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
        self.standardise = Standardise(config.mean, config.std, channels)
        self.to(memory_format=torch.channels_last)

    def forward(self, x: Tensor) -> Tensor:
        return self.backbone(self.standardise(x))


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
