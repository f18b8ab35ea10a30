"""Listing the files of an export."""

from collections.abc import Iterable, Iterator
from pathlib import Path

UNREADABLE_MARK = b"anyray could not read this file.\n"  # stands in for it in a copy of the export


def list_files(paths: Iterable[Path]) -> list[Path]:
    """The paths in the order given, with each folder replaced by all that is below it, sorted by name.

    Nothing is left out in silence: junk, a missing file and a folder that cannot be listed all stay,
    for the reader to give the reason. Links are followed, except back into a folder above them.
    """
    return [file for path in paths for file in _walk(Path(path), frozenset())]


def _walk(path: Path, above: frozenset[Path]) -> Iterator[Path]:
    try:
        entries = sorted(path.iterdir(), key=lambda entry: entry.name)
    except OSError, ValueError:
        yield path
        return
    if (folder := path.resolve()) not in above:
        for entry in entries:
            yield from _walk(entry, above | {folder})
