import os
import struct
import tracemalloc
import zlib

import cv2
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from pydicom import uid

from anyray import UnusableImage, read
from anyray.imaging.reading import NotAnImage, Problem
from anyray.imaging.reading.problems import MAX_BYTES
from tests.imaging.reading.files import (
    ENCODERS,
    LOSSLESS,
    chest,
    dicom,
    each_lossless_syntax,
    item,
    plain,
    raster,
    refusal,
)


@pytest.mark.parametrize("name", ["IM0001", "a.DCM", "1.2.840.5", "misnamed.png", "Röntgen 2.txt"])
def test_the_name_does_not_matter(tmp_path, name):
    (tmp_path / name).write_bytes(dicom())
    assert_array_equal(read(str(tmp_path / name)).pixels, plain())


@each_lossless_syntax
@pytest.mark.parametrize("cut", [128, 132])
def test_no_preamble(syntax, cut):
    assert_array_equal(read(dicom(None, syntax)[cut:]).pixels, plain())


@pytest.mark.parametrize("syntax", LOSSLESS[:3], ids=lambda syntax: syntax.keyword)
def test_no_transfer_syntax(syntax):
    bare = dicom(None, syntax, bare=True)
    assert_array_equal(read(bare).pixels, plain())
    assert_array_equal(read(bytes(128) + b"DICM" + bare).pixels, plain())


def test_a_transfer_syntax_that_misstates_the_vr():
    explicit = dicom()
    meta = explicit[: 144 + struct.unpack_from("<I", explicit, 140)[0]]
    assert_array_equal(read(meta + dicom(None, uid.ImplicitVRLittleEndian, bare=True)).pixels, plain())


def test_an_icon_and_trailing_padding_are_not_the_image():
    icon = item(Rows=("US", 2), Columns=("US", 2), PixelData=("OB", b"abcd"))
    assert_array_equal(
        read(dicom(IconImageSequence=[icon], DataSetTrailingPadding=bytes(99_998))).pixels, plain()
    )


def test_a_frame_is_the_area_average_of_the_whole_image():
    image = read(dicom(chest()[:120, :80]))
    assert_allclose(image.frame(40), 65535 * image.pixels.reshape(40, 3, 40, 2).mean((1, 3)), atol=1.01)
    for side in (100, 300):
        assert (image.frame(side).shape, image.frame(side).dtype) == ((side, side), np.uint16)
        assert image.frame(side).mean() / 65535 == pytest.approx(image.pixels.mean(), abs=0.002)


@pytest.mark.parametrize("side", [1000, 1031])
def test_a_much_smaller_frame_stays_close_to_the_area_average(side):
    image = read(dicom(chest(side)))
    exact = cv2.resize(image.pixels, (128, 128), interpolation=cv2.INTER_AREA)
    assert np.abs(image.frame(128) / 65535 - exact).mean() < 0.002


def without_pixels(kind):
    return dicom(SOPClassUID=kind, PixelData=None, Rows=None, Columns=None)


@pytest.mark.parametrize(
    ("name", "contents", "problem"),
    [
        ("DICOMDIR", without_pixels(uid.MediaStorageDirectoryStorage), Problem.DIRECTORY),
        ("dose.dcm", without_pixels(uid.XRayRadiationDoseSRStorage), Problem.REPORT),
        ("letter.dcm", without_pixels(uid.EncapsulatedPDFStorage), Problem.REPORT),
        ("pr.dcm", without_pixels(uid.GrayscaleSoftcopyPresentationStateStorage), Problem.PRESENTATION_STATE),
        ("key.dcm", without_pixels(uid.KeyObjectSelectionDocumentStorage), Problem.OTHER_OBJECT),
        ("index.xml", b"<?xml version='1.0'?><a/>", Problem.OTHER_FILE),
        ("Thumbs.db", b"\xd0\xcf\x11\xe0" + bytes(500), Problem.OTHER_FILE),
        ("._a.dcm", b"\0\5\x16\7\0\2\0\0Mac OS X" + bytes(500), Problem.OTHER_FILE),
    ],
    ids=lambda value: value if type(value) is str else "",
)
def test_what_is_no_image_is_skipped(tmp_path, name, contents, problem):
    (tmp_path / name).write_bytes(contents)
    error = refusal(tmp_path / name)
    assert (type(error), str(error)) == (NotAnImage, problem)


