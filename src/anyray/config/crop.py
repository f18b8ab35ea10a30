"""Settings of the lung crop."""

from pydantic import Field

from anyray.config.base import Settings


class Crop(Settings):
    size: int = Field(160, ge=32, le=1024)
    margin: float = Field(0.05, ge=0, le=0.5)
    segmenter: str | None = None  # weights from `anyray train-lungs`, in place of the shipped ones
