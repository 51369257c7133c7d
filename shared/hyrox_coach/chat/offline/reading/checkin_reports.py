"""A check-in told in a sentence, such as "slept 5 hours and my legs are sore"."""

import re
from collections.abc import Iterator

from hyrox_coach.language.number_words import NUMBER_WORD, read_count
from hyrox_coach.language.wording import Part, has

Told = dict[str, float | bool]

_CLAUSE_END = re.compile(
    r"(?<!\d),|,(?!\d)|\b(?:and(?! a half)|but|so(?= i)|plus|though|because|with)\b"
)
_HOURS_AFTER_A_COMMA = re.compile(
    r"\b(slept (?:\w+ly|well|great|like (?:a )?\w+)), "
    r"(?=(?:only |about )?[\d.]+ ?(?:hours?|hrs?|h)\W*(?:,|$))"
)
_NOT_THE_ATHLETE = (
    r"he|she|they|his|her|their|people|athletes|someone|everyone|you|"
    r"partner|friend|mate|wife|husband|client|son|daughter|kids?|baby|teammate"
)
_NOT_TODAY = (
    r"if|when(?:ever)?|usually|normally|always|often|never|sometimes|typically|every|average|"
    r"(?:a|per|each|most) nights?|nightly|tend to|used to|last (?:week|month|year|time|race)|ago|"
    r"will|going to|want to|need|aim\w*|try(?:ing)? to|tomorrow|tonight|i (?:get|sleep)|"
    r"(?:on|last) (?:mon|tues|wednes|thurs|fri|satur|sun)day|"
    r"(?:during|in|at|by|on) (?:the|my|a) (?:\w+ )?(?:race|runs?|stations?|sled|end|lunges|wall)"
)
_PAST = r"was|were|felt|got|yesterday"
_DENIED = (
    r"(?:not|no|never|zero|without)(?: (?:feel|feeling|at|all|that|too|very|so|really|more|"
    r"longer|\w+ or))* $"
)
_STRONG = r"very|really|so|super|extremely|totally|completely|incredibly|seriously|brutally"
_SLIGHT = r"bit|little|slightly|mildly|somewhat|kind of|kinda"

# A feeling is reported on its own ("a bit tired", "legs sore") or after "I am", "legs feel", ...
_DEGREE = (
    rf"(?:(?:{_STRONG}|{_SLIGHT}|a|not|no|pretty|quite|still|just|also|too|all|that|absolutely|"
    r"\w+ or|today|my|i|had|have|got) )*"
)
_BARE = (
    rf"\W*(?:(?:hi|hey|morning|coach|check.?in)\W+)*(?:(?:legs?|quads|calves|body|arms) )?{_DEGREE}"
)
_ABOUT_ME = rf"\b(?:i|am|is|are|feels?|feeling|woke up|been|in|under) {_DEGREE}$"
_A_TOPIC = (
    r"tips|remed\w+|stretches|advice|stiff.leg\w*|rested (?:for )?\d+\w*|fresh (?:start|plan|chat)"
)

_NUMBER = r"\d+(?:[.,]\d+)?"
_ABOUT = (
    r"(?: (?:for|only|just|about|around|like|maybe|roughly|barely|a|good|solid|was|is|of))*:? ?"
)
_HOURS = (
    rf"(?P<hours>{_NUMBER})(?P<half> and a half)?"
    r"(?:(?::| ?h| ?(?:hours?|hrs?) (?=\d\d ?min))(?P<minutes>[0-5]\d)(?: ?m\w*)?|"
    r"(?P<unit> ?(?:hours?|hrs?|h)\b))?"
)
_SLEEP = (
    re.compile(
        rf"\b(?:slept(?: (?:\w+ly|well|great|like (?:a )?[a-z]+|last night))?|sleep){_ABOUT}"
        rf"{_HOURS}(?![\w/:]|[.,]\d| (?:out|days?|nights?|times|min|am|pm|to))"
    ),
    re.compile(rf"\b{_HOURS}(?: of)?(?: (?:good|bad|broken|solid))? (?:sleep|kip)\b"),
)
_MEASURED = {"hrv_ms": r"hrv|rmssd", "resting_hr": r"rhr|resting (?:hr|heart ?rate|pulse)"}
_RATED = {
    "sleep_quality": r"sleep quality|quality|sleep",
    "stress": r"stress(?: level)?",
    "fatigue": r"fatigue|tiredness",
    "soreness": r"soreness",
    "mood": r"mood",
}
_IS = r"(?: (?:is|was|at|of|today|this morning|only|about|down to|up to|an?))*[:=]? ?"

