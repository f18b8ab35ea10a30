import logging
import traceback
import warnings

import pytest
from numpy.testing import assert_array_equal
from pydicom import uid

from anyray import read
from anyray.imaging.reading import Problem
from tests.imaging.reading.files import dicom, item, plain, refusal


def machine(maker=None, model=None, station=None, serial=None, **tags):
    tags |= {"StationName": station, "DeviceSerialNumber": serial}
    return read(dicom(Manufacturer=maker, ManufacturerModelName=model, **tags)).machine


def test_spellings_of_one_machine_merge():
    makers = ["FUJIFILM ", "Fujifilm", "FUJIFILM Corporation", "FUJI PHOTO FILM Co., ltd."]
    assert {machine(maker, model) for maker in makers for model in ("FDR-Go", " fdr  go")} == {
        "fujifilm fdr go"
    }


def test_units_of_one_model_stay_apart():
    units = [{"serial": "1"}, {"serial": "2"}, {"station": "ICU"}, {"station": "ER"}, {"DetectorID": "7"}, {}]
    assert len({machine("GE", "Optima", **unit) for unit in units}) == len(units)


def test_a_machine_is_named_from_whatever_equipment_tags_there_are():
    assert machine(station="Röntgen 2", SpecificCharacterSet="ISO_IR 192") == "röntgen 2"
    assert machine("", "Unknown", "ANONYMIZED", "0000", PatientID="7", InstitutionName="St Elsewhere") is None


def test_the_patient_and_the_view():
    image = read(dicom(PatientID="000123 ", PatientSex="f", ViewPosition="ap"))
    assert (image.patient_id, image.sop_uid, image.sex, image.view) == ("000123", "1.2.3.4", "F", "AP")
    assert not image.synthetic
    assert "000123" not in repr(image)


@pytest.mark.parametrize(
    ("tags", "age"),
    [
        *(
            ({"PatientAge": text}, age)
            for text, age in [("051Y", 51), ("51", 51), ("006M", 0.5), ("000D", 0)]
        ),
        *(({"PatientAge": text}, None) for text in ["", "old", "412"]),
        ({"PatientBirthDate": "19700601", "StudyDate": "20200101"}, 49),
        ({"PatientBirthDate": "20000101", "StudyDate": "20000101"}, None),
    ],
)
def test_age(tags, age):
    assert read(dicom(**tags)).age == age


@pytest.mark.parametrize(
    ("tags", "problem"),
    [
        ({"Modality": "CT"}, Problem.MODALITY),
        ({"Modality": None, "SOPClassUID": uid.CTImageStorage}, Problem.MODALITY),
        ({"Modality": "MG"}, Problem.MODALITY),
        *(({"BodyPartExamined": part}, Problem.BODY_PART) for part in ("HAND", "hip", "LEFT_KNEE")),
        *(({"ViewPosition": view}, Problem.VIEW) for view in ("LL", "RL", "LAT", "Lateral", "RLD", "LAO")),
        ({"ViewCodeSequence": [item(CodeMeaning=("LO", "left lateral"))]}, Problem.VIEW),
    ],
)
def test_an_image_tagged_as_something_else_decodes_but_is_unsuitable(tags, problem):
    image = read(dicom(**tags))
    assert image.unsuitable == problem
    assert_array_equal(image.pixels, plain())


@pytest.mark.parametrize(
    "tags",
    [
        {"PixelSpacing": [0, 0], "PatientAge": "51", "PatientSex": "", "ViewPosition": ""},
        {"Manufacturer": "x" * 300, "StationName": "y" * 99, "SOPInstanceUID": "1.02." + "3" * 90},
        {"NumberOfFrames": "", "RescaleSlope": "", "ModalityLUTSequence": [], "HighBit": 0},
        {"NumberOfFrames": 0, "SamplesPerPixel": None, "BitsStored": None, "PixelRepresentation": None},
        {"Modality": "OT", "SOPClassUID": uid.SecondaryCaptureImageStorage},
        {"Modality": None, "SOPClassUID": "1.2.392.200036.9125.1.1.2"},
        {"SeriesDescription": "PA and LATERAL", "ViewPosition": "PA/LAT"},
        *(
            {"BodyPartExamined": part}
            for part in ("PORT CHEST", "THORAX", "ABDOMEN", "CHEST_PELVIS", "TSPINE")
        ),
    ],
)
def test_sloppy_tags_cost_no_radiograph(tags):
    image = read(dicom(**tags))
    assert not image.unsuitable
    assert_array_equal(image.pixels, plain())


def test_no_warning_log_or_error_quotes_the_header(caplog, capfd):
    secret = "Zebedee"
    tags = dict.fromkeys(("PatientID", "PatientAge", "SOPInstanceUID", "StationName"), secret * 12)
    file = dicom(
        SpecificCharacterSet="ISO_IR 100", RescaleSlope="12345678", NumberOfFrames="00000001", **tags
    )
    for value in (b"ISO_IR 100", b"12345678", b"00000001"):
        file = file.replace(value, secret.encode().ljust(len(value)))
    with warnings.catch_warnings(record=True) as caught, caplog.at_level(logging.DEBUG, "pydicom"):
        warnings.simplefilter("always")
        caplog.clear()
        assert read(file).age is None
        error = refusal(file[:-99])
    assert not caught
    assert secret not in caplog.text + "".join(capfd.readouterr()) + "".join(
        traceback.format_exception(error)
    )
