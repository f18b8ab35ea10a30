import pytest

from anyray.cohort.matching import Files

PATHS = [
    *("site A/000123.png", "site A/1e5.DCM", "NA", "a/twin.png", "b/twin.png", "a/only.png", "root.jpg"),
    *("a/1.2.840.7", "a/both.png", "a/both.dcm", "a/Case.png", "a/case.png", "a/50%20.png", "a/my scan.png"),
    "a/Ro\u0308ntgen.png",
]


def match(*keys, paths=PATHS):
    index = Files(paths, ["1.2.3" if path == "NA" else None for path in paths])
    return [
        None if one.contested else [paths[file] for file in one.files] for one in index.match(keys).values()
    ]


@pytest.mark.parametrize(
    ("path", "keys"),
    [
        ("site A/000123.png", ["000123", "000123.PNG", r"site A\000123.png", r"D:\export\site A\000123.png"]),
        ("site A/000123.png", ["./site a/000123", "000123.dcm", "s3://bucket/000123.png?X-Signature=1"]),
        (
            "site A/000123.png",
            ["/data/upload/1/1a2b3c4d-000123.png", "1a2b3c4d-000123.png", "site%20A/000123"],
        ),
        ("site A/1e5.DCM", ["1e5", "1E5.dcm"]),
        ("NA", ["NA", "1.2.3"]),
        ("a/twin.png", ["a/twin", "/data/local-files/?d=cxr/a/twin.png", "https://pacs/x/%61/twin.png"]),
        ("root.jpg", ["images/root.jpg"]),
        ("a/1.2.840.7", ["1.2.840.7"]),
        ("a/both.dcm", ["both.dcm"]),
        ("a/Case.png", ["Case"]),
        ("a/50%20.png", ["50%20.png"]),
        ("a/my scan.png", ["/data/upload/3/12345678-my_scan.png"]),
        ("a/Ro\u0308ntgen.png", ["Röntgen.png"]),
    ],
)
def test_a_name_finds_its_file(path, keys):
    assert [match(key) for key in keys] == [[[path]]] * len(keys)


@pytest.mark.parametrize(
    "key",
    ["", "123", "100000", "b/only.png", "c/only.png", "s3://x/b/only.png", "a/root.jpg", "20240131-only.png"],
)
def test_a_near_miss_finds_nothing(key):
    assert match(key) == [[]]


def test_a_name_that_fits_two_files_gives_both():
    assert match("twin.png", "both") == [["a/twin.png", "b/twin.png"], ["a/both.png", "a/both.dcm"]]


def test_a_file_goes_to_the_path_that_fits_best_or_to_none():
    assert match("root.png", "root.jpg", "old/root.jpg") == [[], ["root.jpg"], []]
    assert match("s3://x/c/only.png", "s3://x/a/only.png") == [[], ["a/only.png"]]
    assert match("c/root.jpg", "d/root.jpg") == [None, None]


def test_pacs_folders_full_of_one_name():
    paths = [f"study{number}/IM0001" for number in range(2000)]
    assert match(*(f"s3://pacs/{path}" for path in paths), paths=paths) == [[path] for path in paths]
