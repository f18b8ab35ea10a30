import pandas as pd
import pytest

from anyray.files import csv_text, whole, write_csv


def test_a_failure_leaves_the_old_file_and_no_scraps(tmp_path):
    (tmp_path / "out").write_text("old")
    with pytest.raises(KeyboardInterrupt), whole(tmp_path / "out") as scratch:
        scratch.write_text("new")
        raise KeyboardInterrupt
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"out": "old"}


def test_a_shared_folder_keeps_what_others_wrote(tmp_path):
    for names in (("mine", "theirs"), ("mine",)):
        with whole(tmp_path / "out") as scratch:
            scratch.mkdir()
            for name in names:
                (scratch / name).write_text(str(len(names)))
    assert {path.name: path.read_text() for path in (tmp_path / "out").iterdir()} == {
        "mine": "1",
        "theirs": "2",
    }


def test_formulas_become_text_and_negative_numbers_stay_numbers():
    assert csv_text(pd.DataFrame({"a": ["=1+1", "-x"], "b": [-1.5, 2]})) == "a,b\n'=1+1,-1.5\n'-x,2.0\n"


def test_a_file_name_that_is_no_unicode_is_written(tmp_path):
    write_csv(tmp_path / "out.csv", pd.DataFrame({"path": pd.Series(["M\udcfcller.dcm"], dtype=object)}))
    assert (tmp_path / "out.csv").read_text() == "path\nM\\udcfcller.dcm\n"
