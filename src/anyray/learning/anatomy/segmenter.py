"""Training the lung segmenter on drawn masks, on phantoms, and on its own masks for unlabelled chests."""

import torch
from torch import Tensor
from torch.nn import functional as F

from anyray.imaging.boxes import enclose, ramp
from anyray.imaging.cropping import segment
from anyray.imaging.small_nets import Segmenter, ranks, shrink
from anyray.learning.anatomy.chance import some
from anyray.learning.anatomy.disease import sicken
from anyray.learning.anatomy.fitting import SIDE, Chests, fit, mixture, predict, seeded
from anyray.learning.anatomy.variety import expose, place

RELABEL_AT = (0.3, 0.5, 0.7)  # shares of the training
TRUSTED = 0.85  # the share of its own masks that it learns from


def label(net: Segmenter, images: Tensor) -> Tensor:
    """Model-labelled masks: the mean over an image and its mirror image."""
    both = (segment(net, part) + segment(net, part.flip(3)).flip(3) for part in images.split(32))
    return torch.cat([shrink(lungs / 2, SIDE) for lungs in both])


def _surest(net: Segmenter, images: Tensor) -> Chests:
    masks = label(net, images)
    sureness = masks.square().sum((1, 2, 3)) / (masks.sum((1, 2, 3)) + 1)
    rows = sureness.argsort(descending=True, stable=True)[: max(1, round(TRUSTED * len(images)))]
    return Chests(images[rows], ramp(masks[rows], 0.3, 0.7))


def _loss(net: Segmenter, batch: Chests) -> Tensor:
    """Each chest is exposed twice. Both must match the mask and its box, and each other."""
    images, masks = batch
    sick = some(len(images), 0.35)
    images[sick] = sicken(images[sick], masks[sick])
    images, masks = (x.repeat(2, 1, 1, 1) for x in place(images, masks, net.side))
    logits = predict(net, ranks(expose(images)))
    lungs = logits.sigmoid()
    dice = 2 * (lungs * masks).sum((1, 2, 3)) / ((lungs + masks).sum((1, 2, 3)) + 1)
    boxes = enclose(lungs)
    box_error = (boxes - enclose(masks)).abs().clamp(max=0.1).mean()
    half = len(lungs) // 2
    disagreement = F.l1_loss(lungs[:half], lungs[half:]) + F.l1_loss(boxes[:half], boxes[half:]).clamp(
        max=0.03
    )
    return F.binary_cross_entropy_with_logits(logits, masks) + 1 - dice.mean() + box_error + disagreement


def train_segmenter(drawn: Chests, phantoms: Chests, unlabelled: Tensor, steps: int, seed: int) -> Segmenter:
    relabel = {round(share * steps) for share in RELABEL_AT} if len(unlabelled) else set()
    own = drawn

    def loss_at(net: Segmenter, step: int) -> Tensor:
        nonlocal own
        if step in relabel:
            own = _surest(net.folded(), unlabelled)
        return _loss(net.train(), mixture((drawn, 6), (own, 8), (phantoms, 2)))

    with seeded(seed):
        return fit(Segmenter, loss_at, steps, "Training the segmenter")
