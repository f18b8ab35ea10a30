"""Reading a radiograph from a file of any common kind. docs/images.md describes the steps."""

import os
import stat
from pathlib import Path

from anyray.errors import UnusableImage
from anyray.imaging.folders import UNREADABLE_MARK
from anyray.imaging.reading.dicom import is_dicom, read_dicom
from anyray.imaging.reading.image import Image
from anyray.imaging.reading.problems import MAX_BYTES, NotAnImage, Problem
from anyray.imaging.reading.raster import is_raster, read_raster
from anyray.imaging.reading.stored import Header

__all__ = ["Header", "Image", "NotAnImage", "Problem", "read"]

_SNIFFED_BYTES = 132
_IMAGE_SUFFIXES = {".dcm", ".dicom", ".png", ".jpg", ".jpeg", ".tif", ".tiff"}
_OTHER_IMAGE_SUFFIXES = {".bmp", ".gif", ".webp", ".jp2", ".j2k", ".jxl", ".heic", ".avif"}


def read(source: str | os.PathLike[str] | bytes) -> Image:
    """Read a DICOM, PNG, JPEG or TIFF file, given by its path or its contents.

    Raises UnusableImage, with a fixed sentence that holds nothing from the file. An image that decodes
    but is tagged as something else, such as a hip, is returned with the reason in `.unsuitable`.
    """
    data = bytes(source) if isinstance(source, bytes | bytearray | memoryview) else _load(Path(source))
    _screen(data[:_SNIFFED_BYTES], len(data))
    try:
        return Image.of(*(read_dicom(data) if is_dicom(data) else read_raster(data)))
    except UnusableImage, MemoryError:
        raise
    except Exception:  # the parsers raise every kind, and their messages quote the file
        raise UnusableImage(Problem.CORRUPT) from None


def _load(path: Path) -> bytes:
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):  # one that could not be listed, and may hold images
            raise UnusableImage(Problem.UNREADABLE)
        if not stat.S_ISREG(status.st_mode):  # opening a named pipe would wait for ever
            raise NotAnImage(Problem.OTHER_FILE)
        with path.open("rb", buffering=0) as file:
            suffix = "" if path.name.startswith("._") else path.suffix.lower()
            _screen(file.read(_SNIFFED_BYTES), status.st_size, suffix)
            file.seek(0)
            return file.readall()
    except FileNotFoundError:
        raise UnusableImage(Problem.MISSING) from None
    except OSError, ValueError:
        raise UnusableImage(Problem.UNREADABLE) from None


def _screen(start: bytes, size: int, suffix: str = "") -> None:
    """The contents decide the format. The name only tells a lost image from a file that never was one."""
    if start == UNREADABLE_MARK:
        raise UnusableImage(Problem.UNREADABLE)
    if not size:
        raise UnusableImage(Problem.EMPTY)
    if not (is_dicom(start) or is_raster(start)):
        if suffix in _IMAGE_SUFFIXES:
            raise UnusableImage(Problem.CORRUPT)
        raise (UnusableImage if suffix in _OTHER_IMAGE_SUFFIXES else NotAnImage)(Problem.OTHER_FILE)
    if size > MAX_BYTES:
        raise UnusableImage(Problem.TOO_LARGE)
