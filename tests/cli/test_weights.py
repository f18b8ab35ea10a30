import re

import cv2
import numpy as np
import pytest
import torch
from safetensors.torch import load_file

from anyray.cli.weights import prime, train_chest_check, train_lungs
from anyray.config.crop import Crop
from anyray.errors import AnyrayError
from anyray.imaging.chest import ChestCheck
from anyray.imaging.cropping import Cropper
from anyray.imaging.levels import to_levels
from anyray.learning.anatomy.examples import make_phantoms
from anyray.learning.model import WEIGHTS
from tests import models

CHESTS = make_phantoms(8, seed=5)


@pytest.fixture
def folders(tmp_path):
    images, masks = tmp_path / "images", tmp_path / "masks"
    images.mkdir()
    masks.mkdir()
    for index, (image, mask) in enumerate(zip(to_levels(CHESTS.images), CHESTS.masks[:, 0], strict=True)):
        cv2.imwrite(images / f"1.2.{index}.png", image)
        cv2.imwrite(masks / f"1.2.{index}{'_mask' * (index % 2)}.png", mask.byte().numpy() * (1 + index))
    for folder in (images, masks):
        (folder / "Thumbs.db").write_bytes(b"junk")
    return images, masks


def test_a_users_segmenter_learns_and_is_used(folders, tmp_path, capsys):
    out = tmp_path / "mine.safetensors"
    train_lungs(*folders, out, steps=70)
    assert float(re.search(r"mean (\d\.\d+)", capsys.readouterr().out)[1]) > 0.8
    own, shipped = (Cropper.load(Crop(segmenter=name)).crop(CHESTS.images).boxes for name in (str(out), None))
    assert 0 < (own - shipped).abs().mean() < 0.05


def test_the_seed_decides_the_weights(folders, tmp_path):
    for name, seed in (("a", 0), ("b", 0), ("c", 1)):
        train_lungs(*folders, tmp_path / name, unlabelled=[folders[0]], steps=3, seed=seed)
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes() != (tmp_path / "c").read_bytes()


def test_a_retrained_check_learns(folders, tmp_path):
    train_chest_check([folders[0]], tmp_path / "chest.safetensors", steps=70)
    upright = (
        ChestCheck.load(tmp_path).net.look(torch.cat([CHESTS.images, 1 - CHESTS.images])).softmax(1)[:, 0]
    )
    assert upright[:8].min() > upright[8:].max()


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda images, masks: (images / "1.2.0.png").unlink(), "name of 0 images"),
        (lambda images, masks: (images / "1.2.0.jpg").touch(), "name of 2 images"),
        (lambda images, masks: (masks / "1.2.0_mask.png").touch(), "masks of one image"),
        (lambda images, masks: (masks / "1.2.0.png").unlink(), "at least 8 masks"),
        (lambda images, masks: (images / "1.2.0.png").write_bytes(b""), "cannot be used"),
        (lambda images, masks: (masks / "1.2.0.png").write_bytes(b""), "cannot be read"),
        (lambda images, masks: cv2.imwrite(masks / "1.2.0.png", np.zeros((9, 9), "u1")), "black background"),
        (
            lambda images, masks: cv2.imwrite(masks / "1.2.0.png", 1 - np.eye(9, dtype="u1")),
            "black background",
        ),
        (lambda images, masks: cv2.imwrite(masks / "1.2.0.png", np.eye(9, 20, dtype="u1")), "proportions"),
        (lambda images, masks: masks.rename(masks.with_name("moved")), "no folder"),
    ],
)
def test_mistakes_are_named_before_training(folders, tmp_path, spoil, message):
    spoil(*folders)
    with pytest.raises(AnyrayError, match=message):
        train_lungs(*folders, tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_an_existing_file_is_kept(folders):
    with pytest.raises(AnyrayError, match="already there"):
        train_lungs(*folders, folders[1] / "1.2.0.png")


def test_a_primed_backbone_learns_and_can_be_started_from(tmp_path, capsys):
    out = tmp_path / "primed.safetensors"
    prime(out, "test_resnet", "random", size=64, steps=250, device="cpu")
    assert float(re.search(r"is (\d\.\d+)", capsys.readouterr().out)[1]) > 0.65
    settings = models.TRAIN.model_copy(update={"weights": str(out), "steps": 1, "learning_rate": 1e-9})
    trained = load_file(models.train_models(tmp_path, settings=settings, seeds="0") / "seed-0" / WEIGHTS)
    torch.testing.assert_close(trained["backbone.conv1.0.weight"], load_file(out)["conv1.0.weight"].float())


def test_the_seed_decides_the_primed_weights(tmp_path):
    for name, seed in (("a", 0), ("b", 0), ("c", 1)):
        prime(tmp_path / name, "test_resnet", "random", size=64, steps=2, seed=seed, device="cpu")
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes() != (tmp_path / "c").read_bytes()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"backbone": "resnett18"}, "Did you mean 'resnet18'"),
        ({"backbone": "test_vit", "weights": "random", "size": 64}, "convolutional"),
        ({"weights": "own.pth"}, "safetensors"),
        ({"size": 8}, "crop.size"),
        ({"device": "gpu"}, "must be auto"),
    ],
)
def test_a_mistake_in_priming_leaves_no_file(tmp_path, options, message):
    with pytest.raises(AnyrayError, match=message):
        prime(tmp_path / "out", steps=1, **options)
    assert not any(tmp_path.iterdir())
