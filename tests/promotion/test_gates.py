import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from anyray.config.promotion import Promote
from anyray.promotion.gates import comparison_gates, data_gate, flip_gate, machine_gates, unproven_machines
from tests.promotion.builders import score_rows, sweep_rows

RULES = Promote()
HOME = score_rows("home")


def failures(*machines, rules=RULES):
    gates = machine_gates(pd.concat(machines, ignore_index=True), "home", rules)
    return {gate.title: gate.detail for gate in gates if not gate.passed}


def test_a_sound_model_passes_three_floors_on_every_machine():
    gates = machine_gates(pd.concat([score_rows("away"), HOME]), "home", RULES)
    floors = [f"{name} on {at}" for at in ("home", "away") for name in ("AUC", "sensitivity", "specificity")]
    assert [gate.title for gate in gates] == ["unseen machines", *floors]
    assert all(gate.passed for gate in gates)


def test_the_training_machine_alone_proves_nothing():
    assert list(failures(HOME)) == ["unseen machines"]
    assert list(failures(score_rows("away"))) == ["enough cases on home"]


def test_the_auc_is_judged_by_its_lower_bound():
    rules = Promote(min_sensitivity=0, min_specificity=0)
    few = score_rows("away", 20).assign(score=[0] * 20 + [1] * 17 + [-1] * 3)  # an AUC of 0.85
    many = score_rows("away", 2000).assign(score=few.score.repeat(100).to_numpy())
    assert list(failures(HOME, few, rules=rules)) == ["AUC on away"]
    assert not failures(HOME, many, rules=rules)


def test_a_lucky_small_sample_does_not_pass_on_a_symmetric_interval():
    rules = Promote(min_sensitivity=0, min_specificity=0)
    lucky = score_rows("away", 20).assign(score=[0] * 20 + [1] * 19 + [-1])  # 0.95, give or take 0.098
    assert failures(HOME, lucky, rules=rules) == {
        "AUC on away": "AUC 0.950, with a logit lower bound of 0.707. The floor is 0.8."
    }


def test_scores_that_keep_their_order_but_shift_fail_at_the_threshold():
    away = score_rows("away")
    assert list(failures(HOME, away.assign(abnormal=True))) == ["specificity on away"]
    assert not failures(HOME, away.assign(abnormal=away.index >= 36))  # exactly the floor
    assert failures(HOME, away.assign(abnormal=away.index >= 37)) == {
        "sensitivity on away": "Sensitivity 0.767: 23 of 30 abnormal images. The floor is 0.8."
    }


@pytest.mark.parametrize(
    "small",
    [
        score_rows("small", 19),
        score_rows("small").query("label == 0"),
        score_rows("small").assign(patient=np.arange(60) // 10),
    ],
    ids=["few", "one class", "many images of few patients"],
)
def test_a_machine_with_too_few_cases_blocks_unless_it_is_listed(small):
    listed = Promote(unproven=("small",))
    assert list(failures(HOME, score_rows("away"), small)) == ["enough cases on small"]
    assert not failures(HOME, score_rows("away"), small, rules=listed)
    assert list(failures(HOME, small, rules=listed)) == ["unseen machines"]
    assert unproven_machines(pd.concat([HOME, small]), "home", listed) == ["small"]


def test_listing_excuses_neither_a_judged_machine_nor_the_training_machine():
    failed = failures(
        score_rows("home", 5), score_rows("away", gap=0), rules=Promote(unproven=("home", "away"))
    )
    assert {"enough cases on home", "AUC on away"} <= set(failed)


def test_flips_are_counted_on_the_sealed_sets_simulated_machines():
    sweep = pd.concat([sweep_rows("xm", 0, "test", flips=0.11), sweep_rows("xm", 0, "validation")])
    gate = flip_gate(sweep, RULES)
    assert not gate.passed and "11.0%" in gate.detail and "limit is 10%" in gate.detail
    assert flip_gate(sweep, Promote(max_flip_rate=0.11)).passed
    assert not flip_gate(sweep[sweep.effect == "clean"], Promote(max_flip_rate=1)).passed


def test_failed_data_checks_are_named():
    gate = data_gate({"passed": False, "checks": [{"name": "both classes", "passed": False}]})
    assert not gate.passed and "both classes" in gate.detail
    assert not data_gate({"passed": True, "checks": []}, proven_on_phantoms=True).passed


def test_a_gain_on_one_machine_does_not_pay_for_a_loss_on_another():
    ours = pd.concat([HOME, score_rows("away", gap=1)], ignore_index=True)
    theirs = pd.concat([score_rows("home", gap=1), score_rows("away")]).set_index("image").score
    gates = comparison_gates(ours, theirs, "version 1", RULES)
    assert {gate.machine: gate.passed for gate in gates} == {"home": True, "away": False}


def test_too_few_comparable_images_fail():
    theirs = HOME.set_index("image").score
    for left in (theirs.iloc[15:], theirs.iloc[:0], theirs * np.nan):
        (gate,) = comparison_gates(HOME, left, "version 1", RULES)
        assert not gate.passed and "unproven" in gate.detail


@given(st.integers(0, 1000), st.floats(-2, 8))
def test_a_model_is_never_inferior_to_itself_in_any_order(seed, gap):
    rows = score_rows("home", gap=gap, seed=seed)
    theirs = rows.set_index("image").score.sample(frac=1, random_state=seed)
    assert comparison_gates(rows, theirs, "version 1", Promote(margin=0))[0].passed
