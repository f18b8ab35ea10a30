"""The gates that a model must pass to become the champion."""

from pydantic import Field

from anyray.config.base import OpenShare, Settings, Share


class Promote(Settings):
    """The defaults refuse a model that is plainly unfit. They are no clinical standard: set your own."""

    # Evidence. With 20 abnormal patients, a sensitivity of 0.9 is still known only to about 0.15.
    min_cases: int = Field(20, ge=2)  # patients of each class, for a machine to be judged
    min_unseen_machines: int = Field(1, ge=1)  # judged machines besides the training machine
    unproven: tuple[str, ...] = ()  # unseen machines that may have too few cases without blocking promotion

    # Floors, on every machine.
    min_auc: Share = 0.8  # for the lower end of the AUC's interval
    min_sensitivity: Share = 0.8  # at the model's threshold, which aims for train.sensitivity
    min_specificity: Share = 0.5  # without it, calling every chest abnormal would pass

    max_flip_rate: Share = 0.1  # share of calls that change under the sweep's simulated machines
    margin: Share = 0.05  # how far below the champion's AUC the interval of the difference may reach
    alpha: OpenShare = 0.05  # the intervals are two-sided, at 1 - alpha
