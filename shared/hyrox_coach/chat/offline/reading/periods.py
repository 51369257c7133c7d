"""The stretch of days that a question names."""

import calendar
import re
from datetime import date, timedelta

from hyrox_coach.core.vocabulary import MONTHS
from hyrox_coach.language.dates import date_in
from hyrox_coach.language.number_words import HOW_MANY, read_count
from hyrox_coach.language.wording import has
from hyrox_coach.progress.engine.report import Period
from hyrox_coach.workouts.engine.totals import monday_of

_SPANS = {"day": 1, "week": 7, "fortnight": 14, "month": 30, "year": 365}
_ALL_TIME_DAYS = 3660


def period_in(plain: str, today: date) -> Period | None:
    """Never past today. "Last week" is the calendar's, and "the last week" seven days."""

    def between(first: date, last: date) -> Period:
        last = min(last, today)
        return Period(min((last - first).days + 1, _ALL_TIME_DAYS), last)

    spans = "|".join(_SPANS)
    if found := re.search(
        rf"\b(?:last|past|previous|in|over) (?!an? (?:{spans}))({HOW_MANY}) ({spans})s?\b", plain
    ):
        count = max(read_count(found[1]), 1)
        return Period(min(count * _SPANS[found[2]], _ALL_TIME_DAYS), today)
    if found := re.search(rf"\b(?:the last|past|last(?= fortnight)) ({spans})\b", plain):
        return Period(_SPANS[found[1]], today)
    if found := re.search(r"\b(this|last|my) (week|month|year)(?:ly)?\b", plain):
        first = _start_of(found[2], today)
        if found[1] != "last":
            return between(first, today)
        last = first - timedelta(days=1)
        return between(_start_of(found[2], last), last)
    if found := re.search(
        rf"\b(in|since|during|for) ({'|'.join(MONTHS)})(?: (20\d\d))?\b(?! \d)", plain
    ):
        month = MONTHS.index(found[2]) + 1
        year = int(found[3] or today.year - (month > today.month))
        first, last = date(year, month, 1), date(year, month, calendar.monthrange(year, month)[1])
        return between(first, today if found[1] == "since" else last) if first <= today else None
    if (found := re.search(r"\bin (20\d\d)\b", plain)) and int(found[1]) <= today.year:
        return between(date(int(found[1]), 1, 1), date(int(found[1]), 12, 31))
    if (day := date_in(plain, today, "past")) and day <= today:
        return between(day, today if has("since", plain) else day)
    return Period(_ALL_TIME_DAYS, today) if has("ever|all[ -]time", plain) else None


def _start_of(span: str, day: date) -> date:
    if span == "week":
        return monday_of(day)
    return day.replace(day=1, month=day.month if span == "month" else 1)
