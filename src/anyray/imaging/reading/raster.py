"""PNG, JPEG, TIFF and their like."""

from dataclasses import replace
from io import BytesIO
from typing import Any

import imagecodecs
import numpy as np
import PIL.Image
from numpy.typing import NDArray
from PIL.ExifTags import Base as Tag
from PIL.PngImagePlugin import putchunk

from anyray.errors import UnusableImage
from anyray.imaging.reading.codestreams import check_complete
from anyray.imaging.reading.problems import Problem, check_size
from anyray.imaging.reading.quiet import quietly
from anyray.imaging.reading.stored import Header, Stored, from_numbers, luminance

_HEATMAP_MARK = ("Software", "anyray heatmap")  # a PNG's text chunk
_SIGNATURES = {
    "PNG": (b"\x89PNG",),
    "JPEG": (b"\xff\xd8\xff",),
    "TIFF": (b"II*\0", b"MM\0*", b"II+\0", b"MM\0+"),
}
_PNG_BIT_DEPTH = 24  # its offset in the file
_PNG_HEADER_END = 33
_WHITE_IS_ZERO = 0
_SEPARATE_PLANES = 2
# EXIF orientation: (mirror first, then quarter turns anticlockwise)
_UPRIGHT = {2: (1, 0), 3: (0, 2), 4: (1, 2), 5: (1, 1), 6: (0, 3), 7: (1, 3), 8: (0, 1)}


def is_raster(start: bytes) -> bool:
    return any(start.startswith(signatures) for signatures in _SIGNATURES.values())


def read_raster(data: bytes) -> tuple[Header, Stored]:
    with quietly():
        try:
            picture = PIL.Image.open(BytesIO(data), formats=list(_SIGNATURES))
        except PIL.Image.DecompressionBombError:
            raise UnusableImage(Problem.TOO_LARGE) from None
        check_size(picture.height, picture.width)
        if picture.format != "MPO" and getattr(picture, "is_animated", False):  # MPO: a JPEG with a preview
            raise UnusableImage(Problem.MULTI_FRAME)
        samples, white_is_zero = _decode(picture, data)
        # Pillow turns a TIFF as it loads it, and then drops this tag.
        mirror, turns = _UPRIGHT.get(picture.getexif().get(Tag.Orientation, 1), (0, 0))
    if picture.format in ("JPEG", "MPO"):
        check_complete(samples, precision=8)
    if samples.ndim == 3:
        samples = luminance(samples) if samples.shape[2] >= 3 else samples[..., 0]
    stored = from_numbers(np.ascontiguousarray(np.rot90(samples[:, ::-1] if mirror else samples, turns)))
    rows, columns = stored.codes.shape
    header = Header(
        (rows, columns), unsuitable=Problem.HEATMAP.value if _HEATMAP_MARK in picture.info.items() else ""
    )
    return header, replace(stored, values=-stored.values) if white_is_zero else stored


def heatmap_png(picture: NDArray[np.uint8]) -> bytes:
    """A PNG with a mark, so that one which is left among the images is never scored."""
    data, mark = bytes(imagecodecs.png_encode(picture, level=1)), BytesIO()
    putchunk(mark, b"tEXt", "\0".join(_HEATMAP_MARK).encode())
    return data[:_PNG_HEADER_END] + mark.getvalue() + data[_PNG_HEADER_END:]


def _decode(picture: PIL.Image.Image, data: bytes) -> tuple[NDArray[Any], bool]:
    """Pillow cuts deep colour to 8 bits, so deep files go to libpng and libtiff."""
    if picture.format == "PNG" and data[_PNG_BIT_DEPTH] == 16 and picture.mode != "I;16":
        return imagecodecs.png_decode(data), False
    if picture.format == "TIFF" and np.max((tiff := picture.getexif()).get(Tag.BitsPerSample, 1)) > 8:
        samples = imagecodecs.tiff_decode(data)
        if samples.ndim == 3 and tiff.get(Tag.PlanarConfiguration) == _SEPARATE_PLANES:
            samples = samples.transpose(1, 2, 0)
        return samples, tiff.get(Tag.PhotometricInterpretation) == _WHITE_IS_ZERO
    return np.asarray(picture if picture.mode in ("L", "I;16") else picture.convert("L")), False
