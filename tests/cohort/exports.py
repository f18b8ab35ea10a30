"""Small made-up exports for the cohort's tests."""

import csv
from functools import cache

import numpy as np
from PIL import Image
from pydicom import Dataset, uid
from pydicom.dataset import FileMetaDataset

from anyray.cohort.survey import survey
from anyray.config.cohort import Cohort
from anyray.imaging.phantoms import phantom

SIDE = 256


@cache
def chest(number):
    return np.rint(phantom(np.random.default_rng(number), SIDE, number % 2 == 1).pixels * 255).astype(
        np.uint8
    )


class Export:
    """A folder laid out as a snapshot: images/ and labels.csv."""

    def __init__(self, folder):
        self.folder, self.images, self.labels = folder, folder / "images", folder / "labels.csv"
        self.images.mkdir(parents=True)
        self.rows = []

    def file(self, name, picture, side=SIDE, quality=75, **tags):
        """`picture` is a phantom's number, pixels or bytes. A name ending in .dcm takes DICOM tags."""
        path = self.images / name
        path.parent.mkdir(parents=True, exist_ok=True)
        pixels = chest(picture) if isinstance(picture, int) else picture
        if isinstance(pixels, bytes):
            path.write_bytes(pixels)
        elif name.endswith(".dcm"):
            dataset = Dataset()
            dataset.file_meta = FileMetaDataset()
            dataset.set_pixel_data(pixels, "MONOCHROME2", 8)
            dataset.SOPClassUID = uid.SecondaryCaptureImageStorage
            dataset.update(tags)
            dataset.save_as(path, enforce_file_format=True)
        else:
            Image.fromarray(pixels).resize((side, side)).save(path, quality=quality)

    def row(self, image, label="normal", machine="dr", patient=""):
        self.rows.append([image, label, machine, patient])
        with self.labels.open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows([["image", "label", "machine", "patient"], *self.rows])

    def add(self, name, picture, label="normal", machine="dr", patient="", **options):
        self.file(name, picture, **options)
        self.row(name, label, machine, patient)

    def fill(self, numbers, machine="dr"):
        for n in numbers:
            self.add(f"{machine}/{n}.png", n, ("normal", "abnormal")[n % 2], machine, f"patient-{n}")
        return self

    def survey(self, train_on="", **settings):
        """The ledger's entries by file."""
        found = survey(self.images, self.labels, Cohort(train_on=train_on, frame=128, **settings))
        return {entry.file: entry for entry in found.entries}


def reasons(entries):
    return {name: entry.reason for name, entry in entries.items()}
