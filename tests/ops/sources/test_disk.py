import errno
import os
import shutil
from pathlib import Path

import pytest
from dvc.repo import Repo

from anyray import read
from anyray.errors import AnyrayError
from anyray.ops.dvc import make_repository
from anyray.ops.sources import disk, open_export
from anyray.studies import write_study
from tests.ops.sources.stages import copied, digest
from tests.study import command


@pytest.fixture
def source(tmp_path):
    (tmp_path / "images/ward").mkdir(parents=True)
    (tmp_path / "images/ward/DOE_JANE.dcm").write_bytes(b"pixels")
    (tmp_path / "Labels.CSV").write_bytes(b"table")
    return tmp_path / "images", tmp_path / "Labels.CSV"


def test_the_snapshot_has_images_and_one_table(source):
    assert copied(*source) == {"images/ward/DOE_JANE.dcm": b"pixels", "labels.csv": b"table"}


def test_what_cannot_be_read_keeps_its_name_and_its_reason(source, monkeypatch):
    images, _ = source
    (images / "dangling.dcm").symlink_to("nowhere")
    os.mkfifo(images / "pipe")

    def refuse(*_):
        raise PermissionError(errno.EACCES, "Permission denied")

    hash_anew, copyfile = disk.hash_anew, shutil.copyfile
    monkeypatch.setattr(disk, "hash_anew", lambda path: (refuse if "DOE" in path.name else hash_anew)(path))
    monkeypatch.setattr(shutil, "copyfile", lambda a, b: (refuse if "DOE" in a.name else copyfile)(a, b))
    files = copied(*source)
    for name in ("images/dangling.dcm", "images/pipe", "images/ward/DOE_JANE.dcm"):
        with pytest.raises(AnyrayError, match="cannot be opened"):
            read(files[name])


def test_a_full_disk_is_an_error_that_names_no_file(source, monkeypatch):
    def full(path, target):
        raise OSError(errno.ENOSPC, "No space left on device", str(path))

    monkeypatch.setattr(shutil, "copyfile", full)
    with pytest.raises(AnyrayError, match=r"^The source could not be copied: No space left on device\.$"):
        copied(*source)


@pytest.mark.parametrize("remember", [False, True])
def test_the_digest_follows_contents_and_names_only(source, tmp_path, remember):
    images, labels = source
    options = {"hashes": str(tmp_path / "hashes")} if remember else {}
    (tmp_path / "elsewhere").mkdir()
    (images / "linked").symlink_to(tmp_path / "elsewhere")
    seen = [digest(*source, **options)]
    os.utime(labels, (1, 1))
    assert digest(*source, **options) == seen[0] == digest(*source)
    for change in (
        lambda: labels.write_bytes(b"TABLE"),
        lambda: (images / "ward").rename(images / "unit"),
        lambda: (tmp_path / "elsewhere" / os.fsdecode(b"M\xfcller")).write_bytes(b"new"),
    ):
        change()
        seen.append(digest(*source, **options))
    assert len(set(seen)) == 4


def test_a_remembered_file_is_not_read_again(source, tmp_path, monkeypatch):
    first = digest(*source, hashes=str(tmp_path / "hashes"))
    monkeypatch.setattr(disk, "hash_anew", lambda path: pytest.fail("read again"))
    assert digest(*source, hashes=str(tmp_path / "hashes")) == first


def test_a_remembered_file_that_can_no_longer_be_read_changes_the_digest(source, tmp_path, monkeypatch):
    first = digest(*source, hashes=str(tmp_path / "hashes"))
    monkeypatch.setattr(os, "access", lambda path, _: "DOE" not in str(path))
    assert digest(*source, hashes=str(tmp_path / "hashes")) != first


def test_data_that_changed_since_resolve_is_refused(source):
    before = digest(*source)
    assert copied(*source, digest=before)
    source[1].write_bytes(b"other")
    with pytest.raises(AnyrayError, match="has changed since this run began"):
        copied(*source, digest=before)


@pytest.mark.parametrize("digested", [False, True])
def test_a_file_that_drops_out_while_copying_is_an_error(source, tmp_path, digested):
    with open_export(*map(str, source)) as export:
        file = source[0] / "ward/DOE_JANE.dcm"
        if digested:
            export.digest()
        file.unlink()
        if digested:
            file.symlink_to("a share that is away")
        with pytest.raises(AnyrayError, match="has gone"):
            export.copy_to(tmp_path / "copy")


def test_wrong_addresses_are_named(source):
    images, labels = source
    for pair, message in {
        (labels, labels): "no folder of images",
        (images, images): "no label table",
        (images / "missing", labels): "nothing at",
        ("gs://bucket/images", labels): "neither a local path nor",
    }.items():
        with pytest.raises(AnyrayError, match=message):
            digest(*pair)


def test_dvc_gets_past_a_dangling_link_and_sees_into_a_linked_folder(source, tmp_path):
    (images, labels), study, elsewhere = source, tmp_path / "study", tmp_path / "elsewhere"
    elsewhere.mkdir()
    (images / "linked").symlink_to(elsewhere)
    (images / "dangling.dcm").symlink_to("nowhere")
    write_study(study, "quick", {"source": {"images": str(images), "labels": str(labels)}})
    make_repository(study)
    (study / "work").mkdir()
    (study / "work/preflight.json").write_text("{}")
    for body in (b"first", b"later"):
        (elsewhere / "a.dcm").write_bytes(body)
        command("dvc", "repro", "--single-item", "resolve", "snapshot", cwd=study)
        assert (study / "work/snapshot/images/linked/a.dcm").read_bytes() == body
    assert (study / "work/snapshot/images/dangling.dcm").exists()
    (elsewhere / "a.dcm").unlink()
    with pytest.raises(AssertionError, match="has changed since this run began"):
        command("dvc", "repro", "--force", "--single-item", "snapshot", cwd=study)
    with Repo(str(study)) as repo:
        assert Path(repo.site_cache_dir).stat().st_mode & 0o077 == 0
