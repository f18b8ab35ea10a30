"""What an objective is, and the plain one."""

from typing import ClassVar

import torch.nn.functional as F
from torch import Tensor, nn

from anyray.config.base import Settings
from anyray.learning.networks import Classifier


class Learner(nn.Module):
    """A network with whatever else its objective trains. Only `network` is saved."""

    def __init__(self, network: Classifier) -> None:
        super().__init__()
        self.network = network

    def losses(self, x: Tensor, y: Tensor, chance: Tensor) -> dict[str, Tensor]:
        """Named scalars, all of which are logged. `chance` holds one uniform number for each image.

        It draws nothing itself and never waits for the GPU, so that a step can be replayed as a CUDA graph.
        """
        return {"loss": F.cross_entropy(self.network(x), y)}

    def backward(self, losses: dict[str, Tensor], scale: Tensor) -> None:
        """Fill in the gradients, multiplied by `scale`, which is 1 except in float16."""
        (losses["loss"] * scale).backward()


class Objective(Settings):
    """Cross-entropy. Subclasses add settings, and return their own learner."""

    name: ClassVar[str] = "plain"  # what params.yaml calls it
    views: ClassVar[int] = 1  # a batch holds the same images this many times over, each augmented afresh
    takes_marks: ClassVar[bool] = False  # the views share a pose, and a second channel marks painted lesions

    def learner(self, network: Classifier) -> Learner:
        return Learner(network)
