"""From stored samples to brightness, in the standard's order (PS3.4 N.2).

Stored bits, pixel padding, Modality LUT or rescale, then polarity. No window or VOI LUT is applied.
"""

from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from pydicom import Dataset
from pydicom.pixels.processing import apply_color_lut

from anyray.errors import UnusableImage
from anyray.imaging.reading import tags
from anyray.imaging.reading.decoders import Layout
from anyray.imaging.reading.problems import Problem
from anyray.imaging.reading.shutters import Shutter
from anyray.imaging.reading.stored import LUMA, Stored, every_code, from_numbers, luminance

CONTRADICTION = "PresentationLUTShape contradicts PhotometricInterpretation, which was followed"
NO_PHOTOMETRIC = "PhotometricInterpretation is missing or unknown"
UNPROCESSED = "the image is FOR PROCESSING: raw detector values, without the vendor's look"


class LookUp(NamedTuple):
    first: int  # the stored value that maps to the first entry
    entries: NDArray[Any]

    def __call__(self, values: NDArray[np.float64]) -> NDArray[np.float64]:
        positions = np.nan_to_num(values - self.first).clip(0, len(self.entries) - 1)
        return self.entries[positions.astype(int)].astype(np.float64)


@dataclass(frozen=True)
class Transforms:
    layout: Layout
    padding: list[int]  # none, one value, or the two ends of a range
    look_up: LookUp | None
    sign: int  # of the rescale slope and the polarity together; the grey range absorbs any scale and offset
    shutter: Shutter
    notes: list[str]

    @classmethod
    def of(cls, dataset: Dataset, layout: Layout) -> Self:
        notes = []
        shape = tags.text(dataset, "PresentationLUTShape").upper()
        if layout.photometric.startswith(("MONOCHROME1", "MONOCHROME2", "RGB", "YBR", "PALETTE")):
            inverted = layout.photometric == "MONOCHROME1"
            if shape == ("IDENTITY" if inverted else "INVERSE"):
                notes.append(CONTRADICTION)
        else:
            inverted = shape == "INVERSE"
            notes.append(NO_PHOTOMETRIC)
        if tags.text(dataset, "PresentationIntentType").upper() == "FOR PROCESSING":
            notes.append(UNPROCESSED)
        palette = layout.photometric.startswith("PALETTE")
        look_up = _palette(dataset, layout) if palette else _modality_lut(dataset, layout)
        negative = look_up is None and any(slope < 0 for slope in tags.numbers(dataset, "RescaleSlope")[:1])
        padding = _words(dataset, "PixelPaddingValue", layout)[:1]
        if padding:
            padding += _words(dataset, "PixelPaddingRangeLimit", layout)[:1]
        return cls(layout, padding, look_up, -1 if inverted != negative else 1, Shutter.of(dataset), notes)

    def apply(self, samples: NDArray[Any], bits: range) -> Stored:
        if samples.ndim == 3:
            luma_first = self.layout.photometric.startswith(("YBR_FULL", "YBR_PARTIAL"))
            samples = samples[..., 0] if luma_first else luminance(samples)
        if samples.dtype in (np.uint8, np.uint16):
            codes, values = samples, self._stored_values(every_code(samples), bits).astype(np.float64)
        else:
            floating = samples.dtype.kind == "f"
            wide = from_numbers(samples if floating else self._stored_values(samples.astype(np.int64), bits))
            codes, values = wide.codes, wide.values
        brightness = self.sign * (self.look_up(values) if self.look_up else values)
        if self.padding:
            brightness[(min(self.padding) <= values) & (values <= max(self.padding))] = np.nan
        return Stored(codes, brightness, self.shutter.opening(codes.shape))

    def _stored_values(self, cells: NDArray[Any], bits: range) -> NDArray[Any]:
        values = (cells >> bits.start) & (2 ** len(bits) - 1)
        half = 2 ** (len(bits) - 1)
        return (values ^ half) - half if self.layout.signed else values


def _words(dataset: Dataset, keyword: str, layout: Layout) -> list[int]:
    """A "US or SS" tag, signed as the pixels are, whichever of the two the writer chose."""
    found = tags.values(dataset, keyword)
    if found and isinstance(found[0], bytes):
        found = np.frombuffer(found[0], "<u2" if layout.little_endian else ">u2").tolist()
    words = [word & 0xFFFF for word in found if isinstance(word, int)]
    return [(word ^ 0x8000) - 0x8000 for word in words] if layout.signed else words


def _modality_lut(dataset: Dataset, layout: Layout) -> LookUp | None:
    """PS3.3 C.11.1.1."""
    items = tags.values(dataset, "ModalityLUTSequence")
    if not items or not tags.values(items[0], "LUTData"):
        return None
    count, first, _ = _words(items[0], "LUTDescriptor", layout)
    count = count & 0xFFFF or 2**16
    data = tags.values(items[0], "LUTData")[0]
    if isinstance(data, bytes) and len(data) in (count, count + 1):
        return LookUp(first, np.frombuffer(data, np.uint8, count))
    entries = np.array(_words(items[0], "LUTData", layout)) & 0xFFFF
    if len(entries) < count - 1:
        raise UnusableImage(Problem.CORRUPT)
    return LookUp(first, entries[:count])


def _palette(dataset: Dataset, layout: Layout) -> LookUp:
    indices = np.arange(2 ** min(layout.bits_stored, 16), dtype=np.uint16)
    return LookUp(0, apply_color_lut(indices, dataset)[:, :3] @ LUMA)
