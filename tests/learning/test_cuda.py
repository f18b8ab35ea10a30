import numpy as np
import pytest
import torch

from anyray.config.learning import Variant
from anyray.imaging.machines import PROFILES
from anyray.imaging.normalisations import NORMALISATIONS
from anyray.learning import loop, stepping
from anyray.learning.devices import use_device
from anyray.learning.heatmaps import heatmap
from anyray.learning.model import Model
from anyray.learning.objectives import OBJECTIVES
from anyray.learning.sweep import Condition, sweep
from anyray.ops.forks import forking
from anyray.store import ImageSet
from anyray.studies import study_files
from tests import models
from tests.learning.tasks import Stripes, finish, training
from tests.study import ENVIRONMENT, SETTINGS

pytestmark = pytest.mark.skipif(not torch.cuda.is_available(), reason="there is no GPU")


@pytest.fixture
def gpu():
    return use_device("cuda")


@pytest.mark.parametrize("precision", ["float32", "bfloat16", "float16"])
@pytest.mark.parametrize("objective", OBJECTIVES)
def test_every_objective_learns_in_every_precision(gpu, objective, precision):
    done = finish(training(OBJECTIVES[objective](), device=gpu, steps=100, precision=precision))
    assert Stripes(gpu).accuracy(done.network) > 0.9


@pytest.mark.parametrize("precision", ["bfloat16", "float16"])
def test_an_adversary_raises_the_loss_in_mixed_precision(gpu, precision):
    done = finish(
        training(OBJECTIVES["locating"](), device=gpu, steps=60, precision=precision, adversary=0.01)
    )
    plain, harder = (sum(value for _, value in done.state.curves[name]) for name in ("loss", "adversary"))
    assert harder > plain and Stripes(gpu).accuracy(done.network) > 0.9


@pytest.mark.parametrize(
    ("objective", "adversary"), [*((name, 0) for name in OBJECTIVES), ("locating", 0.004)]
)
def test_replayed_steps_side_by_side_equal_plain_ones(gpu, objective, adversary, monkeypatch):
    def fresh(seed):
        settings = {"precision": "float32", "optimiser": "sgd", "adversary": adversary}
        return training(OBJECTIVES[objective](), seed=seed, device=gpu, **settings)

    replayed = [fresh(seed) for seed in range(3)]
    assert sum(loop.side_by_side([iter(each) for each in replayed], gpu)) == 36
    monkeypatch.setattr(stepping, "_STEPS_BEFORE_CAPTURE", -1)
    for seed, each in enumerate(replayed):
        plain = finish(fresh(seed))
        torch.testing.assert_close(
            each.network.state_dict(), plain.network.state_dict(), atol=1e-4, rtol=1e-3
        )


def test_float16_training_resumes(gpu, tmp_path, monkeypatch):
    monkeypatch.setattr(loop, "_CHECKPOINT_SECONDS", 0)
    options = {"device": gpu, "checkpoint": tmp_path / "state", "precision": "float16", "steps": 100}
    list(zip(range(21), training(OBJECTIVES["dst"](), **options), strict=False))
    resumed = training(OBJECTIVES["dst"](), **options)
    assert resumed.state.step == 20
    assert Stripes(gpu).accuracy(finish(resumed).network) > 0.9


@pytest.mark.parametrize("name", NORMALISATIONS)
def test_normalisations_agree_with_the_cpu(gpu, name):
    crops = ImageSet.open(models.prepared() / "crops")
    x, masks = (torch.from_numpy(crops.read(array, slice(4)))[:, None] for array in ("pixels", "masks"))
    x, normalise = x.float() / 65535, NORMALISATIONS[name]()
    torch.testing.assert_close(
        normalise(x.to(gpu), masks.to(gpu)).cpu(), normalise(x, masks), atol=1e-4, rtol=0
    )


def test_a_model_trained_on_a_gpu_scores_alike_on_a_cpu(gpu, tmp_path):
    settings = models.TRAIN.model_copy(update={"device": "cuda", "steps": 60})
    folder = (
        models.train_models(
            tmp_path, Variant(normalisation="xm", augmentation="machines", objective="agreement"), settings
        )
        / "seed-0"
    )
    images = ImageSet.open(models.prepared() / "frames")
    frames, model = images.read("frames", slice(None)), Model.load(folder, gpu)
    expected = Model.load(folder).score_frames(frames)[0]
    np.testing.assert_allclose(model.score_frames(frames)[0], expected, atol=1e-3)
    shown = [Condition("clean"), *(Condition("machine", name) for name in PROFILES)]
    (table,) = sweep([model], images, np.ones((1, len(images)), bool), shown)
    np.testing.assert_allclose(table.query("effect == 'clean'")["score"], expected, atol=1e-3)
    assert 0 <= heatmap(model, frames[1]).max() <= 1


def test_forked_stages_each_get_the_gpu(tmp_path):
    changes = {"train": SETTINGS["train"] | {"device": "cuda"}, "sweep": {"device": "cuda"}}
    changes["variants"] = {"robust": {"train": {"steps": 30}}}
    (tmp_path / "params.yaml").write_text(study_files("quick", SETTINGS | changes)["params.yaml"])
    models.write_frames(tmp_path / "frames")
    with forking(ENVIRONMENT) as start:
        for words in (
            "crop --frames frames --out crops",
            "preprocess --variant robust --crops crops --out normalised",
            "train --variant robust --crops crops --normalised normalised --out models",
            "sweep --variant robust --development frames --test frames --models models --out sweep",
        ):
            assert start(f"anyray stage {words}", str(tmp_path), ENVIRONMENT) == 0
    assert Model.load(tmp_path / "models/seed-1").card.validation_auc > 0.5
