import cv2
import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from scipy import ndimage
from scipy.stats import rankdata

from anyray.imaging.normalisations import NORMALISATIONS
from anyray.imaging.phantoms import phantom

CHESTS = [phantom(np.random.default_rng(seed), 128, seed % 2 == 1) for seed in range(3)]
PIXELS = torch.stack([torch.from_numpy(chest.pixels) for chest in CHESTS])[:, None]
MASKS = torch.stack([torch.from_numpy(chest.lungs) for chest in CHESTS])[:, None]


def apply(name, pixels=PIXELS, masks=MASKS, **settings):
    return NORMALISATIONS[name](**settings)(pixels, masks)


@pytest.mark.parametrize("name", NORMALISATIONS)
def test_an_image_is_normalised_alone_and_its_input_is_kept(name):
    before = PIXELS.clone()
    together = apply(name)
    assert PIXELS.equal(before)
    assert together.shape == PIXELS.shape
    assert 0 <= together.min() < together.max() <= 1
    torch.testing.assert_close(apply(name, PIXELS[1:2], MASKS[1:2]), together[1:2])
    assert len(together[0].unique()) > 1000  # more than 8 bits


@pytest.mark.parametrize("name", NORMALISATIONS)
@pytest.mark.parametrize("grey", [0.0, 0.4, 1.0])
def test_a_flat_image_with_no_lungs_stays_finite(name, grey):
    assert apply(name, torch.full_like(PIXELS, grey), torch.zeros_like(MASKS)).isfinite().all()


def test_equalisation_gives_midranks():
    levels = (PIXELS[0] * 65535 + 0.5).long().numpy()
    np.testing.assert_allclose(apply("he")[0].flatten(), (rankdata(levels) - 0.5) / levels.size, atol=1e-6)


def test_clahe_agrees_with_opencv():
    eight_bit = (cv2.resize(CHESTS[0].pixels, (512, 512)) * 255).astype(np.uint8)
    expected = cv2.createCLAHE(2, (8, 8)).apply(eight_bit) / 255
    found = apply("clahe", (torch.from_numpy(eight_bit)[None, None] + 0.999) / 256)[0, 0].numpy()
    assert np.abs(found - expected).mean() < 0.01


def test_unsharp_masking_follows_its_formula():
    x = PIXELS.numpy()
    blurred = ndimage.gaussian_filter(x, 1.28, mode="nearest", radius=4, axes=(2, 3))
    np.testing.assert_allclose(apply("um"), (x + 2 * (x - blurred)).clip(0, 1), atol=1e-5)


@given(st.floats(0.2, 1), st.floats(0, 1))
def test_the_stretch_undoes_brightness_and_contrast(gain, lift):
    assert (apply("xm", PIXELS * gain + lift * (1 - gain)) - apply("xm")).abs().mean() < 0.01


def test_black_is_the_darkest_of_the_lungs_and_stray_pixels_move_nothing():
    ramp = torch.linspace(0.2, 0.6, 100 * 100).view(1, 1, 100, 100)
    lungs = (ramp > 0.3) & (ramp < 0.5)
    expected = ((ramp - 0.3) / 0.3).clamp(0, 1)
    ramp[0, 0, 50, 0], ramp[0, 0, 99, 80:] = 0, 1  # a dead pixel in a lung, and a marker
    expected[0, 0, 50, 0] = 0
    torch.testing.assert_close(apply("xm", ramp, lungs), expected, atol=0.03, rtol=0)


def test_the_stretch_trims_no_more_than_its_cap():
    long_tail = torch.cat([torch.linspace(0, 0.1, 9500), torch.linspace(0.1, 1, 500)]).view(1, 1, 100, 100)
    assert (apply("xm", long_tail, long_tail >= 0) == 1).float().mean() == pytest.approx(0.02, abs=0.001)


def test_flattening_takes_out_shading_and_keeps_detail():
    detail = 0.1 * (torch.arange(160) % 8 < 4)
    x = (detail + torch.linspace(0, 0.8, 160)[:, None])[None, None]
    plain, flat = (NORMALISATIONS["he"](flattening=share)(x, x > 0)[0, 0, 50:110] for share in (0, 0.6))
    assert flat.mean(1).std() / plain.mean(1).std() == pytest.approx(0.4, abs=0.03)
    assert flat.std(1).mean() / plain.std(1).mean() == pytest.approx(1, abs=0.02)
