"""Matching the names in a label table to files."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import IntFlag
from typing import NamedTuple, Self
from urllib.parse import unquote

_EXTENSION = re.compile(r"\.(dcm|dicom|dic|ima|png|jpe?g|jp2|tiff?|bmp|webp)$", re.IGNORECASE)
_ADDRESS = re.compile(r"[a-z][a-z0-9+]+://|/?data/(upload|local-files)/", re.IGNORECASE)
_UPLOAD = re.compile(r"(?:.*/upload/\d+/|(?!\d{8}))[0-9a-f]{8}-([^/]+)")  # a bare 20240131- is a date
_DEPTH = 24  # no more of a path's last parts are compared
_NAMESAKES = 8  # a name that more files share says nothing without its folders

Parts = tuple[str, ...]


class Doubt(IntFlag):
    """How a name differs from its file's, from the least difference to the greatest."""

    NONE = 0
    LONGER = 1  # it has more folders in front
    ELSEWHERE = 2  # it has a server's folders, or an upload's prefix
    CASE = 4
    EXTENSION = 8


class Name(NamedTuple):
    parts: Parts  # folders and stem, without case
    extension: str
    stem: str  # as written

    @classmethod
    def of(cls, text: str) -> Self:
        text = unicodedata.normalize("NFC", text).replace("\\", "/")
        bare = _EXTENSION.sub("", text)
        parts = [part for part in bare.casefold().split("/") if part not in ("", ".", "..")]
        return cls(tuple(parts[-_DEPTH:]), text[len(bare) :].lower(), bare.rpartition("/")[2])


@dataclass(frozen=True, slots=True)
class Match:
    """`files` holds one file, or none, or the several that the name can't tell apart."""

    files: Sequence[int] = ()
    doubt: Doubt = Doubt.NONE
    parts: Parts = ()  # empty for a match by UID
    contested: bool = False  # another path fits the file equally well


class Files:
    """An index of files by every ending of their paths, and by SOP Instance UID."""

    def __init__(self, paths: Sequence[str], uids: Sequence[str | None]) -> None:
        self.names = [Name.of(path) for path in paths]
        self.folders = {folder for name in self.names for folder in name.parts[:-1]}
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
        matches = {key: self._find(key) for key in keys}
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
        for text, doubt in _readings(key):
            name = Name.of(text)
            places = self._places(name.parts, _ADDRESS.match(key) is not None)
            if matches := [self._narrow(name, files, doubt | more) for files, more in places]:
                return min(matches, key=lambda match: match.doubt)
        return Match(self.uids.get(key, ()))

    def _places(self, parts: Parts, address: bool) -> Iterator[tuple[list[int], Doubt]]:
        """The name's path must end with the file's, or the file's with the name's.

        So `b/1.png` never takes `a/1.png`. Only a server's address may have folders of its own.
        """
        for index in (self.whole, self.endings):
            if parts and parts in index:
                yield index[parts], Doubt.NONE
        for start in range(1, len(parts)):
            ending = parts[start:]
            foreign = address and parts[start - 1] not in self.folders
            if ending in self.whole and (start + 1 < len(parts) or parts[start - 1] not in self.folders):
                yield self.whole[ending], Doubt.LONGER
            elif foreign and 0 < len(self.endings.get(ending, ())) <= _NAMESAKES:
                yield self.endings[ending], Doubt.ELSEWHERE

    def _narrow(self, name: Name, files: list[int], doubt: Doubt) -> Match:
        if same := [file for file in files if self.names[file].extension == name.extension]:
            files = same
        elif name.extension:
            doubt |= Doubt.EXTENSION
        if same := [file for file in files if self.names[file].stem == name.stem]:
            return Match(same, doubt, name.parts)
        return Match(files, doubt | Doubt.CASE, name.parts)


def _readings(key: str) -> Iterator[tuple[str, Doubt]]:
    """The name as written and as a URL, then as it was before an upload to Label Studio."""
    if _ADDRESS.match(key):
        path, _, query = key.partition("?")
        key = query[2:].partition("&")[0] if query.startswith("d=") else path
        texts = [unquote(key), key]
    else:
        texts = [key, unquote(key)]
    yield from ((text, Doubt.NONE) for text in dict.fromkeys(texts))
    if upload := _UPLOAD.fullmatch(unquote(key)):
        yield upload[1], Doubt.ELSEWHERE
        yield upload[1].replace("_", " "), Doubt.ELSEWHERE
