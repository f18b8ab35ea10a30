"""Finding the label table's columns by their usual names."""

from collections.abc import Sequence

from anyray.cohort.reasons import CohortError, quoted
from anyray.config.cohort import Labelling
from anyray.tables import plain

# For each role, groups of names from the surest to the least sure. Two columns in one group are ambiguous.
_USUAL = {
    "image": (
        "imagepath; filepath; path; image; images; file; filename; imagefile; imagefilename; imagename;"
        "imageindex; dicom; dicompath; dicomfile; img; imgpath; imageurl; url; xray; radiograph;"
        "sopinstanceuid; sopuid; instanceuid; imageuid; imageid; dicomid; fileid; uid; id; name; patientid"
    ),
    "label": (
        "label choice; labels class target groundtruth classification abnormal isabnormal; diagnosis result"
    ),
    "findings": "findings finding findinglabels findinglabel; classname pathology abnormality abnormalities",
    "machine": (
        "machine; machinename machineid device devicename deviceid scanner equipment xraymachine;"
        "station stationname; site hospital institution institutionname centre center"
    ),
    "patient": "patient patientid; mrn subject subjectid pid patid patientno patientnumber",
    "reader": "reader readerid annotator annotatorid rater radiologist radid labeler labeller",
    "sex": "sex; patientsex; gender; patientgender",
    "age": "age; patientage",
    "view": "view; viewposition; projection",
}
_GROUPS = {role: [group.split() for group in names.split(";")] for role, names in _USUAL.items()}


def names_for(*roles: str) -> list[str]:
    """These roles' usual names, from the surest to the least sure."""
    return [name for role in roles for group in _GROUPS[role] for name in group]


def _given(settings: Labelling) -> dict[str, str]:
    named = {role: getattr(settings, f"{role}_column", None) for role in _GROUPS}
    return {role: name for role, name in named.items() if name is not None}


def usual_names(settings: Labelling) -> list[str]:
    return [*names_for(*_GROUPS), *filter(plain, _given(settings).values())]


def needed_names(settings: Labelling) -> list[list[str]]:
    """A table has a column from each of these lists."""
    given = _given(settings)
    return [
        [given[roles[0]]] if given.get(roles[0]) else names_for(*roles)
        for roles in (("image",), ("label", "findings"))
    ]


def how_to_name(role: str) -> str:
    return f"--{role}-column (cohort.{role}_column in params.yaml)"


def find_columns(header: Sequence[str], settings: Labelling) -> dict[str, str]:
    """The column for each role that has one. With no real header, `header` holds cells: never log it."""
    by_key = {plain(name): name for name in reversed(header)}
    listing = f"Its columns are {', '.join(map(quoted, header[:40]))}."
    given, found = _given(settings), {}
    for role, name in given.items():
        if name and (name in header or plain(name) in by_key):
            found[role] = name if name in header else by_key[plain(name)]
        elif name:
            raise CohortError(f"The label table has no column {name!r}. Check {how_to_name(role)}.", listing)

    for role, groups in _GROUPS.items():
        # One column may name both the file and the patient.
        taken = {name for other, name in found.items() if {role, other} != {"image", "patient"}}
        for group in () if role in given else groups:
            keys = [key for key in group if key in by_key and by_key[key] not in taken]
            if len(keys) > 1:
                raise CohortError(
                    f"The columns {' and '.join(repr(by_key[key]) for key in keys)} could both be the {role}."
                    f" Choose one with {how_to_name(role)}."
                )
            if keys:
                found[role] = by_key[keys[0]]
                break

    if "label" not in found and "findings" in found:
        found["label"] = found.pop("findings")
    for role in ("image", "label"):
        if role not in found:
            raise CohortError(
                f"The label table has no {role} column by a usual name. Name it with {how_to_name(role)}, "
                "or add a header row if there is none.",
                listing,
            )
    return found
