"""Telling a question about the athlete's own log from one for the knowledge base."""

import re
from dataclasses import dataclass
from typing import Literal

from hyrox_coach.chat.offline.reading.exercise_mentions import exercise_named
from hyrox_coach.exercises.engine.catalogue import Catalogue
from hyrox_coach.exercises.engine.exercise import Exercise
from hyrox_coach.language.wording import Part, has
from hyrox_coach.progress.engine.report import Focus

Topic = Literal["totals", "records", "exercise", "last_time", "patterns", "workouts"]


_ADVICE = (
    r"should|how (?:do|can|to|could|would)|improve|increase|boost|tips?|best way|what if|why"
    r"|explain|means?|need|will|would"
    r"|good|normal|predict\w*|plan|programme|program|goal|heart rate|hr|hrv|sleep|slept|eat|protein"
    r"|race|races|plateau\w*|stuck|stall\w*|deload|technique|grip|option|strategy|approach|bet"
    r"|shoes?"
)
_RECORD = (
    r"p[rb]'?s?|personal (?:bests?|records?)|records?|best|max(?:imum)?|maxes|e?1 ?rm"
    r"|one[ -]rep max|heaviest|fastest|quickest|longest|furthest|most(?= (?:weight |reps )?i)"
)
_OWN_RECORD = (
    rf"my (?:[\w-]+ ){{0,4}}(?:{_RECORD})|(?:{_RECORD}) .*i (?:have|ever)"
    r"|(?:did|have) i .*(?:p[rb]s?|records?)"
)
_TREND = (
    r"progress\w*|going|coming along|doing|look\w*|improv(?:ed|ing)|history|trend\w*|stats|numbers"
    r"|gone up|getting (?:better|stronger|faster)"
)
_ABOUT_OWN = r"my (?:\w+ )?{name}\w*|my \d+ ?km?|my progress (?:on|in|with|for)"
_TOTALS = (
    r"my (?:\w+ ){0,2}(?:progress|stats|totals?|mileage|volume|tonnage|consistency|streak|adherence"
    r"|completion|training load|monotony|strain|acwr)"
    r"|my (?:average|avg|mean) (?:\w+ )?(?:rpe|pace|effort)"
    r"|^(?:show |weekly |monthly )?(?:progress|stats)(?: report| update| please| check)?\W*$"
    r"|how (?:am i|have i been|did i) (?:doing|do(?= (?:this|last|in))|progressing|getting on"
    r"|training)"
    r"|how (?:is|was|has|are|have) my (?:training|running|lifting|lifts|runs|strength|fitness"
    r"|stations|station work|week|month|year)"
    r"|(?:am i|have i) (?:been )?(?:getting|got|gotten|making|made|being) (?:any )?(?:fitter"
    r"|stronger|faster|better|progress|consistent)"
    r"|(?:am i|have i) (?:been )?(?:improving|improved|progressing|consistent)"
    r"|how consistent (?:am|have|was) i"
    r"|how (?:much|many|far|often|long)(?: \w+){0,3} (?:did|have) i (?:\w+ )?(?:r[au]n|running"
    r"|row(?:ed)?|skierg|skied|lift(?:ed|ing)?|train(?:ed|ing)?|work(?:ed)? out|do|done|log(?:ged)?"
    r"|miss(?:ed)?|skip(?:ped)?|complete[d]?|cover(?:ed)?|squat\w*|bench\w*|deadlift\w*)"
    r"|(?:summar(?:y|i[sz]e)|review|recap|analy[sz]e)(?: of)? my (?:last )?(?:\w+ )?(?:training"
    r"|running|lifting|weeks?|months?|year|workouts)"
    r"|(?:which|what) stations have i|(?:did|have) i miss(?:ed)? any"
)
_NOT_THE_LOG = (
    r"wrong|if|allowed|rules?|too (?:much|many|far)|have to|assessment|scores?|documents?|pdf"
)
_WORKOUTS = (
    r"what (?:\w+ )?(?:did|have) i (?:do|done|train|log|logged)|did i (?:train|work out|run|lift)"
    r"|my (?:last|latest|recent) (?:\w+ )?(?:workouts?|sessions?)"
    r"|my (?:training |workout )(?:log|history)|when did i last (?:train|work out)"
)
_PATTERNS = (
    r"my (?:training |workout )?(?:patterns?|habits)"
    r"|(?:days?|when|how long|how often) do i (?:usually |normally |mostly )?(?:train|work out)"
)
_FOCUS: tuple[tuple[Focus, str], ...] = (
    ("running", r"r[au]n|runs|running|mileage|km|miles|kilometres|far|pace|faster"),
    ("volume", r"lift\w*|tonnage|volume|stronger|strength|load|monotony|strain|acwr|sets"),
    ("stations", r"stations?"),
    (
        "consistency",
        r"consisten\w+|streak|often|times|miss\w*|skip\w*|adherence|completion|days did|days have",
    ),
)


@dataclass(frozen=True)
class LogQuestion:
    topic: Topic
    focus: Focus = "overall"
    exercise: Exercise | None = None
    name: str | None = None
    """The exercise as typed, which may leave its implement open."""


def asks_for_totals(part: Part) -> bool:
    return part.has(_TOTALS) and not part.has(_NOT_THE_LOG)


def read_log_question(part: Part, catalogue: Catalogue) -> LogQuestion | None:
    requested = part.is_question or part.has(
        r"^(?:show|see|check|view|list|summar\w+|review|recap|analy[sz]e)"
    )
    terse = len(part.plain.split()) <= 5 and not part.has(r"is|was|i|got|hit|new|\d+ ?(?:kg|lb)")
    if not (requested or terse) or part.has(_ADVICE):
        return None
    # A bare race distance means running.
    distance = "run" if has(r"\d+ ?km?|mile|marathon|parkrun", part.text.lower()) else None
    name = exercise_named(part.text, catalogue) or distance
    exercise = catalogue.find(name) if name else None
    own = part.has("my|i") or (terse and not part.is_question and part.has(r"p[rb]|e?1 ?rm"))
    own = own or part.has(r"^(?:any|new) (?:new )?p[rb]'?s?")
    if part.has(_PATTERNS):
        return LogQuestion("patterns", "consistency")
    if (
        own
        and exercise
        and part.has("last time|did i last|my (?:last|latest)|did i \\w+ last\\W*$")
    ):
        return LogQuestion("last_time", exercise=exercise, name=name)
    if (
        own
        and part.has(_OWN_RECORD if part.has("my|i") else _RECORD)
        and not part.has(r"can i|do i|am i|for (?:my|me)|hyrox|world")
    ):
        if exercise:
            return LogQuestion("records", exercise=exercise, name=name)
        if part.has(r"p[rb]'?s|records|bests|maxes|best lifts|any (?:new )?p[rb]"):
            return LogQuestion("records")
    if asks_for_totals(part):
        if (
            exercise
            and exercise.pattern != "run"
            and not (exercise.station and part.has("how (?:much|many|far)"))
        ):
            return LogQuestion("exercise", exercise=exercise, name=name)
        focus: Focus = next((focus for focus, words in _FOCUS if part.has(words)), "overall")
        return LogQuestion(
            "totals", "stations" if exercise and exercise.station else focus, exercise
        )
    if (
        exercise
        and part.has(_TREND)
        and part.has(_ABOUT_OWN.format(name=re.escape((name or "").split()[0])))
    ):
        return LogQuestion("exercise", exercise=exercise, name=name)
    return LogQuestion("workouts") if part.has(_WORKOUTS) else None
