"""Files at one revision of a git repository, whether git or DVC holds them."""

import hashlib
import logging
import os
import posixpath
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from typing import Any
from urllib.parse import quote

from dvc.api import DVCFileSystem
from dvc.repo.open_repo import clean_repos
from dvc.scm import CloneError, RevError

from anyray.errors import AnyrayError
from anyray.ops.sources.items import Item
from anyray.terminal import console


@contextmanager
def open_revision(repo: str, revision: str) -> Iterator[Callable[[str], list[Item]]]:
    """Yields the function that lists a path. Listing fetches DVC's index of a folder, but no image."""
    if not revision and "://" not in repo:
        revision = "HEAD"  # or DVC would read the working files
    os.environ["GIT_TERMINAL_PROMPT"] = "0"  # a stage has nobody to type a password
    before = logging.root.manager.disable
    logging.disable()  # DVC's log names files, and repeats the address with its token
    try:
        with closing(DVCFileSystem(_signed(repo), rev=revision or None, skip_instance_cache=True)) as files:
            console.print(f"Reading {repo} at commit {files.repo.get_rev()}.")
            yield partial(_list, files)
    except AnyrayError:
        raise
    except Exception as error:  # every kind of remote has errors of its own
        raise AnyrayError(f"{repo} could not be read: {_cause(error, revision)}.") from None
    finally:
        clean_repos()
        logging.disable(before)


def _signed(repo: str) -> str:
    scheme, _, rest = repo.partition("://")
    if scheme in ("http", "https") and (token := os.environ.get("ANYRAY_GIT_TOKEN", "").strip()):
        user = os.environ.get("ANYRAY_GIT_USERNAME", "").strip() or "git"
        return f"{scheme}://{quote(user, safe='')}:{quote(token, safe='')}@{rest}"
    return repo


def _list(files: Any, address: str) -> list[Item]:
    root = posixpath.normpath("/" + address.strip("/"))
    try:
        top = files.info(root)
    except FileNotFoundError:
        return []
    found = {root: top} if top["type"] == "file" else files.find(root, detail=True, on_error="raise")
    return [
        Item(
            path[len(root) :].lstrip("/"), partial(_version, files, path, info), partial(files.get_file, path)
        )
        for path, info in sorted(found.items())
    ]


def _version(files: Any, path: str, info: dict[str, Any]) -> str:
    known = info.get("md5") or info.get("md5-dos2unix")
    return known or hashlib.md5(files.cat_file(path), usedforsecurity=False).hexdigest()


def _cause(error: Exception, revision: str) -> str:
    if isinstance(error, RevError):
        return f"it has no revision {revision or 'HEAD'!r}"
    if isinstance(error, CloneError):
        return "it could not be cloned. Check its address, and ANYRAY_GIT_TOKEN if it is private"
    if isinstance(error, OSError) and error.strerror and not isinstance(error, FileNotFoundError):
        return error.strerror
    return (
        f"its data could not be fetched ({type(error).__name__}). "
        "Check that `dvc push` has run, and that its remote can be reached with these credentials"
    )
