from concurrent.futures import ThreadPoolExecutor

import pytest
import torch
from torch.nn import functional as F

from anyray.config.crop import Crop
from anyray.errors import AnyrayError
from anyray.imaging import effects
from anyray.imaging.boxes import cut, enclose, overlap, widen
from anyray.imaging.cropping import Cropper
from anyray.learning.anatomy.examples import make_phantoms

TIGHT = Cropper.load(Crop(size=64, margin=0))


@pytest.fixture(scope="module")
def chests():
    return make_phantoms(18, seed=7)


def test_crops_hold_the_lungs(chests):
    crops = Cropper.load(Crop(size=48, margin=0.1)).crop(chests.images)
    assert overlap(crops.boxes, widen(enclose(chests.masks), 0.1)).min() > 0.9
    assert torch.equal(crops.pixels, cut(chests.images, crops.boxes, 48))
    assert (crops.masks == (cut(chests.masks, crops.boxes, 48) > 0.5)).float().mean() > 0.95


@pytest.mark.parametrize(
    "change",
    [
        lambda x: x**0.2,
        lambda x: x**5,
        lambda x: 0.4 + 0.03 * x,
        lambda x: effects.sharpness(x, 6.0),
        lambda x: effects.sharpness(x, -6.0),
        lambda x: effects.noise(x, 0.05, torch.Generator().manual_seed(0)),
        lambda x: torch.maximum(x, F.pad(torch.ones(10, 26), (4, 98, 4, 114))),
    ],
)
def test_another_machine_barely_moves_the_box(chests, change):
    assert overlap(TIGHT.crop(change(chests.images)).boxes, TIGHT.crop(chests.images).boxes).mean() > 0.97


@pytest.mark.parametrize("grey", [0, 1])
def test_a_border_barely_moves_the_box(chests, grey):
    boxes = TIGHT.crop(F.pad(chests.images, (60, 12, 20, 52), value=grey)).boxes
    boxes = (boxes * 200 - torch.tensor([60, 20, 60, 20])) / 128
    assert overlap(boxes, TIGHT.crop(chests.images).boxes).mean() > 0.96


def test_a_whited_out_lung_stays_in_the_box(chests):
    hidden = effects.blur(F.max_pool2d(chests.masks, 5, 1, 2), 1.5) * (torch.arange(128) < 64)
    sick = torch.lerp(chests.images, chests.images.clamp(min=0.75), hidden)
    assert overlap(TIGHT.crop(sick).boxes, enclose(chests.masks)).min() > 0.85


def test_an_image_gets_one_answer_alone_in_a_batch_on_threads_and_under_autocast(chests):
    together = TIGHT.crop(chests.images)
    with ThreadPoolExecutor(3) as pool:
        alone = list(pool.map(TIGHT.crop, chests.images.split(1)))
    torch.testing.assert_close(torch.cat([one.boxes for one in alone]), together.boxes, atol=1e-5, rtol=0)
    with torch.autocast("cpu"):
        assert torch.equal(TIGHT.crop(chests.images).pixels, together.pixels)


def test_images_with_no_lungs_still_give_a_crop():
    frames = torch.rand(4, 1, 50, 50, generator=torch.Generator().manual_seed(0))
    frames[0], frames[1] = 0, 1
    crops = TIGHT.crop(frames)
    assert crops.pixels.isfinite().all() and crops.masks.any((1, 2, 3)).all()
    assert (crops.boxes[:, 2:] > crops.boxes[:, :2]).all()
    assert TIGHT.crop(frames[:0]).pixels.shape == (0, 1, 64, 64)


def test_a_saved_cropper_needs_no_other_file(chests, tmp_path):
    TIGHT.save(tmp_path)
    settings = Crop(size=64, margin=0, segmenter=str(tmp_path / "gone.safetensors"))
    assert torch.equal(
        Cropper.load(settings, tmp_path).crop(chests.images).pixels, TIGHT.crop(chests.images).pixels
    )
    with pytest.raises(AnyrayError, match=r"gone\.safetensors"):
        Cropper.load(settings)
