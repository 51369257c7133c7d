"""A workout told in a sentence: "squats 5x5 at 100kg, then rowed 2k in 7:40"."""

import re
from dataclasses import dataclass, field, replace
from typing import Any

from hyrox_coach.chat.offline.reading.exercise_mentions import VERBS
from hyrox_coach.chat.offline.reading.told_amounts import Amounts, read_amounts
from hyrox_coach.core.vocabulary import WeightUnit, WorkoutType
from hyrox_coach.exercises.engine.catalogue import Catalogue
from hyrox_coach.exercises.engine.exercise import Exercise
from hyrox_coach.language.number_words import HOW_MANY, NUMBER_WORD, read_count
from hyrox_coach.language.spelling import normalise
from hyrox_coach.workouts.engine.measures import type_of_sport

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:[a-z]*(?:ry|ch|il|ust|ber)|[eyt])?"
_WHEN = (
    rf"20\d\d-\d\d-\d\d|\d\d?[./]\d\d?[./]20\d\d|\d\d?(?:st|nd|rd|th)? (?:of )?{_MONTH}(?: 20\d\d)?"
    rf"|{_MONTH} \d\d?(?:st|nd|rd|th)?|(?:{HOW_MANY}) (?:days?|weeks?) ago"
    r"|(?:at )?\d\d?(?::\d\d)? ?[ap]m|(?:the )?day before yesterday"
    r"|(?:to|yester|mon|tues|wednes|thurs|fri|satur|sun)day(?:'?s)?|tonight"
    r"|(?:this|last) (?:morning|afternoon|evening|night)"
)
_REWRITES = (
    (r"[×*]", "x"),
    (r"(?<=\d),(?=\d{3}(?!\d) ?m)", ""),
    (r"(?<![\d,])(\d+),(\d\d?)(?= ?(?:k|lb|mi|h))", r"\1.\2"),
    (
        r"(?<=[\dgb ])(x ?|for )(\d\d?(?:, ?\d\d?)+)(?![\d.:]| ?[a-z])",
        lambda m: m[1] + re.sub(", ?", "/", m[2]),
    ),
    (r"(?<![a-z])(?:kgs|kilos?|kilograms?)\b", "kg"),
    (r"(?<![a-z])(?:lbs|pounds?)\b", "lb"),
    (rf"\b(?:{_WHEN})\b", " "),
    (r"\b(ran|jogged|cycled|walked)( for)? ([1-9]\d)m\b", r"\1 \3 min"),
    (r"\ban hour and a half\b", "90 min"),
    (r"\bhalf an hour\b", "30 min"),
    (r"\b(?:an|one) hour\b", "1 hour"),
    (r"(hours?|hrs?|mins?|minutes?) and (?=\d+ ?(?:min|sec))", r"\1 "),
    (r"\b(?:a )?half[ -]marathon\b", "run 21097.5 m"),
    (r"\b(?:a )?marathon\b", "run 42.195 km"),
    (r"\bparkrun\b", "run 5 km"),
    (r"\b(?:bike ride|ride|cycle|spin(?:ning)?(?= class| session))\b", "bike"),
    (r"\bhik(?:e|ing)\b", "walk"),
    (r"\bas (?:planned|written)\b,?(?: but| except)?", ";"),
    (r"\ba mile\b(?<!\d a mile)", "1 mile"),
    (
        r"\b(?:for )?a (single|double|triple)\b(?![ -](?:leg|arm))",
        lambda m: f"{'sdt'.index(m[1][0]) + 1} reps",
    ),
    (rf"\b({NUMBER_WORD})\b(?= sets| reps)", lambda m: str(read_count(m[1]))),
    (r"\bclean (?:and|&) (jerk|press)", r"clean_and_\1"),
)
_BREAK = re.compile(r"[,;\n!]|\.(?!\d)|\s(?:and|then|plus|followed by|\+|&|-)\s")
_FILLER = re.compile(
    r"(?<![\w-])(?:log(?:ged)?|record|save|add|track|please|pls|can|could|you|coach|i|i've|ive|have"
    r"|had|just"
    r"|did|done|do|finished|completed|hit|got|managed|went|smashed|lifted|also|then|and|a|an|the|my"
    r"|me|some|of"
    r"|for|in|at|on|with|x|it|that|this|was|were|took|total|overall|about|around|each|per|hand|side"
    r"|sets?|reps?"
    r"|easy|hard|heavy|light|quick|long|steady|slow|fast|tempo|recovery|nice|good|great|solid|new"
    r"|pr|pb|earlier"
    r"|last|morning|evening|pace|intervals?|felt|like|workout|session|training|gym|assistance|help"
    r"|planned"
    r"|mark|as|tick|off|up to|worked)(?![\w-])|[@:?()]"
)
_SESSION_TYPES: tuple[tuple[WorkoutType, str], ...] = (
    ("hyrox_simulation", r"simulation|sim"),
    ("recovery", r"yoga|mobility|stretch(?:ing|ed)?|foam roll\w*|recovery (?:session|workout)"),
    ("technique", r"technique|drills"),
    (
        "hybrid",
        r"hybrid|hyrox(?= (?:class|session|workout|training))"
        r"|crossfit|circuits?|hiit|metcon|wod|compromised",
    ),
    ("strength", r"strength|weights|lifting|leg day|(?:upper|lower|full) body|gym"),
)
_SESSION_WORDS = re.compile(
    rf"\b(?:{'|'.join(words for _, words in _SESSION_TYPES)}|hyrox|class|full|half|mini)\b"
)
# Figures that are not the work itself. They are kept as notes.
_ASIDE = re.compile(
    r"\b(?:(?:avg|average|max) )?(?:(?<!\d )(?:hr|heart rate)(?: of| was)? \d{2,3}(?: ?bpm)?"
    r"|\d{2,3} ?bpm)"
    r"|\b\d+ ?(?:kcal|calories|degrees|spm|watts)\b|\b\d+ ?m (?:of )?(?:elevation|climbing)"
    r"|\b\d+(?::\d\d)? ?(?:s|secs?|seconds|mins?|minutes?)? (?:rest|recovery"
    r"|recoveries)\b(?! (?:run|jog|session|ride))"
)
_MOST_NAME_WORDS = 5
# About the least that a whole workout, a metre and a rep can take.
_LEAST_WORKOUT_S, _LEAST_METRE_S, _LEAST_REP_S = 300, 0.2, 1.5


