"""Finding the header and the pixel data in a DICOM file, however it was saved."""

import struct
import zlib
from io import BytesIO

import numpy as np
from pydicom import Dataset, dcmread
from pydicom.dataset import FileMetaDataset
from pydicom.filereader import read_dataset
from pydicom.uid import DeflatedExplicitVRLittleEndian

from anyray.errors import UnusableImage
from anyray.imaging.reading import tags
from anyray.imaging.reading.decoders import Layout, decode, join_fragments
from anyray.imaging.reading.problems import MAX_BYTES, NotAnImage, Problem
from anyray.imaging.reading.quiet import quietly
from anyray.imaging.reading.stored import Header, Stored
from anyray.imaging.reading.transforms import Transforms

_PREFIX_END = 132
_FIRST_GROUPS = (b"\x02\x00", b"\x08\x00", b"\x00\x08")
_FLOAT_PIXELS = (0x0008, 0x0009)  # elements of group 7FE0
_EXPLICIT_VRS = (b"OB\0\0", b"OW\0\0", b"OF\0\0", b"OD\0\0", b"UN\0\0")
_UNDEFINED_LENGTH = 0xFFFFFFFF
_HEADER_BYTES = 16 * 2**20  # allowed for a deflated file's tags
_NOT_IMAGES = {
    "Directory": Problem.DIRECTORY,
    "SR Storage": Problem.REPORT,
    "Encapsulated": Problem.REPORT,
    "Presentation State": Problem.PRESENTATION_STATE,
}


def is_dicom(start: bytes) -> bool:
    """By the prefix or, in a file that has no preamble, by a first tag that could open a header."""
    bare = start[:2] in _FIRST_GROUPS and len(start) >= 8 and 0 in start[2:4]
    return start[128:_PREFIX_END] == b"DICM" or start.startswith(b"DICM\x02\x00") or bare


def read_dicom(data: bytes) -> tuple[Header, Stored]:
    with quietly():
        dataset, rest = _parse(data)
        if not rest:
            raise _why_no_pixels(dataset)
        little_endian = dataset.original_encoding[1] is not False
        payload, floating, encapsulated = _pixel_element(rest, "<" if little_endian else ">")
        layout = Layout.of(dataset, little_endian, floating)
        if not little_endian and layout.bits_allocated == 8 and bytes(rest[4:6]) == b"OW":  # swapped in pairs
            payload = np.frombuffer(payload, np.uint16).byteswap().view(np.uint8).data
        transforms = Transforms.of(dataset, layout)
        header = tags.describe(dataset, (layout.rows, layout.columns), transforms.notes)
    return header, transforms.apply(*decode(payload, layout, encapsulated))


def pixel_bytes(data: bytes) -> bytes | memoryview:
    """The pixel data of a readable DICOM file, not decoded, or the whole of any other file."""
    if not is_dicom(data):
        return data
    with quietly():
        dataset, rest = _parse(data)
    payload, _, encapsulated = _pixel_element(rest, ">" if dataset.original_encoding[1] is False else "<")
    return join_fragments(payload) if encapsulated else payload


def _parse(data: bytes) -> tuple[Dataset, memoryview]:
    """The tags before the pixel data, and the bytes from there on, which are not copied."""
    start = _PREFIX_END if data[128:_PREFIX_END] == b"DICM" else 4 if data.startswith(b"DICM") else 0
    stream = BytesIO(data)
    stream.seek(start)
    meta = FileMetaDataset(read_dataset(stream, False, True, stop_when=lambda tag, *_: tag.group != 2))
    if tags.text(meta, "TransferSyntaxUID") == DeflatedExplicitVRLittleEndian:
        dataset, rest = _inflate(memoryview(data)[stream.tell() :])
    else:
        dataset, rest = _split(data[4:] if start == 4 else data)
    dataset.file_meta = meta
    return dataset, rest


def _split(data: bytes) -> tuple[Dataset, memoryview]:
    stream = BytesIO(data)
    dataset = dcmread(stream, stop_before_pixels=True, force=True)
    return dataset, memoryview(data)[stream.tell() :]


def _inflate(deflated: memoryview) -> tuple[Dataset, memoryview]:
    """Inflate no more than the header accounts for. pydicom would inflate whatever is there."""
    inflater = zlib.decompressobj(-zlib.MAX_WBITS)
    data = inflater.decompress(deflated, _HEADER_BYTES)
    if len(data) == _HEADER_BYTES:
        dataset, rest = _split(data)
        if not rest:
            raise UnusableImage(Problem.TOO_LARGE)
        needed = Layout.of(dataset, little_endian=True, floating=False).native_bytes
        data += inflater.decompress(inflater.unconsumed_tail, min(needed, MAX_BYTES))
    if not inflater.eof:
        raise UnusableImage(Problem.TOO_LARGE if inflater.unconsumed_tail else Problem.TRUNCATED)
    return _split(data)


def _why_no_pixels(dataset: Dataset) -> UnusableImage:
    kind = tags.class_name(dataset) or ("Directory" if "DirectoryRecordSequence" in dataset else "")
    for words, problem in _NOT_IMAGES.items():
        if words in kind:
            return NotAnImage(problem)
    if "Image Storage" in kind or "Rows" in dataset:
        return UnusableImage(Problem.TRUNCATED)
    if kind or tags.text(dataset, "Modality"):
        return NotAnImage(Problem.OTHER_OBJECT)
    return UnusableImage(Problem.CORRUPT)


def _pixel_element(element: memoryview, order: str) -> tuple[memoryview, bool, bool]:
    """The element's value, whether it holds floats, and whether it is encapsulated (PS3.5 7.1, A.4)."""
    group, number = struct.unpack_from(f"{order}HH", element)
    if group != 0x7FE0:
        raise UnusableImage(Problem.CORRUPT)
    start = 12 if bytes(element[4:8]) in _EXPLICIT_VRS else 8
    (length,) = struct.unpack_from(f"{order}I", element, start - 4)
    return element[start : start + length], number in _FLOAT_PIXELS, length == _UNDEFINED_LENGTH
