import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from anyray import read
from tests.imaging.reading.files import chest, dicom, plain

LEVELS = chest(400) * 8 + 500
ROWS, COLUMNS = np.indices(LEVELS.shape)
DISC = np.hypot(ROWS - 199, COLUMNS - 194) < 190
MARGINS = ((31, 52), (45, 18))


@given(st.tuples(*[st.integers(0, 40)] * 4), st.sampled_from([0, 2600, 4095, 65535]), st.booleans())
def test_drawn_borders_go_black_and_change_nothing_inside(widths, value, inverted):
    margins = (widths[:2], widths[2:])
    levels = np.pad(chest() * 8 + 500, margins, constant_values=value)
    file = dicom(~levels, PhotometricInterpretation="MONOCHROME1") if inverted else dicom(levels)
    assert_array_equal(read(file).pixels, np.pad(plain(), margins))


@pytest.mark.parametrize("white", [2600, 4000])
def test_a_collimators_soft_and_noisy_shadow_goes_black(white):
    shadow = np.pad(np.zeros(LEVELS.shape), MARGINS, constant_values=1)
    soft = cv2.GaussianBlur(shadow, (0, 0), 1.5)
    noise = np.random.default_rng(0).normal(0, 10, soft.shape)
    levels = np.pad(LEVELS, MARGINS, "edge") * (1 - soft) + soft * (white + noise)
    pixels = plain(levels.astype(np.uint16))
    assert pixels[shadow == 1].max() == 0
    assert_allclose(pixels[41:-62, 55:-28], plain(LEVELS)[10:-10, 10:-10], atol=0.02)


@pytest.mark.parametrize("white", [2600, 4095])
@pytest.mark.parametrize("field", [DISC, abs(ROWS - 199) + abs(COLUMNS - 194) < 260], ids=["disc", "diamond"])
def test_a_white_surround_of_another_shape_goes_black(field, white):
    pixels = plain(np.where(field, LEVELS, white))
    assert pixels[~field].mean() < 0.005
    assert_allclose(pixels[100:300, 100:300], plain(LEVELS)[100:300, 100:300], atol=0.02)


@pytest.mark.parametrize("value", [0, 2600, 65535])
def test_a_marker_does_not_set_the_grey_range(value):
    marked = LEVELS.copy()
    marked[20:60, 330:336] = marked[54:60, 330:355] = value  # an L
    marked[10:50, 10:50] = value
    untouched = marked == LEVELS
    assert_allclose(plain(marked)[untouched], plain(LEVELS)[untouched], atol=0.01)


def test_a_marker_with_grain_and_soft_edges_does_not_either():
    lead = np.zeros(LEVELS.shape)
    lead[15:45, 15:45] = np.random.default_rng(0).normal(20000, 200, (30, 30))
    pixels = plain(LEVELS + cv2.GaussianBlur(lead, (3, 3), 0).astype(np.uint16))
    assert_allclose(pixels[60:], plain(LEVELS)[60:], atol=0.01)


@pytest.mark.parametrize("saturation", [255, 225])
@pytest.mark.parametrize("seed", range(4))
def test_an_abdomen_that_fills_the_width_is_no_border(seed, saturation):
    levels = chest(256, seed)[:, 45:-45].clip(max=saturation)
    assert plain(levels)[levels > 150].min() > 0.4


@pytest.mark.parametrize(
    ("levels", "tags"),
    [
        (np.where(DISC, LEVELS, 1001), {"PixelPaddingValue": 1001}),
        (
            np.where(DISC, LEVELS, 3900 + ROWS % 9),
            {"PixelPaddingValue": 3908, "PixelPaddingRangeLimit": 3900},
        ),
        (np.where(DISC, LEVELS.astype(np.int16), -2000), {"PixelPaddingValue": -2000}),
        (
            np.where(DISC, 4095 - LEVELS, 0),
            {"PixelPaddingValue": 0, "PhotometricInterpretation": "MONOCHROME1"},
        ),
    ],
)
def test_pixel_padding_goes_black(levels, tags):
    pixels = read(dicom(levels.astype(np.int16 if levels.min() < 0 else np.uint16), **tags)).pixels
    assert pixels[~DISC].max() == 0
    assert_allclose(pixels[DISC], plain(LEVELS)[DISC], atol=0.02)


BOX = (ROWS >= 9) & (ROWS < 380) & (COLUMNS >= 19) & (COLUMNS < 370)
RECTANGLE = {
    "ShutterLeftVerticalEdge": 20,
    "ShutterRightVerticalEdge": 370,
    "ShutterUpperHorizontalEdge": 10,
    "ShutterLowerHorizontalEdge": 380,
}
CIRCLE = {"CenterOfCircularShutter": [200, 195], "RadiusOfCircularShutter": 188}
POLYGON = {"VerticesOfThePolygonalShutter": [10, 20, 10, 370, 380, 370, 380, 20]}


@pytest.mark.parametrize(
    ("shape", "shown"),
    [("RECTANGULAR", BOX), ("CIRCULAR", DISC), ("POLYGONAL", BOX), (["RECTANGULAR", "CIRCULAR"], BOX & DISC)],
)
def test_what_a_shutter_hides_goes_black(shape, shown):
    clutter = np.random.default_rng(0).integers(9000, size=LEVELS.shape, dtype=np.uint16)
    file = dicom(np.where(shown, LEVELS, clutter), ShutterShape=shape, **RECTANGLE, **CIRCLE, **POLYGON)
    pixels = read(file).pixels
    assert pixels[~shown].max() == 0
    inside = shown if shown is BOX else shown & (np.hypot(ROWS - 199, COLUMNS - 194) < 186)
    assert_allclose(pixels[inside], plain(LEVELS)[inside], atol=0.02)


@pytest.mark.parametrize("edges", [dict.fromkeys(RECTANGLE, 0), {"ShutterLeftVerticalEdge": 50}])
def test_a_nonsense_shutter_is_ignored(edges):
    assert_array_equal(read(dicom(ShutterShape="RECTANGULAR", **edges)).pixels, plain())
