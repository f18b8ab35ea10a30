import numpy as np
import pandas as pd
import pytest

from anyray.errors import AnyrayError
from anyray.promotion.candidate import merit, pick_candidate
from tests.promotion.builders import sweep_rows


def validation(variant, *flips, gap=20):
    return pd.concat(sweep_rows(variant, seed, "validation", gap, each) for seed, each in enumerate(flips))


def test_merit_is_the_mean_auc_less_the_flip_rate():
    rows = validation("xm", 0.2).reset_index(drop=True)
    assert merit(rows) == pytest.approx(1 - 0.2)
    rows.loc[rows.effect == "machine", "score"] *= -1
    assert merit(rows) == pytest.approx((1 + 0) / 2 - 0.2)
    rows.loc[rows.effect == "machine", "score"] = np.nan
    assert merit(rows) == pytest.approx((1 + 0.5) / 2 - 0.2)


def test_the_test_set_has_no_say():
    rows = [validation("he", 0.3), sweep_rows("he", 0, "test")]
    rows += [validation("xm", 0.29), sweep_rows("xm", 0, "test", gap=-5, flips=1)]
    assert pick_candidate(pd.concat(rows), ["he", "xm"], 1) == ("xm", 0)


def test_one_lucky_seed_does_not_carry_its_variant():
    rows = pd.concat([validation("he", 0, 0.3, 0.3), validation("xm", 0.1, 0.05, 0.1)])
    assert pick_candidate(rows, ["he", "xm"], 3) == ("xm", 1)


def test_only_the_named_variants_and_seeds_count_and_ties_go_to_the_first():
    rows = pd.concat([validation("old", 0, 0), validation("he", 0.1, 0.1, 0), validation("xm", 0.1, 0.1)])
    assert pick_candidate(rows, ["xm", "he"], 2) == ("xm", 0)
    with pytest.raises(AnyrayError, match="xm has no sweep for seed 2"):
        pick_candidate(rows, ["xm", "he"], 3)
