"""Reading a question about one lift: what to load, what to do instead, whether it has stalled."""

import re
from dataclasses import dataclass
from typing import Literal

from hyrox_coach.chat.offline.reading.exercise_mentions import exercise_named
from hyrox_coach.exercises.engine.catalogue import Catalogue
from hyrox_coach.exercises.engine.exercise import Exercise
from hyrox_coach.exercises.engine.names import equipment_named
from hyrox_coach.language.wording import Part, has
from hyrox_coach.strength.engine.progression import Progression

Intent = Literal["load", "instead", "stalling"]

_INSTEAD = (
    r"instead of|in place of|alternatives? (?:to|for)|substitut\w+|subs? for|swap|replace\w*"
    r"|what else can i do|(?:alternatives?|subs?|instead)\W*$"
)
_SWAPS = (
    r"\b(?:swap|switch|replace|trade|change|sub out) (?P<old>.+?) (?:for|with|to) (?P<new>.+)",
    r"\b(?:sub|substitute) (?P<new>.+?) for (?P<old>.+)",
    r"^(?P<new>.+) (?:instead of|in place of|rather than|replace|(?:substitute|alternative|sub) "
    r"(?:for|to)) (?P<old>.+)",
)
_NOT_TRAINING = r"race|in (?:a )?hyrox|allowed|rules?|shoes?|plan|(?!today)\w+day|tomorrow"
LACKS = re.compile(
    r"\b(?:no|without|not have)(?: an?| any| the)? ([a-z]+(?: [a-z]+)?)"
    r"|([a-z]+) (?:is|are) (?:all )?(?:taken|busy|broken|in use)"
)
_ROUTINE = r"warm.?up (?:for|before|on)|how long .*rest between"
_STALLING = r"stall\w*|plateau\w*|stagnat\w+|stuck (?:on|at|with)|deload|not (?:going up|moving)"
_GENERAL = r"what is an?|what does|what causes|why do|how (?:do|can|to|often)|technique|form"
_LOAD = (
    r"(?:what|which) (?:weight|load)|how (?:much|heavy)|(?:weight|load)s? (?:for|on|today)"
    r"|prescri\w+|work(?:ing)? (?:weight|sets?)|warm.?up sets|how many \w+(?: \w+)? should i do"
    r"|what is my (?:\w+ ){1,3}(?:today|tonight|tomorrow)"
    r"|what (?:should|do|shall|can) i (?:be )?(?:lift\w*|put|load|use|hit|go for)"
)
_LIFT_AS_VERB = (
    r"what (?:should|do|shall|can|am) i (?:be )?(?:\w+ )?"
    r"(?:squat|bench|deadlift|press|curl|clean|snatch)\w*"
)
_PERSONAL = r"i|my|me|today|tonight|tomorrow|next (?:time|session|workout)|prescri\w+"
_ELSEWHERE = (
    r"(?:did|have) i|last time|record|pr|pb|best|max|1rm|able to|need to|good|enough|improve|"
    r"race|hyrox|open|pro|doubles|relay|women|men|rules?|allowed|eat|drink|protein|shoes?|rest|"
    r"pace|week|plan|often"
)
_SETS_BY_REPS = re.compile(r"\b(\d{1,2}) ?(?:x|×|by|sets? of) ?(\d{1,3})\b")
_REPS = re.compile(r"\b(\d{1,3}) ?reps?\b|\b(?:for|set of) (\d{1,2})s?\b(?! ?(?:kg|lb|sets?|m)\b)")
_NAMED_REPS = {r"singles?(?! (?:arm|leg))": 1, "triples?": 3, "fives": 5}
_PROGRESSIONS: dict[Progression, str] = {
    "pyramid": "pyramid",
    "percentage": "percentage",
    "autoregulated": r"auto.?regulat\w+",
}
_STATION_NICKNAMES = ("lunge", "walking_lunge", "burpee")


