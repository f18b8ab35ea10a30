import json
import math
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import norm, t

from anyray import stats
from anyray.errors import AnyrayError
from tests.stats.references import delong_covariance, kernel, obuchowski_covariance, roe_metz


def tied_scores(seed, rows, cases=40):
    rng = np.random.default_rng(seed)
    labels = rng.permutation(np.arange(cases) < rng.integers(8, cases - 8)).astype(int)
    scores = labels + rng.normal(size=cases) + rng.normal(size=(rows, cases))
    return labels, scores.round(rng.choice([0, 1, 9])), rng.integers(0, 25, cases)


def test_delong_matches_proc(sample_data):
    table = pd.read_csv(sample_data / "stats/asah.csv")
    expected = json.loads((sample_data / "stats/asah_expected.json").read_text())
    for name, single in expected["single"].items():
        for alpha, key in ((0.05, "ci95"), (0.1, "ci90")):
            got = stats.auc_interval(table.label, table[name], alpha=alpha)
            wanted = (single["auc"], single["var"], *single[key])
            assert (got.auc, got.se**2, got.low, got.high) == pytest.approx(wanted, abs=1e-9)
    for pair in expected["pairs"]:
        got = stats.delong(table.label, table[pair["a"]], table[pair["b"]])
        wanted = (pair["diff"], pair["z"], pair["p"], *pair["diff_ci95"])
        assert (got.difference, got.z, got.p, got.low, got.high) == pytest.approx(wanted, abs=1e-9)


def test_hillis_matches_van_dyke(sample_data):
    table = pd.read_csv(sample_data / "stats/vandyke.csv").sort_values(["treatment", "reader", "case"])
    expected = json.loads((sample_data / "stats/vandyke_expected.json").read_text())
    labels, ratings = table.truth[:114], table.rating.to_numpy().reshape(2, 5, 114)
    got, wanted = stats.hillis(labels, *ratings), expected["difference_1_minus_2"]
    assert (got.difference, got.se, got.p, got.t, got.low, got.high) == pytest.approx(
        [wanted[key] for key in ("estimate", "se", "p", "t", "ci_lower", "ci_upper")], abs=1e-6
    )
    assert got.df == pytest.approx(wanted["df"], rel=1e-6)  # published to seven digits
    for scores, wanted in zip(ratings, expected["treatments"].values(), strict=True):
        one = stats.auc_interval(labels, scores)
        assert (one.auc, one.se, one.low, one.high) == pytest.approx(
            [wanted[key] for key in ("estimate", "se", "ci_lower", "ci_upper")], abs=1e-6
        )


@given(st.integers(0, 10**6), st.booleans())
def test_delong_matches_the_pairwise_formula(seed, clustered):
    labels, (a, b), patients = tied_scores(seed, 2)
    covariance = (
        obuchowski_covariance(labels, [a, b], patients) if clustered else delong_covariance(labels, [a, b])
    )
    auc_a, auc_b = kernel(labels, a).mean(), kernel(labels, b).mean()
    z = (auc_a - auc_b) / math.sqrt([1, -1] @ covariance @ [1, -1])
    got = stats.delong(labels, a, b, [f"p{n}" for n in patients] if clustered else None)
    assert (got.auc_a, got.auc_b, got.z, got.p) == pytest.approx((auc_a, auc_b, z, 2 * norm.sf(abs(z))))
    assert stats.auc(labels, a) == got.auc_a


@given(st.integers(0, 10**6))
def test_hillis_matches_the_analysis_of_variance(seed):
    labels, scores, patients = tied_scores(seed, 8)
    aucs = np.array([kernel(labels, row).mean() for row in scores]).reshape(2, 4)
    covariance, apart = obuchowski_covariance(labels, scores, patients), ~np.eye(4, dtype=bool)
    cov2 = (covariance[:4, :4][apart].mean() + covariance[4:, 4:][apart].mean()) / 2
    cov3 = covariance[:4, 4:][apart].mean()
    interaction = ((aucs - aucs.mean(0) - aucs.mean(1, keepdims=True) + aucs.mean()) ** 2).sum() / 3
    denominator = interaction + 4 * max(cov2 - cov3, 0)
    se, df = math.sqrt(2 * denominator / 4), 3 * (denominator / interaction) ** 2
    difference = aucs[0].mean() - aucs[1].mean()
    got = stats.hillis(labels, scores[:4], scores[4:], patients)
    assert (got.difference, got.se, got.df) == pytest.approx((difference, se, df))
    assert got.p == pytest.approx(2 * t.sf(abs(difference) / se, df))
    assert got.delong_p == tuple(stats.delong(labels, scores[r], scores[4 + r], patients).p for r in range(4))


@given(st.integers(0, 10**6))
def test_only_ranks_count_and_swapping_changes_the_sign(seed):
    labels, (a, b), _ = tied_scores(seed, 2)
    order = np.random.default_rng(seed).permutation(len(labels))
    swapped = stats.delong(labels[order], np.exp(b)[order], (3 * a - 7)[order])
    assert swapped.z == pytest.approx(-stats.delong(labels, a, b).z)


def test_copies_of_an_image_add_no_certainty_once_clustered():
    labels, (scores,), _ = tied_scores(1, 1)
    copies = labels.repeat(4), scores.repeat(4)
    alone = stats.auc_interval(labels, scores).se
    assert stats.auc_interval(*copies, np.arange(40).repeat(4)).se == pytest.approx(alone)
    assert stats.auc_interval(*copies).se < 0.55 * alone


