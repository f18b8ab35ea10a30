import json

import pandas as pd
import pytest

from anyray import stats
from anyray.cli.compare import compare
from anyray.errors import AnyrayError
from anyray.evaluation.results import read_result
from tests.evaluation.studies import AWKWARD, cases, score_rows


@pytest.fixture(scope="module")
def long():
    return score_rows(cases({"007": (30, 30), "NA": (25, 20)}))


@pytest.fixture
def run(tmp_path, capsys):
    """Compare a table or some CSV text, and return what was printed and both files."""

    def run(table, name="scores.csv", **options):
        path = tmp_path / name
        if isinstance(table, str):
            path.write_text(table, "utf-8")
        else:
            {".csv": table.to_csv, ".xlsx": table.to_excel, ".parquet": table.to_parquet}[path.suffix](path)
        compare(path, out=tmp_path / "out", **options)
        files = (read_result(tmp_path / "out" / file) for file in ("auc.csv", "comparisons.csv"))
        return capsys.readouterr().out, *files

    return run


def test_a_long_table_gets_the_clustered_hillis_test(run, long):
    shown, _, comparisons = run(long.sample(frac=1, random_state=0))
    own = long[long.machine == "NA"]
    xm, he = (own.score[own.variant == name].to_numpy().reshape(3, -1) for name in ("xm", "he"))
    wanted = stats.hillis(own.label[:45], xm, he, own.patient[:45])
    got = comparisons.set_index(["machine", "variant"]).loc["NA", "he"]
    assert (got.difference, got.p_hillis, got.p_delong_2) == pytest.approx(
        (wanted.difference, wanted.p, wanted.delong_p[2])
    )
    assert f"{wanted.auc_b:.3f}" in shown and "xm better" in shown


def test_every_form_of_the_same_scores_gives_the_same_result(run, long):
    expected, *_ = run(long)
    wide = long.pivot(
        index=["machine", "image", "patient", "label", "age", "seed"], columns="variant", values="score"
    )
    assert run(wide.reset_index())[0] == expected
    assert run(long, "scores.parquet")[0] == run(long, "scores.xlsx")[0] == expected
    typed = long.assign(label=long.label.map({0: "Normal", 1: "ABNORMAL "})).rename(columns=str.title)
    assert run("Scores of May\n\n" + typed.to_csv(sep=";", decimal=",", index=False))[0] == expected
    assert (
        run(long.assign(score=(100 * long.score).astype(str) + " %", label=1.0 * long.label))[0] == expected
    )
    assert (
        run(long.assign(machine=long.machine.where(long.index % 9 > 0, long.machine.str.lower())))[0]
        == expected
    )
    odd = long.rename(columns={"label": "Dx", "variant": "net", "image": "acc", "score": "p", "seed": "try"})
    options = {"label": "dx", "model": "net", "case": "acc", "score": ["p"], "repeat": "try"}
    assert run(odd.assign(Dx=odd.Dx + 1), positive="2", **options)[0] == expected


