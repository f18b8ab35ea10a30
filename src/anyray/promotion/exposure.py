"""Which test images two models can be compared on: those of patients that neither has learnt from."""

from typing import Literal, Self

import pandas as pd

from anyray.config.base import Settings
from anyray.errors import AnyrayError
from anyray.store import ImageSet


class Exposure(Settings):
    """What a model was trained or validated on. It is kept beside a version, and never ships with it."""

    format: Literal[1] = 1
    key_id: str
    patients: tuple[str, ...]  # keyed pseudonyms
    images: tuple[str, ...]  # digests of the pixels

    @classmethod
    def of(cls, development: ImageSet) -> Self:
        patients, images = (tuple(sorted(set(development.table[name]))) for name in ("patient", "image"))
        return cls(key_id=development.facts.key_id, patients=patients, images=images)

    def strangers(self, development: ImageSet, test: ImageSet) -> pd.DataFrame:
        """The test rows of patients who are neither in this exposure nor in the development set.

        Pseudonyms under another key can't be matched. The images still can, and if every one of them is in
        today's cohort, they tell who the patients are. Otherwise nothing rules an overlap out.
        """
        cohort = pd.concat([development.table, test.table])
        if self.key_id != test.facts.key_id and not set(self.images) <= set(cohort.image):
            raise AnyrayError(
                "Its patients have pseudonyms under another key, so it may have trained on today's test "
                "patients. Set ANYRAY_PSEUDONYM_KEY to the key of the study that made it, and ingest again."
            )
        known = {*self.patients, *development.table.patient, *cohort.patient[cohort.image.isin(self.images)]}
        return test.table[~test.table.patient.isin(known)]
