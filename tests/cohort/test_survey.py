import numpy as np
import pytest
from pydicom import uid

from anyray.cohort.ledger import count_losses
from anyray.cohort.reasons import Reason, in_full
from anyray.errors import AnyrayError
from anyray.imaging.phantoms import lateral
from tests.cohort.exports import Export, chest, reasons
from tests.imaging.reading.files import dicom


@pytest.fixture
def export(tmp_path):
    return Export(tmp_path)


def test_every_file_and_every_row_is_accounted_for(export):
    side_view = (lateral(np.random.default_rng(0), 256) * 255).astype(np.uint8)
    export.add("good.png", 0)
    export.add("typo.png", 1, "abnromal")
    export.add("broken.png", b"\x89PNG\r\n\x1a\n broken")
    export.add("lateral.png", side_view)
    export.add("turned.png", chest(2)[::-1])
    for name, picture in {
        "extra.png": 3,
        "a/x.png": 4,
        "b/x.png": 5,
        "stray.png": side_view,
        "Thumbs.db": b"x",
    }.items():
        export.file(name, picture)
    export.row("x.png")
    export.row("gone.png")
    entries = export.survey()
    assert reasons(entries) == {
        "good.png": None,
        "typo.png": Reason.UNKNOWN_LABEL,
        "broken.png": Reason.UNREADABLE,
        "lateral.png": Reason.NOT_CHEST,
        "turned.png": Reason.NOT_CHEST,
        "extra.png": Reason.NO_ROW,
        **dict.fromkeys(("a/x.png", "b/x.png", "x.png"), Reason.AMBIGUOUS),
        "stray.png": Reason.STRAY,
        "Thumbs.db": Reason.JUNK,
        "gone.png": Reason.NO_FILE,
    }
    assert sorted(row for entry in entries.values() for row in entry.rows) == list(range(2, 9))
    assert entries["turned.png"].cause == "the chest is upside down"
    assert "'a/x.png', 'b/x.png'" in entries["x.png"].detail


def test_rows_may_name_a_uid_and_add_what_the_header_lacks(export):
    export.file("a.dcm", 0, SOPInstanceUID="1.2.3", PatientSex="F")
    export.labels.write_text("SOPInstanceUID,label,machine,sex,age,view\n1.2.3,1,dr,male,51,ap")
    entry = export.survey()["a.dcm"]
    assert (entry.status, entry.label, entry.sex, entry.age, entry.view) == (
        "used",
        "abnormal",
        "F",
        51,
        "AP",
    )


def test_the_tables_machine_wins_then_the_headers_and_spellings_merge(export):
    export.add("1.dcm", 1, machine="Room 1", Manufacturer="Agfa")
    export.add("2.png", 2, machine="Room 1")
    export.add("3.png", 3, machine="ROOM_1")
    export.add("4.dcm", 4, machine="", Manufacturer="FUJIFILM ")
    export.add("5.dcm", 5, machine="", Manufacturer="Fujifilm")
    export.add("6.dcm", 6, machine="")
    export.add("7.png", 7, machine="Room 1")
    export.row("7.png", machine="Room 2")
    entries = export.survey()
    assert [entry.machine for entry in entries.values()] == [*["Room 1"] * 3, *["fujifilm"] * 2, "", ""]
    assert (entries["6.dcm"].reason, entries["7.png"].reason) == (Reason.NO_MACHINE, Reason.CONFLICTING_ROWS)


def test_no_machine_at_all_is_an_error(export):
    export.add("a.png", 0, machine="")
    with pytest.raises(AnyrayError, match="Add a `machine` column"):
        export.survey()


def test_the_training_machine_is_spelled_freely_or_the_nearest_is_named(export):
    export.add("a.png", 0, machine="IH_CR3,Mobile")
    export.add("b.png", 1, machine="Röntgen 2")
    assert export.survey("ih cr3 mobile", test_share=1e-5)["a.png"].split == "development"
    with pytest.raises(AnyrayError, match=r"Did you mean 'Röntgen 2'\?.*'IH_CR3,Mobile'"), in_full():
        export.survey("rontgen2")


def test_a_copy_is_used_once_whatever_its_name_uid_format_or_size(export):
    export.add("a.dcm", 0, SOPInstanceUID="1.2.3", PatientID="p")
    export.add("b.dcm", 0, SOPInstanceUID="1.2.4", PatientID="p")
    export.add("c.png", 0)
    export.add("0.jpg", 0, side=180, quality=50)
    export.add("other.dcm", 2, SOPInstanceUID="1.2.3")
    entries = export.survey("dr")
    assert [name for name, entry in entries.items() if entry.status == "used"] == ["a.dcm", "other.dcm"]
    assert {entries[name].detail for name in ("b.dcm", "c.png", "0.jpg")} == {"a copy of 'a.dcm'"}


def test_copies_with_conflicting_labels_are_both_set_aside(export):
    export.add("a.png", 0, "normal")
    export.add("b.jpg", 0, "abnormal")
    entries = export.survey("dr")
    assert set(reasons(entries).values()) == {Reason.CONFLICTING_COPIES}
    assert entries["a.png"].detail == "'b.jpg' is labelled abnormal"


