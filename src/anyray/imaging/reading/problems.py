"""Why a file is not used, and the limits on its size. Reports count these sentences, so they are fixed."""

from enum import StrEnum

from anyray.errors import UnusableImage

MAX_PIXELS = 100_000_000  # a 43 cm detector with 0.1 mm pixels has 18.5 million
MAX_BYTES = 512 * 2**20
MIN_SIDE = 32


class NotAnImage(UnusableImage):
    """The file was never meant to hold a picture, so nothing is lost by skipping it."""


class Problem(StrEnum):
    # Skipped
    OTHER_FILE = "not a DICOM, PNG, JPEG or TIFF image"
    DIRECTORY = "a DICOMDIR index, not an image"
    REPORT = "a DICOM report, not an image"
    PRESENTATION_STATE = "a DICOM presentation state, not an image"
    OTHER_OBJECT = "a DICOM object that is not an image"
    # Cannot be decoded
    MISSING = "the file was not found"
    UNREADABLE = "the file cannot be opened"
    EMPTY = "the file is empty"
    TRUNCATED = "the file is truncated"
    CORRUPT = "the file is corrupt or truncated"
    UNSUPPORTED = "the pixel encoding is not supported"
    TOO_LARGE = f"the image is too large: the limits are {MAX_PIXELS:,} pixels and {MAX_BYTES >> 20} MB"
    MULTI_FRAME = "a multi-frame image"
    FLAT = "the image is flat: it has one grey level"
    CRASHED = "the decoder crashed on this file"
    HUNG = "the decoder did not finish in time"
    # Decoded, but not for scoring
    HEATMAP = "a heatmap that anyray drew, not a radiograph"
    TOO_SMALL = f"the image is too small: under {MIN_SIDE} pixels on a side"
    MODALITY = "tagged as another modality, such as CT, not as a radiograph"
    BODY_PART = "tagged as another body part, not as a chest"
    VIEW = "tagged as a lateral or oblique view, not a frontal one"


def check_size(rows: int, columns: int) -> None:
    """Refuse a claimed size before any memory is given to it."""
    if rows * columns > MAX_PIXELS:
        raise UnusableImage(Problem.TOO_LARGE)
    if min(rows, columns) < 1:
        raise UnusableImage(Problem.CORRUPT)
