import json

import numpy as np
import pandas as pd
import pytest

from anyray import stats
from anyray.config.evaluation import Evaluate
from anyray.errors import AnyrayError
from anyray.evaluation.comparisons import BETTER, UNCLEAR, UNTESTED, WORSE, comparison_table
from anyray.evaluation.performance import auc_table
from anyray.evaluation.results import Results
from anyray.evaluation.scores import Scores
from anyray.evaluation.stability import read_sweeps, stability_table
from anyray.evaluation.summary import print_summary
from anyray.stages.evaluate import write_results
from tests.evaluation.studies import AWKWARD, cases, score_rows, sweep_rows
from tests.stats.references import kernel, roe_metz

MACHINES = {"home": (60, 60), "away": (150, 100), "screening": (30, 0), "tiny": (20, 3)}


@pytest.fixture(scope="module")
def rows():
    return score_rows(cases(MACHINES))


def write(folder, rows, train_on="home", synthetic=False):
    write_results(folder, Scores.from_rows(rows), sweep_rows(rows, train_on), Evaluate(), train_on, synthetic)
    return Results.read(folder)


def test_each_figure_is_the_mean_over_seeds_in_any_row_order(rows):
    table = auc_table(Scores.from_rows(rows.sample(frac=1, random_state=0)), Evaluate(), "home")
    got = table.set_index(["variant", "machine"]).loc["he", "away"]
    own = rows.query("variant == 'he' and machine == 'away'")
    seeds = [part for _, part in own.groupby("seed")]
    assert got.auc == pytest.approx(np.mean([kernel(s.label, s.score).mean() for s in seeds]))
    assert got.sensitivity == pytest.approx(own.abnormal[own.label == 1].mean())
    assert got.specificity == pytest.approx(1 - own.abnormal[own.label == 0].mean())
    assert got.ppv == pytest.approx(np.mean([s.label[s.abnormal].mean() for s in seeds]))
    assert got.npv == pytest.approx(np.mean([1 - s.label[~s.abnormal].mean() for s in seeds]))
    clustered = stats.auc_interval(seeds[0].label, [s.score for s in seeds], seeds[0].patient)
    assert (got.low, got.high) == pytest.approx((clustered.low, clustered.high))
    assert (got.n_normal, got.n_abnormal, got.n_patients, got.role) == (150, 100, 225, "unseen")
    assert (table.machine[0], table.role[0]) == ("home", "internal")


def test_a_machine_with_too_little_gets_a_reason_and_the_rest_goes_on(rows):
    table = (
        auc_table(Scores.from_rows(rows), Evaluate(), "home").query("variant == 'xm'").set_index("machine")
    )
    assert table.auc.isna().to_dict() == {"home": False, "away": False, "screening": True, "tiny": True}
    assert table.note["screening"] == "only one class: every case is normal"
    assert "18 normal and 3 abnormal patients" in table.note["tiny"]
    assert table.specificity["screening"] > 0.5
    assert table.loc["screening", ["sensitivity", "ppv", "npv"]].isna().all()


def test_verdicts_follow_holm_over_the_whole_table(rows):
    table = comparison_table(Scores.from_rows(rows), Evaluate(), "home")
    verdicts = table.set_index(["machine", "variant"]).verdict
    assert (verdicts["away", "baseline"], verdicts["away", "he"]) == (BETTER, UNCLEAR)
    assert set(verdicts["tiny"]) == {UNTESTED}
    tested = table.dropna(subset="p_holm")
    assert tested.p_holm.tolist() == pytest.approx(stats.holm(tested.p_hillis)) and len(tested) == 4
    assert tested.p_fisher.tolist() == [stats.fisher(p) for p in tested.filter(like="p_delong").to_numpy()]
    turned = comparison_table(Scores.from_rows(rows), Evaluate(reference="baseline"))
    assert set(turned.verdict) == {WORSE, UNTESTED}


