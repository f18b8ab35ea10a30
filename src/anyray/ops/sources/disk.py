"""A file or folder on this machine."""

import hashlib
import os
import shutil
import stat
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import cache, partial
from pathlib import Path

from anyray.errors import AnyrayError
from anyray.imaging.folders import UNREADABLE_MARK, list_files
from anyray.ops.sources.items import Item

Hasher = Callable[[Path], str]
_UNREADABLE = "unreadable"


def existing(address: str) -> Path:
    if not (path := Path(address)).exists():
        raise AnyrayError(f"There is nothing at {address}.")
    return path


def hash_anew(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, partial(hashlib.md5, usedforsecurity=False)).hexdigest()


@contextmanager
def remembering(folder: Path) -> Iterator[Hasher]:
    """Hash as DVC does: a file is read again only if its inode, size or time has changed."""
    from dvc_data.hashfile.hash_info import HashInfo
    from dvc_data.hashfile.state import State
    from dvc_objects.fs.local import localfs

    def hasher(path: Path) -> str:
        key = path.absolute().as_uri()  # any bytes may stand in a name
        info = localfs.info(str(path))
        _, known = state.get(key, localfs, info)
        if known is None:
            known = HashInfo("md5", hash_anew(path))
            state.save(key, localfs, known, info)
        return str(known.value)

    with closing(State(tmp_dir=str(folder))) as state:
        yield hasher


def list_disk(address: str, hasher: Hasher = hash_anew) -> list[Item]:
    root = existing(address)
    files = list_files([root])
    if files == [root]:
        if (version := _version(root, hasher)) == _UNREADABLE:
            raise AnyrayError(f"{address} cannot be read. Check its permissions.")
        return [Item("", lambda: version, partial(shutil.copyfile, root))]
    versions = {file: cache(partial(_version, file, hasher)) for file in files}
    return [
        Item(file.relative_to(root).as_posix(), version, partial(_copy, file, version))
        for file, version in versions.items()
    ]


def _version(path: Path, hasher: Hasher) -> str:
    with suppress(OSError):
        if path.is_file() and os.access(path, os.R_OK):  # a pipe would hang, and a hash may be remembered
            return hasher(path)
    return _UNREADABLE


def _copy(source: Path, version: Callable[[], str], target: Path) -> None:
    """What can't be read becomes a short note, so that the ledger sets it aside under its own name.

    One that was there, or could be read, a moment ago is an error: the note would be cached in its place.
    """
    try:
        if not stat.S_ISREG(source.stat().st_mode):
            raise shutil.SpecialFileError
        shutil.copyfile(source, target)
    except OSError as error:
        if (isinstance(error, FileNotFoundError) and not source.is_symlink()) or version() != _UNREADABLE:
            raise
        target.write_bytes(UNREADABLE_MARK)
