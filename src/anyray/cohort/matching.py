"""Matching the names in a label table to files."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple
from urllib.parse import unquote

_EXTENSION = re.compile(r"\.(dcm|dicom|dic|ima|png|jpe?g|jp2|tiff?|bmp|webp)$", re.IGNORECASE)
_ADDRESS = re.compile(r"[a-z][a-z0-9+]+://|/?data/(upload|local-files)/", re.IGNORECASE)
_UPLOAD_PREFIX = re.compile(r"(^|/)[0-9a-f]{8}-(?=[^/]+$)")
_DEPTH = 24  # no more of a path's last parts are compared
_LONGER, _RECASED, _CONVERTED = 1, 2, 4  # the name has other folders, another case, another extension

Parts = tuple[str, ...]


class Name(NamedTuple):
    parts: Parts  # folders and stem, without case
    extension: str
    exact: str  # the stem as written

    @classmethod
    def of(cls, text: str) -> "Name":
        text = unicodedata.normalize("NFC", text).replace("\\", "/")
        stem = _EXTENSION.sub("", text)
        parts = [part for part in stem.casefold().split("/") if part not in ("", ".", "..")]
        return cls(tuple(parts[-_DEPTH:]), text[len(stem) :].lower(), stem.rpartition("/")[2])


@dataclass(frozen=True, slots=True)
class Match:
    """`files` holds one file, or none, or the several that the name can't tell apart."""

    files: Sequence[int] = ()
    doubt: int = 0  # 0 for a file's own name; higher the more the two differ
    parts: Parts = ()
    contested: bool = False  # another path fits the file equally well

    @property
    def converted(self) -> bool:
        return self.doubt >= _CONVERTED


class Files:
    """An index of files by every ending of their paths, and by SOP Instance UID."""

    def __init__(self, paths: Sequence[str], uids: Sequence[str | None]) -> None:
        self.names = [Name.of(path) for path in paths]
        self.whole: dict[Parts, list[int]] = defaultdict(list)
        self.endings: dict[Parts, list[int]] = defaultdict(list)
        self.uids: dict[str, list[int]] = defaultdict(list)
        for number, (name, uid) in enumerate(zip(self.names, uids, strict=True)):
            self.whole[name.parts].append(number)
            for start in range(len(name.parts)):
                self.endings[name.parts[start:]].append(number)
            if uid:
                self.uids[uid].append(number)

    def match(self, keys: Iterable[str]) -> dict[str, Match]:
        """Where different paths lead to one file, only the one that fits best keeps it."""
        matches = {key: self._find(key) for key in dict.fromkeys(keys)}
        claims = defaultdict(list)
        for key, match in matches.items():
            if len(match.files) == 1 and match.parts:
                claims[match.files[0]].append(key)
        for rivals in claims.values():
            best = min(matches[key].doubt for key in rivals)
            paths = {matches[key].parts for key in rivals if matches[key].doubt == best}
            for key in rivals:
                if matches[key].doubt > best:
                    matches[key] = Match()
                elif best and len(paths) > 1:
                    matches[key] = Match(matches[key].files, contested=True)
        return matches

    def _find(self, key: str) -> Match:
        for text, address in _readings(key):
            name = Name.of(text)
            if files := self._by_path(name, address):
                files = _prefer(files, (self.names[i].extension == name.extension for i in files))
                files = _prefer(files, (self.names[i].exact == name.exact for i in files))
                own = self.names[files[0]]
                longer = own.parts[-len(name.parts) :] != name.parts
                converted = name.extension not in ("", own.extension)
                recased = name.exact != own.exact
                return Match(
                    files, longer * _LONGER + recased * _RECASED + converted * _CONVERTED, name.parts
                )
        return Match(self.uids.get(key, ()))

    def _by_path(self, name: Name, address: bool) -> list[int]:
        """The name's path must end with the file's, or the file's with the name's.

        So `b/1.png` never takes `a/1.png`. Only a server's address may have folders of its own.
        """
        endings = [name.parts[start:] for start in range(len(name.parts))]
        looks = [
            (self.whole, name.parts),
            (self.endings, name.parts),
            *((self.whole, end) for end in endings),
        ]
        if address:
            looks += [(self.endings, end) for end in endings]
        found = [index[parts] for index, parts in looks if parts in index]
        fitting = (files for files in found if any(self.names[i].extension == name.extension for i in files))
        if not name.extension and name.parts not in self.whole:
            return found[0] if found else []
        return next(fitting, found[0] if found else [])


def _readings(key: str) -> Iterator[tuple[str, bool]]:
    """The name as written, then as a URL, then without the prefix that Label Studio gives an upload."""
    address = _ADDRESS.match(key) is not None
    yield key, address
    path, _, query = key.partition("?") if address else (key, "", "")
    path = unquote(query[2:].partition("&")[0] if query.startswith("d=") else path)
    if path != key:
        yield path, address
    if ("/upload/" in path or "/" not in path) and _EXTENSION.search(path):
        yield _UPLOAD_PREFIX.sub(r"\1", path), address


def _prefer(files: list[int], fits: Iterable[bool]) -> list[int]:
    return [file for file, fit in zip(files, fits, strict=True) if fit] or files
