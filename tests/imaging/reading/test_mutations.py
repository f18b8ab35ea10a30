from collections import Counter

import imagecodecs
import numpy as np
from pydicom import uid

from anyray.imaging.reader_pool import read_frames
from anyray.imaging.reading import Problem
from tests.imaging.reading.files import LOSSLESS, chest, dicom, item, raster


def originals():
    levels = chest(48)
    grey = levels.astype(np.uint8)
    tags = {
        "Manufacturer": "Acme",
        "PatientAge": "051Y",
        "RescaleSlope": 2,
        "PixelPaddingValue": 0,
        "ShutterShape": ["CIRCULAR", "POLYGONAL"],
        "CenterOfCircularShutter": [20, 20],
        "RadiusOfCircularShutter": 25,
        "VerticesOfThePolygonalShutter": [1, 1, 1, 40, 47, 20],
        "ModalityLUTSequence": [item(LUTDescriptor=("US", [16, 90, 16]), LUTData=("US", list(range(16))))],
    }
    return [
        *(dicom(levels, syntax) for syntax in LOSSLESS),
        dicom(levels, **tags),
        dicom(levels, uid.ImplicitVRLittleEndian, bare=True, **tags),
        dicom(grey, uid.JPEGBaseline8Bit, imagecodecs.jpeg8_encode(grey)),
        *(raster(levels, kind) for kind in ("PNG", "TIFF")),
        *(raster(grey, kind) for kind in ("PNG", "JPEG")),
    ]


def mutate(file, rng):
    data = bytearray(file)
    for _ in range(rng.integers(1, 4)):
        at = rng.integers(1 + (min(len(data), 800) if rng.random() < 0.7 else len(data)))  # mostly the header
        length = rng.integers(1, 5)
        match rng.integers(7):
            case 0:
                del data[at:]
            case 1:
                del data[at : at + length]
            case 2:
                data[at:at] = rng.bytes(length)
            case 3:
                data[at : at + length] = bytes([rng.choice([0, 127, 255])]) * length
            case _:
                data[at : at + length] = rng.bytes(length)
    return bytes(data)


def test_mutated_files_are_read_or_refused_in_a_fixed_sentence():
    """In a worker, any exception but UnusableImage ends the process, and so counts as a crash."""
    rng, files = np.random.default_rng(0), originals()
    mutants = (mutate(files[number % len(files)], rng) for number in range(3000))
    problems = Counter(reading.problem for reading in read_frames(mutants, 16))
    assert set(problems) <= {"", *Problem} - {Problem.CRASHED, Problem.HUNG}, problems
    assert 300 < problems[""] < 2700
