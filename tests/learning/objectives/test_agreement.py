import math

import pytest
import torch
from torch import nn

from anyray.learning.objectives.agreement import Agreement


def test_the_loss_by_hand():
    logits = torch.tensor([[0.0, 2], [1, 1], [5, 5], [7, 7]])  # two chests, then their second views
    losses = Agreement(weight=3).learner(nn.Identity()).losses(logits, torch.tensor([1, 0, 1, 0]), None)
    task = (math.log(1 + math.exp(-2)) + 3 * math.log(2)) / 4
    assert losses["disagreement"] == 0.5  # the first chest's centred logits are (-1, 1) and (0, 0)
    assert losses["loss"] == pytest.approx(task + 1.5)
