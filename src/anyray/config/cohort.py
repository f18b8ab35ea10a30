"""Settings for getting from a hospital's export to a checked cohort."""

import os
from typing import Annotated

from pydantic import AfterValidator, Field

from anyray.config.base import OpenShare, Settings, Share

Address = Annotated[str, AfterValidator(os.path.expanduser)]


class Source(Settings):
    """Local paths, relative to the study, or `s3://` addresses."""

    images: Address
    labels: Address


class Labelling(Settings):
    """How to read the label table. A column left at None is found by its usual names; "" means none."""

    image_column: str | None = None
    label_column: str | None = None
    findings_column: str | None = None
    machine_column: str | None = None
    patient_column: str | None = None
    reader_column: str | None = None
    targets: tuple[str, ...] = ()  # the findings that count as abnormal, in place of the built-in list
    normal_words: tuple[str, ...] = ()
    abnormal_words: tuple[str, ...] = ()
    placeholder_ids: tuple[str, ...] = ()  # patient ids that stand for "unknown"


class Cohort(Labelling):
    train_on: str
    test_share: OpenShare = 0.15
    frame: int = Field(320, ge=128, le=2048)


class Repeats(Settings):
    seeds: int = Field(5, ge=1, le=100)
    validation_share: OpenShare = 0.2


class Checks(Settings):
    max_set_aside: Share = 0.2