@dataclass
class ToldWorkout:
    arguments: dict[str, Any] = field(default_factory=dict)
    """For `log_workout`."""
    unread: list[str] = field(default_factory=list)
    """Figures that could not be placed. Nothing should be logged while there are any."""


def read_workout(
    text: str, catalogue: Catalogue, units: WeightUnit, *, as_planned: bool = False
) -> ToldWorkout:
    """With `as_planned`, the plan has whatever figures are left out."""
    plain = " ".join(normalise(text.replace("\n", ";")).lower().split())
    for pattern, replacement in _REWRITES:
        plain = re.sub(pattern, replacement, plain)
    told = ToldWorkout({"as_planned": True} if as_planned else {})
    items: list[tuple[Exercise, Amounts]] = []
    if asides := _ASIDE.findall(plain):
        told.arguments["notes"] = ", ".join(asides)
    rounds = None
    for clause in filter(str.strip, _BREAK.split(_ASIDE.sub(" ", plain))):
        if circuit := re.search(r"\b(\d\d?) rounds?\b(?: of)?", clause):
            rounds, clause = int(circuit[1]), clause.replace(circuit[0], " ")
        known = len(items)
        _place(clause.strip().replace("_", " "), items, told, catalogue)
        if rounds and len(items) > known:
            exercise, amounts = items[-1]
            items[-1] = exercise, replace(amounts, count=rounds * (amounts.count or 1))
    if not re.search(r"\b(?:each|per|every)\b(?! (?:hand|side|leg|arm))", plain):
        _take_whole_time(items, told, in_rounds=bool(rounds))
    for kind, words in _SESSION_TYPES:
        if (not items or kind == "hyrox_simulation") and re.search(rf"\b(?:{words})\b", plain):
            told.arguments.setdefault("type", kind)
    if told.arguments.get("type") == "hyrox_simulation" and (
        part := re.search(r"\b(half|mini)\b", plain)
    ):
        told.arguments["title"] = f"{part[1].capitalize()} simulation"
    _add_items(items, told, units)
    return told


def _take_whole_time(
    items: list[tuple[Exercise, Amounts]], told: ToldWorkout, *, in_rounds: bool
) -> None:
    """A time beside repeated sets is the workout's, if all the work fits into it."""
    least_s = sum(
        (it.count or 1) * ((it.distance_m or 0) * _LEAST_METRE_S + sum(it.reps) * _LEAST_REP_S)
        for _, it in items
    )
    timed = [n for n, (_, it) in enumerate(items) if it.duration_s and (it.reps or it.distance_m)]
    if not timed or "duration_s" in told.arguments:
        return
    exercise, last = items[timed[-1]]
    repeated = ((last.count or 1) > 1 or len(last.reps) > 1) and (in_rounds or last.reps)
    if repeated and (last.duration_s or 0) >= max(least_s, _LEAST_WORKOUT_S):
        told.arguments["duration_s"] = last.duration_s
        items[timed[-1]] = exercise, replace(last, duration_s=None)


