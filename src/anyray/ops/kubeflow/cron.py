"""Checking a schedule. Kubeflow's cron starts with seconds, so it would take `0 2 * * 1` for every hour."""

import re

from anyray.errors import AnyrayError

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_DAYS = ("sun", "mon", "tue", "wed", "thu", "fri", "sat")
_FIELDS = (
    ("second", range(60), ()),
    ("minute", range(60), ()),
    ("hour", range(24), ()),
    ("day", range(1, 32), ()),
    ("month", range(1, 13), _MONTHS),
    ("weekday", range(8), _DAYS),
)
_LENGTHS = (31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)
_WORDS = {"@hourly": "0 * * * *", "@daily": "0 0 * * *", "@weekly": "0 0 * * 0", "@monthly": "0 0 1 * *"}
_TERM = re.compile(r"(?:[*?]|(?P<first>\w+)(?:-(?P<last>\w+))?)(?:/(?P<step>[1-9]\d{0,3}))?", re.ASCII)


def six_fields(cron: str) -> str:
    """Kubeflow's spelling of a crontab's five fields, of its own six, or of a word such as @weekly."""
    fields = _WORDS.get(cron.strip().lower(), cron).lower().split()
    if len(fields) not in (5, 6):
        raise AnyrayError(
            f"{cron!r} is no schedule. Give minute, hour, day, month and weekday, as in '0 2 * * MON', "
            f"or one of {', '.join(_WORDS)}."
        )
    fields = ["0", *fields][-6:]
    seconds, _, _, days, months, weekdays = (_values(*pair) for pair in zip(fields, _FIELDS, strict=True))
    if len(seconds) > 1:
        raise AnyrayError(f"{cron!r} would start several runs a minute: of six fields, the first is seconds.")
    numbered = {day % len(_DAYS) for day in weekdays}
    if "7" in fields[-1]:  # a crontab's other number for Sunday, which Kubeflow doesn't know
        fields[-1] = ",".join(map(str, sorted(numbered)))
    if len(numbered) == len(_DAYS) and min(days) > max(_LENGTHS[month - 1] for month in months):
        raise AnyrayError(f"{cron!r} would never run: that month has no such day.")
    return " ".join(fields)


def _values(text: str, field: tuple[str, range, tuple[str, ...]]) -> set[int]:
    name, allowed, words = field
    known = {str(number): number for number in allowed} | dict(zip(words, allowed, strict=False))
    known |= {f"{number:02}": number for number in allowed}
    values: set[int] = set()
    for term in text.split(","):
        found = range(0)
        if (match := _TERM.fullmatch(term)) and all(end in known for end in match.group(1, 2) if end):
            first = known.get(match["first"], allowed[0])
            last = known.get(match["last"], first if match["first"] and not match["step"] else allowed[-1])
            found = range(first, last + 1, int(match["step"] or 1))
        if not found:
            raise AnyrayError(
                f"The schedule's {name} can't be {term!r}: it runs from {allowed[0]} to {allowed[-1]}."
            )
        values.update(found)
    return values