def test_repeats_that_are_all_the_same_give_delong():
    labels, (a, b), _ = tied_scores(2, 2)
    single = stats.delong(labels, a, b)
    for repeats in (1, 3):
        got = stats.hillis(labels, [a] * repeats, [b] * repeats)
        assert (got.p, got.se, got.df) == pytest.approx((single.p, single.se, math.inf))


def test_identical_scores_give_p_of_one():
    labels, scores, _ = tied_scores(3, 3)
    same = stats.delong(labels, scores[0], scores[0])
    assert (same.z, same.p) == (0, 1)
    assert stats.hillis(labels, scores, scores).p == 1
    assert stats.delong(labels, labels, 5 * labels).p == 1


def test_an_auc_under_half_is_not_flipped():
    assert stats.auc([0, 0, 1, 1], [0.9, 0.4, 0.5, 0.1]) == 0.25


def test_float32_scores_give_an_exact_auc():
    labels = np.arange(200_000) >= 100_000
    assert stats.auc(labels, np.arange(200_000, dtype=np.float32)) == 1


def test_a_perfect_auc_keeps_the_doubt_of_its_sample_size():
    few, many = (stats.auc_interval([0, 1] * n, [0, 1] * n) for n in (5, 200))
    assert few.high == many.high == 1
    assert 0.5 < few.low < 0.7 and 0.98 < many.low < 1
    a = few.low
    variance = a * (1 - a) * (1 + 4 * ((1 - a) / (2 - a) + a / (1 + a))) / 25
    assert (1 - a) / math.sqrt(variance) == pytest.approx(norm.isf(0.025))
    assert stats.auc_interval([0, 1] * 5, [1, 0] * 5).high == pytest.approx(1 - few.low)


@pytest.mark.parametrize("seed_spread", [0.1, 0.3])
def test_with_no_true_difference_hillis_errs_in_one_trial_of_twenty(seed_spread):
    rng = np.random.default_rng(0)
    trials = [roe_metz(rng, seed_spread=seed_spread) for _ in range(2000)]
    tests = [stats.hillis(labels, *scores) for labels, scores in trials]
    assert 0.03 < np.mean([test.p < 0.05 for test in tests]) < 0.07
    assert np.mean([stats.fisher(test.delong_p) < 0.05 for test in tests]) > 0.15
    truth = norm.cdf(2.26 / math.sqrt(2 + seed_spread**2))
    covered = []
    for logit in (False, True):
        intervals = [stats.auc_interval(labels, scores[0], logit=logit) for labels, scores in trials]
        covered.append(np.mean([each.low <= truth <= each.high for each in intervals]))
    assert 0.9 < covered[0] < covered[1] < 0.98


def test_on_few_cases_only_the_logit_lower_bound_keeps_its_level():
    rng, labels = np.random.default_rng(0), np.arange(40) % 2
    trials = rng.normal(size=(4000, 40)) + labels * norm.ppf(0.8) * math.sqrt(2)
    symmetric, logit = (
        np.mean([stats.auc_interval(labels, scores, logit=scale).low > 0.8 for scores in trials])
        for scale in (False, True)
    )
    assert 0.01 < logit < 0.03 and symmetric > 0.05


def test_one_mistake_does_not_raise_the_logit_lower_bound():
    labels, scores = np.arange(40) >= 20, np.arange(40)
    swapped = scores[[*range(19), 20, 19, *range(21, 40)]]
    perfect, nearly = (stats.auc_interval(labels, each, logit=True) for each in (scores, swapped))
    assert nearly.low <= perfect.low < nearly.auc < nearly.high < 1


GOOD = {"labels": [0, 0, 1, 1], "a": [1, 2, 3, 4], "b": [1, 3, 2, 4]}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"a": [1, math.nan, 3, 4]}, "1 of the scores are NaN"),
        ({"a": ["low", "low", "high", "high"]}, "must be numbers"),
        ({"b": [1, 2, 3]}, r"4 labels.*\(3,\)"),
        ({"b": [[1, 2, 3, 4]] * 2}, r"4 labels.*\(2, 4\)"),
        ({"labels": [1, 1, 1, 1]}, "both classes"),
        ({"labels": [], "a": [], "b": []}, "both classes"),
        ({"labels": [1, 1, 2, 2]}, "one is 2"),
        ({"labels": [0, 1, 1, 1]}, "at least 2"),
        ({"clusters": ["p", "p", "q", "r"]}, "at least 2"),
        ({"clusters": ["p", None, "q", "r"]}, "none missing"),
        ({"clusters": [1, math.nan, 2, 3]}, "NaN"),
        ({"clusters": [1, 2]}, "clusters have the shape"),
        ({"alpha": 95}, "alpha"),
    ],
)
def test_bad_input_is_named(change, message):
    with pytest.raises(ValueError, match=message) as caught:
        stats.delong(**GOOD | change)
    assert isinstance(caught.value, AnyrayError)


def test_hillis_needs_paired_rows_of_cases():
    with pytest.raises(ValueError, match="a has 2 and b has 3"):
        stats.hillis(GOOD["labels"], [GOOD["a"]] * 2, [GOOD["b"]] * 3)
    with pytest.raises(ValueError, match=r"\(repeats, 4\).*\(4, 2\)"):
        stats.hillis(GOOD["labels"], np.ones((4, 2)), np.ones((4, 2)))


def test_the_statistics_import_nothing_heavy():
    code = "import sys, anyray.stats; print({'torch', 'pandas', 'scipy.stats'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
