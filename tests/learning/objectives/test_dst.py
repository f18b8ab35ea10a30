import math

import numpy as np
import pytest
import torch
from scipy.special import expit, softmax
from torch import nn

from anyray.learning.networks import Classifier
from anyray.learning.objectives import Objective
from anyray.learning.objectives.dst import Dst, Style, restyle, style_of
from tests.learning.tasks import Stripes, finish, training

X, Y = Stripes().draw(6, torch.Generator().manual_seed(0))
CHANCE = torch.linspace(0.1, 0.9, 6)


def learner(**settings):
    """With no head or attention at zero, so that every gradient can flow."""
    made = Dst(**settings).learner(Classifier("test_efficientnet", 32))
    for layer in made.modules():
        if isinstance(layer, nn.Linear):
            nn.init.normal_(layer.weight, std=0.2, generator=torch.Generator().manual_seed(layer.in_features))
    return made


def test_restyling_by_hand():
    features = torch.tensor([1.0, 1, 5, 5]).view(1, 1, 2, 2)  # mean 3, standard deviation 2
    found = restyle(features, style_of(features), Style(torch.tensor([[10.0]]), torch.tensor([[0.5]])))
    assert found.flatten().tolist() == pytest.approx([9.5, 9.5, 10.5, 10.5], abs=1e-5)


@pytest.mark.parametrize("gate", ["learned", "anchored", "uniform"])
@torch.no_grad()
def test_the_losses_equal_the_papers_equations_written_out_in_numpy(gate):
    dst = learner(gate=gate, adversarial=0.3, consistency=0.7, auxiliary_share=1)
    encoder, classifier = dst.halves
    a = encoder(X).double().numpy()
    other, u = np.roll(a, 1, 0), CHANCE.numpy()[:, None, None, None]
    mean, mean2 = (each.mean((2, 3), keepdims=True) for each in (a, other))
    std, std2 = (np.sqrt(each.var((2, 3), keepdims=True) + 1e-5) for each in (a, other))

    def attend(own, theirs):
        logits = np.einsum("oi,nixy->noxy", dst.attention.weight.numpy(), np.concatenate([own, theirs], 1))
        if gate == "anchored":
            logits += np.log(u / (1 - u)) - logits.mean(1, keepdims=True)
        return own + expit(logits) * (theirs - own)

    def predict(head, features):
        return softmax(head(torch.from_numpy(features).float()).double().numpy(), 1)

    if gate == "uniform":
        mu, sigma = (1 - u) * mean + u * mean2, np.sqrt((1 - u) * std**2 + u * std2**2)
    else:
        mu, sigma = attend(mean, mean2), attend(std, std2)
    from_content = predict(classifier, sigma * (a - mean) / std + mu)  # Eq. 9
    from_style = predict(dst.auxiliary, std * (other - mean2) / std2 + mean)  # Eq. 11
    expected = {
        "loss": -np.log(from_content[range(6), Y]).mean(),  # Eq. 10
        "auxiliary": -np.log(from_style[range(6), Y]).mean(),  # Eq. 12
        "adversarial": -0.3 * (np.log(from_style) / 2).sum(1).mean(),  # Eq. 13
        "consistency": 0.7 * ((from_style - predict(dst.auxiliary, other)) ** 2).sum(1).mean(),  # Eq. 14
    }
    found = dst.losses(X, Y, CHANCE)
    assert {name: found[name].item() for name in expected} == pytest.approx(expected, rel=1e-3)


def gradients(only, scale=1.0, **settings):
    """Each group's gradient when all losses but one are silenced."""
    dst = learner(**settings)
    losses = {name: value * (name == only) for name, value in dst.losses(X, Y, CHANCE).items()}
    dst.backward(losses, torch.tensor(scale))
    encoder, classifier = dst.halves
    convolutions = [
        p for layer in encoder.modules() if isinstance(layer, nn.Conv2d) for p in layer.parameters()
    ]
    groups = {"affine": dst.affine, "convolutions": convolutions, "classifier": classifier.parameters()}
    groups |= {"attention": dst.attention.parameters(), "auxiliary": dst.auxiliary.parameters()}
    return {name: nn.utils.get_total_norm([p.grad for p in group]).item() for name, group in groups.items()}


@pytest.mark.parametrize(
    ("loss", "reached"),
    [
        ("loss", {"affine", "convolutions", "classifier", "attention"}),
        ("auxiliary", {"auxiliary"}),
        ("adversarial", {"affine"}),
        ("consistency", {"affine", "auxiliary"}),
    ],
)
def test_each_loss_reaches_only_its_parameters(loss, reached):
    assert {name for name, norm in gradients(loss).items() if norm > 0} == reached


@pytest.mark.parametrize("scale", [1.0, 1024.0])
def test_the_adversarial_push_is_clipped_at_any_loss_scale(scale):
    assert gradients("adversarial", scale, adversarial=1000)["affine"] == pytest.approx(0.1 * scale, rel=1e-3)


@pytest.mark.parametrize("gate", ["learned", "anchored", "uniform"])
@pytest.mark.parametrize("x", [torch.rand(1, 1, 64, 64), torch.zeros(3, 1, 64, 64)], ids=["one", "flat"])
def test_a_batch_of_one_and_a_flat_image_stay_finite(gate, x):
    dst = learner(gate=gate)
    losses = dst.losses(x, Y[: len(x)], torch.zeros(len(x)))
    dst.backward(losses, torch.ones(()))
    assert all(math.isfinite(value.item()) for value in losses.values())
    assert all(p.grad.isfinite().all() for p in dst.parameters() if p.grad is not None)


def test_a_constant_feature_map_stays_finite():
    features = torch.full((2, 3, 4, 4), 7.0, requires_grad=True)
    found = restyle(features, style_of(features), Style(torch.ones(2, 3), torch.ones(2, 3)))
    found.sum().backward()
    torch.testing.assert_close(found, torch.ones_like(found), atol=1e-3, rtol=0)
    assert features.grad.isfinite().all()


class Bars(Stripes):
    """The class is a bar's direction. In training, but not in testing, the grain gives it away too."""

    def __init__(self, biased=False):
        super().__init__()
        self.biased = biased

    def draw(self, count, generator):
        y = torch.randint(2, (count,), generator=generator)
        place = torch.randint(6, 26, (count, 1, 1, 1), generator=generator)
        upright = ((torch.arange(32) - place).abs() < 5).float().expand(count, 1, 32, 32)
        bar = torch.where(y.bool().view(-1, 1, 1, 1), upright, upright.mT)
        coarse = y if self.biased else torch.randint(2, (count,), generator=generator)
        grain = torch.randn(bar.shape, generator=generator) * (0.05 + 0.05 * coarse.view(-1, 1, 1, 1))
        return 0.5 + 0.3 * bar + grain, y


def test_it_beats_plain_training_where_style_misleads():
    def unbiased_accuracy(objective):
        settings = {"steps": 80, "validations": 1, "optimiser": "sgd", "learning_rate": 0.02}
        runs = [finish(training(objective, Bars(biased=True), seed, **settings)) for seed in range(3, 7)]
        assert all(run.state.best_score > 0.9 for run in runs)
        return np.mean([Bars().accuracy(run.network) for run in runs])

    assert unbiased_accuracy(Dst()) > unbiased_accuracy(Objective()) + 0.15
