import pytest
import timm
import torch
from safetensors.torch import save, save_file
from torch import nn

from anyray.config import read_yaml
from anyray.config.learning import Train
from anyray.errors import AnyrayError
from anyray.learning.folding import fold_batch_norm
from anyray.learning.networks import Classifier
from anyray.learning.objectives import Objective
from anyray.learning.objectives.dst import Dst
from anyray.learning.splitting import split
from anyray.learning.starting import starting_weights
from anyray.learning.stepping import Stepper
from anyray.studies import TEMPLATES
from tests.learning.tasks import CPU

FAMILIES = ["resnet18", "resnet26d", "tf_efficientnet_b0", "mobilenetv3_small_100", "tf_efficientnet_b6"]


def lived_in(backbone):
    """A network whose head and BatchNorm statistics are no longer at their start."""
    network, x = (
        Classifier(backbone, 64),
        torch.rand(4, 1, 64, 64, generator=torch.Generator().manual_seed(0)),
    )
    nn.init.normal_(
        network.backbone.get_classifier().weight, std=0.1, generator=torch.Generator().manual_seed(0)
    )
    with torch.no_grad():
        network(x)
    return network.eval().requires_grad_(False), x


@pytest.mark.parametrize("backbone", FAMILIES)
def test_the_halves_meet_at_each_stride_and_make_the_whole(backbone):
    network, x = lived_in(backbone)
    for stride in (4, 8, 16):
        encoder, rest = split(network, stride)
        channels = Dst(stride=stride).learner(network).attention.out_features
        assert encoder(x).shape[1:] == (channels, 64 // stride, 64 // stride)
        assert rest(encoder(x)).equal(network(x))


def test_a_backbone_that_cannot_be_split_says_so():
    with pytest.raises(AnyrayError, match="can't split a VisionTransformer"):
        split(Classifier("test_vit", 64), 8)


@pytest.mark.parametrize("backbone", FAMILIES[:4])
def test_folding_removes_batch_norm_and_keeps_the_answer(backbone):
    network, x = lived_in(backbone)
    folded = fold_batch_norm(network, 64)
    assert not any(isinstance(layer, nn.BatchNorm2d) for layer in folded.modules())
    torch.testing.assert_close(folded(x), network(x), atol=1e-4, rtol=1e-4)


@pytest.mark.parametrize("backbone", ["test_vit", "test_convnext", "test_byobnet", "test_nfnet"])
def test_other_backbones_run(backbone):
    network, x = lived_in(backbone)
    torch.testing.assert_close(fold_batch_norm(network, 64)(x), network(x), atol=1e-4, rtol=1e-4)


def test_the_paper_presets_network_takes_a_training_step():
    settings = Train(**read_yaml(TEMPLATES / "presets.yaml")["paper"]["train"])
    network = Classifier(settings.backbone, 512)
    stepper = Stepper(Objective().learner(network), settings, CPU)
    x, y = torch.rand(settings.batch, 1, 128, 128), torch.arange(settings.batch) % 2
    assert stepper(0, x, y, torch.rand(len(x)))["loss"] == pytest.approx(0.6931, abs=1e-4)
    # Adam's first step moves a weight by the learning rate.
    assert network.backbone.classifier.weight.abs().max().item() == pytest.approx(0.003, rel=1e-3)


def test_colour_weights_from_a_file_are_adapted_to_grey(tmp_path):
    colour = timm.create_model("test_resnet").state_dict()
    save_file(colour, file := tmp_path / "own.safetensors")
    network = Classifier("test_resnet", 64, weights=starting_weights("test_resnet", str(file)))
    torch.testing.assert_close(
        network.backbone.conv1[0].weight, colour["conv1.0.weight"].sum(1, keepdim=True)
    )
    with pytest.raises(AnyrayError, match="doesn't fit"):
        Classifier("resnet18", 64, weights=file)
    save_file(
        {f"module.{name}": value for name, value in colour.items()}, file := tmp_path / "other.safetensors"
    )
    with pytest.raises(AnyrayError, match="doesn't fit"):
        Classifier("test_resnet", 64, weights=file)


def test_pickled_weights_and_unknown_backbones_are_refused(tmp_path):
    (tmp_path / "own.pth").touch()
    with pytest.raises(AnyrayError, match="safetensors"):
        starting_weights("resnet18", str(tmp_path / "own.pth"))
    with pytest.raises(AnyrayError, match="Did you mean 'resnet18'"):
        Classifier("resnett18", 64)


@pytest.mark.parametrize("content", [b"", b"not weights", save({})])
def test_a_damaged_or_empty_file_of_weights_is_named(tmp_path, content):
    (file := tmp_path / "own.safetensors").write_bytes(content)
    with pytest.raises(AnyrayError, match="is damaged"):
        Classifier("test_resnet", 64, weights=file)


@pytest.mark.parametrize("backbone", ["repvgg_a0", "deit_tiny_distilled_patch16_224", "tiny_vit_11m_224"])
def test_unusual_backbones_train_the_same_every_time(backbone):
    def trained():
        network, generator = Classifier(backbone, 64), torch.Generator().manual_seed(0)
        step = Stepper(Objective().learner(network).train(), Train(), CPU)
        for number in range(3):
            step(number, torch.rand(4, 1, 64, 64, generator=generator), torch.arange(4) % 2, torch.zeros(4))
        return network.state_dict()

    torch.testing.assert_close(trained(), trained(), rtol=0, atol=0)


def test_what_a_backbone_cannot_do_is_refused(tmp_path):
    with pytest.raises(AnyrayError, match="can't take images of 64 px"):
        Classifier("inception_v3", 64).try_out()
    with pytest.raises(AnyrayError, match="needs BatchNorm or GroupNorm"):
        Dst().learner(Classifier("test_efficientnet_ln", 64))
    save_file(timm.create_model("resnet34").state_dict(), tmp_path / "deeper")
    with pytest.raises(AnyrayError, match="doesn't fit resnet18"):
        Classifier("resnet18", 64, weights=tmp_path / "deeper")
