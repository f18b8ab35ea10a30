"""Settings of the statistics."""

from pydantic import Field

from anyray.config.base import OpenShare, Settings
from anyray.config.learning import Device


class Evaluate(Settings):
    reference: str = "xm"  # the variant that every other is compared with
    alpha: OpenShare = 0.05
    min_cases: int = Field(5, ge=2)  # of each class, for a machine to get an AUC
    device: Device = "auto"