@pytest.mark.parametrize(
    ("contents", "problem"),
    [
        (b"", Problem.EMPTY),
        (bytes(5000), Problem.CORRUPT),
        (dicom()[:-2], Problem.TRUNCATED),
        (dicom(PixelData=None), Problem.TRUNCATED),
        (dicom(chest() * 0 + 7), Problem.FLAT),
        (dicom(PixelPaddingValue=0, PixelPaddingRangeLimit=255), Problem.FLAT),
        (raster(np.zeros((1, 1), np.uint8)), Problem.FLAT),
        (dicom(NumberOfFrames=2), Problem.MULTI_FRAME),
        (dicom(PixelData=chest().tobytes() * 3), Problem.MULTI_FRAME),
        (dicom(BitsAllocated=1), Problem.UNSUPPORTED),
    ],
    ids=lambda value: getattr(value, "name", ""),
)
def test_an_unusable_image_is_set_aside(tmp_path, contents, problem):
    (tmp_path / "a.dcm").write_bytes(contents)
    error = refusal(tmp_path / "a.dcm")
    assert (type(error), str(error)) == (UnusableImage, problem)


@each_lossless_syntax
def test_a_file_cut_anywhere_is_never_read(syntax):
    file = dicom(None, syntax)
    for length in np.linspace(132, len(file) - 12, 40).astype(int):
        assert not isinstance(refusal(file[:length]), NotAnImage)


def test_paths_that_are_no_files(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    assert str(refusal(tmp_path / "pipe")) == Problem.OTHER_FILE
    assert str(refusal(tmp_path / "gone")) == Problem.MISSING
    assert str(refusal(tmp_path)) == Problem.UNREADABLE


def test_a_thumbnail_is_unsuitable():
    assert read(dicom(chest()[::5, ::5])).unsuitable == Problem.TOO_SMALL


def claiming(syntax, marker, offset, form):
    stream = bytearray(ENCODERS[syntax](chest()))
    struct.pack_into(form, stream, stream.index(marker) + offset, 60000, 60000)
    return dicom(None, syntax, stream)


def png_claiming(side):
    file = bytearray(raster(chest()))
    struct.pack_into(">II", file, 16, side, side)
    struct.pack_into(">I", file, 29, zlib.crc32(file[12:29]))
    return bytes(file)


def deflate_bomb():
    file = dicom(None, uid.DeflatedExplicitVRLittleEndian)
    start = 144 + struct.unpack_from("<I", file, 140)[0]
    deflater = zlib.compressobj(wbits=-15)
    head = deflater.compress(zlib.decompress(file[start:], -15)) + deflater.flush(zlib.Z_FULL_FLUSH)
    megabyte = deflater.compress(bytes(2**20)) + deflater.flush(zlib.Z_FULL_FLUSH)
    return file[:start] + head + 4000 * megabyte + deflater.flush()


@pytest.mark.parametrize(
    "build",
    [
        lambda: dicom(Rows=65535, Columns=65535),
        lambda: dicom(None, uid.RLELossless, Rows=10001, Columns=10000),
        lambda: claiming(uid.JPEGLosslessSV1, b"\xff\xc3", 5, ">HH"),
        lambda: claiming(uid.JPEGLSLossless, b"\xff\xf7", 5, ">HH"),
        lambda: claiming(uid.JPEG2000Lossless, b"\xff\x51", 6, ">II"),
        lambda: png_claiming(10001),
        lambda: png_claiming(60000),
        deflate_bomb,
    ],
)
def test_a_huge_claim_is_refused_without_the_memory(build):
    file = build()
    tracemalloc.start()
    try:
        assert str(refusal(file)) == Problem.TOO_LARGE
        assert tracemalloc.get_traced_memory()[1] < 64 * 2**20
    finally:
        tracemalloc.stop()


def test_a_huge_file_is_refused_unread(tmp_path):
    (tmp_path / "a").write_bytes(dicom())
    os.truncate(tmp_path / "a", MAX_BYTES + 1)
    assert str(refusal(tmp_path / "a")) == Problem.TOO_LARGE


def test_a_full_size_deflated_image_is_no_bomb():
    levels = chest().repeat(25, 0).repeat(25, 1)
    assert_array_equal(
        read(dicom(levels, uid.DeflatedExplicitVRLittleEndian)).frame(64), read(dicom(levels)).frame(64)
    )


def test_vendors_files(sample_data):
    images = {path.name: read(path) for path in (sample_data / "dicom").iterdir()}
    for kind in ("j2k", "jpeg-ls"):
        assert_array_equal(
            images[f"fuji-cr-hip-{kind}.dcm"].pixels, images["fuji-cr-hip-jpeg-lossless.dcm"].pixels
        )
    assert (
        np.abs(images["fuji-cr-hip-jpeg-12bit.dcm"].pixels - images["fuji-cr-hip-j2k.dcm"].pixels).mean()
        < 0.01
    )
    for name, image in images.items():
        assert bool(image.unsuitable) == ("hip-" in name)
        if "-chest-" in name:
            frame = image.frame(10)
            assert frame[5, 5] > 1.2 * frame[3, 2]  # the heart is brighter than the right lung
