import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from anyray import stats

cases = st.lists(st.tuples(st.booleans(), st.integers(0, 12)), max_size=40).map(
    lambda rows: np.array([(0, 3), (1, 7), *rows]).T
)


def test_the_four_shares():
    point = stats.operating_point([1, 1, 1, 1, 0, 0, 0], [9, 8, 5, 1, 6, 7, 2], threshold=5)
    assert point == stats.OperatingPoint(sensitivity=3 / 4, specificity=1 / 3, ppv=3 / 5, npv=1 / 2)


def test_a_share_of_no_cases_is_nan():
    point = stats.operating_point([0, 0], [0.1, 0.2], threshold=0.5)
    assert math.isnan(point.sensitivity) and math.isnan(point.ppv)
    assert point.specificity == point.npv == 1


@given(cases, st.sampled_from([0.1, 0.5, 0.7, 0.9, 1]))
def test_the_threshold_is_the_strictest_that_reaches_the_sensitivity(table, wanted):
    labels, scores = table
    threshold = stats.threshold_at_sensitivity(labels, scores, wanted)
    assert threshold not in scores
    assert stats.operating_point(labels, scores, threshold).sensitivity >= wanted
    stricter = scores[scores >= threshold].min() + 0.5
    assert stats.operating_point(labels, scores, stricter).sensitivity < wanted


def test_rounding_does_not_ask_for_one_case_more():
    assert stats.threshold_at_sensitivity([0] + [1] * 100, range(101), 0.55) == 45.5


@given(cases)
def test_the_area_under_the_curve_is_the_auc(table):
    false, true = stats.roc_curve(*table)
    assert (false[0], true[0], false[-1], true[-1]) == (0, 0, 1, 1)
    assert np.trapezoid(true, false) == pytest.approx(stats.auc(*table))
