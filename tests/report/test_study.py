import re
from html.parser import HTMLParser

import numpy as np
import pandas as pd
import pytest

from anyray.config.evaluation import Evaluate
from anyray.evaluation.results import Results
from anyray.evaluation.scores import Scores
from anyray.report.figures import ForestScale, calibration_bins
from anyray.report.subgroups import find_shortcuts, subgroup_rows
from tests.evaluation.studies import AWKWARD, cases, score_rows
from tests.report.pages import report
from tests.stats.references import kernel

TABLE = cases({"home": (60, 60), "north": (150, 100), "south": (80, 80), "tiny": (20, 3)})


class Page(HTMLParser):
    """What a reader sees, and every tag and attribute."""

    def __init__(self, html):
        super().__init__()
        self.html, self.tags, self.attributes, self.pieces = html, [], [], []
        self.feed(html)
        self.text = " ".join("".join(self.pieces).split())

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes += attributes
        self.pieces.append(" " if tag in ("td", "th", "small") else "")

    def handle_data(self, data):
        self.pieces.append("" if self.lasttag == "style" else data)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("study") / "results"


@pytest.fixture(scope="module")
def page(folder):
    return Page(report(folder, TABLE, passed=False))


def test_the_verdict_comes_first_with_the_failed_gate_and_the_candidates_own_worst_machine(page):
    own = score_rows(TABLE).query("variant == 'xm' and seed == 2 and machine != 'tiny'")
    auc, worst = min((kernel(rows.label, rows.score).mean(), name) for name, rows in own.groupby("machine"))
    opening = page.text.partition("The candidate on each machine")[0]
    assert "Not promoted" in opening and "Failed: AUC on tiny. The floor is 0.8." in opening
    assert f"Its worst machine is {worst}, with an AUC of {auc:.3f}." in opening


def test_a_variants_own_training_is_shown(page):
    assert "xm none none plain steps: 550" in page.text and "he none none plain none" in page.text
    assert "Own training settings steps: 550" in page.text


def test_the_lowest_sensitivity_counts_a_machine_with_no_auc(tmp_path):
    table = cases({"home": (30, 30), "icu": (0, 6)})
    rows = score_rows(table).query("variant == 'xm' and seed == 2")
    found = rows[rows.label == 1].groupby("machine").abnormal.mean()
    assert found.idxmin() == "icu"
    assert f"Lowest sensitivity{found.min():.1%}icu" in Page(report(tmp_path / "results", table)).text


def test_it_holds_the_numbers_of_the_result_files(page, folder):
    results = Results.read(folder)
    for row in results.auc.dropna(subset="auc").itertuples():
        assert f"{row.auc:.3f} {row.low:.3f}\N{EN DASH}{row.high:.3f}" in page.text
    for row in results.comparisons.dropna(subset="p_holm").itertuples():
        assert f"{row.difference:+z.3f} {row.low:+z.3f} to {row.high:+z.3f}" in page.text
    for row in results.stability.query("effect == 'machine'").itertuples():
        assert f"{row.flip_rate:.1%} {row.auc:.3f}" in page.text
    for fact in ("No AUC on tiny", "lateral view: 4", "c0ffee" * 4, "not a medical device", "65 and over"):
        assert fact in page.text
    assert "trained from ImageNet weights" in page.text
    assert page.tags.count("figure") == 3 + 3 + 6
    assert not re.search(r"\b(nan|None)\b|synthetic", page.text)


def test_it_loads_nothing_and_names_no_patient_image_or_path(page):
    assert not {"script", "link", "img", "image", "iframe", "object"} & set(page.tags)
    assert not re.search(r"https?:|@import|url\((?!#)|pseudonym|digest0|/home/someone", page.html)
    ids = {value for key, value in page.attributes if key == "id"}
    assert {value[1:] for key, value in page.attributes if key.endswith(("href", "src"))} <= ids


def test_the_same_results_give_the_same_bytes(page, tmp_path):
    assert report(tmp_path / "again", TABLE, passed=False) == page.html


def test_names_stay_text(tmp_path):
    names = [*AWKWARD[:7], "<script>1</script>", "items", "胸部"]
    page = Page(report(tmp_path / "r", cases(dict.fromkeys(names, (8, 8))), {"xm": 2, "007": 1, "keys": 1}))
    assert all(f"{name} Brier score" in page.text for name in names)
    assert "script" not in page.tags and "<b>x</b>" not in page.html


def test_every_chart_of_phantoms_says_synthetic(tmp_path):
    html = report(tmp_path / "r", cases({"home": (20, 20)}), seeds=1, synthetic=True)
    charts = re.findall(r"<figure>.*?</figure>", html, re.DOTALL)
    assert len(charts) == 8 and all(">synthetic<" in chart for chart in charts)
    assert "Synthetic data" in Page(html).text.partition("Promoted")[0]
    assert "DeLong p" in html and "Fisher" not in html


def test_a_study_with_one_variant_and_no_auc_still_gets_a_report(tmp_path):
    table = cases({"home": (3, 2)}).assign(sex="", view="", age=np.nan)
    text = Page(report(tmp_path / "r", table, {"xm": 2}, passed=False)).text
    assert "No machine has enough cases for an AUC" in text and "too small to show, on: home" in text


def test_subgroups_stay_within_a_machine_and_hide_the_smallest():
    rows = score_rows(TABLE)
    found = subgroup_rows(Scores.from_rows(rows).one_model("he", 1), Evaluate(), "home")
    (row,) = (row for row in found if (row["machine"], row["group"]) == ("north", "40 to 64"))
    own = rows.query("variant == 'he' and seed == 1 and machine == 'north' and age == 55")
    assert row["auc"] == pytest.approx(kernel(own.label, own.score).mean())
    assert min(row["n_patients"] for row in found) >= 5
    assert len([row for row in found if row["machine"] == "tiny"]) < 8


def test_a_machine_or_a_view_that_gives_the_label_away_is_named(tmp_path):
    def shortcuts(table):
        return find_shortcuts(Scores.from_rows(score_rows(table)), 0.05, "home")

    assert shortcuts(TABLE) == []
    table = cases({"home": (90, 10), "ward": (20, 80)})
    table.loc[table.machine == "ward", "view"] = ["PA"] * 30 + ["AP"] * 70
    machine, view = shortcuts(table)
    assert (machine.most, machine.least) == (("ward", 0.8), ("home", 0.1))
    assert machine.auc == pytest.approx((80 / 90 + 90 / 110) / 2)
    assert (view.machine, view.auc) == ("ward", pytest.approx((70 / 80 + 1) / 2))
    text = Page(report(tmp_path / "r", table)).text
    assert "The machine alone predicts the label" in text and "view alone predicts the label on ward" in text


def test_one_long_bar_does_not_squash_the_forest_plot():
    rows = [(0.01, -0.01, 0.03)] * 5 + [(0.2, -1, 1), (np.nan,) * 3]
    scale = ForestScale.of(pd.DataFrame(rows, columns=["difference", "low", "high"]))
    assert 0 in scale.ticks and -0.2 < scale.ticks[0] <= -0.01 and 0.2 < scale.ticks[-1] < 0.5
    assert (scale.x(-1), scale.x(1)) == (scale.x(scale.ticks[0]), scale.x(scale.ticks[-1]))


def test_calibrated_scores_lie_on_the_diagonal():
    rng = np.random.default_rng(0)
    scores = rng.random(20_000)
    bins = calibration_bins(rng.random(20_000) < scores, scores)
    assert len(bins) == 10 and bins.label.tolist() == pytest.approx(bins.score.tolist(), abs=0.03)
