"""The files of a source, and where each may be put."""

import hashlib
import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

# Parts that would leave the folder, and names that DVC or git would take as their own.
_RESERVED = {"", ".", "..", ".dvc", ".dvcignore", ".git", ".hg"}
_MAX_PART = 255  # bytes


@dataclass(frozen=True, slots=True)
class Item:
    name: str  # below the address, with `/` between folders; "" if the address is this file
    version: Callable[[], str]  # changes whenever the contents do
    copy: Callable[[Path], object]


def is_one_file(items: Sequence[Item]) -> bool:
    return len(items) == 1 and not items[0].name


def folders_of(names: Iterable[str]) -> set[str]:
    return {name[:end] for name in names for end, letter in enumerate(name) if letter == "/"}


def places(names: Sequence[str]) -> list[str]:
    """A relative path for each name, no two alike and none below another. Ordinary names stay as they are."""
    wanted = ["/".join(map(_safe_part, name.split("/"))) for name in names]
    folders = folders_of(wanted)
    kept = {name for name, path in zip(names, wanted, strict=True) if name == path} - folders
    taken, chosen = folders | kept, []
    for name, path in zip(names, wanted, strict=True):
        while name not in kept and path in taken:
            folder, slash, last = path.rpartition("/")
            path = folder + slash + _marked(last)
        taken.add(path)
        chosen.append(path)
    return chosen


def _safe_part(part: str) -> str:
    if part in _RESERVED:
        return "%" + part
    text = os.fsencode(part).decode(errors="replace").replace("\0", "%00")
    return text if len(text.encode()) <= _MAX_PART else _marked(text)


def _marked(part: str) -> str:
    return f"{hashlib.sha256(part.encode()).hexdigest()[:8]}-{part[-60:]}"
