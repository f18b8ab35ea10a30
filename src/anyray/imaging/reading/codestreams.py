"""What a JPEG, JPEG-LS or JPEG 2000 codestream claims, read before a decoder allocates for it."""

import struct
from enum import Enum, auto
from typing import Any, NamedTuple

from numpy.typing import NDArray

from anyray.errors import UnusableImage
from anyray.imaging.reading.problems import Problem, check_size

_JPEG_START = b"\xff\xd8"
_JPEG_2000_START = b"\xff\x4f\xff\x51"
_JP2_BOX = b"\x00\x00\x00\x0cjP  "
_END = b"\xff\xd9"
_MAX_TILES = 16384  # OpenJPEG takes about 10 kB for each, on reading the header


class Codec(Enum):
    JPEG = auto()
    JPEG_LOSSLESS = auto()
    JPEG_LS = auto()
    JPEG_2000 = auto()  # and HTJ2K


_FRAME_MARKERS = {
    **dict.fromkeys((0xC0, 0xC1, 0xC2, 0xC9, 0xCA), Codec.JPEG),
    0xC3: Codec.JPEG_LOSSLESS,
    0xF7: Codec.JPEG_LS,
}


class Claim(NamedTuple):
    codec: Codec
    rows: int
    columns: int
    components: int
    precision: int


def inspect(stream: bytes) -> Claim:
    if stream.startswith(_JPEG_START):
        claim = _jpeg(stream)
    elif stream.startswith((_JPEG_2000_START, _JP2_BOX)):
        claim = _jpeg_2000(stream)
    else:
        raise UnusableImage(Problem.UNSUPPORTED)
    check_size(claim.rows, claim.columns)
    if claim.components not in (1, 3):
        raise UnusableImage(Problem.UNSUPPORTED)
    return claim


def check_complete(samples: NDArray[Any], precision: int) -> None:
    """Where a JPEG scan is damaged or stops short, libjpeg silently fills the rest with middle grey."""
    grey = 2 ** (precision - 1)
    if (samples[-1] == grey).all() and not (samples[0] == grey).all():
        raise UnusableImage(Problem.CORRUPT)


def _jpeg(stream: bytes) -> Claim:
    """Walk the marker segments up to the frame header (ITU-T T.81 B.2.2)."""
    position = len(_JPEG_START)
    while True:
        prefix, marker, length = struct.unpack_from(">BBH", stream, position)
        if prefix != 0xFF:
            raise UnusableImage(Problem.CORRUPT)
        if marker in _FRAME_MARKERS:
            if stream.rfind(_END) < position:  # libjpeg would make up the missing rows, and report success
                raise UnusableImage(Problem.TRUNCATED)
            precision, rows, columns, components = struct.unpack_from(">BHHB", stream, position + 4)
            return Claim(_FRAME_MARKERS[marker], rows, columns, components, precision)
        position += 1 if marker == 0xFF else 2 + length


def _jpeg_2000(stream: bytes) -> Claim:
    """The SIZ segment (ITU-T T.800 A.5.1)."""
    fields = struct.unpack_from(">8IHB", stream, stream.index(_JPEG_2000_START) + 8)
    right, bottom, left, top, tile_width, tile_height, _, _, components, depth = fields
    check_size(bottom - top, right - left)
    if right * bottom > _MAX_TILES * tile_width * tile_height:
        raise UnusableImage(Problem.CORRUPT)
    return Claim(Codec.JPEG_2000, bottom - top, right - left, components, (depth & 0x7F) + 1)
