"""A made-up hospital's export: phantoms as DICOM files from four machines, and their label table."""

import csv
from collections.abc import Buffer, Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

import imagecodecs
import numpy as np
from numpy.typing import NDArray
from pydicom import Dataset, uid
from pydicom.dataset import FileMetaDataset
from pydicom.encaps import encapsulate

from anyray.cores import thread_map
from anyray.imaging.phantoms.canvas import Layer
from anyray.imaging.phantoms.views import phantom
from anyray.imaging.reading.tags import SYNTHETIC

TRAINING_MACHINE = "phantom-dr"

_RETURNS_EVERY = 8  # one image in this many is a second visit by the patient before


class _Unit(NamedTuple):
    profile: str | None  # in machines.PROFILES
    modality: str = "DX"
    bits: int = 12
    photometric: str = "MONOCHROME2"
    syntax: uid.UID = uid.ExplicitVRLittleEndian
    share_ap: float = 0.2


_UNITS = {
    TRAINING_MACHINE: _Unit(None),
    "phantom-cr": _Unit("cr-plate", "CR", 10, "MONOCHROME1", uid.ImplicitVRLittleEndian),
    "phantom-mobile": _Unit("mobile", syntax=uid.JPEGLSLossless, share_ap=1),
    "phantom-low-dose": _Unit("low-dose", bits=14, syntax=uid.JPEGLosslessSV1),
}


class _Visit(NamedTuple):
    machine: str
    number: int
    seed: int

    @property
    def patient(self) -> int:
        return self.number - (self.number % _RETURNS_EVERY == _RETURNS_EVERY - 1)

    def rng(self, *purpose: int) -> np.random.Generator:
        return np.random.default_rng([self.seed, list(_UNITS).index(self.machine), *purpose])


def write_phantoms(
    folder: Path, training: int = 300, others: int = 80, side: int = 320, seed: int = 0
) -> None:
    """Write `images/MACHINE/*.dcm` and `labels.csv`: `training` images of phantom-dr, `others` of each other.

    Half are abnormal. The same arguments give the same bytes, and larger counts only add files.
    """
    counts = {machine: training if machine == TRAINING_MACHINE else others for machine in _UNITS}
    visits = [_Visit(machine, number, seed) for machine, count in counts.items() for number in range(count)]
    (folder / "images").mkdir(parents=True, exist_ok=True)
    with (folder / "labels.csv").open("w", newline="", encoding="utf-8") as file:
        table = csv.writer(file, lineterminator="\n")
        table.writerow(["image", "label", "machine", "patient"])
        table.writerows(thread_map(partial(_write, folder / "images", side), visits))


def _write(images: Path, side: int, visit: _Visit) -> list[str]:
    unit, rng = _UNITS[visit.machine], visit.rng(0, visit.number)
    abnormal = visit.number % 2 == 1
    pixels = _through(unit.profile, phantom(rng, side, abnormal).pixels, rng)
    dataset = _header(visit, unit)
    dataset.ViewPosition = "AP" if rng.random() < unit.share_ap else "PA"
    _add_pixels(dataset, pixels, unit)
    name = f"{visit.machine}/{visit.machine}-{visit.number:04}.dcm"
    (images / visit.machine).mkdir(exist_ok=True)
    dataset.save_as(images / name, enforce_file_format=True)
    return [name, "abnormal" if abnormal else "normal", visit.machine, dataset.PatientID]


def _through(profile: str | None, pixels: Layer, rng: np.random.Generator) -> Layer:
    if profile is None:
        return pixels
    import torch

    from anyray.imaging.machines import PROFILES

    generator = torch.Generator().manual_seed(int(rng.integers(2**31)))
    return PROFILES[profile](torch.from_numpy(pixels)[None, None], generator)[0, 0].numpy()


def _header(visit: _Visit, unit: _Unit) -> Dataset:
    person = visit.rng(1, visit.patient)
    dataset = Dataset()
    computed = unit.modality == "CR"
    dataset.SOPClassUID = (
        uid.ComputedRadiographyImageStorage if computed else uid.DigitalXRayImageStorageForPresentation
    )
    for keyword in ("StudyInstanceUID", "SeriesInstanceUID", "SOPInstanceUID"):
        setattr(dataset, keyword, uid.generate_uid(entropy_srcs=[keyword, repr(visit)]))
    dataset.ImageType = ["DERIVED", "SECONDARY"]
    dataset.DerivationDescription = SYNTHETIC
    dataset.Modality = unit.modality
    dataset.ManufacturerModelName = visit.machine
    dataset.BodyPartExamined = "CHEST"
    dataset.PatientName = "Synthetic^Phantom"
    dataset.PatientID = f"{visit.machine}-p{visit.patient:04}"
    dataset.PatientSex = "FM"[person.integers(2)]
    dataset.PatientAge = f"{person.integers(18, 90):03}Y"
    dataset.file_meta = FileMetaDataset()
    dataset.file_meta.TransferSyntaxUID = unit.syntax
    return dataset


def _add_pixels(dataset: Dataset, pixels: Layer, unit: _Unit) -> None:
    stored = 1 - pixels if unit.photometric == "MONOCHROME1" else pixels
    levels = np.rint(stored * (2**unit.bits - 1)).astype("<u2")
    dataset.Rows, dataset.Columns = levels.shape
    dataset.SamplesPerPixel, dataset.PixelRepresentation = 1, 0
    dataset.PhotometricInterpretation = unit.photometric
    dataset.BitsAllocated, dataset.BitsStored, dataset.HighBit = 16, unit.bits, unit.bits - 1
    encoders: dict[str, Callable[[NDArray[np.uint16]], Buffer]] = {
        uid.JPEGLSLossless: imagecodecs.jpegls_encode,
        uid.JPEGLosslessSV1: partial(
            imagecodecs.jpeg8_encode, lossless=True, predictor=1, bitspersample=unit.bits
        ),
    }
    if encode := encoders.get(unit.syntax):
        dataset.add_new("PixelData", "OB", encapsulate([bytes(encode(levels))]))
    else:
        dataset.add_new("PixelData", "OW", levels.tobytes())
