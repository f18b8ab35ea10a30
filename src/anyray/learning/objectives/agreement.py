"""The same chest should get the same logits from two machines."""

from typing import ClassVar

import torch.nn.functional as F
from pydantic import NonNegativeFloat
from torch import Tensor

from anyray.learning.networks import Classifier
from anyray.learning.objectives.base import Learner, Objective


class Agreement(Objective):
    """Cross-entropy on two views of each image, plus `weight` times the squared gap between their logits."""

    name: ClassVar[str] = "agreement"
    views: ClassVar[int] = 2
    weight: NonNegativeFloat = 2

    def learner(self, network: Classifier) -> Learner:
        return AgreementLearner(network, self.weight)


class AgreementLearner(Learner):
    def __init__(self, network: Classifier, weight: float) -> None:
        super().__init__(network)
        self.weight = weight

    def losses(self, x: Tensor, y: Tensor, chance: Tensor) -> dict[str, Tensor]:
        return self.losses_of(self.network(x).float(), y)

    def losses_of(self, logits: Tensor, y: Tensor) -> dict[str, Tensor]:
        first, second = (logits - logits.mean(1, keepdim=True)).chunk(2)
        task, gap = F.cross_entropy(logits, y), F.mse_loss(first, second)
        return {"loss": task + self.weight * gap, "task": task, "disagreement": gap}
