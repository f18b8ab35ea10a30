import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from anyray.imaging.boxes import cut, enclose, overlap, paste, widen, without_strays


def two_lungs():
    lungs = torch.zeros(1, 1, 96, 96)
    lungs[..., 20:70, 16:42] = lungs[..., 24:72, 54:80] = 1
    return lungs


def test_the_box_is_tight():
    assert (enclose(two_lungs())[0] * 96).tolist() == pytest.approx([16, 20, 80, 72], abs=1e-4)


def test_an_edge_moves_by_parts_of_a_pixel():
    lungs = two_lungs().repeat(101, 1, 1, 1)
    lungs[:, 0, 30:60, 15] = torch.linspace(0, 1, 101)[:, None]
    left = enclose(lungs)[:, 0] * 96
    assert (left[0], left[-1]) == pytest.approx((16, 15), abs=1e-4)
    assert left.diff().abs().max() < 0.02


def test_a_stray_blob_is_dropped_and_a_thin_tip_is_kept():
    lungs = two_lungs()
    lungs[..., 70:82, 16:18] = 1
    stray = lungs.clone()
    stray[..., 2:9, 86:93] = 1
    assert torch.equal(without_strays(stray), lungs)


@pytest.mark.parametrize("probability", [0, 0.3, 0.5])
def test_with_no_lung_the_box_is_the_frame(probability):
    assert enclose(without_strays(torch.full((1, 1, 96, 96), float(probability)))).tolist() == [[0, 0, 1, 1]]


def test_the_margin_stops_at_the_frame():
    box = widen(torch.tensor([[0.02, 0.3, 0.52, 0.5]]), 0.1)
    assert box[0].tolist() == pytest.approx([0, 0.28, 0.57, 0.52])


def test_overlap():
    a = torch.tensor([[0, 0, 2, 2.0]] * 3)
    b = torch.tensor([[0, 0, 2, 2], [1, 1, 3, 3], [3, 3, 4, 4.0]])
    assert overlap(a, b).tolist() == pytest.approx([1, 1 / 7, 0])


@given(st.tuples(*[st.floats(0, 0.4)] * 2, *[st.floats(0.6, 1)] * 2), st.integers(8, 100))
def test_a_cut_is_pillows_antialiased_resize(box, size):
    pixels = np.random.default_rng(0).random((70, 90), np.float32)
    expected = Image.fromarray(pixels).resize(
        (size, size), Image.Resampling.BILINEAR, tuple(np.multiply(box, (90, 70, 90, 70)))
    )
    crop = cut(torch.tensor(pixels)[None, None], torch.tensor([box]), size)
    np.testing.assert_allclose(crop[0, 0], expected, atol=1e-4)


def test_paste_puts_a_cut_back():
    view = torch.tensor([[0.1, 0.05, 0.9, 0.8]])
    back = paste(cut(two_lungs(), view, 200), view, 96)
    assert torch.equal(back > 0.5, two_lungs() > 0.5)
