"""From a full-size DICOM file to a normalised 512 px array: anyray, pydicom, MONAI and TorchXRayVision.

Every contender has one warm process for each core, and returns its arrays to the caller.
"""

import multiprocessing
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path

import cv2
import imagecodecs
import numpy as np
import pydicom
from pydicom import uid
from pydicom.pixels import get_decoder, pixel_array

from anyray.cores import core_count
from anyray.imaging.phantoms import phantom
from anyray.imaging.reader_pool import read_frames
from benchmarks.harness import Row, main, race
from tests.imaging.reading.files import dicom

SIDE = 512
BITS = 12
# name, transfer syntax, target, files for each core
JOBS = [
    ("uncompressed", uid.ExplicitVRLittleEndian, 3, 32),
    ("JPEG Lossless", uid.JPEGLosslessSV1, 3, 8),
    ("JPEG-LS", uid.JPEGLSLossless, 3, 6),
    ("JPEG 2000", uid.JPEG2000Lossless, 1, 3),
]
ENCODERS = {
    uid.JPEGLosslessSV1: partial(imagecodecs.jpeg8_encode, lossless=True, predictor=1, bitspersample=BITS),
    uid.JPEG2000Lossless: partial(
        imagecodecs.jpeg2k_encode, codecformat="j2k", reversible=True, bitspersample=BITS
    ),
}


def with_pydicom(path: Path, plugin: str) -> np.ndarray:
    dataset = pydicom.dcmread(path)
    pixels = pixel_array(dataset, decoding_plugin=plugin).astype(np.float32)
    pixels -= pixels.min()
    pixels /= pixels.max()
    if dataset.PhotometricInterpretation == "MONOCHROME1":
        pixels = 1 - pixels
    return cv2.resize(pixels, (SIDE, SIDE), interpolation=cv2.INTER_AREA)


@cache
def monai_pipeline() -> Callable:
    from benchmarks.monai_parts import transforms

    return transforms.Compose(
        [
            transforms.LoadImage(
                reader="PydicomReader", swap_ij=False, image_only=True, ensure_channel_first=True
            ),
            transforms.Resize((SIDE, SIDE), mode="area"),
            transforms.ScaleIntensity(),
        ]
    )


def with_monai(path: Path) -> np.ndarray:
    return np.asarray(monai_pipeline()(path)[0])


def with_torchxrayvision(path: Path) -> np.ndarray:
    import torchxrayvision as xrv

    return xrv.datasets.XRayResizer(SIDE, engine="cv2")(xrv.utils.read_xray_dcm(path)[None])[0]


def with_anyray(paths: list[Path]) -> list[np.ndarray]:
    return [reading.frame * np.float32(1 / 65535) for reading in read_frames(paths, SIDE)]


def on_one_thread() -> None:
    import torch

    warnings.simplefilter("ignore")
    torch.set_num_threads(1)
    cv2.setNumThreads(1)


def agree(ours: list[np.ndarray], theirs: list[np.ndarray]) -> str:
    """Each picks its own black and white, so the arrays are compared up to scale and offset."""
    least = min(np.corrcoef(a.ravel(), b.ravel())[0, 1] for a, b in zip(ours, theirs, strict=True))
    if not least > 0.999:
        raise AssertionError(f"the images differ: correlation {least}")
    return f"correlation {least:.5f}"


def rows(scratch: Path, small: bool) -> Iterator[Row]:
    """File to normalised 512 px array, for 2,128 x 2,000 phantoms of 12 bits in four transfer syntaxes."""
    pixels = phantom(np.random.default_rng(0), 2128, abnormal=True).pixels[:, 64:-64]
    levels = np.rint(pixels * (2**BITS - 1)).astype(np.uint16)
    with ProcessPoolExecutor(core_count(), multiprocessing.get_context("spawn"), on_one_thread) as pool:

        def on_all_cores(work: Callable, paths: list[Path]) -> Callable[[], list[np.ndarray]]:
            return lambda: list(pool.map(work, paths))

        for name, syntax, target, files_per_core in JOBS:
            stream = ENCODERS[syntax](levels) if syntax in ENCODERS else None
            path = scratch / f"{syntax.keyword}.dcm"
            path.write_bytes(dicom(levels, syntax, stream, BitsStored=BITS))
            paths = [path] * core_count() * (1 if small else files_per_core)
            peers = {
                f"pydicom {plugin}".strip(): partial(with_pydicom, plugin=plugin)
                for plugin in get_decoder(syntax).available_plugins or [""]
            } | {"MONAI": with_monai, "TorchXRayVision": with_torchxrayvision}
            yield race(
                f"Read {len(paths)} DICOM files, {name}",
                partial(with_anyray, paths),
                {peer: on_all_cores(work, paths) for peer, work in peers.items()},
                agree,
                target,
                repeats=1 if small else 3,
            )


if __name__ == "__main__":
    main(rows)
