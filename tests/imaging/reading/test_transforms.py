import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from pydicom import uid

from anyray import read
from anyray.imaging.reading.transforms import CONTRADICTION, NO_PHOTOMETRIC, UNPROCESSED
from tests.imaging.reading.files import chest, dicom, item, plain


def test_pixels_are_linear_in_the_stored_values_and_fill_the_range():
    pixels, levels = plain(), chest()
    assert (pixels.dtype, pixels.shape, pixels.min(), pixels.max()) == (np.float32, levels.shape, 0, 1)
    black, white = np.percentile(levels, [0.05, 99.95])
    assert_allclose(pixels, ((levels - black) / (white - black)).clip(0, 1), atol=0.01)


@pytest.mark.parametrize(
    ("photometric", "shape", "inverted", "notes"),
    [
        ("MONOCHROME1", None, True, ()),
        ("MONOCHROME1", "INVERSE", True, ()),
        ("MONOCHROME1", "IDENTITY", True, (CONTRADICTION,)),
        ("MONOCHROME2", "IDENTITY", False, ()),
        ("MONOCHROME2", "INVERSE", False, (CONTRADICTION,)),
        (None, "INVERSE", True, (NO_PHOTOMETRIC,)),
        (None, None, False, (NO_PHOTOMETRIC,)),
    ],
)
def test_polarity_is_inverted_exactly_once(photometric, shape, inverted, notes):
    levels = 4095 - chest() if inverted else chest()
    image = read(dicom(levels, PhotometricInterpretation=photometric, PresentationLUTShape=shape))
    assert_array_equal(image.pixels, plain())
    assert image.notes == notes


@pytest.mark.parametrize(
    ("slope", "photometric", "inverted"),
    [
        (2.5, "MONOCHROME2", False),
        (-0.3, "MONOCHROME2", True),
        (-1, "MONOCHROME1", False),
        (0, "MONOCHROME2", False),
    ],
)
def test_rescale_comes_before_inversion(slope, photometric, inverted):
    levels = 255 - chest() if inverted else chest()
    file = dicom(levels, RescaleSlope=slope, RescaleIntercept=-1024, PhotometricInterpretation=photometric)
    assert_array_equal(read(file).pixels, plain())


@pytest.mark.parametrize(
    "syntax", [uid.ImplicitVRLittleEndian, uid.ExplicitVRLittleEndian, uid.ExplicitVRBigEndian]
)
@pytest.mark.parametrize("vr", ["US", "OW"])
@pytest.mark.parametrize("first", [0, 100, -100])
def test_a_modality_lut_comes_before_inversion_and_replaces_the_rescale(syntax, vr, first):
    scrambled = np.random.default_rng(0).permutation(256)
    entries = (65535 - 257 * np.argsort(scrambled)).astype("<u2" if syntax.is_little_endian else ">u2")
    lut = item(
        LUTDescriptor=("SS" if first < 0 else "US", [256, first, 16]),
        LUTData=(vr, entries.tolist() if vr == "US" else entries.tobytes()),
    )
    levels = (scrambled[chest()] + first).astype(np.int16 if first < 0 else np.uint16)
    file = dicom(
        levels, syntax, ModalityLUTSequence=[lut], RescaleSlope=-1, PhotometricInterpretation="MONOCHROME1"
    )
    assert_array_equal(read(file).pixels, plain())


def test_values_beyond_a_modality_lut_take_its_ends():
    lut = item(LUTDescriptor=("US", [200, 20, 8]), LUTData=("OW", bytes(range(200))))
    assert_array_equal(read(dicom(ModalityLUTSequence=[lut])).pixels, plain(chest().clip(20, 219)))


def test_a_palette():
    tags = {"PhotometricInterpretation": "PALETTE COLOR"}
    for colour in ("Red", "Green", "Blue"):
        tags[f"{colour}PaletteColorLookupTableDescriptor"] = [256, 0, 16]
        tags[f"{colour}PaletteColorLookupTableData"] = (257 * np.arange(255, -1, -1)).astype("<u2").tobytes()
    assert_array_equal(read(dicom((255 - chest()).astype(np.uint8), **tags)).pixels, plain())


def test_windows_and_voi_luts_are_not_applied():
    voi = item(LUTDescriptor=("US", [2, 0, 16]), LUTData=("US", [9, 0]))
    assert_array_equal(read(dicom(WindowCenter=[-5, 9], WindowWidth=0, VOILUTSequence=[voi])).pixels, plain())


@pytest.mark.parametrize(("intent", "notes"), [("FOR PROCESSING", (UNPROCESSED,)), ("FOR PRESENTATION", ())])
def test_a_raw_exposure_is_read_with_a_note(intent, notes):
    image = read(dicom(chest(), PresentationIntentType=intent))
    assert image.notes == notes
    assert_array_equal(image.pixels, plain())
