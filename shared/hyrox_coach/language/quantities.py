"""The figures in a text, each with its unit. Durations are quantities too."""

import re
from dataclasses import dataclass

from hyrox_coach.language.number_words import NUMBER_WORDS

_SPELLINGS = {
    "kg": "kg kgs kilo kilos kilogram kilograms kilogramme kilogrammes",
    "lb": "lb lbs pound pounds",
    "g": "g gram grams",
    "mg": "mg",
    "km": "km kms k kilometre kilometres kilometer kilometers",
    "mi": "mi mile miles",
    "m": "m metre metres meter meters",
    "cm": "cm",
    "ft": "ft foot feet",
    "s": "s sec secs second seconds",
    "min": "min mins minute minutes",
    "h": "h hr hrs hour hours",
    "day": "day days",
    "week": "week weeks wk wks",
    "month": "month months mo mos",
    "year": "year years yr yrs",
    "decade": "decade decades",
    "bpm": "bpm",
    "kcal": "kcal kcals cal cals calorie calories",
    "reps": "rep reps",
    "%": "% percent",
}
UNITS = {spelt: unit for unit, spellings in _SPELLINGS.items() for spelt in spellings.split()}
_DAY_S = 86_400
SECONDS = {"s": 1, "min": 60, "h": 3600, "day": _DAY_S, "week": 7 * _DAY_S, "month": 30 * _DAY_S}
SECONDS |= {"year": 365 * _DAY_S, "decade": 3650 * _DAY_S}

_WRITTEN = {word: float(value) for value, word in enumerate(NUMBER_WORDS, 1)}
_WRITTEN |= {"fifteen": 15, "twenty": 20, "thirty": 30, "forty": 40, "fifty": 50, "sixty": 60}
_WRITTEN |= {"seventy": 70, "eighty": 80, "ninety": 90, "hundred": 100}
WRITTEN_NUMBERS = frozenset(_WRITTEN)
_WORD = "|".join(_WRITTEN)
_TENS = "|".join(word for word, value in _WRITTEN.items() if 20 <= value < 100)
_SMALL = rf"(?:(?:{_TENS})[ -])?(?:{_WORD})"
_WORDS = rf"(?:(?:{_WORD}) )?hundred(?: (?:and )?{_SMALL})?|{_SMALL}"
# Every repeat is bounded, so the scan is linear.
_NUMBER = r"\d{1,3}(?:,\d{3}){1,2}(?!\d)(?:\.\d{1,3})?|\d{1,7}(?:[.,]\d{1,3})?(?!\d)"
_UNIT = "|".join(sorted(UNITS, key=len, reverse=True))
_QUANTITY = re.compile(
    r"(?<![\d:])(?P<clock>\d{1,3}(?::\d\d){1,2})(?!\d)"
    rf"|(?:(?<!\d)(?P<low>{_NUMBER})|\b(?P<word>(?a:{_WORDS}))\b)"
    rf"(?:(?: ?[-–—] ?| to )(?:(?P<high>{_NUMBER})(?!:\d)|(?P<top>(?a:{_WORDS}))\b))?"
    rf"(?:[\s*-]{{0,3}}(?P<unit>{_UNIT})(?![a-z]))?",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Quantity:
    value: float
    high: float | None
    """The top of a range, such as "60-70 kg"."""
    unit: str | None
    """A clock time, such as 4:32, is in `s` and is read minutes first."""
    start: int
    end: int

    @property
    def seconds(self) -> float | None:
        return self.value * SECONDS[self.unit] if self.unit in SECONDS else None


def quantities_in(text: str) -> list[Quantity]:
    """A number that is written out counts only with a unit."""
    found = []
    for each in _QUANTITY.finditer(text):
        unit = UNITS.get((each["unit"] or "").lower())
        if each["clock"]:
            fields = reversed(each["clock"].split(":"))
            seconds = sum(int(field) * 60**place for place, field in enumerate(fields))
            found.append(Quantity(seconds, None, "s", *each.span()))
        elif each["low"] or unit:
            low = _number(each["low"]) if each["low"] else _written(each["word"])
            high = _number(each["high"]) if each["high"] else None
            if each["top"] and unit:
                high = _written(each["top"])
            found.append(Quantity(low, high, unit, *each.span()))
    return found


def _number(typed: str) -> float:
    """A comma before three digits groups thousands, and any other is a decimal mark."""
    return float(re.sub(r",(?=\d{3})", "", typed).replace(",", "."))


def _written(words: str) -> float:
    total = 0.0
    for word in re.split("[ -]", words.lower()):
        total = (total or 1) * 100 if word == "hundred" else total + _WRITTEN.get(word, 0)
    return total