@dataclass(frozen=True)
class LiftQuestion:
    intent: Intent
    exercise: Exercise
    sets: int | None = None
    reps: int | None = None
    progression: Progression | None = None
    proposed: Exercise | None = None
    """What the athlete would do in its place."""
    lacking: tuple[str, ...] = ()
    """Equipment that the message says is not at hand."""


def read_question(part: Part, catalogue: Catalogue) -> LiftQuestion | None:
    asks = part.is_question or part.has("^(?:swap|switch|replace|sub|substitute)")
    if swap := asks and not part.has(_NOT_TRAINING) and _swap_in(part.plain, catalogue):
        return LiftQuestion("instead", swap[0], proposed=swap[1])
    intent, exercise = _intent(part), None
    earlier = None
    if intent is None and part.is_elliptical and part.is_question and part.previous:
        # "And bench?" and "for 8 reps?" keep the rest of the question before them.
        earlier = read_question(part.previous, catalogue)
    if not (intent or earlier):
        return None
    exercise = _exercise_in(part.plain, catalogue)
    sets, reps = _sets_and_reps(part.plain)
    if earlier and (exercise or reps) and len(part.plain.split()) <= 6:
        intent, exercise = earlier.intent, exercise or earlier.exercise
    elif exercise is None and part.before:
        exercise = _exercise_in(part.before[-1].plain, catalogue)
    if intent is None or exercise is None:
        return None
    is_lift = exercise.measure == "reps" and not exercise.station
    # A station's load is a question about the rules, unless it is for a day's training.
    trains = exercise.start_ratio and part.has(r"today|tonight|tomorrow|prescri\w+")
    if intent == "load" and exercise.key in _STATION_NICKNAMES and not reps:
        return None
    if intent != "instead" and not (is_lift or (intent == "load" and trains)):
        return None
    progression = next((name for name, said in _PROGRESSIONS.items() if part.has(said)), None)
    return LiftQuestion(intent, exercise, sets, reps, progression, lacking=_lacking(part))


def _exercise_in(plain: str, catalogue: Catalogue) -> Exercise | None:
    name = exercise_named(plain, catalogue)
    return catalogue.find(name) if name else None


def _swap_in(plain: str, catalogue: Catalogue) -> tuple[Exercise, Exercise] | None:
    """What goes and what takes its place, where both are named."""
    for pattern in _SWAPS:
        if found := re.search(pattern, plain):
            old, new = (_exercise_in(found[side], catalogue) for side in ("old", "new"))
            if old and new and old != new:
                return old, new
    return None


def _lacking(part: Part) -> tuple[str, ...]:
    said = " , ".join(each.plain for each in (*part.before, part))
    named = ["".join(groups) for groups in LACKS.findall(said)]
    return tuple(sorted({item for it in named for item in equipment_named(it)}))


def _intent(part: Part) -> Intent | None:
    if part.has(_INSTEAD):
        elsewhere = part.has(rf"{_NOT_TRAINING}|can i (?!do|use|swap|replace|sub)\w+")
        return None if elsewhere else "instead"
    if part.has(_STALLING):
        return "stalling" if part.has("i|my") and not part.has(_GENERAL) else None
    if part.is_question and part.has(_ROUTINE) and part.has(_PERSONAL):
        return None if part.has(_NOT_TRAINING) else "load"
    if part.has(_ELSEWHERE):
        return None
    numbered = _sets_and_reps(part.plain)[1] is not None
    asks = part.is_question or part.has(r"prescri\w+|weight for|what weight|how heavy")
    if asks and (
        part.has(_LIFT_AS_VERB) or (part.has(_LOAD) and (numbered or part.has(_PERSONAL)))
    ):
        return "load"
    return "load" if numbered and part.has("give me|^what (?:for|should i do)") else None


def _sets_and_reps(plain: str) -> tuple[int | None, int | None]:
    if both := _SETS_BY_REPS.search(plain):
        return int(both[1]), int(both[2])
    if reps := _REPS.search(plain):
        return None, int(reps[1] or reps[2])
    return None, next((count for said, count in _NAMED_REPS.items() if has(said, plain)), None)
