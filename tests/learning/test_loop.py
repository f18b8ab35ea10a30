import itertools

import pytest
import torch

from anyray.config.learning import Optimisation
from anyray.errors import AnyrayError
from anyray.learning import loop
from anyray.learning.objectives import OBJECTIVES, Objective
from anyray.learning.stepping import learning_rate
from tests.learning.tasks import CPU, Stripes, finish, same_weights, training


@pytest.mark.parametrize("name", OBJECTIVES)
def test_every_objective_learns(name):
    assert Stripes().accuracy(finish(training(OBJECTIVES[name](), steps=60)).network) > 0.9


@pytest.mark.parametrize("name", OBJECTIVES)
def test_training_leaves_the_random_state_that_threads_share_alone(name):
    before = torch.get_rng_state()
    finish(training(OBJECTIVES[name](), steps=2))
    assert torch.get_rng_state().equal(before)


def test_a_seed_gives_the_same_model_alone_or_beside_others():
    together = [training(Objective(), seed=seed) for seed in range(3)]
    assert sum(loop.side_by_side([iter(each) for each in together], CPU)) == 36
    assert same_weights(together[1].network, finish(training(Objective(), seed=1)).network)
    assert not same_weights(together[1].network, together[2].network)


@pytest.mark.parametrize(("name", "optimiser"), [("plain", "adamw"), ("dst", "sgd"), ("agreement", "adam")])
@pytest.mark.parametrize(("taken", "adversary"), [(9, 0), (12, 0), (9, 0.01)])
def test_an_interrupted_training_ends_exactly_as_an_undisturbed_one(
    tmp_path, monkeypatch, name, optimiser, taken, adversary
):
    monkeypatch.setattr(loop, "_CHECKPOINT_SECONDS", 0)

    def start(checkpoint):
        settings = {"optimiser": optimiser, "averaging": 0.5, "adversary": adversary}
        return training(OBJECTIVES[name](), checkpoint=checkpoint, **settings)

    list(itertools.islice(start(tmp_path / "state"), 1 + taken))
    resumed, undisturbed = start(tmp_path / "state"), finish(start(None))
    assert resumed.state.step == taken
    assert same_weights(finish(resumed).network, undisturbed.network)
    assert [tuple(point) for point in resumed.state.curves["loss"]] == undisturbed.state.curves["loss"]


def test_a_damaged_checkpoint_starts_over(tmp_path):
    (tmp_path / "state").write_bytes(b"half a file")
    assert training(Objective(), checkpoint=tmp_path / "state").state.step == 0


class Scripted(Stripes):
    def __init__(self, *scores):
        super().__init__()
        self.scores, self.seen = iter(scores), []

    def judge(self, network):
        self.seen.append(network)
        return next(self.scores)


def test_the_weights_with_the_best_validation_score_are_kept():
    task = Scripted(0.5, 0.9, 0.7)
    assert same_weights(finish(training(Objective(), task, validations=3)).network, task.seen[1])


def test_averaging_keeps_the_mean_of_the_last_steps():
    averaged, heads = training(Objective(), averaging=0.25, validations=1, schedule="constant"), []
    for _ in averaged:
        heads.append(averaged.network.backbone.fc.weight.detach().clone())
    torch.testing.assert_close(averaged.network.backbone.fc.weight, torch.stack(heads[-3:]).mean(0))


def test_a_loss_that_turns_nan_is_an_error():
    with pytest.raises(AnyrayError, match="diverged"):
        finish(training(Objective(), learning_rate=1e30, optimiser="sgd"))


def test_the_cosine_schedule_is_pytorchs():
    optimiser = torch.optim.SGD([torch.zeros(1)], lr=0.004)
    schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimiser, 20)
    for step in range(20):
        ours = learning_rate(Optimisation(steps=20, learning_rate=0.004, schedule="cosine"), step)
        assert ours == pytest.approx(schedule.get_last_lr()[0])
        optimiser.step()
        schedule.step()
