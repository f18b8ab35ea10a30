from pathlib import PurePosixPath

from hypothesis import given
from hypothesis import strategies as st

from anyray.ops.sources.items import places

PARTS = st.sampled_from(["a", "b", "", ".", "..", "%..", "%", ".git", "\0", "\udcfc", "\udcfd", "é" * 200])
NAMES = st.lists(st.lists(PARTS, min_size=1, max_size=4).map("/".join), unique=True, max_size=12)


def test_ordinary_names_stay_as_they_are():
    names = ["a.dcm", "Röntgen 2/IM 1", "=1+1/..x/$(y).png", "back\\slash"]
    assert places(names) == names


def test_a_file_gives_way_to_a_folder_and_keeps_its_ending():
    file, below = places(["x.dcm", "x.dcm/1"])
    assert below == "x.dcm/1" and file.endswith("-x.dcm")


@given(NAMES)
def test_any_names_fit_side_by_side_inside_the_folder(names):
    chosen = places(names)
    paths = {PurePosixPath(place) for place in chosen}
    assert len(paths) == len(names)
    for place in chosen:
        assert all(
            part not in ("", ".", "..", ".git") and len(part.encode()) <= 255 for part in place.split("/")
        )
        assert "\0" not in place and not paths & set(PurePosixPath(place).parents)
