import numpy as np
import pytest
import torch
from scipy.special import expit, logsumexp

from anyray.config.learning import Variant
from anyray.errors import AnyrayError
from anyray.imaging.augmentations import Machines
from anyray.learning.chest_task import ChestTask
from anyray.learning.networks import Classifier
from anyray.learning.objectives.locating import Locating
from anyray.learning.recipes import Recipe
from anyray.store import ImageSet
from tests import models
from tests.learning.tasks import CPU, finish, training


def test_the_loss_by_hand(monkeypatch):
    rng = np.random.default_rng(0)
    cells, y = rng.normal(size=(6, 2, 2)), np.array([0, 1, 1, 0, 1, 1])  # normal, painted, really abnormal
    x = torch.zeros(6, 2, 64, 64)
    x[[1, 4], 1, :32, :32], x[[1, 4], 1, :32, 32:34] = 0.5, 1
    learner = Locating(weight=0, marks=5, cell_weight=7).learner(Classifier("test_resnet", 64))
    monkeypatch.setattr(learner.network, "cells", lambda _: torch.tensor(cells).float())

    def entropy(logits, targets):
        return -np.mean(targets * np.log(expit(logits)) + (1 - targets) * np.log(expit(-logits)))

    wanted = np.zeros((6, 2, 2))
    wanted[[1, 4], 0] = [1, 0.5]
    whole = entropy(logsumexp(cells, (1, 2), 1 / 4) + 2, y)
    gap = np.mean((cells[:3] - cells[3:]) ** 2)
    known = [0, 1, 3, 4]
    found = learner.losses(x, torch.tensor(y), None)["loss"]
    assert found == pytest.approx(whole + 5 * entropy(cells[known], wanted[known]) + 7 * gap, rel=1e-5)


class Spots:
    """Half of the images have a bright square in one of their quarters."""

    def draw(self, count, generator):
        y, quarter = (torch.randint(top, (count,), generator=generator) for top in (2, 4))
        where = (torch.eye(4)[quarter] * y[:, None]).view(-1, 1, 2, 2)
        marks = torch.kron(where, torch.nn.functional.pad(torch.ones(12, 12), (10,) * 4))
        return (
            torch.cat([0.6 * torch.rand(marks.shape, generator=generator) + 0.3 * marks, marks], 1),
            y,
            quarter,
        )

    def batch(self, step, views, generator):
        x, y, _ = self.draw(8, generator)
        return x.repeat(views, 1, 1, 1), y.repeat(views)

    def judge(self, network):
        return 0


def test_the_worst_cell_is_where_the_lesion_is():
    network = finish(training(Locating(), Spots(), steps=80)).network
    x, y, quarter = Spots().draw(100, torch.Generator().manual_seed(1))
    worst = network.cells(network.features(x[:, :1])).flatten(1).argmax(1)
    assert (worst == quarter)[y == 1].float().mean() > 0.9
    assert (network(x[:, :1]).argmax(1) == y).float().mean() > 0.9


def test_both_views_and_their_marks_share_a_pose(monkeypatch):
    monkeypatch.setattr(Machines, "before", lambda self, x, generator: x)
    crops = ImageSet.open(models.prepared() / "crops")

    def batch(lesions):
        painting = {"name": "machines", "lesions": lesions}
        variant = Variant(normalisation="none", augmentation=painting, objective="locating")
        task = ChestTask(crops, crops, np.arange(40) < 4, Recipe.resolve("v", variant, models.TRAIN), 0, CPU)
        return task.batch(0, 2, torch.Generator().manual_seed(0))

    (x, y), (_, healthy) = batch(1), batch(0)
    assert x[:8].equal(x[8:])
    assert y.all()
    assert x[:, 1].any((1, 2)).equal(healthy == 0)


def test_an_augmentation_that_paints_nothing_is_refused():
    with pytest.raises(AnyrayError, match=r"variants\.v: .* needs the augmentation `machines`"):
        Recipe.resolve(
            "v", Variant(normalisation="he", augmentation="xm", objective="locating"), models.TRAIN
        )


def test_a_transformer_is_refused():
    with pytest.raises(AnyrayError, match="needs a convolutional backbone"):
        Locating().learner(Classifier("test_vit", 64))