_MUSCLES = (
    r"legs?|quads?|calf|calves|hamstrings?|hammies|glutes?|thighs?|arms?|muscles?|body|abs|lats"
)
_JOINTS = (
    r"knees?|back|ankles?|achilles|shins?|foot|feet|heels?|hips?|elbows?|wrists?|neck|shoulders?|"
    r"groin|throat"
)
_SLEPT = r"(?:slept|sleep was)(?: (?:really|very|so|pretty|super|a bit))?"
# A field, the words for it, and its rating if they are said plainly, strongly, slightly or denied.
_FEELINGS: tuple[tuple[str, str, tuple[int, int, int, int | None]], ...] = (
    ("fatigue", r"exhausted|shattered|knackered|wiped out|wrecked|no energy", (5, 5, 4, None)),
    (
        "fatigue",
        r"(?:tired|fatigued)(?! of)|drained|sluggish|run down|worn out|low (?:on )?energy",
        (4, 5, 3, 2),
    ),
    (
        "fatigue",
        rf"(?:{_MUSCLES}) (?:are|feel|feeling)(?: \w+){{0,2}} (?:heavy|dead)|(?:heavy|"
        r"dead) legs(?! (?:day|session))",
        (4, 5, 3, None),
    ),
    ("fatigue", r"fresh|rested|energi[sz]ed|full of energy", (2, 1, 2, 4)),
    ("soreness", r"sore|achy|aching|stiff|doms|(?<=no )soreness", (4, 5, 3, 1)),
    ("stress", r"stressed|stressful|(?<=no )stress|(?:lots? of|high|much) stress", (4, 5, 3, 1)),
    (
        "mood",
        r"(?:feel|feeling|mood is)(?: \w+)? (?:great|amazing|fantastic)|(?:good|great) mood",
        (4, 5, 4, None),
    ),
    (
        "mood",
        r"(?:bad|low|foul) mood|grumpy|irritable|unmotivated|(?:feel|feeling) (?:low|down)",
        (2, 1, 2, None),
    ),
    (
        "sleep_quality",
        rf"{_SLEPT} (?:terribl[ey]|awful(?:ly)?|horribl[ey]|like (?:crap|shit))|(?:barely|"
        r"hardly) slept|(?:terrible|awful) (?:night|sleep)",
        (1, 1, 1, None),
    ),
    (
        "sleep_quality",
        rf"{_SLEPT} (?:bad(?:ly)?|poor(?:ly)?)|(?:bad|poor|rough|broken|restless) (?:night|sleep)|"
        r"(?:did|could) not sleep|couldn'?t sleep",
        (2, 1, 2, None),
    ),
    (
        "sleep_quality",
        rf"{_SLEPT} (?:well|good|great|like a (?:baby|log))|(?:good|great) (?:night'?s )?sleep",
        (4, 5, 4, None),
    ),
)
_ILL = (
    r"(?:i am|feel|feeling|woke up|still)(?: (?:a bit|really|so|still|feeling|quite|"
    r"pretty))* (?:ill|sick|unwell|under the weather)(?! (?:of|and tired))|"
    r"(?:have|got|caught|down with)(?: got)? (?:an? |the )?(?:\w+ )?(?:cold(?! \w*(?:plunge|"
    r"shower|bath|hands|feet|drink))(?<!got cold)|flu(?! (?:jab|shot))|covid|stomach bug|"
    r"sore throat|chest infection)"
)
_WELL_AGAIN = (
    r"(?:not|no longer) (?:ill|sick|unwell)|(?:cold|flu) (?:is|has) gone|over (?:my|the) (?:cold|"
    r"flu)"
)


