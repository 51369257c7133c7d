"""Units and durations as files spell them."""

import re
import unicodedata

from hyrox_coach.core.durations import parse_duration
from hyrox_coach.core.errors import Invalid
from hyrox_coach.core.units import METRES_PER_MILE
from hyrox_coach.imports.engine.records import BadRow, quoted

METRES = {"m": 1.0, "km": 1000.0, "mi": METRES_PER_MILE, "yd": 0.9144, "ft": 0.3048}
SECONDS = {"ms": 0.001, "s": 1.0, "min": 60.0, "h": 3600.0}

_SPELLINGS = {
    "kg": "kg kgs kilo kilos kilogram kilograms kilogramm кг",
    "lb": "lb lbs pound pounds pfund libras #",
    "m": "m meter meters metre metres metros metri м",
    "km": "km kms k kilometer kilometers kilometre kilometres kilometros км",
    "mi": "mi mile miles meilen millas",
    "yd": "yd yds yard yards",
    "ft": "ft feet foot",
    "ms": "ms",
    "s": "s sec secs second seconds sek sekunden secondes segundos seg secondi seconden sekunder",
    "min": "min mins minute minutes minuten minutos minuti minuter",
    "h": "h hr hrs hour hours std stunden heures horas",
}
UNITS = {word: unit for unit, words in _SPELLINGS.items() for word in words.split()}

_CLOCK = re.compile(r"(?:(\d{1,3}):)?(\d{1,4}):([0-5]\d)(?:[.,](\d{1,6}))? ?(am|pm)?", re.ASCII)
_HOUR_WORD = re.compile(r"(?<=\d) ?(?:std|tim|t|u|uur|godz|ч)\b\.?")
_MINUTE_WORD = re.compile(r"(?<=\d) ?(?:min|мин|м)\b\.?")
_LETTERS = str.maketrans({"ø": "o", "ł": "l", "æ": "ae", "ı": "i"})
_FASTEST_M_PER_S = 25
_SLOWEST_M_PER_S = 0.3


def fold(text: str) -> str:
    """Lower case, without accents."""
    letters = unicodedata.normalize("NFKD", text.casefold().translate(_LETTERS))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def unit_named(text: str) -> str | None:
    return UNITS.get(fold(text).strip(". "))


def read_duration(text: str) -> float:
    """Seconds in `1:25:10`, `00:01:39,6`, `4:32` or `2h 38m`."""
    typed = " ".join(text[:60].lower().strip("\"'=").split())
    if clock := _CLOCK.fullmatch(typed):
        hours, minutes, seconds, fraction, half = clock.groups()
        if half and hours is None:
            hours, minutes, seconds = minutes, seconds, "0"
        # A spreadsheet takes 00:17:01 for a time of day, and saves it as 12:17:01 AM.
        whole_hours = int(hours) % 12 + 12 * (half == "pm") if half else int(hours or 0)
        return whole_hours * 3600 + int(minutes) * 60 + float(f"{seconds}.{fraction or 0}")
    try:
        return parse_duration(_MINUTE_WORD.sub("m", _HOUR_WORD.sub("h", typed)))
    except Invalid:
        raise BadRow(f"{quoted(text)} is not a duration.") from None


def as_meant(text: str, seconds: float, distance_m: float | None, *, shortest_s: float) -> float:
    """`1:05` may be hours and minutes, and a spreadsheet turns a typed `25:30` into `25:30:00`.

    The speed decides. With no distance, nothing lasts less than `shortest_s`.
    """
    if not seconds:
        return seconds
    if text.count(":") == 1 and text[-3:-2] == ":":
        too_short = distance_m / seconds > _FASTEST_M_PER_S if distance_m else seconds < shortest_s
        return seconds * 60 if too_short else seconds
    if text.count(":") == 2 and text.endswith(":00") and distance_m and seconds > 9000:
        speed = distance_m / seconds
        return seconds / 60 if speed < _SLOWEST_M_PER_S and 1 < speed * 60 < 12 else seconds
    return seconds
