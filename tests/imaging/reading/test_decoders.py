import struct
from pathlib import Path

import imagecodecs
import numpy as np
import pydicom
import pytest
from numpy.testing import assert_array_equal
from pydicom import uid

from anyray import read
from anyray.imaging.reading import Problem
from anyray.imaging.reading.dicom import read_dicom
from tests.imaging.reading.files import ENCODERS, chest, dicom, each_lossless_syntax, plain, refusal

PYDICOM_FILES = Path(pydicom.__file__).parent / "data" / "test_files"


@each_lossless_syntax
@pytest.mark.parametrize(("dtype", "gain"), [(np.uint8, 1), (np.uint16, 16), (np.uint16, 257)])
def test_lossless_syntaxes_and_depths_give_identical_pixels_and_frames(syntax, dtype, gain):
    image = read(dicom((chest() * gain).astype(dtype), syntax, BitsStored=(255 * gain).bit_length()))
    assert_array_equal(image.pixels, plain())
    assert_array_equal(image.frame(48), read(dicom()).frame(48))


@each_lossless_syntax
@pytest.mark.parametrize("signed", [False, True])
def test_rubbish_above_the_stored_bits_is_masked_and_the_sign_extended(syntax, signed):
    values = chest().astype(int) * 16 - 2048 * signed
    rubbish = np.random.default_rng(0).integers(16, size=values.shape) << 12
    cells = (values & 0xFFF | rubbish).astype(np.uint16)
    assert_array_equal(
        read(dicom(cells, syntax, BitsStored=12, PixelRepresentation=int(signed))).pixels, plain()
    )


@each_lossless_syntax
def test_grey_saved_as_rgb(syntax):
    rgb = np.dstack([chest().astype(np.uint8)] * 3)
    assert_array_equal(read(dicom(rgb, syntax, PlanarConfiguration=0)).pixels, plain())


def test_grey_saved_in_planes_or_as_ybr():
    grey = chest()[:, :-1].astype(np.uint8)
    neutral = np.full_like(grey, 128)
    rgb, ybr = np.dstack([grey] * 3), np.dstack([grey, neutral, neutral])
    halved = np.dstack([grey[:, ::2], grey[:, 1::2], neutral[:, ::2], neutral[:, ::2]])
    for file in (
        dicom(rgb, PlanarConfiguration=1, PixelData=grey.tobytes() * 3),
        dicom(ybr, PhotometricInterpretation="YBR_FULL"),
        dicom(ybr, uid.RLELossless, PhotometricInterpretation="YBR_FULL"),
        dicom(ybr, PhotometricInterpretation="YBR_FULL_422", PixelData=halved.tobytes()),
    ):
        assert_array_equal(read(file).pixels, plain(grey))


def test_signed_jpeg_2000_codestream():
    values = chest().astype(np.int16) * 16 - 2048
    stream = imagecodecs.jpeg2k_encode(values, reversible=True, bitspersample=12)  # inside a JP2 box
    assert_array_equal(read(dicom(values, uid.JPEG2000Lossless, stream)).pixels, plain())


def test_stored_bits_at_the_top_of_the_cell():
    assert_array_equal(read(dicom(chest() << 8 | 5, BitsStored=12, HighBit=15)).pixels, plain())


@pytest.mark.parametrize("dtype", [np.int32, np.float32])
def test_wide_pixels(dtype):
    assert_array_equal(read(dicom(chest().astype(dtype) * 4096 - 70000)).pixels, plain())


@pytest.mark.parametrize(
    ("syntax", "samples", "tags"),
    [
        (uid.JPEGBaseline8Bit, chest().astype(np.uint8), {"SOPClassUID": uid.SecondaryCaptureImageStorage}),
        (
            uid.JPEGBaseline8Bit,
            np.dstack([chest().astype(np.uint8)] * 3),
            {"PhotometricInterpretation": "YBR_FULL_422"},
        ),
        (uid.JPEGExtended12Bit, chest() * 16, {"BitsStored": 12}),
    ],
)
def test_lossy_jpeg(syntax, samples, tags):
    stream = imagecodecs.jpeg8_encode(samples, level=98, bitspersample=tags.get("BitsStored"))
    image = read(dicom(samples, syntax, stream, **tags))
    assert np.abs(image.pixels - plain()).mean() < 0.01
    assert not image.unsuitable


