import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import combine_pvalues

from anyray import stats


@given(st.lists(st.floats(1e-12, 1), min_size=1, max_size=10))
def test_fisher_matches_scipy(p_values):
    assert stats.fisher(p_values) == pytest.approx(combine_pvalues(p_values).pvalue)


def test_fisher_at_the_extremes():
    assert stats.fisher([1, 1]) == 1
    assert stats.fisher([0, 0.5]) == 0


def test_holm_steps_down_and_keeps_the_order():
    assert stats.holm([0.04, 0.01, 0.03, 0.005, 0.7]) == pytest.approx([0.09, 0.04, 0.09, 0.025, 0.7])
    assert stats.holm([0.6, 0.7]).tolist() == [1, 1]
    assert stats.holm([]).size == 0


@pytest.mark.parametrize("p_values", [[], [1.5], [-0.1], [float("nan")], [[0.1]]])
def test_fisher_refuses_what_is_no_p_value(p_values):
    with pytest.raises(stats.StatsError, match="p-values"):
        stats.fisher(p_values)
