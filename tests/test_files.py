import os

import pandas as pd
import pytest

from anyray.errors import AnyrayError
from anyray.files import check_out, csv_text, whole, write_csv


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


def test_a_private_file_behind_a_link_stays_so(tmp_path):
    (target := tmp_path / "target.csv").touch(0o600)
    (link := tmp_path / "link.csv").symlink_to(target)
    write_csv(link, pd.DataFrame({"a": [1]}))
    assert (link.is_symlink(), target.read_text(), target.stat().st_mode & 0o777) == (True, "a\n1\n", 0o600)


def test_a_pipe_is_written_to_and_stays(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)) as reader:
        check_out(pipe, "a")
        write_csv(pipe, pd.DataFrame({"a": [1]}))
        assert (reader.read(), pipe.is_fifo()) == ("a\n1\n", True)


def test_out_replaces_only_an_earlier_result_or_an_empty_file(tmp_path):
    out = tmp_path / "out.csv"
    for text in ("", "path,score\na,1\n"):
        out.write_text(text)
        check_out(out, "path,score")
    out.write_text("path,score,remark\n")
    with pytest.raises(AnyrayError, match="would replace"):
        check_out(out, "path,score")
    with pytest.raises(AnyrayError, match="writes CSV"):
        check_out(tmp_path / "scores.xlsx", "path")
