"""The figures in one clause of a told workout: "5x5 at 100kg", "8k in 42 min", "rpe 6"."""

import re
from dataclasses import dataclass

from hyrox_coach.core.durations import parse_duration
from hyrox_coach.core.units import METRES_PER_MILE
from hyrox_coach.core.vocabulary import WeightUnit

_N = r"(?<![\d.:])(\d{1,6}(?:\.\d{1,3})?)(?![\d:]|\.\d)"
_WHOLE = r"(?<![\d.:])(\d{1,4})(?![\d:]|\.\d)"
_CLOCK = r"\d{1,3}:\d\d(?::\d\d)?(?:\.\d)?"
_LENGTHS = {
    r"k|kms?|kilomet(?:re|er)s?": 1000,
    r"mi|miles?": METRES_PER_MILE,
    r"m|metres?|meter": 1,
    r"yds?|yards?": 0.9144,
}
_LENGTH = "|".join(_LENGTHS)
_SPAN = (
    r"(?:\d+(?:\.\d+)? ?(?:hours?|hrs?|h)(?![a-z])(?: ?\d{1,2} ?(?:minutes?|mins?|m)?(?!\w))?"
    r"|\d+(?:\.\d+)?[ -]?(?:minutes?|mins?)(?: ?\d{1,2} ?(?:seconds?|secs?|s)?(?!\w| ?x))?"
    r"|\d+m ?\d{1,2}s|\d+ ?(?:seconds?|secs?|s))(?![a-z])"
)
_MOST_SETS = 20


@dataclass(frozen=True)
class Amounts:
    words: str = ""
    """What is left of the clause without them."""
    count: int | None = None
    reps: tuple[int, ...] = ()
    weight: float | None = None
    unit: WeightUnit | None = None
    distance_m: float | None = None
    duration_s: int | None = None
    rpe: float | None = None


class _Clause:
    def __init__(self, text: str) -> None:
        self.text = text

    def take(self, pattern: str) -> tuple[str, ...]:
        """The pattern's groups, which leave the text. Empty if it is not there."""
        if not (found := re.search(pattern, self.text)):
            return ()
        self.text = f"{self.text[: found.start()]} {self.text[found.end() :]}"
        return tuple(group for group in found.groups() if group is not None)


def read_amounts(text: str) -> Amounts:
    clause = _Clause(text)
    rpe = clause.take(rf"\b(?:rpe|effort)(?: of| was|:)? ?{_N}(?: ?/ ?10)?") or clause.take(
        rf"(?<![x/])(?<!x ){_N} ?(?:/ ?10\b(?!/)|out of 10|rpe)"
    )
    pace = clause.take(rf"({_CLOCK}) ?(?:min)? ?(?:(?:/|per|an?) ?(km?|mile|mi|500 ?m?)\b|pace)")
    span = clause.take(rf"(?<![\d.])({_SPAN}|{_CLOCK})|(?<=\bin )(\d+m)\b")
    length = clause.take(rf"{_N} ?({_LENGTH})(?![a-wyz])")
    distance_m = _metres(*length) if length else None
    duration_s = parse_duration(span[0].replace("-", " ")) if span else None
    if pace and distance_m and not duration_s:
        per = pace[1] if len(pace) > 1 else "mi" if length[1].startswith("mi") else "km"
        metres = 500 if per.startswith("500") else _metres("1", per)
        duration_s = round(parse_duration(pace[0]) * distance_m / metres)

    weight = clause.take(rf"(?:(?<!\w)([-+]))?{_N} ?(kg|lb)(?![a-wyz])")
    unit: WeightUnit | None = None if not weight else "lb" if weight[-1] == "lb" else "kg"
    load = float("".join(weight[:-1])) if weight else None
    count, reps, bare_load = _sets_and_reps(
        clause, weighed=bool(weight), timed=bool(length or span)
    )
    load = bare_load if load is None else load
    if load is None and (bare := clause.take(rf"(?:@|\bat|\bwith) ?{_N}")):
        load = float(bare[0])
    rpe = rpe or clause.take(r"@ ?(10|\d(?:\.5)?)(?![\d.])")
    words = " ".join(clause.text.split())
    return Amounts(
        words, count, reps, load, unit, distance_m, duration_s, float(rpe[0]) if rpe else None
    )


def _metres(value: str, unit: str) -> float:
    return float(value) * next(size for name, size in _LENGTHS.items() if re.fullmatch(name, unit))


def _sets_and_reps(
    clause: _Clause, *, weighed: bool, timed: bool
) -> tuple[int | None, tuple[int, ...], float | None]:
    """How many sets, their reps, and a weight given with no unit."""
    if listed := clause.take(r"(\d{1,3}(?:/\d{1,3})+)"):
        lead = () if weighed else clause.take(rf"{_N} ?(?:x|for)")
        return None, tuple(map(int, listed[0].split("/"))), float(lead[0]) if lead else None
    if not weighed and (
        three := clause.take(r"(?<![\d.])([\d.]*\d) ?x ?(\d+) ?x ?(\d+(?:\.\d+)?)")
    ):
        first, middle, last = three[0], int(three[1]), three[2]
        if first.isdecimal() and int(first) <= _MOST_SETS and float(last) > int(first):
            return int(first), (middle,), float(last)
        if first.count(".") < 2 and last.isdecimal():
            return int(last), (middle,), float(first)
    if after := clause.take(rf"(?<![\d\w])x ?{_WHOLE} ?x ?{_WHOLE}"):
        return int(after[1]), (int(after[0]),), None
    if pair := clause.take(rf"{_N} ?(?:x|sets? (?:of|x)|rounds of) ?{_WHOLE}(?: ?reps?)?"):
        if not weighed and (float(pair[0]) > _MOST_SETS or "." in pair[0]):
            sets = clause.take(rf"{_WHOLE} sets?")
            return int(sets[0]) if sets else None, (int(pair[1]),), float(pair[0])
        lead = () if weighed else clause.take(rf"{_N} for\b")
        return int(float(pair[0])), (int(pair[1]),), float(lead[0]) if lead else None
    sets = clause.take(rf"{_WHOLE} (?:sets?|rounds?)\b")
    if timed:
        sets = sets or clause.take(rf"{_WHOLE} ?x(?![a-z])|(?<![a-z])x ?{_WHOLE}")
    count = int(sets[0]) if sets else None
    if not weighed and (lifted := clause.take(rf"{_N} for {_WHOLE}(?: reps?)?")):
        return count, (int(lifted[1]),), float(lifted[0])
    reps = clause.take(rf"{_WHOLE} ?reps?\b") or clause.take(
        rf"(?:(?<![a-z])x|\bfor) ?{_WHOLE}"
        rf"|(?<!@)(?<!@ )(?<!at )(?<!with ){_WHOLE} ?(?:x(?![a-z])|(?= [a-z@]))"
    )
    return count, tuple(map(int, reps)), None
