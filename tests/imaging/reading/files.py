"""Builders of image files, as bytes."""

from functools import cache, partial
from io import BytesIO

import imagecodecs
import numpy as np
import PIL.Image
import pytest
from pydicom import Dataset, config, dcmwrite, uid
from pydicom.dataset import FileMetaDataset
from pydicom.encaps import encapsulate
from pydicom.pixels.encoders import RLELosslessEncoder

from anyray import UnusableImage, read
from anyray.imaging.phantoms import phantom


def _run_length(samples):
    bits = 8 * samples.itemsize
    return RLELosslessEncoder.encode(
        samples.tobytes(),
        encoding_plugin="pydicom",
        rows=samples.shape[0],
        columns=samples.shape[1],
        number_of_frames=1,
        samples_per_pixel=3 if samples.ndim == 3 else 1,
        planar_configuration=0,
        photometric_interpretation="RGB" if samples.ndim == 3 else "MONOCHROME2",
        bits_allocated=bits,
        bits_stored=bits,
        pixel_representation=0,
    )


def _lossless_jpeg(samples, predictor):
    return imagecodecs.jpeg8_encode(
        samples, lossless=True, predictor=predictor, bitspersample=8 * samples.itemsize
    )


ENCODERS = {
    uid.RLELossless: _run_length,
    uid.JPEGLosslessSV1: partial(_lossless_jpeg, predictor=1),
    uid.JPEGLossless: partial(_lossless_jpeg, predictor=6),
    uid.JPEGLSLossless: lambda samples: imagecodecs.jpegls_encode(samples, out=2 * samples.nbytes),
    uid.JPEG2000Lossless: partial(imagecodecs.jpeg2k_encode, codecformat="j2k", reversible=True),
    uid.HTJ2KLossless: partial(imagecodecs.htj2k_encode, reversible=True),
}
LOSSLESS = [
    uid.ImplicitVRLittleEndian,
    uid.ExplicitVRLittleEndian,
    uid.ExplicitVRBigEndian,
    uid.DeflatedExplicitVRLittleEndian,
    *ENCODERS,
]
each_lossless_syntax = pytest.mark.parametrize("syntax", LOSSLESS, ids=lambda syntax: syntax.keyword)


@cache
def chest(side=128, seed=0):
    """Levels from 0 to 255, held in 16 bits. It has more rows than columns, and an odd number of each."""
    pixels = phantom(np.random.default_rng(seed), side, abnormal=False).pixels[1:, 4:-5]
    levels = np.rint(255 * pixels).astype(np.uint16)
    levels.flags.writeable = False
    return levels


def plain(levels=None):
    """The pixels that every lossless copy must give."""
    return read(dicom(levels)).pixels


def dicom(samples=None, syntax=uid.ExplicitVRLittleEndian, stream=None, fragments=1, bare=False, **tags):
    """A DX file. `stream` is a ready codestream, a tag given as None is left out, and none is validated."""
    samples = np.ascontiguousarray(chest() if samples is None else samples)
    bits = tags.get("BitsStored") or 8 * samples.itemsize
    dataset = Dataset()
    defaults = {
        "SOPClassUID": uid.DigitalXRayImageStorageForPresentation,
        "SOPInstanceUID": "1.2.3.4",
        "Modality": "DX",
        "Rows": samples.shape[0],
        "Columns": samples.shape[1],
        "SamplesPerPixel": 3 if samples.ndim == 3 else 1,
        "PhotometricInterpretation": "RGB" if samples.ndim == 3 else "MONOCHROME2",
        "BitsAllocated": 8 * samples.itemsize,
        "BitsStored": bits,
        "HighBit": bits - 1,
        "PixelRepresentation": int(samples.dtype.kind == "i"),
    }
    if stream is None and syntax in ENCODERS:
        stream = ENCODERS[syntax](samples.view(f"u{samples.itemsize}"))
    big_endian = syntax == uid.ExplicitVRBigEndian
    if stream is not None:
        dataset.add_new("PixelData", "OB", encapsulate([bytes(stream)], fragments))
    elif samples.dtype == np.float32:
        dataset.FloatPixelData = samples.tobytes()
    else:
        cells = samples.byteswap() if big_endian else samples
        dataset.add_new("PixelData", "OB" if samples.itemsize == 1 else "OW", cells.tobytes())
    with config.disable_value_validation():
        for keyword, value in (defaults | tags).items():
            if value is None:
                dataset.pop(keyword, None)
            else:
                setattr(dataset, keyword, value)
        file = BytesIO()
        if bare:
            dcmwrite(file, dataset, implicit_vr=syntax.is_implicit_VR, little_endian=not big_endian)
        else:
            dataset.file_meta = FileMetaDataset()
            dataset.file_meta.TransferSyntaxUID = syntax
            dcmwrite(file, dataset, enforce_file_format=True)
    return file.getvalue()


def item(**tags):
    dataset = Dataset()
    for keyword, (vr, value) in tags.items():
        dataset.add_new(keyword, vr, value)
    return dataset


def raster(picture, kind="PNG", **options):
    file = BytesIO()
    (PIL.Image.fromarray(picture) if isinstance(picture, np.ndarray) else picture).save(file, kind, **options)
    return file.getvalue()


def refusal(source):
    with pytest.raises(UnusableImage) as caught:
        read(source)
    return caught.value
