"""Made-up tasks for the training loop."""

import torch

from anyray.config.learning import Optimisation
from anyray.learning.loop import Training
from anyray.learning.networks import Classifier

CPU = torch.device("cpu")


class Stripes:
    """The class is the direction of the stripes."""

    def __init__(self, device=CPU, size=32, count=16):
        self.device, self.size, self.count = device, size, count

    def draw(self, count, generator):
        y = torch.randint(2, (count,), generator=generator)
        phase = 6.28 * torch.rand(count, 1, 1, 1, generator=generator)
        upright = torch.sin(torch.arange(self.size) * 0.8 + phase).expand(count, 1, self.size, self.size)
        content = torch.where(y.bool().view(-1, 1, 1, 1), upright, upright.mT)
        x = 0.5 + 0.1 * (content + torch.randn(content.shape, generator=generator))
        return x.to(self.device), y.to(self.device)

    def batch(self, step, views, generator):
        x, y = self.draw(self.count, generator)
        return x.repeat(views, 1, 1, 1), y.repeat(views)

    def judge(self, network):
        return self.accuracy(network, 64)

    @torch.no_grad()
    def accuracy(self, network, count=400):
        x, y = self.draw(count, torch.Generator().manual_seed(count))
        return (network(x).argmax(1) == y).float().mean().item()


def training(objective, task=None, seed=0, device=CPU, checkpoint=None, backbone="test_resnet", **settings):
    settings = Optimisation(**{"steps": 12, "validations": 2, "learning_rate": 0.005, **settings})
    network = Classifier(backbone, 32, seed=seed)
    return Training(network, objective, task or Stripes(device), settings, seed, device, checkpoint)


def finish(training):
    for _ in training:
        pass
    return training


def same_weights(a, b):
    return all(
        torch.equal(x, y) for x, y in zip(a.state_dict().values(), b.state_dict().values(), strict=True)
    )
