import numpy as np
import pytest
import torch
from PIL import Image

from anyray.imaging.boxes import ramp
from anyray.learning.anatomy import impostors
from anyray.learning.anatomy.disease import sicken
from anyray.learning.anatomy.examples import make_others, make_phantoms, read_mask
from anyray.learning.anatomy.fitting import seeded
from anyray.learning.anatomy.variety import expose, place

CHESTS = make_phantoms(12, seed=2)


@pytest.mark.parametrize(("left", "right"), [((0, 0, 128), (255, 255, 255)), (1, 255), (1, 2)])
def test_both_lungs_of_a_mask_count_in_any_colours(tmp_path, left, right):
    pixels = np.zeros((32, 32, 3), np.uint8)
    pixels[8:24, 4:12], pixels[8:24, 20:28] = left, right
    Image.fromarray(pixels).save(tmp_path / "mask.png")
    assert (read_mask(tmp_path / "mask.png") == pixels.any(2)).all()


def test_masks_move_with_their_images():
    with seeded(0):
        images, masks = place(CHESTS.masks, CHESTS.masks, 96)
    assert (ramp(masks, 0.98, 1) * (1 - images)).max() < 0.05
    assert masks.mean((1, 2, 3)).min() > 0.03


def test_disease_brightens_the_lungs_and_little_else():
    with seeded(0):
        change = sicken(*CHESTS) - CHESTS.images
    assert change[CHESTS.masks > 0].mean() > 0.05
    assert change[..., -4:, :].abs().mean() < 0.002


@pytest.mark.parametrize("lungs_found", [True, False])
@pytest.mark.parametrize("make", [sicken, *dict.fromkeys(impostors.KINDS)])
def test_made_images_stay_in_range(make, lungs_found):
    with seeded(1):
        made = torch.cat([make(CHESTS.images, CHESTS.masks * lungs_found), make_others(4, seed=1)])
        made = expose(place(made, made, 64)[0])
    assert made.shape == (16, 1, 64, 64) and made.min() >= 0 and made.max() <= 1
