"""From DICOM pixel data, native or compressed, to an array of samples."""

import struct
from dataclasses import dataclass
from typing import Any, Self

import imagecodecs
import numpy as np
from numpy.typing import NDArray
from pydicom import Dataset, uid

from anyray.errors import UnusableImage
from anyray.imaging.reading import tags
from anyray.imaging.reading.codestreams import Codec, check_complete, inspect
from anyray.imaging.reading.problems import Problem, check_size

_ITEM = b"\xfe\xff\x00\xe0"
_SEQUENCE_END = b"\xfe\xff\xdd\xe0"
_ENCAPSULATED_UNCOMPRESSED = "1.2.840.10008.1.2.1.98"
_MAY_BE_LOSSY = (uid.JPEGBaseline8Bit, uid.JPEGExtended12Bit, uid.JPEGLSNearLossless, uid.JPEG2000, uid.HTJ2K)


@dataclass(frozen=True)
class Layout:
    """The Image Pixel module (PS3.3 C.7.6.3), checked against the limits."""

    rows: int
    columns: int
    samples: int
    planar: bool
    photometric: str
    bits_allocated: int
    bits_stored: int
    high_bit: int
    signed: bool
    floating: bool
    little_endian: bool
    syntax: str

    @classmethod
    def of(cls, dataset: Dataset, little_endian: bool, floating: bool) -> Self:
        allocated = tags.integer(dataset, "BitsAllocated")
        stored = min(tags.integer(dataset, "BitsStored") or allocated, allocated)
        layout = cls(
            rows=tags.integer(dataset, "Rows"),
            columns=tags.integer(dataset, "Columns"),
            samples=tags.integer(dataset, "SamplesPerPixel") or 1,
            planar=tags.integer(dataset, "PlanarConfiguration") == 1,
            photometric=tags.text(dataset, "PhotometricInterpretation").upper(),
            bits_allocated=allocated,
            bits_stored=stored,
            high_bit=tags.integer(dataset, "HighBit", stored - 1),
            signed=tags.integer(dataset, "PixelRepresentation") == 1,
            floating=floating,
            little_endian=little_endian,
            syntax=tags.text(dataset.file_meta, "TransferSyntaxUID"),
        )
        check_size(layout.rows, layout.columns)
        if tags.integer(dataset, "NumberOfFrames") > 1:
            raise UnusableImage(Problem.MULTI_FRAME)
        if allocated not in (8, 16, 32, 64) or layout.samples not in (1, 3):
            raise UnusableImage(Problem.UNSUPPORTED)
        return layout

    @property
    def dtype(self) -> np.dtype[Any]:
        """Integers are taken as unsigned: their sign is extended later, from the high bit."""
        return np.dtype(f"{'f' if self.floating else 'u'}{self.bits_allocated // 8}")

    @property
    def native_bytes(self) -> int:
        return self.rows * self.columns * self.samples * self.dtype.itemsize


def decode(payload: memoryview, layout: Layout, encapsulated: bool) -> tuple[NDArray[Any], range]:
    """Samples as (rows, columns) or (rows, columns, 3), and which of their bits hold the value."""
    if not encapsulated and payload[:4] != _ITEM:
        return _native(payload, layout)
    stream = join_fragments(payload)
    if layout.syntax == _ENCAPSULATED_UNCOMPRESSED:
        return _native(memoryview(stream), layout)
    if layout.syntax == uid.RLELossless:
        return _run_length(stream, layout), _stored_bits(layout)
    return _compressed(stream, layout)


def _stored_bits(layout: Layout) -> range:
    possible = layout.bits_stored <= layout.high_bit + 1 <= layout.bits_allocated
    end = layout.high_bit + 1 if possible else layout.bits_stored
    return range(end - layout.bits_stored, end)


def _native(payload: memoryview, layout: Layout) -> tuple[NDArray[Any], range]:
    subsampled = layout.photometric == "YBR_FULL_422" and len(payload) < layout.native_bytes
    needed = layout.native_bytes * 2 // 3 if subsampled else layout.native_bytes
    if len(payload) < needed:
        raise UnusableImage(Problem.TRUNCATED)
    if len(payload) >= 2 * needed:
        raise UnusableImage(Problem.MULTI_FRAME)
    samples = np.frombuffer(payload[:needed], layout.dtype)
    if not layout.little_endian:
        samples = samples.byteswap()
    if subsampled:  # Y Y Cb Cr
        return samples.reshape(-1, 4)[:, :2].reshape(layout.rows, layout.columns), _stored_bits(layout)
    if _breaks_off(samples.reshape(layout.rows, -1)):
        raise UnusableImage(Problem.TRUNCATED)
    return _arrange(samples, layout, layout.planar), _stored_bits(layout)


