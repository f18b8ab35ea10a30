"""Statistics of classifiers that are scored on the same cases. They need only NumPy and SciPy.

Labels are 1 for abnormal and 0 for normal, and a higher score means more abnormal. An AUC under 0.5 is
reported as it is. `clusters` names each case's patient, where a patient has several images.
"""

from anyray.stats.checks import StatsError
from anyray.stats.inference import AucInterval, DeLong, Hillis, auc_interval, delong, hillis
from anyray.stats.multiple import fisher, holm
from anyray.stats.operating import OperatingPoint, operating_point, roc_curve, threshold_at_sensitivity
from anyray.stats.placements import auc

__all__ = [
    "AucInterval",
    "DeLong",
    "Hillis",
    "OperatingPoint",
    "StatsError",
    "auc",
    "auc_interval",
    "delong",
    "fisher",
    "hillis",
    "holm",
    "operating_point",
    "roc_curve",
    "threshold_at_sensitivity",
]
