"""A date in a sentence, as people say it."""

import re
from datetime import date, timedelta
from typing import Literal

from hyrox_coach.core.errors import Invalid
from hyrox_coach.core.vocabulary import WEEKDAY_NAMES
from hyrox_coach.language.number_words import NUMBER_WORD, read_count

_MONTHS = (
    "jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    "|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?"
)
_MONTH_NUMBERS = {
    name[:3]: number for number, name in enumerate(re.sub(r"\(.*?\)", "", _MONTHS).split("|"), 1)
}
_DAY = r"(?<![\d:])(?P<day>\d{1,2})(?:st|nd|rd|th)?(?![\d:])"
# Any year is read, so that a mistyped one is refused and not replaced. "1500 m" is none.
_ANY_YEAR = (
    r"(?P<year>[1-9]\d{3,4})\b"
    r"(?! ?(?:m|met(?:re|er)s?|yds?|yards|kg|lbs?|k?cals?|calories|steps|reps|hrs)\b)"
)
_YEAR = rf"(?:,? {_ANY_YEAR})?"
_WRITTEN = tuple(
    re.compile(pattern)
    for pattern in (
        r"\b(?P<year>\d{4})-(?P<month>\d\d)-(?P<day>\d\d)\b",
        rf"{_DAY} ?(?:of )?(?P<month>{_MONTHS})\b{_YEAR}",
        rf"\b(?P<month>{_MONTHS})\.? (?:the )?{_DAY}{_YEAR}",
        r"\b(?P<day>\d{1,2})\.(?P<month>\d{1,2})\.(?P<year>\d{4})\b",
    )
)
_SLASHED = re.compile(r"\b(\d{1,2})/(\d{1,2})/(\d{4}|\d\d)\b")
# Not "a few", which names no day, nor the end of "twenty-one".
_COUNT = rf"(?<!ty[ -])(?:\d{{1,3}}|{NUMBER_WORD}|an?|a couple of(?= days ago))"
_COUNTED = re.compile(rf"\b(?:in ({_COUNT}) (day|week)s?|({_COUNT}) (day|week)s? (ago|away))\b")
_DAYS_FROM_TODAY = {
    "day before yesterday": -2,
    "day after tomorrow": 2,
    "yesterday": -1,
    "today": 0,
    "this morning": 0,
    "tomorrow": 1,
}


def date_in(plain: str, today: date, direction: Literal["past", "future"]) -> date | None:
    """With no year, the nearest such day in that direction. A day that cannot be is refused."""
    step = 1 if direction == "future" else -1
    for pattern in _WRITTEN:
        if found := pattern.search(plain):
            month = (
                int(found["month"])
                if found["month"].isdecimal()
                else _MONTH_NUMBERS[found["month"][:3]]
            )
            year = today.year + (
                step
                if step * ((month - today.month) * 32 + int(found["day"]) - today.day) < 0
                else 0
            )
            return _date(int(found["year"] or year), month, int(found["day"]), found[0])
    if found := _SLASHED.search(plain):
        first, second, year = map(int, found.groups())
        if first != second and max(first, second) <= 12:
            raise Invalid(f"{found[0]} could be two different days. Write the month as a word.")
        year += 2000 if year < 100 else 0
        return _date(year, min(first, second), max(first, second), found[0])
    if (found := _COUNTED.search(plain)) and (direction == "future" or not found[1]):
        days = read_count(found[1] or found[3]) * (7 if "week" in found[0] else 1)
        return today + timedelta(days=-days if found[5] == "ago" else days)
    for word, days in _DAYS_FROM_TODAY.items():
        if re.search(rf"\b{word}\b", plain):
            return today + timedelta(days=days)
    for number, name in enumerate(WEEKDAY_NAMES.values()):
        if re.search(rf"\b{name.lower()}\b", plain):
            return today + timedelta(days=step * ((step * (number - today.weekday())) % 7 or 7))
    return None


def _date(year: int, month: int, day: int, typed: str) -> date:
    if not 1900 <= year < 3000:
        raise Invalid(f'"{typed}" cannot be right. Check the year.')
    try:
        return date(year, month, day)
    except ValueError:
        raise Invalid(f'"{typed}" is not a day in the calendar.') from None
