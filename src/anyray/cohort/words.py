"""What the words in a label cell mean."""

import re
import unicodedata
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache
from typing import Self

from anyray.config.cohort import Labelling
from anyray.errors import AnyrayError
from anyray.tables import plain


class Call(Enum):
    NORMAL = auto()
    ABNORMAL = auto()
    OTHER = auto()  # only findings that are not targets
    MIXED = auto()  # normal, and a finding too
    UNKNOWN = auto()
    EMPTY = auto()


NORMAL = "normal, no finding, no findings, no abnormality, no abnormalities, unremarkable, healthy"
ABNORMAL = "abnormal, pathological"
NO, YES = "0, false, no, negative, neg", "1, true, yes, positive, pos"
# The XM paper's target findings, and what public sets call them.
TARGETS = (
    "atelectasis, consolidation, ground glass opacity, fibrosis, fibrotic sequelae, pulmonary fibrosis, "
    "nodule, mass, effusion, pneumothorax, opacity, infiltration, infiltrate, pneumonia, tuberculosis, "
    "lung lesion"
)
OTHERS = (
    "cardiomegaly, enlarged cardiomediastinum, aortic enlargement, calcification, edema, emphysema, "
    "fracture, rib fracture, hernia, pleural thickening, pleural other, scoliosis, support devices, "
    "pacemaker, other, other lesion, no lung opacity / not normal"
)
_SYNONYMS = {
    "pleural effusion": "effusion",
    "lung opacity": "opacity",
    "ggo": "ground glass opacity",
    "oedema": "edema",
    "tb": "tuberculosis",
}
_WHOLE_NUMBER = re.compile(r"(\d+)[.,]0*")
# In prose such as `no consolidation, effusion or mass`, one word changes what all the others mean.
_HEDGE = re.compile(
    r"\b(no|not|none|without|absen(t|ce)|free|negative|ruled?|excluded?|resolved|unlikely|possibl[ey]|suspected)\b|\?"
)
_ZERO_IS_NORMAL = re.compile(r"\b0 ?[=:] ?normal|\bnormal ?[=:] ?0|^normal(\W|or|vs)+abnormal$")
_WRAPPING = re.compile(r"""^\{\s*["']choices["']\s*:|[\[\]{}"']""")  # a list as JSON or Python writes it


def word(text: str) -> str:
    """One spelling. Signs and question marks stay, as `-1` is not `1` and `normal?` is not `normal`."""
    text = unicodedata.normalize("NFKC", text).casefold()
    text = " ".join(re.sub(r"_|(?<=[^\W\d])-(?=\w)", " ", text).split())
    if number := _WHOLE_NUMBER.fullmatch(text):
        return number[1]
    text = text.removesuffix(".")
    return _SYNONYMS.get(text, text)


def asks_if_normal(heading: str) -> bool:
    """Under a heading such as `Normal?`, 1 and yes don't mean abnormal. The user must say what they mean."""
    says = any(re.search(f"(?<!ab){plain(text)}(?!i[sz])", plain(heading)) for text in NORMAL.split(", "))
    return says and not _ZERO_IS_NORMAL.search(word(heading))


@dataclass(frozen=True, eq=False)
class Vocabulary:
    meanings: dict[str, Call]
    otherwise: Call  # once the user has listed the targets, any other word is another finding

    @classmethod
    def of(cls, settings: Labelling, column: str = "") -> Self:
        normal = {word(text) for text in settings.normal_words}
        if both := normal & {word(text) for text in (*settings.abnormal_words, *settings.targets)}:
            raise AnyrayError(f"The label word {min(both)!r} is given as both normal and abnormal.")
        yes_is_abnormal = not asks_if_normal(column)
        lists = [
            (OTHERS.split(", "), Call.OTHER),
            (TARGETS.split(", "), Call.OTHER if settings.targets else Call.ABNORMAL),
            (NORMAL.split(", "), Call.NORMAL),
            (ABNORMAL.split(", "), Call.ABNORMAL),
            (NO.split(", "), Call.NORMAL if yes_is_abnormal else Call.UNKNOWN),
            (YES.split(", "), Call.ABNORMAL if yes_is_abnormal else Call.UNKNOWN),
            ([*settings.targets, *settings.abnormal_words], Call.ABNORMAL),
            ([*normal], Call.NORMAL),
        ]
        meanings = {word(text): call for texts, call in lists for text in texts}
        return cls(meanings, Call.OTHER if settings.targets else Call.UNKNOWN)

    @lru_cache(maxsize=4096)  # noqa: B019
    def call(self, cell: str) -> Call:
        if (known := self.meanings.get(word(cell))) is not None:
            return known
        if re.fullmatch(r"[\d\s.,/-]+", cell):  # `0,5` is a number, not a list
            return Call.UNKNOWN
        words = set(map(word, re.split(r"[|;,/\n]", _WRAPPING.sub("", cell)))) - {""}
        strange = words - self.meanings.keys()
        prose = self.otherwise is Call.UNKNOWN and "|" not in cell and not _WRAPPING.search(cell)
        if (strange and prose) or any(map(_HEDGE.search, strange)):
            return Call.UNKNOWN
        return combine({self.meanings.get(text, self.otherwise) for text in words})

    def call_with_findings(self, label: str, findings: str) -> Call:
        """The label decides. Findings beside it can contradict it or, with targets given, narrow it."""
        call, found = self.call(label), self.call(findings)
        if call is Call.NORMAL and found is Call.ABNORMAL:
            return Call.MIXED
        narrowed = call is Call.ABNORMAL and found is Call.OTHER and self.otherwise is Call.OTHER
        return Call.OTHER if narrowed else call


def combine(calls: set[Call]) -> Call:
    """One reader's call, from all that they said of an image."""
    if Call.MIXED in calls or (Call.NORMAL in calls and calls & {Call.ABNORMAL, Call.OTHER}):
        return Call.MIXED
    order = (Call.ABNORMAL, Call.UNKNOWN, Call.OTHER, Call.NORMAL)
    return next((call for call in order if call in calls), Call.EMPTY)
