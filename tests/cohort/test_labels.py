import json

import numpy as np
import pytest

from anyray.cohort.labels import agreement, read_labels, verdict
from anyray.cohort.reasons import Reason, in_full
from anyray.config.cohort import Labelling
from anyray.errors import AnyrayError


@pytest.fixture
def read(tmp_path):
    def read(text, **settings):
        (tmp_path / "labels").write_text(text, "utf-8")
        return read_labels(tmp_path / "labels", Labelling(**settings))

    return read


def by_image(table):
    return {row.image: [other for other in table.rows if other.image == row.image] for row in table.rows}


def outcomes(table):
    return {image: verdict(rows)[0] or verdict(rows)[1] for image, rows in by_image(table).items()}


@pytest.mark.parametrize(
    ("expected", "settings", "cells"),
    [
        ("normal", {}, ["Normal", "NORMAL ", "0", "0.0", "0,0", "No Finding", "no_finding", "FALSE"]),
        (
            "abnormal",
            {},
            ["Abnormal", "1", "1.00", "Atelectasis|Nodule", "Hernia; Mass", "['Pleural_Effusion']"],
        ),
        (Reason.OTHER_FINDINGS, {}, ["Cardiomegaly", "Hernia|Fracture", "No Lung Opacity / Not Normal"]),
        (
            Reason.UNKNOWN_LABEL,
            {},
            ["nromal", "normal?", "-1", "2", "0.5", "0,1", "no nodule", "Hernia|Blob", "NA"],
        ),
        (Reason.UNKNOWN_LABEL, {}, ["w/o effusion, pneumothorax", "pneumonia; ruled out", "Nodule, cleared"]),
        (Reason.CONFLICT, {}, ["No Finding|Nodule", "normal/abnormal"]),
        (Reason.UNKNOWN_LABEL, {"targets": ["mass"]}, ["No consolidation, mass, or effusion", "mass?"]),
        (Reason.NO_LABEL, {}, [""]),
        (
            "abnormal",
            {"targets": ["nodule", "Effusion"]},
            ["Atelectasis|Nodule", "pleural effusion", "abnormal"],
        ),
        (Reason.OTHER_FINDINGS, {"targets": ["nodule"]}, ["Atelectasis|Mass", "Blob"]),
        ("normal", {"normal_words": ["o.B.", "1"], "abnormal_words": ["2"]}, ["O.B.", "1.0"]),
        ("abnormal", {"abnormal_words": ["auffällig", "2"]}, ["Auffällig", "2"]),
    ],
)
def test_label_words(read, expected, settings, cells):
    table = read(
        "image\tLabel \nknown\tnormal\n" + "".join(f"{i}\t{c}\n" for i, c in enumerate(cells)), **settings
    )
    assert list(outcomes(table).values())[1:] == [expected] * len(cells)


def test_an_unknown_word_is_named(read):
    assert verdict(read("image,label\na,normal\nb,maybe").rows[1:]) == ("", Reason.UNKNOWN_LABEL, "'maybe'")


@pytest.mark.parametrize(
    "heading", ["normal", "Normal?", "Normal (Y/N)", "IsNormal", "NoFinding", "1=normal 0=abnormal"]
)
def test_ones_under_the_heading_normal_are_not_taken_for_abnormal(read, heading):
    text = f"image,{heading}\na,1\nb,0"
    with pytest.raises(AnyrayError, match="--normal-word"):
        read(text, label_column=heading)
    table = read(text, label_column=heading, normal_words=["1"], abnormal_words=["0"])
    assert outcomes(table) == {"a": "normal", "b": "abnormal"}


@pytest.mark.parametrize(
    "heading", ["Is abnormal?", "Label (0=normal 1=abnormal)", "Normal/Abnormal", "label_normalized"]
)
def test_ones_under_other_headings_are(read, heading):
    assert outcomes(read(f"image,{heading}\na,1\nb,0", label_column=heading)) == {
        "a": "abnormal",
        "b": "normal",
    }


def test_ids_that_a_spreadsheet_rounded_are_refused(read):
    text = "image,label,patient\na,1,1e5\nb,0,1.23456E+11"
    with pytest.raises(AnyrayError, match=r"Row 3 .* rounded"):
        read(text)
    assert len(read(text, patient_column="").rows) == 2


def test_a_word_cannot_mean_both(read):
    with pytest.raises(AnyrayError, match="'x' is given as both"):
        read("image,label\na,x", normal_words=["x"], abnormal_words=["X"])


def test_findings_beside_a_label_contradict_it_or_narrow_it(read):
    text = "image,label,findings\na,abnormal,Nodule\nb,abnormal,Hernia\nc,normal,Nodule\nd,normal,pacemaker"
    assert outcomes(read(text)) == {"a": "abnormal", "b": "abnormal", "c": Reason.CONFLICT, "d": "normal"}
    assert outcomes(read(text, targets=["Nodule"]))["b"] is Reason.OTHER_FINDINGS


def test_several_rows_for_one_image(read):
    table = read("image,label\na,Nodule\na,Hernia\nb,normal\nb,Mass\nc,0\nc,normal\nc,")
    assert outcomes(table) == {"a": "abnormal", "b": Reason.CONFLICT, "c": "normal"}


