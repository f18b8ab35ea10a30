"""Keeping the parsers from printing header values, which they do whenever one is malformed."""

import logging
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

_LOGGERS = ("pydicom", "PIL.Image", "PIL.PngImagePlugin", "PIL.TiffImagePlugin")
_one_at_a_time = threading.RLock()  # warning filters belong to the whole process


@contextmanager
def quietly() -> Iterator[None]:
    """Silence pydicom and Pillow inside the block, and leave the caller's own use of them as it was."""
    thread = threading.get_ident()

    def from_elsewhere(record: logging.LogRecord) -> bool:
        return record.thread != thread

    with _one_at_a_time, warnings.catch_warnings():
        warnings.filterwarnings("ignore", module=r"pydicom|PIL|anyray\.imaging\.reading")
        for name in _LOGGERS:
            logging.getLogger(name).addFilter(from_elsewhere)
        try:
            yield
        finally:
            for name in _LOGGERS:
                logging.getLogger(name).removeFilter(from_elsewhere)