def test_patients_are_read_as_in_a_study(run, long):
    expected, *_ = run(long)
    mixed = long.patient.where(long.index % 2 > 0, long.patient.str.upper())
    assert (mixed != long.patient).any()
    assert run(long.assign(patient=mixed).rename(columns={"patient": "MRN"}))[0] == expected
    assert (
        run(long.assign(patient=["unknown", "", "?"] * (len(long) // 3)))[0]
        == run(long, patient="")[0]
        != expected
    )


def test_the_chosen_columns_are_named_and_one_can_be_left_out(tmp_path, capsys):
    (path := tmp_path / "scores.csv").write_text("modality,label,a,b\n" + "DX,0,1,2\nDX,1,2,2\n" * 5)
    with pytest.raises(AnyrayError, match="--model ''"):
        compare(path)
    compare(path, model="")
    assert "Columns: label from 'label', scores from 'a', 'b'." in capsys.readouterr().err


def test_one_repeat_gives_delong_and_a_threshold_gives_the_shares(run, long):
    one = long.query("seed == 0 and machine == '007'").pivot(
        index=["image", "label"], columns="variant", values="score"
    )
    one = one.reset_index().drop(columns="image")
    shown, auc, comparisons = run(one, reference="he", threshold=0.5)
    assert comparisons.p_hillis[0] == pytest.approx(stats.delong(one.label, one.he, one.baseline).p)
    assert auc.sensitivity[2] == pytest.approx((one.xm[one.label == 1] >= 0.5).mean())
    assert "DeLong" in shown and "Fisher" not in shown and "Sensitivity" in shown


def test_the_reference_tables_work_as_they_are(run, sample_data):
    _, _, van_dyke = run((sample_data / "stats/vandyke.csv").read_text())
    assert van_dyke.p_hillis[0] == pytest.approx(0.05123303, abs=1e-6)
    _, _, asah = run((sample_data / "stats/asah.csv").read_text(), score=["wfns", "ndka", "s100b"])
    pairs = json.loads((sample_data / "stats/asah_expected.json").read_text())["pairs"]
    assert asah.p_hillis.tolist() == pytest.approx([pair["p"] for pair in pairs[:2]], abs=1e-9)


def test_names_of_models_and_machines_stay_text(run):
    rows = score_rows(cases(dict.fromkeys(AWKWARD[:4], (6, 6))), dict.fromkeys(AWKWARD, 1), seeds=1)
    shown, auc, _ = run(rows)
    assert list(auc.variant.unique()) == AWKWARD and set(auc.machine) == set(AWKWARD[:4])
    assert all(name in shown for name in AWKWARD)


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("label,a\n", {}, "no rows"),
        ("dx,a\n0,1\n", {}, "--label.*'dx', 'a'"),
        ("label,a\n0,low\n", {}, "No column holds scores"),
        ("label,a\n0,1\n", {"score": ["aa"]}, "Did you mean 'a'"),
        ("label,a\n0,1\n2,1\n", {}, "Row 3: column 'label' is '2'.*--positive"),
        ("Normal?,a\n0,1\n1,1\n", {"label": "normal"}, "Row 3.*may mean normal"),
        ("site,label,a\n#N/A,0,1\n", {}, "Row 2.*needs its machine"),
        ("mrn,label,a\n1.2E+11,0,1\n", {}, "Row 2.*rounded"),
        ("label,a\nok,1\nok,1\nill,1\n?,1\n", {"positive": "ill"}, "Row 5.*third label"),
        ("label,a,b\n0,1,1\n0,2,2\n1,3,NaN\n", {}, "Row 4: column 'b' is 'NaN'"),
        ("label,a,b\n0,1,1\n0,2,\n1,3,\n", {}, r"Row 3 \(and 1 more\): column 'b' is empty"),
        ("label,a,b\n0,1,NaN\n0,2,NaN\n1,3,1\n", {}, "column 'b' is 'NaN'"),
        ('label,a\n0,987\n1,"1,234"\n', {}, "Row 3.*decimals or thousands"),
        ("model,label,score\na,0,1\nb,0,1\n", {}, "--case"),
        ("model,case,label,score\na,1,0,1\na,1,0,2\n", {}, "Row 3.*two rows"),
        ("model,case,label,score\na,1,0,1\nb,1,1,2\n", {}, "Row 3.*another label"),
        ("model,case,label,score\na,1,0,1\na,2,1,2\nb,1,0,1\n", {}, "'b' has no score for 1 of.*row 3"),
        ("model,seed,case,label,score\na,0,1,0,1\na,1,1,0,2\nb,0,1,0,1\n", {}, "'a' has 2 and 'b' 1"),
        ("label,a\n1,1\n1,2\n", {}, "only one class"),
        ("label,mine\n0,1\n1,2\n", {"reference": "Mine"}, "Did you mean 'mine'"),
        ("label,a\n0,1\n1,2\n", {"alpha": 5}, "--alpha"),
    ],
)
def test_a_faulty_table_is_refused_with_the_cause(run, text, options, message):
    with pytest.raises(AnyrayError, match=message):
        run(text, **options)


def test_the_results_never_replace_the_scores(tmp_path, long):
    long.to_csv(tmp_path / "auc.csv")
    with pytest.raises(AnyrayError, match="would replace"):
        compare(tmp_path / "auc.csv", out=tmp_path)
    assert len(pd.read_csv(tmp_path / "auc.csv")) == len(long)
