"""Settings for getting from a hospital's export to a checked cohort."""

from pydantic import Field

from anyray.config.base import OpenShare, Settings, Share


class Source(Settings):
    """Local paths, relative to the study, or `s3://` addresses."""

    images: str
    labels: str


class Cohort(Settings):
    train_on: str
    test_share: OpenShare = 0.15
    frame: int = Field(320, ge=128, le=2048)


class Repeats(Settings):
    seeds: int = Field(5, ge=1, le=100)
    validation_share: OpenShare = 0.2


class Checks(Settings):
    max_set_aside: Share = 0.2
