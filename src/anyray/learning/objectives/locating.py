"""Agreement, for a network that judges each part of the chest, and is shown where painted lesions lie."""

from typing import ClassVar

import torch.nn.functional as F
from pydantic import NonNegativeFloat
from torch import Tensor

from anyray.learning.networks import Classifier, most_abnormal
from anyray.learning.objectives.agreement import Agreement, AgreementLearner
from anyray.learning.objectives.base import Learner

_ENOUGH = 1 / 8  # a cell with this share of its air filled is wholly abnormal


class Locating(Agreement):
    """Adds two terms for the cells of the feature map.

    `marks` weighs their cross-entropy, in chests that are normal or were painted. `cell_weight` weighs the
    squared gap between the two views of each.
    """

    name: ClassVar[str] = "locating"
    takes_marks: ClassVar[bool] = True
    marks: NonNegativeFloat = 3
    cell_weight: NonNegativeFloat = 0.2

    def learner(self, network: Classifier) -> Learner:
        return LocatingLearner(network, self)


class LocatingLearner(AgreementLearner):
    def __init__(self, network: Classifier, settings: Locating) -> None:
        super().__init__(network, settings.weight)
        self.settings = settings
        network.judge_by_cells()

    def losses(self, x: Tensor, y: Tensor, chance: Tensor) -> dict[str, Tensor]:
        cells = self.network.cells(self.network.features(x[:, :1]))
        marks = F.adaptive_avg_pool2d(x[:, 1:].sum(1), (cells.shape[1], cells.shape[2]))
        errors = F.binary_cross_entropy_with_logits(cells, (marks / _ENOUGH).clamp(max=1), reduction="none")
        known = (y == 0) | (marks.amax((1, 2)) > 0)  # nobody has marked where real disease lies
        misplaced = (errors.mean((1, 2)) * known).sum() / known.sum().clamp(min=1)
        first, second = cells.chunk(2)
        gap, whole = F.mse_loss(first, second), self.losses_of(most_abnormal(cells), y)
        loss = whole["loss"] + self.settings.marks * misplaced + self.settings.cell_weight * gap
        return whole | {"loss": loss, "marks": misplaced, "cell_disagreement": gap}
