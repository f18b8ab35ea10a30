"""The usual way to do a study: MONAI, torchvision, OpenCV, scikit-learn and a plain PyTorch loop."""

import itertools
import random
from collections.abc import Callable, Sequence

import cv2
import numpy as np
import timm
import torch
import torch.nn.functional as F
from sklearn.metrics import roc_auc_score
from torch import Tensor, nn
from torchvision.transforms import InterpolationMode, v2

from anyray.config.learning import Train
from benchmarks.monai_parts import CacheDataset, DataLoader

Transform = Callable[[Tensor], Tensor]


def sharpness(x: Tensor, s: float) -> Tensor:
    sigma = 1.0 if s > 0 else max(-s / 4, 0.05)
    blurred = v2.functional.gaussian_blur(x, 2 * int(np.ceil(3 * sigma)) + 1, sigma)
    return (x + s * (x - blurred)).clamp(0, 1) if s > 0 else blurred


EFFECTS = {
    "gamma": v2.functional.adjust_gamma,
    "sharpness": sharpness,
    "noise": lambda x, sigma: v2.functional.gaussian_noise(x, sigma=sigma),
}
geometric = v2.Compose([v2.RandomRotation(15, InterpolationMode.BILINEAR), v2.RandomHorizontalFlip()])


def xm_augmentation(x: Tensor) -> Tensor:
    """One image, (1, H, W)."""
    x = EFFECTS["gamma"](geometric(x), 2 ** random.uniform(-1, 1))
    return EFFECTS["noise"](sharpness(x, random.uniform(-4, 4)), random.uniform(0, 0.03))


AUGMENTATIONS = {"none": lambda x: x, "geometric": geometric, "xm": xm_augmentation}


def normalise(name: str, image: np.ndarray, lungs: np.ndarray) -> Tensor:
    """One crop, (H, W) in [0, 1]. OpenCV equalises in 8 bits, and the stretch is by percentiles."""
    if name in ("he", "clahe"):
        equalise = cv2.equalizeHist if name == "he" else cv2.createCLAHE(2, (8, 8)).apply
        image = equalise((image * 255).astype(np.uint8)) / 255
    elif name == "um":
        image = 3 * image - 2 * cv2.GaussianBlur(image, (0, 0), 0.01 * len(image))
    elif name == "xm":
        black, white = np.percentile(image[lungs], 0.2), np.percentile(image, 99.5)
        image = (image - black) / max(white - black, 1e-6)
    return torch.from_numpy(image.clip(0, 1).astype(np.float32))[None]


@torch.inference_mode()
def predict(network: nn.Module, images: Tensor) -> np.ndarray:
    network.eval()
    return torch.cat([network((batch - 0.45) / 0.226).softmax(1)[:, 1] for batch in images.split(32)]).numpy()


def train(
    images: Tensor,
    labels: np.ndarray,
    held: np.ndarray,
    augment: Transform,
    settings: Train,
    channels_last: bool,
) -> tuple[nn.Module, float]:
    """The network with the best validation AUC, and that AUC."""
    layout = torch.channels_last if channels_last else torch.contiguous_format
    network = timm.create_model(settings.backbone, pretrained=True, in_chans=1, num_classes=2).to(
        memory_format=layout
    )
    nn.init.zeros_(network.get_classifier().weight)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=settings.weight_decay)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, settings.learning_rate, settings.steps)
    cached = CacheDataset([(images[row], labels[row]) for row in np.flatnonzero(~held)], progress=False)
    loader = DataLoader(cached, batch_size=settings.batch, shuffle=True, drop_last=True, collate_fn=list)
    batches = itertools.chain.from_iterable(itertools.repeat(loader))
    best = (-1.0, {})
    for step, batch in zip(range(1, settings.steps + 1), batches, strict=False):
        x, y = (
            torch.stack([augment(image) for image, _ in batch]),
            torch.tensor([label for _, label in batch]),
        )
        optimiser.zero_grad()
        F.cross_entropy(network.train()((x - 0.45) / 0.226), y).backward()
        optimiser.step()
        schedule.step()
        if step % (settings.steps // settings.validations) == 0:
            auc = roc_auc_score(labels[held], predict(network, images[held]))
            if auc >= best[0]:
                best = (auc, {name: value.clone() for name, value in network.state_dict().items()})
    network.load_state_dict(best[1])
    return network, best[0]


def normalise_all(name: str, crops: Sequence[Tensor], lungs: Sequence[Tensor]) -> Tensor:
    return torch.stack(
        [normalise(name, x[0].numpy(), mask[0].numpy()) for x, mask in zip(crops, lungs, strict=True)]
    )