def test_two_ids_that_share_an_image_are_one_patient(export):
    for name, number, patient in (("a", 0, "p1"), ("b", 0, "p2"), ("c", 2, "p1"), ("d", 4, "p2")):
        export.add(f"{name}.png", number, patient=patient)
    assert {entry.patient for entry in export.survey("dr").values()} == {"p1"}


def test_what_the_training_machine_has_is_dropped_on_the_other_machines(export):
    export.add("a.png", 0, patient="p1", side=200)
    export.add("b.png", 1, "abnormal", patient="p2")
    export.add("copy.png", 0, machine="cr", patient="p3")
    export.add("relabelled.jpg", 1, machine="cr", patient="p4")
    export.add("return.png", 2, machine="cr", patient="P1")
    export.add("alias.png", 4, machine="cr", patient="p3")
    export.add("new.png", 6, machine="cr", patient="p5")
    entries = export.survey("dr")
    assert reasons(entries) == {
        **dict.fromkeys(("a.png", "b.png", "new.png")),
        "copy.png": Reason.DUPLICATE,
        "relabelled.jpg": Reason.CONFLICTING_COPIES,
        **dict.fromkeys(("return.png", "alias.png"), Reason.SHARED_PATIENT),
    }
    assert entries["new.png"].split == "test"


@pytest.mark.parametrize(
    ("trained", "tested", "reason"),
    [
        ("s001", "", Reason.SHARED_PATIENT),
        ("", "s001", Reason.SHARED_PATIENT),
        ("0077", "77", Reason.SHARED_PATIENT),
        ("north-0077", "south-0077", None),
    ],
)
def test_a_patient_under_a_study_code_is_known_by_the_header_elsewhere(export, trained, tested, reason):
    export.add("a.dcm", 0, patient=trained, PatientID="0077")
    export.add("b.dcm", 2, machine="cr", patient=tested, PatientID="0077")
    assert reasons(export.survey("dr")) == {"a.dcm": None, "b.dcm": reason}


def test_an_id_that_slipped_into_the_machines_column_is_no_machine(export):
    export.fill(range(10, 14), "Room 1")
    export.add("header.dcm", 0, machine="7700102", PatientID="7700102")
    export.add("short.png", 1, machine="Patient-22")
    export.add("hex.png", 4, machine="1027c4d1")
    export.add("swapped.png", 2, machine="Jane Roe", patient="room 1")
    export.row("gone.png", machine="patient-23")
    export.add("rare.png", 3, machine="Mobile 2", patient="9f3a77b0")
    entries = export.survey("Room 1")
    assert {entry.machine for entry in entries.values()} == {"Room 1", "Mobile 2", ""}
    assert {name for name in entries if entries[name].reason is Reason.NO_MACHINE} == {
        *("header.dcm", "short.png", "hex.png", "swapped.png")
    }


def test_a_rare_machine_stays_where_machines_and_patients_are_numbered(export):
    for number in range(5):
        export.add(f"{number}.png", number, machine="1" if number else "Mobile", patient=str(number + 1))
    assert set(reasons(export.survey()).values()) == {None}


@pytest.mark.parametrize("cell", ["#N/A", "n/a", "NA", "Unknown", "NULL", "nan", "?", '"', "#REF!"])
def test_a_word_for_a_missing_machine_is_no_machine(export, cell):
    export.add("a.dcm", 0, machine=cell, Manufacturer="Agfa")
    export.add("b.png", 1, machine=cell)
    assert [(e.machine, e.reason) for e in export.survey().values()] == [
        ("agfa", None),
        ("", Reason.NO_MACHINE),
    ]


def test_a_machine_that_drops_out_is_counted_as_lost(export):
    export.fill(range(2))
    export.add("broken.png", b"\x89PNG", "abnormal", machine="broken")
    export.row("nowhere.png", machine="missing")
    export.add("again.png", 4, machine="renumbered", patient="patient-0")
    losses = count_losses(export.survey("dr").values())
    lost = {each["machine"]: (each["lost"], each["of"]) for each in losses if each["images"] == "labelled"}
    assert lost == {"dr": (0, 2), "broken": (1, 1), "missing": (1, 1), "renumbered": (1, 1)}


def test_the_patient_comes_from_the_table_then_the_header_then_the_file(export):
    export.add("1.dcm", 1, patient="T1", PatientID="H1")
    export.add("2.dcm", 2, PatientID="H1")
    export.add("3.dcm", 3, patient="unknown", PatientID="H3")
    export.add("4.dcm", 4, PatientID="Anonymous")
    export.add("5.dcm", 5, PatientID="0")
    export.add("6.dcm", 6, PatientID="12345")
    entries = list(export.survey(placeholder_ids=["12345"]).values())
    assert [entry.patient for entry in entries[:3]] == ["t1", "t1", "h3"]
    assert len({entry.patient for entry in entries[3:] if entry.anonymous}) == 3


def test_an_image_with_no_patient_keeps_its_side_when_it_is_exported_again(export):
    patients = set()
    for syntax, tags in (
        (uid.ExplicitVRLittleEndian, {"InstanceCreationDate": "20240131"}),
        (uid.ImplicitVRLittleEndian, {"DataSetTrailingPadding": bytes(8)}),
    ):
        export.add("a.dcm", dicom(chest(0), syntax, **tags))
        patients.add(export.survey()["a.dcm"].patient)
    assert len(patients) == 1
