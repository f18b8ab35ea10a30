import pytest
import torch
from safetensors.torch import load_file

from anyray import stats
from anyray.config.crop import Crop
from anyray.config.learning import Sweep, Train, Variant
from anyray.learning.loop import generator_for
from anyray.learning.model import margins
from anyray.learning.networks import Classifier
from anyray.learning.priming import PhantomTask
from anyray.learning.recipes import Recipe
from anyray.learning.starting import primed_weights
from anyray.stages import preflight
from anyray.studies import preset_params
from tests import models

CPU = torch.device("cpu")


def recipe_of(preset, name, **train):
    params = preset_params(preset, {"train": train})
    return Recipe.resolve(name, params.variants[name], params.train)


def test_only_quicks_robust_is_primed():
    primed = {
        (preset, name)
        for preset in ("quick", "paper", "demo")
        for name in preset_params(preset).variants
        if recipe_of(preset, name).train.primed
    }
    assert primed == {("quick", "robust")}


@pytest.mark.parametrize("backbone", [Train().backbone, "mobilenetv3_small_100"])
def test_a_primed_variant_starts_from_the_shipped_file(backbone, caplog):
    file = recipe_of("quick", "robust", backbone=backbone).weights()
    network = Classifier(backbone, 160, weights=file).backbone.state_dict()
    assert not caplog.records
    for name, value in load_file(file).items():
        if not name.startswith(("classifier", "cell_head")):
            assert torch.equal(network[name], value.to(network[name].dtype)), name


def test_the_users_own_start_is_never_replaced(tmp_path):
    (own := tmp_path / "own.safetensors").touch()
    assert recipe_of("quick", "robust", weights=str(own)).weights() == own
    assert recipe_of("quick", "robust", weights="random").weights() is None
    assert primed_weights("resnet18", "imagenet") is None


@pytest.mark.parametrize(
    ("name", "train", "said"),
    [
        ("robust", {}, "ImageNet weights, primed on phantoms"),
        ("robust", {"backbone": "resnet18"}, "ImageNet weights"),
        ("robust", {"weights": "random"}, "random weights"),
        ("xm", {}, "ImageNet weights"),
    ],
)
def test_the_start_is_described_as_it_was_and_not_as_it_was_asked_for(name, train, said):
    assert recipe_of("quick", name, **train).describe_start() == said


def test_a_users_start_is_described_by_its_contents_and_not_its_name(tmp_path):
    def said(name, contents):
        (tmp_path / name).write_bytes(contents)
        return recipe_of("quick", "robust", weights=str(tmp_path / name)).describe_start()

    assert said("a.safetensors", b"1") == said("b.safetensors", b"1") != said("a.safetensors", b"2")


@pytest.mark.parametrize("primed", [False, True])
def test_preflight_says_when_no_primed_weights_fit(primed, tmp_path, capsys):
    variants = {"mine": Variant(normalisation="xm", train={"primed": primed})}
    preflight.run(
        crop=models.CROP, variants=variants, train=models.TRAIN, sweep=Sweep(), out=tmp_path / "out"
    )
    assert ("mine starts from train.weights" in capsys.readouterr().err) == primed


@pytest.fixture(scope="module")
def task():
    params = preset_params("quick", {"variants": {"robust": {"train": {"steps": 1, "batch": 24}}}})
    return PhantomTask(Recipe.resolve("robust", params.variants["robust"], params.train), Crop(), 7, CPU)


def test_a_phantom_is_abnormal_exactly_where_it_is_painted(task):
    x, y = task.batch(0, 2, generator_for(0))
    assert torch.equal(x[:, 1].amax((1, 2)) > 0, y == 1)
    assert 0 < y.sum() < len(y)


def test_the_shipped_weights_find_painted_lesions_before_any_training(task):
    """On phantoms from a seed that they never met."""
    network = recipe_of("quick", "robust").network(160, 0).eval()
    network.judge_by_cells()
    x, y = map(torch.cat, zip(*(task.batch(0, 1, generator_for(seed)) for seed in range(3)), strict=True))
    assert stats.auc(y.numpy(), margins(network, x[:, :1])) > 0.95