def read_checkin(part: Part) -> Told:
    """Only what the athlete states about themselves, this morning. Empty if there is nothing."""
    told: Told = {}
    plain = re.sub(rf"\b(?:{NUMBER_WORD})\b", lambda word: str(read_count(word[0])), part.plain)
    asks = part.is_question or has("^is", plain)
    if asks and not has(r"^(?:i|my|slept|only|feeling)", plain):
        return told
    plain = _HOURS_AFTER_A_COMMA.sub(r"\1 ", plain)
    elsewhere = False
    for clause in _CLAUSE_END.split(plain):
        # "My partner slept badly and is sore" stays about the partner until the athlete returns.
        returns = elsewhere and has(r"today|now|this morning|last night|i am", clause)
        clause_is_elsewhere = has(
            f"{_NOT_THE_ATHLETE}|{_NOT_TODAY}", clause.replace("like a baby", "")
        )
        elsewhere = clause_is_elsewhere or (
            elsewhere and not returns and not _leads_back(clause, plain)
        )
        if not elsewhere:
            told |= dict(_feelings(clause)) | dict(_figures(clause))
    return told


def _leads_back(clause: str, plain: str) -> bool:
    return has("i", clause) and not has(_NOT_TODAY, plain)


def _number(typed: str) -> float:
    return float(typed.replace(",", "."))


def _figures(clause: str) -> Iterator[tuple[str, float]]:
    for pattern in _SLEEP:
        if (found := pattern.search(clause)) and (
            found["unit"] or found["minutes"] or "slept" in clause
        ):
            minutes = 30 if found["half"] else int(found["minutes"] or 0)
            yield "sleep_hours", round(_number(found["hours"]) + minutes / 60, 2)
            break
    for name, words in _MEASURED.items():
        if found := re.search(rf"\b(?:{words}){_IS}({_NUMBER})(?![\d%])", clause):
            yield name, _number(found[1])
    for name, words in _RATED.items():
        found = re.search(
            rf"\b({words}){_IS}(\d+)(?: ?(?:/|out of) ?(5|10))?(?![\w:]|[.,]\d| h)", clause
        )
        if found and (found[1] != "sleep" or found[3]):
            yield name, max((int(found[2]) + 1) // 2, 1) if found[3] == "10" else int(found[2])


def _feelings(clause: str) -> Iterator[tuple[str, int | bool]]:
    is_past = has(_PAST, clause) and not has(
        r"today|this morning|(?:from|after|since)|have got", clause
    )
    for name, words, (plainly, strongly, slightly, denied) in _FEELINGS:
        found = re.search(rf"\b(?:{words})\b", clause)
        if not found or (is_past and name != "sleep_quality"):
            continue
        if name == "soreness" and has(_JOINTS, clause) and not has(_MUSCLES, clause):
            continue
        lead = clause[: found.start()]
        if not (re.fullmatch(_BARE, lead) or re.search(_ABOUT_ME, lead)) or has(_A_TOPIC, clause):
            continue
        if re.search(rf"\b{_DENIED}", lead):
            if denied:
                yield name, denied
            continue
        near = " ".join([*lead.split()[-2:], found[0]])
        yield name, slightly if has(_SLIGHT, near) else strongly if has(_STRONG, near) else plainly
    if has(_WELL_AGAIN, clause):
        yield "ill", False
    elif has(_ILL, clause) and not has("not|no", clause):
        yield "ill", True
