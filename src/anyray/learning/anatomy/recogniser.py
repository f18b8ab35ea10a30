"""Training the chest check. It needs only upright frontal chests: all that it must refuse is made here."""

import torch
from torch import Tensor
from torch.nn import functional as F

from anyray.imaging.chest import BONES_DARK, OTHER, SIDEWAYS, UPRIGHT, UPSIDE_DOWN
from anyray.imaging.small_nets import Recogniser, ranks, shrink
from anyray.learning.anatomy import impostors
from anyray.learning.anatomy.chance import coin, some
from anyray.learning.anatomy.disease import sicken
from anyray.learning.anatomy.fitting import Chests, fit, mixture, predict, seeded
from anyray.learning.anatomy.variety import expose, place

_KINDS = torch.tensor([UPRIGHT] * 22 + [UPSIDE_DOWN] * 4 + [SIDEWAYS] * 4 + [BONES_DARK] * 6)


def _turned(images: Tensor, chance: float) -> Tensor:
    images = images.transpose(2, 3).where(coin(len(images), chance), images)
    return images.flip(2).where(coin(len(images), chance), images)


def _batch(real: Chests, phantoms: Chests, others: Tensor, step: int) -> tuple[Tensor, Tensor]:
    chests, masks = mixture((real, len(_KINDS) - 4), (phantoms, 4))
    sick = some(len(chests), 0.3)
    chests[sick] = sicken(chests[sick], masks[sick])
    made = [impostors.KINDS[(2 * step + i) % len(impostors.KINDS)](*real.pick(7)) for i in range(2)]
    wrong = torch.cat([*made, impostors.disguise(others[torch.randint(len(others), (16,))], *real.pick(8))])

    images = shrink(torch.cat([chests, wrong]), 3 * Recogniser.side // 2)
    images = ranks(expose(place(images, images, Recogniser.side)[0]))
    kinds = torch.cat([_KINDS[torch.randperm(len(_KINDS))], torch.full((len(wrong),), OTHER)])
    images[kinds == UPSIDE_DOWN] = images[kinds == UPSIDE_DOWN].flip(2)
    images[kinds == SIDEWAYS] = images[kinds == SIDEWAYS].rot90(1 if step % 2 else -1, (2, 3))
    images[kinds == BONES_DARK] = -_turned(images[kinds == BONES_DARK], 0.15)
    images[kinds == OTHER] = _turned(images[kinds == OTHER], 0.2) * torch.where(coin(len(wrong), 0.2), -1, 1)
    return images, kinds


def train_recogniser(real: Chests, phantoms: Chests, others: Tensor, steps: int, seed: int) -> Recogniser:
    """`others` are images of anything but frontal chests."""

    def loss_at(net: Recogniser, step: int) -> Tensor:
        images, kinds = _batch(real, phantoms, others, step)
        return F.cross_entropy(predict(net, images), kinds, label_smoothing=0.01)

    with seeded(seed):
        return fit(Recogniser, loss_at, steps, "Training the chest check")