def test_lossy_overshoot_stays_white():
    levels = (chest() * 5).clip(max=1023)
    stream = imagecodecs.jpeg8_encode(levels, level=60, bitspersample=12)
    assert imagecodecs.jpeg8_decode(stream).max() > 1023
    assert (
        read(dicom(levels, uid.JPEGExtended12Bit, stream, BitsStored=10)).pixels[levels == 1023].min() > 0.9
    )


def test_a_frame_in_many_fragments_under_the_wrong_syntax():
    stream = imagecodecs.jpegls_encode(chest())
    assert_array_equal(read(dicom(None, uid.JPEG2000Lossless, stream, fragments=5)).pixels, plain())


@pytest.mark.parametrize("syntax", ENCODERS, ids=lambda syntax: syntax.keyword)
@pytest.mark.parametrize("end", [b"", b"\xff\xd9"], ids=["open", "closed"])
def test_half_a_codestream_in_a_sound_file_is_refused(syntax, end):
    stream = ENCODERS[syntax](chest())
    assert "truncated" in str(refusal(dicom(None, syntax, stream[: len(stream) // 2] + end)))


def test_a_header_that_allocates_too_few_bits_for_the_codestream_is_overruled():
    stream = imagecodecs.jpegls_encode(chest() * 16)
    assert_array_equal(read(dicom(chest().astype(np.uint8), uid.JPEGLSLossless, stream)).pixels, plain())


def test_video_is_not_supported():
    assert str(refusal(dicom(None, uid.MPEG2MPML, b"\0\0\1\xb3" * 9))) == Problem.UNSUPPORTED


def test_a_codestream_of_another_size_is_refused():
    assert str(refusal(dicom(None, uid.JPEGLSLossless, Rows=100))) == Problem.CORRUPT


def test_a_codestream_of_countless_tiles_is_refused():
    stream = bytearray(ENCODERS[uid.JPEG2000Lossless](chest(256)))
    struct.pack_into(">II", stream, 24, 1, 1)
    assert str(refusal(dicom(chest(256), uid.JPEG2000Lossless, stream))) == Problem.CORRUPT


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(
    ("name", "reference"),
    [
        *((f"MR_small_{kind}", "MR_small") for kind in ("RLE", "bigendian", "expb", "implicit", "padded")),
        *((f"MR_small_{kind}", "MR_small") for kind in ("jp2klossless", "jpeg_ls_lossless")),
        *((name, name) for name in ("CT_small", "693_J2KI", "J2K_pixelrep_mismatch", "image_dfl")),
        *((name, name) for name in ("ExplVR_BigEnd", "SC_rgb_small_odd_big_endian", "SC_rgb_rle_32bit")),
        *(
            (name, name)
            for name in ("SC_ybr_full_422_uncompressed", "SC_rgb_jpeg_dcmtk", "rtdose_rle_1frame")
        ),
        ("SC_rgb_jpeg_gdcm", "SC_rgb_rle"),
        ("SC_rgb_jls_lossy_line", "SC_rgb_rle"),
    ],
)
def test_other_writers_files_decode_as_in_pydicom(name, reference):
    _, stored = read_dicom((PYDICOM_FILES / f"{name}.dcm").read_bytes())
    expected = pydicom.dcmread(PYDICOM_FILES / f"{reference}.dcm").pixel_array
    if colour := expected.ndim == 3:
        expected = expected @ [0.299, 0.587, 0.114]
    assert np.abs(stored.values[stored.codes] - expected)[expected != -2000].max() <= (3 if colour else 0)


@pytest.mark.parametrize("share", [0.55, 0.7, 0.9])
def test_a_copy_that_broke_off_and_left_zeros_is_refused(share):
    levels = chest(512) + 1
    levels.ravel()[int(share * len(levels)) * levels.shape[1] + 200 :] = 0
    assert "truncated" in str(refusal(dicom(levels)))


def test_black_borders_that_slant_or_curve_are_no_broken_copy():
    rng, levels = np.random.default_rng(0), chest(512) + 1
    down, across = np.indices(levels.shape)
    slanted = [
        down < 460 + slope * across
        for slope in (0, *(rng.choice([-1, 1], 60) * rng.uniform(0.005, 0.06, 60)))
    ]
    curved = [np.hypot(down - 470 + radius, across - 250) < radius for radius in range(250, 1500, 90)]
    assert all(read(dicom(levels * field)).shape == levels.shape for field in slanted + curved)