@pytest.mark.parametrize(
    ("header", "columns"),
    [
        (
            "Image Index,Finding Labels,Patient ID",
            {"image": "Image Index", "label": "Finding Labels", "patient": "Patient ID"},
        ),
        ("patientId,Target,x", {"image": "patientId", "label": "Target", "patient": "patientId"}),
        ("id,Label,File_Name,site,Scanner", {"image": "File_Name", "label": "Label", "machine": "Scanner"}),
    ],
)
def test_columns_are_found_by_their_usual_names(read, header, columns):
    assert read(f"{header}\na,1,b").columns == columns


def test_columns_can_be_named_or_switched_off(read):
    table = read(
        "Befunde\nBild;Befund;site\na;0;x", image_column="bild", label_column="Befund", machine_column=""
    )
    assert table.columns == {"image": "Bild", "label": "Befund"}


@pytest.mark.parametrize(
    ("text", "settings", "message"),
    [
        ("image,class,target\nSmith,0,1", {}, "could both be the label. Choose one with --label-column"),
        ("Smith.png,normal\nb.png,normal", {}, "no image column"),
        ("image,label,Smith\na,0,x", {"machine_column": "room"}, "no column 'room'"),
        ("image,label\na,Smith", {}, "from row 2"),
        ("image,label\n", {}, "no rows"),
        ('[{"data": {"image": "Smith"}', {}, "not valid JSON: line 1"),
        ('{"Smith": 1}', {}, "not a list of tasks"),
    ],
)
def test_errors_fit_for_a_log_quote_no_cell(read, text, settings, message):
    with pytest.raises(AnyrayError, match=message) as caught:
        read(text, **settings)
    assert "Smith" not in str(caught.value)


def test_errors_for_a_person_do(read):
    with pytest.raises(AnyrayError, match="'label' holds 'gesund'"), in_full():
        read("image,label\na,gesund")


def task(image, *calls, **extra):
    annotations = [
        {"completed_by": reader, "result": [{"from_name": "choice", "value": {"choices": [call]}}], **extra}
        for reader, call in enumerate(calls, start=1)
    ]
    return {"id": 1, "data": {"image": image}, "annotations": annotations}


def test_label_studio_tasks(read):
    overruled = task("overruled", "Normal", "Abnormal")
    overruled["annotations"][1]["ground_truth"] = True
    tasks = [
        task("agreed", "Normal", "Normal"),
        task("disputed", "Normal", "Abnormal"),
        task("skipped", "Normal", was_cancelled=True),
        {**task("predicted"), "predictions": task("", "Abnormal")["annotations"]},
        overruled,
        {"image": "flat", "choice": {"choices": ["Abnormal"]}, "annotator": 1},
    ]
    table = read(json.dumps(tasks))
    assert outcomes(table) == {
        "agreed": "normal",
        "disputed": Reason.DISAGREEMENT,
        "skipped": Reason.NO_LABEL,
        "predicted": Reason.NO_LABEL,
        "overruled": "abnormal",
        "flat": "abnormal",
    }
    found = agreement(by_image(table).values())
    assert (found.images, found.disagreements) == (3, 2)


@pytest.mark.parametrize("name", ["choice", "label"])
def test_a_guess_imported_with_a_task_is_no_label(read, name):
    tasks = [task("read", "Abnormal"), task("skipped", "Abnormal", was_cancelled=True), task("unread")]
    for each in tasks:
        each["data"][name] = "Normal"
    assert list(outcomes(read(json.dumps(tasks))).values()) == ["abnormal", Reason.NO_LABEL, Reason.NO_LABEL]
    assert set(outcomes(read(json.dumps(tasks), label_column=f"data.{name}")).values()) == {"normal"}


def test_other_imported_facts_still_count(read):
    tasks = [task("a", "Abnormal"), task("b", "Abnormal")]
    for each, finding in zip(tasks, ("Nodule", "Hernia"), strict=True):
        each["data"] |= {"findings": finding, "machine": "dr"}
    tasks[0]["annotations"][0]["result"].append({"from_name": "machine", "value": {"choices": ["cr"]}})
    table = read(json.dumps(tasks), targets=["nodule"])
    assert outcomes(table) == {"a": "abnormal", "b": Reason.OTHER_FINDINGS}
    assert [row.machine for row in table.rows] == ["cr", "dr"]


@pytest.mark.parametrize("name", ["export.json", "export.csv"])
def test_both_label_studio_exports_agree(sample_data, name):
    table = read_labels(sample_data / "label-studio" / name, Labelling())
    found = {
        image[-10:-4]: outcome for image, outcome in outcomes(table).items() if outcome != Reason.NO_LABEL
    }
    assert found == {"000123": "normal", "000124": Reason.DISAGREEMENT, "000128": "abnormal"}
    assert agreement(by_image(table).values()).kappa == 0


@pytest.mark.parametrize(
    ("counts", "kappa"), [((20, 5, 10, 15), 0.4), ((3, 0, 0, 2), 1), ((4, 0, 0, 0), None)]
)
def test_cohens_kappa(read, counts, kappa):
    """With 20, 5, 10 and 15, agreement is 0.7 and chance is 0.5 * 0.6 + 0.5 * 0.4, so kappa is 0.2 / 0.5."""
    pairs = np.repeat([[1, 1], [1, 0], [0, 1], [0, 0]], counts, axis=0)
    table = read(
        "image,label,reader\n" + "".join(f"{i},{a},A\n{i},{b},B\n" for i, (a, b) in enumerate(pairs))
    )
    assert agreement(by_image(table).values()).kappa == pytest.approx(kappa)
