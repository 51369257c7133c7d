"""An error as the athlete reads it: no field's name, no setting and no validator's wording."""

import re

_SETTING = re.compile(r" \((HYROX_[A-Z_]+)\)")
_FOR_THE_OPERATOR = re.compile(r"\b[A-Z]{2,}_[A-Z_]+\b|`hyrox-coach ")
_FOR_A_PROGRAMMER = re.compile(
    r"[A-Za-z]_[A-Za-z]|`|/v1/|/openapi|\["
    r"|\b(?:ids?|JSON|UUID|URL|HTTP|API|NUL|Unicode|Input|Idempotency|token|cursor)\b"
)
# What the athlete typed or uploaded may look like anything.
_QUOTED = re.compile(r"""(?<!\w)(["']).*?\1""")
_SENTENCE_END = re.compile(r"(?<=[.?!])\s+(?=[A-Z`/])")
_NEEDS_A_SUBJECT = re.compile(
    r"(?:it )?((?:is|should|must|cannot|contains|differs|disagrees) .*)", re.S
)
_THE_APPS_OWN = re.compile(r"(?:^|[._])(?:id|body|cursor|limit|messages)(?:\.|$)")
_UNITS = {"kg": "kg", "lb": "lb", "cm": "cm", "m": "m", "ms": "ms", "s": "seconds"}
_WORDS = {"hr": "heart rate", "hrv": "HRV", "rpe": "RPE", "avg": "average", "max": "maximum"}
_NAMES = {
    "started_at": "start time",
    "timezone": "time zone",
    "sleep_hours": "hours of sleep",
    "reps": "number of reps",
    "sets": "number of sets",
    "days": "number of days",
    "minutes": "number of minutes",
    "total_s": "finish time",
    "goal_s": "goal time",
    "runs_s": "run time",
    "stations_s": "station time",
    "bar_kg": "bar's weight",
    "plates_kg": "plate's weight",
    "from": "first day",
    "to": "last day",
    "to_date": "new date",
    "run_5k_s": "5 km time",
    "simulation_s": "simulation's time",
    "ill": "illness",
}


def is_typed_by_athletes(field: str) -> bool:
    return not _THE_APPS_OWN.search(field)


def name_and_unit(field: str) -> tuple[str, str]:
    """`sets.2.weight_kg` is the "weight in set 3", in "kg"."""
    # Pydantic also lists the members of a union, like `int` or `list[str]`.
    steps = re.findall(r"(?:^|\.)(?!(?:int|str|bool|float)\b)([a-z][a-z0-9_]*)(?=\.|$)", field)
    if not steps:
        return "entry", ""
    unit = next((_UNITS[end] for step in steps if (end := step.split("_")[-1]) in _UNITS), "")
    words = [_WORDS.get(word, word) for word in steps[-1].split("_") if word not in _UNITS]
    name = _NAMES.get(steps[-1]) or " ".join(words)
    in_set = re.match(r"sets\.(\d+)\.", field)
    return f"{name} in set {int(in_set[1]) + 1}" if in_set else name, unit


def without_settings(detail: str) -> str:
    return _SETTING.sub("", detail)


def _is_plain(sentence: str) -> bool:
    return not _FOR_A_PROGRAMMER.search(_QUOTED.sub("", sentence))


def for_the_athlete(detail: str, field: str | None = None) -> str:
    """The sentences of a detail that an athlete can use, which may be none."""
    text = without_settings(detail).removeprefix(f"{field}: ")
    if field and (predicate := _NEEDS_A_SUBJECT.fullmatch(text)):
        text = f"The {name_and_unit(field)[0]} {predicate[1]}"
    first, *rest = _SENTENCE_END.split(text)
    # Advice makes no sense without the sentence that says what is wrong.
    if not _is_plain(first):
        return ""
    opening = first if text == detail else first[:1].upper() + first[1:]
    return " ".join([opening, *filter(_is_plain, rest)])


def for_the_operator(detail: str) -> str | None:
    """What a detail says of settings and commands."""
    if setting := _SETTING.search(detail):
        return f"{setting[1]} sets this limit."
    return detail if _FOR_THE_OPERATOR.search(detail) else None
