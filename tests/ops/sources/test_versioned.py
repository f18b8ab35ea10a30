import shutil

import pytest
from dvc.repo import Repo

from anyray.errors import AnyrayError
from anyray.ops.dvc import make_repository
from tests.ops.sources.stages import copied, digest
from tests.services import GIT_TOKEN, git_server
from tests.study import command

SOURCE = ("data/images", "labels.csv")


def commit(folder, tag):
    with Repo(str(folder)) as repo:
        repo.add(str(folder / "data"))
        repo.push()
    command("git", "add", "--all", cwd=folder)
    command("git", "commit", "--allow-empty", "--message", tag, cwd=folder)
    command("git", "tag", tag, cwd=folder)


@pytest.fixture
def repository(tmp_path):
    """DVC holds the images, and git the table."""
    folder = tmp_path / "repo"
    (folder / "data/images/ward").mkdir(parents=True)
    (folder / "data/images/ward/DOE.dcm").write_bytes(b"pixels")
    (folder / "labels.csv").write_bytes(b"table")
    make_repository(folder)
    with Repo(str(folder)) as repo, repo.config.edit() as config:
        config["core"]["remote"] = "store"
        config["remote"]["store"] = {"url": str(tmp_path / "store")}
    commit(folder, "v1")
    return folder


@pytest.fixture
def url(repository, monkeypatch):
    monkeypatch.setenv("ANYRAY_GIT_TOKEN", GIT_TOKEN)
    with git_server(repository) as address:
        yield address


def test_each_revision_gives_its_own_data(repository, url):
    first = digest(*SOURCE, repo=url)
    assert first == digest(*(repository / name for name in SOURCE))
    commit(repository, "same")
    assert digest(*SOURCE, repo=url) == first
    (repository / "data/images/new.dcm").write_bytes(b"new")
    commit(repository, "v2")
    assert digest(*SOURCE, repo=url) != first == digest(*SOURCE, repo=url, revision="v1")

    old = {"images/ward/DOE.dcm": b"pixels", "labels.csv": b"table"}
    sha = command("git", "rev-parse", "v1", cwd=repository).stdout.strip()
    assert copied(*SOURCE, repo=url, revision=sha, digest=first) == old
    assert copied(*SOURCE, repo=url) == old | {"images/new.dcm": b"new"}


def test_a_local_repository_is_read_as_committed(repository):
    (repository / "labels.csv").write_bytes(b"not committed")
    assert copied(*SOURCE, repo=str(repository))["labels.csv"] == b"table"


def test_mistakes_are_named_and_the_token_is_not(url, monkeypatch, capfd):
    with pytest.raises(AnyrayError, match="has no revision 'v9'"):
        digest(*SOURCE, repo=url, revision="v9")
    with pytest.raises(AnyrayError, match="no folder of images at data/imgs"):
        digest("data/imgs", "labels.csv", repo=url)
    monkeypatch.setenv("ANYRAY_GIT_TOKEN", "expired")
    monkeypatch.setattr("getpass.getpass", pytest.fail)  # on a terminal, it would wait for ever
    with pytest.raises(AnyrayError, match="could not be cloned") as caught:
        digest(*SOURCE, repo=url)
    assert "expired" not in f"{caught.value}{capfd.readouterr()}"


def test_data_that_was_never_pushed_is_an_error_that_names_no_file(url, tmp_path, capfd):
    (image,) = (path for path in (tmp_path / "store").rglob("*") if path.is_file() and path.suffix != ".dir")
    image.unlink()
    with pytest.raises(AnyrayError, match="push") as caught:
        copied(*SOURCE, repo=url)
    assert "DOE" not in f"{caught.value}{capfd.readouterr()}"
    shutil.rmtree(tmp_path / "store")
    with pytest.raises(AnyrayError, match="push"):
        digest(*SOURCE, repo=url)