def _breaks_off(rows: NDArray[Any]) -> bool:
    """Whether the picture turns to zeros in mid-row, as when a copy fails after the space was set aside.

    A black border starts with a whole row or, if it slants or curves by over two rows, narrows others too.
    """
    if rows[-1].any() or (last := len(rows) - 1 - int(rows[::-1].any(axis=1).argmax())) < 2:
        return False
    before, above, cut = rows[last - 2 : last + 1] != 0
    end = len(cut) - int(cut[::-1].argmax())
    differences = int(np.count_nonzero(before != above) + np.count_nonzero(above[:end] != cut[:end]))
    return int(np.count_nonzero(above[end:])) > max(len(cut) // 50, 10 * differences)


def _arrange(samples: NDArray[Any], layout: Layout, planar: bool) -> NDArray[Any]:
    if layout.samples == 1:
        return samples.reshape(layout.rows, layout.columns)
    if planar:
        return samples.reshape(3, layout.rows, layout.columns).transpose(1, 2, 0)
    return samples.reshape(layout.rows, layout.columns, 3)


def join_fragments(payload: memoryview) -> bytes:
    """The one frame: every item after the offset table (PS3.5 A.4)."""
    items, position = [], 0
    while payload[position : position + 4] == _ITEM:
        (length,) = struct.unpack_from("<I", payload, position + 4)
        items.append(payload[position + 8 : position + 8 + length])
        position += 8 + length
    if position > len(payload):
        raise UnusableImage(Problem.TRUNCATED)
    if len(items) < 2 or payload[position : position + 4] not in (_SEQUENCE_END, b""):
        raise UnusableImage(Problem.CORRUPT)
    if len(items[0]) > 4 and len(items) > 2:  # an offset for each frame
        raise UnusableImage(Problem.MULTI_FRAME)
    return b"".join(items[1:])


def _run_length(stream: bytes, layout: Layout) -> NDArray[Any]:
    """One PackBits segment for each byte of each sample, the most significant first (PS3.5 G)."""
    count, *offsets = struct.unpack_from("<16I", stream)
    if count != layout.samples * layout.dtype.itemsize:
        raise UnusableImage(Problem.CORRUPT)
    size = layout.rows * layout.columns
    planes = np.empty((layout.samples, size, layout.dtype.itemsize), np.uint8)
    for index, (start, end) in enumerate(zip(offsets[:count], [*offsets[1:count], len(stream)], strict=True)):
        segment = imagecodecs.packbits_decode(stream[start:end], out=size + 256)
        sample, byte = divmod(index, layout.dtype.itemsize)
        planes[sample, :, -1 - byte] = np.frombuffer(segment, np.uint8, size)
    return _arrange(planes.view(layout.dtype), layout, planar=True)


def _compressed(stream: bytes, layout: Layout) -> tuple[NDArray[Any], range]:
    """The codestream says what it is, so a wrong or missing transfer syntax does no harm."""
    claim = inspect(stream)
    if (claim.rows, claim.columns) != (layout.rows, layout.columns):
        raise UnusableImage(Problem.CORRUPT)
    samples: NDArray[Any]
    if claim.codec is Codec.JPEG_2000:
        samples = imagecodecs.jpeg2k_decode(stream)
    elif claim.codec is Codec.JPEG_LS:
        samples = imagecodecs.jpegls_decode(stream)
    else:
        samples = imagecodecs.jpeg8_decode(
            stream, outcolorspace="GRAYSCALE" if claim.codec is Codec.JPEG else None
        )
        check_complete(samples, claim.precision)
    if samples.shape == (3, layout.rows, layout.columns):
        samples = samples.transpose(1, 2, 0)
    samples = samples.view(f"u{samples.itemsize}")
    bits = layout.bits_stored
    # JPEG 2000 and JPEG-LS put the sign at their own precision; a header that contradicts the data is wrong.
    own_sign = claim.codec in (Codec.JPEG_2000, Codec.JPEG_LS) and claim.precision < bits
    if own_sign or claim.precision > layout.bits_allocated:
        bits = claim.precision
    may_ring = layout.syntax in _MAY_BE_LOSSY and not layout.signed and bits < claim.precision
    if may_ring and samples.max() < 1.25 * 2**bits:  # an overshoot at white, which a mask would turn black
        samples = samples.clip(max=2**bits - 1)
    return samples, range(bits)
