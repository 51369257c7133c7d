"""Times as people type them, and as the coach writes them."""

import re

from hyrox_coach.core.errors import Invalid

_CLOCK = re.compile(r"(?:(\d{1,3}):)?(\d{1,4}):(\d{2})(?:[.,](\d{1,3}))?", re.ASCII)
_NUMBER = r"(\d{1,6}(?:[.,]\d+)?)"
_WORDS = re.compile(
    rf"(?:{_NUMBER}\s*(?:hours?|hrs?|h)[\s,]*(?:and\s+)?)?"
    rf"(?:{_NUMBER}\s*(?:minutes?|mins?|m|')[\s,]*(?:and\s+)?)?"
    rf"(?:{_NUMBER}\s*(?:seconds?|secs?|s|\")|(\d{{1,2}}))?",
    re.ASCII,
)
_FASTEST_PLAUSIBLE_FINISH_S = 10 * 60


def parse_duration(text: str) -> int:
    """Seconds in `1:25:10`, `85:10`, `4:32`, `1h25` or `85 min`. Two fields are minutes first."""
    typed = text.strip().lower()
    if clock := _CLOCK.fullmatch(typed):
        hours, minutes, seconds, fraction = clock.groups()
        if int(seconds) < 60 and (hours is None or int(minutes) < 60):
            rounds_up = float(f"0.{fraction or 0}") >= 0.5
            return int(hours or 0) * 3600 + int(minutes) * 60 + int(seconds) + rounds_up
    elif (words := _WORDS.fullmatch(typed)) and any(words.groups()[:3]):
        in_h, in_min, in_s, bare = (float((n or "0").replace(",", ".")) for n in words.groups())
        # A last number with no unit is in the next smaller one: 1h25, 4m30.
        return round(in_h * 3600 + in_min * 60 + in_s + bare * (1 if words[2] else 60))
    raise Invalid(f"{text[:40]!r} is not a time. Write it like 1:25:10, 85:10 or 4:32.")


def parse_finish_time(text: str) -> int:
    """A whole race's time, where `1:25` can only mean an hour and 25 minutes."""
    seconds = parse_duration(text)
    if text.count(":") == 1 and seconds < _FASTEST_PLAUSIBLE_FINISH_S:
        return seconds * 60
    return seconds


def format_duration(seconds: float) -> str:
    minutes, second = divmod(round(abs(seconds)), 60)
    hour, minute = divmod(minutes, 60)
    sign = "-" if round(seconds) < 0 else ""
    return f"{sign}{hour}:{minute:02}:{second:02}" if hour else f"{sign}{minute}:{second:02}"
