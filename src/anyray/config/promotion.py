"""The gates that a model must pass to become the champion."""

from anyray.config.base import Settings


class Promote(Settings):
    pass
