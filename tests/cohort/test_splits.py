import numpy as np
import pytest

from anyray.cohort.splits import BUCKETS, bucket, is_sealed, is_validation

EVERY = np.arange(BUCKETS)


def test_the_bucket_is_sha256_and_never_changes():
    assert bucket("abc") == 0xBA7816BF8F01CFEA % 10_000  # the first bytes of FIPS 180's example


def test_shares_are_met_and_a_larger_share_only_adds():
    buckets = [bucket(f"P{number}") for number in range(20_000)]
    assert is_sealed(buckets, 0.15).mean() == pytest.approx(0.15, abs=0.01)
    assert is_sealed(EVERY, 0.3)[is_sealed(EVERY, 0.15)].all()
    assert is_validation(EVERY, 0, 0.3)[is_validation(EVERY, 0, 0.2)].all()


def test_seeds_draw_independent_validation_sets():
    development = EVERY[~is_sealed(EVERY, 0.15)]
    first, second = (is_validation(development, seed, 0.2) for seed in (0, 1))
    assert [first.mean(), second.mean(), (first & second).mean()] == pytest.approx(
        [0.2, 0.2, 0.04], abs=0.015
    )


def test_a_patients_side_does_not_depend_on_who_else_is_there():
    assert (is_validation(EVERY[::-7], 3, 0.2) == is_validation(EVERY, 3, 0.2)[::-7]).all()