def _place(
    clause: str, items: list[tuple[Exercise, Amounts]], told: ToldWorkout, catalogue: Catalogue
) -> None:
    if re.search(r"\b(?:farmers|carry|dumbbells?|kettlebells?|dbs?)\b", clause):
        # "2 x 24 kg" is a weight in each hand.
        clause = re.sub(r"(?<![\dx])(?<!x )2 ?x ?(?=[\d.]+ ?(?:kg|lb))", "", clause)
    amounts = read_amounts(clause)
    name = " ".join(
        dict.fromkeys(
            " ".join(
                VERBS.get(word, word) for word in _FILLER.sub(" ", amounts.words).split()
            ).split()
        )
    )
    figures = {key: v for key, v in vars(amounts).items() if key != "words" and v not in (None, ())}
    lifted = bool(amounts.reps and (amounts.weight or amounts.count))
    if re.search(r"\b(?:assist|help)", clause) and amounts.weight:
        amounts = replace(amounts, weight=-abs(amounts.weight))
    exercise = _exercise(name, amounts, catalogue, lifted)
    if re.search(r"\d", name):
        told.unread.append(clause)
    elif exercise:
        items.append((exercise, amounts))
    elif not figures:
        return
    elif set(figures) <= {"rpe", "duration_s"} and not _awaits_time(items, clause, amounts):
        told.arguments |= figures
    elif not items or _SESSION_WORDS.sub("", name).strip():
        told.unread.append(clause)
    elif any(getattr(items[-1][1], key) not in (None, ()) for key in figures):
        # "100 x 5, 105 x 3": more sets of the same exercise.
        before = items[-1][1]
        weight = before.weight if amounts.weight is None else amounts.weight
        items.append(
            (items[-1][0], replace(amounts, weight=weight, unit=amounts.unit or before.unit))
        )
    else:
        items[-1] = (items[-1][0], replace(items[-1][1], **figures))


def _awaits_time(items: list[tuple[Exercise, Amounts]], clause: str, amounts: Amounts) -> bool:
    last = items[-1][1] if items else Amounts()
    untimed = bool(last.distance_m and not last.duration_s and not last.count)
    return untimed and bool(amounts.duration_s) and clause.startswith("in ")


def _exercise(name: str, amounts: Amounts, catalogue: Catalogue, lifted: bool) -> Exercise | None:
    bare = " ".join(_SESSION_WORDS.sub(" ", name).split())
    if not bare:
        return None
    found = catalogue.find(name) or catalogue.find(bare)
    if found and found.key == "row" and amounts.weight and amounts.reps:
        return catalogue.resolve("barbell row")
    if not found and (amounts.distance_m or amounts.duration_s) and not lifted:
        # "Ran 8k along the river"
        known = (catalogue.find(word) for word in bare.split())
        found = next((it for it in known if it and it.pattern in ("run", "endurance")), None)
    if not found and lifted and len(bare.split()) <= _MOST_NAME_WORDS:
        return catalogue.resolve(bare.capitalize())
    return found


def _add_items(items: list[tuple[Exercise, Amounts]], told: ToldWorkout, units: WeightUnit) -> None:
    if len(items) == 1 and items[0][0].pattern in ("run", "endurance") and not items[0][1].count:
        exercise, amounts = items[0]
        if amounts.reps or amounts.weight:
            told.unread.append(f"the number with {exercise.name.lower()}, which has no unit")
        whole = {
            "distance_m": amounts.distance_m,
            "duration_s": amounts.duration_s,
            "rpe": amounts.rpe,
        }
        kind = "run" if exercise.pattern == "run" else type_of_sport(exercise.key) or "other"
        title = {} if exercise.key in (kind, "bike") else {"title": exercise.name}
        told.arguments = {"type": kind, **title, **_given(whole), **told.arguments}
        return
    rated = [amounts.rpe for _, amounts in items if amounts.rpe is not None]
    if len(rated) == 1 and items[-1][1].rpe is not None:
        told.arguments.setdefault("rpe", rated[0])
    for exercise, amounts in items:
        reloaded = "as_planned" in told.arguments and amounts.weight is not None
        if not (amounts.reps or amounts.distance_m or amounts.duration_s or reloaded):
            told.unread.append(f"how much you did of {exercise.name}")
        told.arguments.setdefault("sets", []).extend(
            _given(
                {
                    "exercise": exercise.name,
                    "count": amounts.count if len(amounts.reps) < 2 else None,
                    "reps": reps,
                    f"weight_{amounts.unit or units}": amounts.weight,
                    "distance_m": amounts.distance_m,
                    "duration_s": amounts.duration_s,
                    "rpe": amounts.rpe,
                }
            )
            for reps in amounts.reps or (None,)
        )


def _given(values: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value is not None}
