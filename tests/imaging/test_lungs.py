import cv2
import numpy as np
import torch

from anyray.imaging.boxes import overlap
from anyray.imaging.lungs import find_lungs
from anyray.imaging.phantoms import phantom
from anyray.imaging.reading import read
from anyray.learning.anatomy.examples import pair_masks, read_mask


def box_iou(box, mask):
    left, top, wide, tall = cv2.boundingRect(mask.astype(np.uint8))
    return float(overlap(torch.tensor([box]), torch.tensor([[left, top, left + wide, top + tall]])))


def test_the_box_and_mask_are_in_the_images_own_pixels():
    chest = phantom(np.random.default_rng(3), 300, abnormal=False)
    pixels, mask = (np.pad(layer, ((0, 20), (130, 0))) for layer in (chest.pixels, chest.lungs))
    lungs = find_lungs(read(cv2.imencode(".png", (pixels * 65535).astype(np.uint16))[1].tobytes()))
    assert lungs.mask.shape == (320, 430) and lungs.mask.dtype == bool
    assert (lungs.mask & mask).sum() / (lungs.mask | mask).sum() > 0.88
    assert box_iou(lungs.box, mask) > 0.92
    assert box_iou(lungs.box, lungs.mask) > 0.96


def test_the_box_matches_masks_drawn_at_an_unseen_site(sample_data):
    pairs = pair_masks(*(sample_data / "chest" / kind / "shenzhen" for kind in ("images", "masks")))[::3]
    assert np.mean([box_iou(find_lungs(read(image)).box, read_mask(mask)) for image, mask in pairs]) >= 0.93


def test_vendors_chests_are_cropped_to_both_lungs(sample_data):
    paths = list((sample_data / "dicom").glob("*-chest-*"))
    assert len(paths) == 3
    for path in paths:
        mask = find_lungs(read(path)).mask
        left, _, right, _ = np.divide(find_lungs(read(path)).box, mask.shape[1])
        assert left < 0.25 and right > 0.75 and 0.15 < mask.mean() < 0.5, path.name
