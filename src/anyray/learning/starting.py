"""The weights that a training starts from."""

from pathlib import Path

from huggingface_hub import constants, hf_hub_download, try_to_load_from_cache

from anyray.errors import AnyrayError
from anyray.imaging.small_nets import SHIPPED
from anyray.learning.networks import pretrained_config

_PRIMED = {"timm/mobilenetv3_small_100.lamb_in1k": SHIPPED / "primed.safetensors"}
_LONGEST_WAIT = 86_400  # seconds; the hub's client overflows on a time limit of 25 days or more


def primed_weights(backbone: str, weights: str) -> Path | None:
    """The shipped file that `anyray prime` made from these weights, if there is one."""
    return _PRIMED.get(pretrained_config(backbone).hf_hub_id or "") if weights == "imagenet" else None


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
    return _download(repository)


def _download(repository: str) -> Path:
    constants.HF_HUB_ETAG_TIMEOUT = min(constants.HF_HUB_ETAG_TIMEOUT, _LONGEST_WAIT)
    constants.HF_HUB_DOWNLOAD_TIMEOUT = min(constants.HF_HUB_DOWNLOAD_TIMEOUT, _LONGEST_WAIT)
    try:
        return Path(hf_hub_download(repository, "model.safetensors"))
    except Exception as error:  # each of its transports has errors of its own
        raise AnyrayError(
            f"Could not get model.safetensors from huggingface.co/{repository} ({type(error).__name__}). "
            "Get it on another machine, and set train.weights to its path."
        ) from None
