"""Where a study's images and labels come from: a disk, S3, or a revision of a git and DVC repository.

A source is only read. No message from here names a file below it, since such names can be patients'.
"""

import hashlib
import json
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from anyray.cores import thread_map
from anyray.errors import AnyrayError
from anyray.ops.sources import disk
from anyray.ops.sources.items import Item, is_one_file, places
from anyray.terminal import progress

_THREADS = 16  # they mostly wait


@dataclass(frozen=True)
class Export:
    """A source's files, each under its name in a snapshot: images/... and labels.EXT."""

    files: dict[str, Item]

    def digest(self) -> str:
        versions = thread_map(lambda item: item.version(), self.files.values())
        return hashlib.sha256(json.dumps(sorted(zip(self.files, versions, strict=True))).encode()).hexdigest()

    def copy_to(self, folder: Path) -> None:
        _copy(list(self.files.values()), list(self.files), folder)


@contextmanager
def open_export(
    images: str, labels: str, repo: str = "", revision: str = "", hashes: Path | None = None
) -> Iterator[Export]:
    """With a `repo`, both addresses are paths in it. `hashes` is a folder to remember local hashes in."""
    with ExitStack() as stack:
        if repo:
            from anyray.ops.sources.versioned import open_revision

            listing = stack.enter_context(open_revision(repo, revision))
            pictures, table = listing(images), listing(labels)
        else:
            hasher = stack.enter_context(disk.remembering(hashes)) if hashes else disk.hash_anew
            table, pictures = (_list(address, stack, hasher) for address in (labels, images))
        if not pictures or is_one_file(pictures):
            raise AnyrayError(f"There is no folder of images at {images}.")
        if not is_one_file(table):
            raise AnyrayError(f"There is no label table at {labels}.")
        named = {f"images/{item.name}": item for item in pictures}
        yield Export(named | {f"labels{PurePosixPath(labels).suffix.lower()}": table[0]})


@contextmanager
def local_copy(address: str) -> Iterator[Path]:
    """A local path for an address. What is on S3 is downloaded for as long as the block lasts."""
    if "://" not in address:
        yield disk.existing(address)
        return
    with TemporaryDirectory(prefix="anyray-") as scratch:
        with ExitStack() as stack:
            if not (items := _list(address, stack, disk.hash_anew)):
                raise AnyrayError(f"There is nothing at {address}.")
            names = [item.name or PurePosixPath(address).name for item in items]
            _copy(items, names, Path(scratch))
        yield Path(scratch, *places(names)) if is_one_file(items) else Path(scratch)


def _list(address: str, stack: ExitStack, hasher: disk.Hasher) -> list[Item]:
    if "://" not in address:
        return disk.list_disk(address, hasher)
    if not address.startswith("s3://"):
        raise AnyrayError(f"{address} is neither a local path nor an s3:// address.")
    from anyray.ops.sources.s3 import list_s3

    return stack.enter_context(list_s3(address))


def _copy(items: Sequence[Item], names: Sequence[str], folder: Path) -> None:
    def one(job: tuple[Item, str]) -> None:
        item, place = job
        (folder / place).parent.mkdir(parents=True, exist_ok=True)
        item.copy(folder / place)

    with progress("Copying", len(items)) as advance:
        try:
            for _ in thread_map(one, zip(items, places(names), strict=True), _THREADS):
                advance(1)
        except FileNotFoundError:
            raise AnyrayError("A file of the source has gone, or was never pushed to its remote.") from None
        except OSError as error:
            if not error.strerror:  # a remote's time-out or refusal, which its own module explains
                raise
            raise AnyrayError(f"The source could not be copied: {error.strerror}.") from None
