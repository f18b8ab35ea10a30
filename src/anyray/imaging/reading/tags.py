"""Facts from a DICOM header. A missing, empty or malformed tag is an unknown, never an error."""

import math
import re
from datetime import date
from typing import Any

from pydicom import Dataset
from pydicom.multival import MultiValue
from pydicom.sequence import Sequence
from pydicom.uid import UID

from anyray.imaging.reading.problems import Problem
from anyray.imaging.reading.stored import Header

SYNTHETIC = "Synthetic phantom made by anyray: no patient"  # in DerivationDescription

# Only what is surely not a chest radiograph. Sloppy tags (ABDOMEN, RIB, OT, RF) are left to the pixels.
_OTHER_MODALITIES = {"CT", "MR", "US", "PT", "NM", "MG", "IO", "PX", "ES", "OP", "OCT", "SM", "XC", "BMD"}
_OTHER_CLASSES = re.compile(r"\b(CT|MR|PET|Positron|Ultrasound|Nuclear|Mammography|Intra-Oral|VL|RT)\b")
_OTHER_PARTS = re.compile(
    r"\b(HAND|FINGER|THUMB|WRIST|ELBOW|FOREARM|ARM|HUMERUS|HIP|PELVIS|FEMUR|THIGH|KNEE|LEG|ANKLE|FOOT|TOE"
    r"|EXTREMITY|SKULL|HEAD|JAW|TEETH|BREAST|CSPINE|LSPINE)S?\b"
)
_CHEST = re.compile(r"CHEST|THORA|LUNG")
_OTHER_VIEWS = re.compile(r"\b(LL|RL|[LR]?LAT|LATERAL|[LR]LD|[LR][LAP]O|OBL|OBLIQUE)\b")
_FRONTAL_VIEWS = {"PA": r"\b(PA|POSTERO.?ANTERIOR)\b", "AP": r"\b(AP|ANTERO.?POSTERIOR)\b"}

_PLACEHOLDER = re.compile(r"unknown|none|null|n a|na|anon|anonym\w*|removed|0+")
_COMPANY_WORDS = re.compile(
    r"\b(inc|co|company|corp|corporation|ltd|limited|llc|gmbh|ag|nv|bv|medical|systems?|health\w*)\b"
)
_PER_YEAR = {"": 1, "Y": 1, "M": 12, "W": 365.25 / 7, "D": 365.25}


def values(dataset: Dataset, keyword: str) -> list[Any]:
    """A tag's values or a sequence's items."""
    try:
        value = dataset.get(keyword)
    except Exception:  # pydicom parses on first use, and fails in many ways
        return []
    if isinstance(value, MultiValue | Sequence | list):
        return list(value)
    return [] if value is None else [value]


def text(dataset: Dataset, keyword: str) -> str:
    return "\\".join(map(str, values(dataset, keyword))).strip(" \0")


def numbers(dataset: Dataset, keyword: str) -> list[float]:
    try:
        found = [float(value) for value in values(dataset, keyword)]
    except TypeError, ValueError:
        return []
    return found if all(map(math.isfinite, found)) else []


def integer(dataset: Dataset, keyword: str, default: int = 0) -> int:
    return int(next(iter(numbers(dataset, keyword)), default))


def class_name(dataset: Dataset) -> str:
    """The standard's name for the kind of object; "" if it is private or not given."""
    uid = UID(text(dataset, "SOPClassUID") or text(dataset.file_meta, "MediaStorageSOPClassUID"))
    return uid.name if uid.type == "SOP Class" else ""


def describe(dataset: Dataset, shape: tuple[int, int], notes: list[str]) -> Header:
    coded_views = [text(item, "CodeMeaning") for item in values(dataset, "ViewCodeSequence")]
    position = (text(dataset, "ViewPosition") or " ".join(coded_views)).upper().replace("_", " ")
    view = next((name for name, words in _FRONTAL_VIEWS.items() if re.search(words, position)), "")
    sex = text(dataset, "PatientSex").upper()
    return Header(
        shape=shape,
        machine=_machine(dataset),
        patient_id=text(dataset, "PatientID") or None,
        sop_uid=text(dataset, "SOPInstanceUID") or None,
        sex=sex[0] if sex in ("F", "M", "FEMALE", "MALE") else "",
        age=_age(dataset),
        view=view,
        synthetic=text(dataset, "DerivationDescription") == SYNTHETIC,
        notes=tuple(notes),
        unsuitable=_unsuitable(dataset, "" if view else position),
    )


def _unsuitable(dataset: Dataset, position: str) -> str:
    if text(dataset, "Modality").upper() in _OTHER_MODALITIES or _OTHER_CLASSES.search(class_name(dataset)):
        return Problem.MODALITY.value
    part = text(dataset, "BodyPartExamined").upper().replace("_", " ")
    if _OTHER_PARTS.search(part) and not _CHEST.search(part):
        return Problem.BODY_PART.value
    return Problem.VIEW.value if _OTHER_VIEWS.search(position) else ""


def _machine(dataset: Dataset) -> str | None:
    """Maker, model, station and serial number as lower-case words, so that spellings merge."""

    def words(keyword: str) -> str:
        found = " ".join(re.findall(r"[^\W_]+", text(dataset, keyword)[:64].casefold()))
        return "" if _PLACEHOLDER.fullmatch(found) else found

    maker = re.sub(r"fuji (photo )?film", "fujifilm", _COMPANY_WORDS.sub("", words("Manufacturer")))
    unit = f"{words('StationName')} {words('DeviceSerialNumber')}".strip() or words("DetectorID")
    return " ".join(f"{maker} {words('ManufacturerModelName')} {unit}".split()) or None


def _age(dataset: Dataset) -> float | None:
    if given := re.fullmatch(r"([0-9]+(?:\.[0-9]+)?) ?([YMWD]?)", text(dataset, "PatientAge").upper()):
        years = float(given[1]) / _PER_YEAR[given[2]]
    else:
        try:
            born, seen = (date.fromisoformat(text(dataset, key)) for key in ("PatientBirthDate", "StudyDate"))
        except ValueError:
            return None
        if seen <= born:  # an anonymiser's stand-in dates
            return None
        years = float(int((seen - born).days / 365.25))  # whole years, which don't give the birth date away
    return years if 0 <= years <= 120 else None
