import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from scipy import ndimage

from anyray.imaging import effects


def picture(count=2, size=40):
    return torch.rand(count, 1, size, size, generator=torch.Generator().manual_seed(0))


def reference_blur(x, sigma):
    return ndimage.gaussian_filter(
        x.numpy(), sigma, mode="nearest", radius=int(np.ceil(3 * sigma)), axes=(2, 3)
    )


@given(st.floats(0.3, 3.9), st.floats(0.3, 3.9))
def test_each_image_gets_its_own_blur_as_scipy_computes_it(first, second):
    x, sigmas = picture(), torch.tensor([first, second])
    for image, found, sigma in zip(x, effects.blur(x, sigmas), sigmas, strict=True):
        np.testing.assert_allclose(found, reference_blur(image[None], float(sigma))[0], atol=2e-3)


def test_a_wide_blur_is_close_to_the_exact_one():
    x = torch.nn.functional.pad(picture(size=100), (30,) * 4)
    np.testing.assert_allclose(effects.blur(x, 12), reference_blur(x, 12), atol=0.02)


@pytest.mark.parametrize("exponent", [0.2, 1, 5])
def test_gamma_is_a_power(exponent):
    x = torch.linspace(0, 1, 100).view(1, 1, 10, 10)
    np.testing.assert_allclose(effects.gamma(x, exponent), x.numpy() ** exponent, atol=1e-5)


def test_sharpness_has_a_formula_for_each_sign():
    x = picture(3)
    found = effects.sharpness(x, torch.tensor([3.0, -8.0, 0.0]))
    np.testing.assert_allclose(found[0], (x.numpy() * 4 - 3 * reference_blur(x, 1)).clip(0, 1)[0], atol=1e-5)
    np.testing.assert_allclose(found[1], reference_blur(x, 2)[1], atol=1e-5)
    np.testing.assert_allclose(found[2], x[2], atol=1e-6)


def test_noise_has_the_stated_spread_and_follows_the_generator():
    grey = torch.full((2, 1, 200, 200), 0.5)
    first, again = (
        effects.noise(grey, torch.tensor([0.01, 0.1]), torch.Generator().manual_seed(1)) for _ in "12"
    )
    np.testing.assert_allclose(first.std((1, 2, 3)), [0.01, 0.1], rtol=0.02)
    assert first.equal(again)


def test_move_turns_and_mirrors():
    x = picture(3)
    found = effects.move(x, torch.tensor([0.0, 0.0, 90.0]), torch.tensor([False, True, False]))
    torch.testing.assert_close(
        found, torch.stack([x[0], x[1].flip(2), x[2].rot90(1, (1, 2))]), atol=1e-4, rtol=0
    )
