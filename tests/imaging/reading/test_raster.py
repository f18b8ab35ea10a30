import imagecodecs
import numpy as np
import PIL.Image
import PIL.ImageOps
import pytest
from numpy.testing import assert_array_equal

from anyray import read
from anyray.imaging.reading import Problem
from tests.imaging.reading.files import chest, plain, raster, refusal

BYTES = chest().astype(np.uint8)
DEEP = chest() * 16 + np.random.default_rng(0).integers(16, size=BYTES.shape, dtype=np.uint16)
OPAQUE = np.full_like(DEEP, 65535)
ORIENTATION = 274


def scrambled_palette():
    order = np.random.default_rng(0).permutation(256).astype(np.uint8)
    picture = PIL.Image.fromarray(order[BYTES])
    picture.putpalette(np.argsort(order).repeat(3).tolist())
    return picture


@pytest.mark.parametrize("kind", ["PNG", "TIFF"])
@pytest.mark.parametrize("mode", ["L", "LA", "RGB", "RGBA", "P"])
def test_8_bit_files_match_dicom(kind, mode):
    picture = scrambled_palette() if mode == "P" else PIL.Image.fromarray(BYTES).convert(mode)
    assert_array_equal(read(raster(picture, kind)).pixels, plain())


DEEP_FILES = {
    "png": raster(DEEP),
    "png shifted": raster(DEEP << 4),
    "png grey and alpha": imagecodecs.png_encode(np.dstack([DEEP, OPAQUE])),
    "png rgb": imagecodecs.png_encode(np.dstack([DEEP] * 3)),
    "png rgba": imagecodecs.png_encode(np.dstack([DEEP] * 3 + [OPAQUE])),
    "tiff": raster(DEEP, "TIFF"),
    "tiff lzw": raster(DEEP, "TIFF", compression="tiff_lzw"),
    "tiff big-endian": raster(DEEP.astype(">u2"), "TIFF"),
    "tiff white is zero": raster(~DEEP, "TIFF", tiffinfo={262: 0}),
    "tiff rgb": imagecodecs.tiff_encode(np.dstack([DEEP] * 3), photometric="rgb"),
    "tiff planes": imagecodecs.tiff_encode(np.stack([DEEP] * 3), photometric="rgb", planarconfig="separate"),
    "tiff signed": imagecodecs.tiff_encode(DEEP.astype(np.int16) - 2000),
    "tiff float": raster(DEEP.astype(np.float32) / 4096, "TIFF"),
}


@pytest.mark.parametrize("name", DEEP_FILES)
def test_deep_files_keep_every_level(name):
    pixels = read(bytes(DEEP_FILES[name])).pixels
    assert_array_equal(pixels, plain(DEEP))
    assert len(np.unique(pixels)) > 2000


@pytest.mark.parametrize("orientation", range(1, 9))
@pytest.mark.parametrize(
    ("kind", "levels"), [("PNG", DEEP), ("TIFF", BYTES), ("TIFF", DEEP), ("JPEG", BYTES)]
)
def test_exif_orientation_is_undone_once(kind, levels, orientation):
    turned = PIL.Image.fromarray(levels)
    turned.getexif()[ORIENTATION] = {6: 8, 8: 6}.get(orientation, orientation)  # the inverse turn
    turned = np.asarray(PIL.ImageOps.exif_transpose(turned))
    exif = PIL.Image.Exif()
    exif[ORIENTATION] = orientation
    image = read(raster(turned, kind, exif=exif, **({"quality": 100} if kind == "JPEG" else {})))
    assert image.shape == levels.shape
    assert np.abs(image.pixels - plain(levels)).max() <= (0.02 if kind == "JPEG" else 0)


@pytest.mark.parametrize("kind", ["PNG", "TIFF"])
def test_several_pages_are_refused(kind):
    file = raster(BYTES, kind, save_all=True, append_images=[PIL.Image.fromarray(~BYTES)])
    assert str(refusal(file)) == Problem.MULTI_FRAME


@pytest.mark.parametrize("file", [raster(BYTES, "JPEG"), *DEEP_FILES.values()], ids=["jpeg", *DEEP_FILES])
def test_a_truncated_file_is_refused(file):
    assert str(refusal(bytes(file[: len(file) * 3 // 4]))) == Problem.CORRUPT


def test_a_jpeg_with_a_piece_missing_is_refused():
    file = raster(BYTES, "JPEG")
    assert str(refusal(file[: len(file) // 2] + file[-200:])) == Problem.CORRUPT