def test_with_no_true_difference_about_one_study_in_twenty_has_any_verdict():
    rng, false = np.random.default_rng(0), 0
    for _ in range(400):
        (labels, here), (_, there) = (roe_metz(rng, methods=3, repeats=5, seed_spread=0.3) for _ in range(2))
        table = pd.DataFrame({"label": np.tile(labels, 2), "patient": range(600)})
        values = dict(zip(("xm", "he", "um"), np.concatenate([here, there], axis=2), strict=True))
        scores = Scores(table.assign(machine=np.repeat(["a", "b"], 300)), values, {})
        false += (comparison_table(scores, Evaluate()).verdict != UNCLEAR).any()
    assert 0.015 < false / 400 < 0.08


def test_stability_uses_the_sealed_rows_and_completes_each_curve(rows):
    sweeps = sweep_rows(rows, "home")
    refused = (sweeps.level == "mobile") & (sweeps.image == "digest000000")
    sweeps.loc[refused, ["score", "flipped"]] = [np.nan, True]
    table = stability_table(sweeps, Evaluate()).query("variant == 'xm'").set_index("effect")
    assert table.level["sharpness"].tolist() == [-12, 0, 4]
    assert table.auc["gamma"].iloc[1] == table.auc["clean"]
    assert table.flip_rate["clean"] == 0
    own = sweeps.query("variant == 'xm' and level == 'mobile' and split == 'test'")
    mobile, moire = (table.loc["machine"].iloc[n] for n in (0, 1))
    assert (mobile.flip_rate, mobile.refused) == pytest.approx((own.flipped.mean(), 1 / 120))
    aucs = [kernel(seed.label, seed.score).mean() for _, seed in own.dropna().groupby("seed")]
    assert mobile.auc == pytest.approx(np.mean(aucs))
    assert (mobile.held_out, moire.held_out) == (False, True)


def test_only_the_named_variants_and_seeds_are_read_from_the_sweeps(rows, tmp_path):
    for variant, own in sweep_rows(rows, "home").groupby("variant"):
        (tmp_path / variant).mkdir()
        own.to_parquet(tmp_path / variant / "scores.parquet")
    for roots in ([tmp_path], list(tmp_path.iterdir())):
        read = read_sweeps(roots, ["xm", "he"], 2)
        assert (list(read.variant.unique()), set(read.seed)) == (["xm", "he"], {0, 1})
    with pytest.raises(AnyrayError, match="xm has no sweep of all 4 seeds"):
        read_sweeps([tmp_path], ["xm"], 4)


@pytest.mark.parametrize("names", [AWKWARD, ["007", "1e5"], ["NA", "nan"]])
def test_names_stay_text_in_files_and_in_the_terminal(names, tmp_path, capsys):
    results = write(tmp_path / "r", score_rows(cases(dict.fromkeys(names, (8, 8)))), names[0])
    assert set(results.auc.machine) == set(results.comparisons.machine) == set(names)
    for path in (tmp_path / "r").rglob("*.csv"):
        assert ",=" not in path.read_text() and ",'-12" not in path.read_text()
    print_summary(tmp_path / "r")
    shown = capsys.readouterr().out
    assert all(name in shown for name in names)


def test_a_name_cannot_end_the_script_that_dvc_puts_the_plots_in(tmp_path):
    write(tmp_path / "r", score_rows(cases({"</script>": (8, 8)})), "</script>")
    assert set(pd.read_csv(tmp_path / "r/plots/roc.csv").panel) == {"< /script>"}


def test_the_summary_marks_verdicts_and_says_when_data_is_synthetic(rows, tmp_path, capsys):
    results = write(tmp_path / "r", rows, synthetic=True)
    print_summary(tmp_path / "r")
    shown = capsys.readouterr().out
    baseline, he, xm = results.auc.query("machine == 'away'").auc
    assert f"away <{baseline:.3f} {he:.3f} {xm:.3f}" in " ".join(shown.split())
    assert "Synthetic" in shown and "No AUC on screening: only one class" in shown
    metrics = json.loads((tmp_path / "r/metrics.json").read_text())
    assert metrics["synthetic"] and metrics["variants"]["xm"]["worst_unseen_auc"] == round(xm, 4)


def test_one_variant_one_seed_and_no_auc_at_all(tmp_path, capsys):
    results = write(tmp_path / "r", score_rows(cases({"home": (3, 3)}), {"xm": 2}, seeds=1))
    assert results.comparisons.empty and results.auc.auc.isna().all()
    print_summary(tmp_path / "r")
    assert "too few cases" in capsys.readouterr().out
