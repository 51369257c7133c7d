"""Ordinary pain and injury: where the athlete says it hurts, and where it no longer does."""

import re
from collections.abc import Iterator

from hyrox_coach.language.body import CONDITIONS, PARTS, areas_in
from hyrox_coach.language.respelling import normalise, words
from hyrox_coach.language.scope import after, before, is_denied, is_hypothetical
from hyrox_coach.safety.engine.signs import HURT, SWOLLEN

_MUSCLES = frozenset({"hamstring", "quad", "calf", "chest", "hip", "shoulder", "back", "neck"})
_PART = "|".join(PARTS.values())
_PLACE = "|".join([*CONDITIONS.values(), _PART])
_PLACES = (
    rf"(?:{_PLACE})(?: (?:and|or|,(?! my)) (?:(?:my|left|right|both) ){{0,2}}(?:{_PLACE})){{0,3}}"
)
_SORE = r"sore|soreness|ach(?:e|es|ed|ing|y)|killing me|tender"
_INJURY = (
    r"injur\w+|(?:sprain|strain|tweak)(?:s|ed)?|torn|tore|tear|tend[io]n\w+itis|tend[io]nitis|"
    r"tendinopathy|bursitis|arthritis|impingement|niggl\w+|twinges?|inflamed|spasms?|"
    r"sharp(?! elbows)"
)
_COMPLAINT = rf"{HURT}|{_SORE}|{_INJURY}|{SWOLLEN}"
_LINK = (
    r"is|are|has|have|been|was|feels?|felt|feeling|gets?|got|getting|keeps?|started|starts|to|"
    r"really|very|so|a|bit|little|still|quite|pretty|kinda|kind|of|always|also|both|now|just|"
    r"super|again|been|tendon|joint|muscle|in|slightly|constantly|bloody|all|only|\w+ly"
)
_WHERE = (
    r"in|on|at|around|behind|under|below|above|of|my|the|a|an|both|left|right|front|back|side|"
    r"outside|inside|top|bottom|outer|inner|ball|down"
)
_TECHNIQUE = r"placement|position\w*|strike|drive|angle|speed|form|technique|mobility|work"
_REPORT = (
    rf"(?:{_PLACES})s?(?: (?:{_LINK})){{0,4}} (?:{_COMPLAINT}|in bits|(?:playing|acting|"
    r"flar\w+) up|"
    r"(?:bothering|bugging) me|giving me (?:\w+ )?(?:trouble|grief|pain|gyp|jip)|"
    r"(?:gave|gives) way|"
    r"(?:wont|doesnt) stop (?:hurting|aching)|issues?|problems?|went(?= on| again|$)|dodgy)|"
    rf"(?:{_COMPLAINT}|bad|dodgy|twisted|jarred|pulled(?! my (?:elbows|hands|shoulders|knees))|"
    r"(?<!foam )rolled(?= (?:\w+ ){1,2}ankle)|"
    r"(?:done|did) something to|went over(?= on (?:\w+ ){1,2}ankle)|pinch(?:ing)?(?= in)|"
    rf"threw out)(?: (?:{_WHERE})){{0,6}} (?:{_PLACES})(?! (?:{_TECHNIQUE})\b)|"
    r"(?:knee|ankle|back|hip|shoulder) (?:\w+ )?(?:gave|gives) out|"
    rf"felt my (?:left |right )?(?:{_PART}) (?:go|pop|ping|pull|tear)(?= on| in| during| [.,]|$)|"
    + "|".join(CONDITIONS.values())
)
_GONE = r"gone|cleared(?: up)?|went away|healed|recovered|resolved|settled|stopped(?! me)"
_RECOVERY = (
    rf"(?:{_PLACES})(?: (?:{_LINK}|pain|injury|strain|sprain)){{0,4}} (?:{_GONE}|fine|ok|okay|good|"
    r"great|(?:all|completely|fully|totally) better|better now|100|back to normal|pain free|"
    r"(?:no longer|doesnt|dont|isnt|not) (?:hurts?|hurting|sore|painful|bothers?))|"
    rf"(?:no (?:more|longer have)|recovered from|(?:dont|no longer) have any)(?: (?:{_WHERE}|pain))"
    rf"{{0,4}} (?:{_PLACES})(?: pain)?"
)
_SOMEONE_ELSES = re.compile(
    r"\b(?:his|her|their|your|(?:partner|friend|mate|wife|husband|client|buddy|dad|mum|mom|son|"
    r"daughter|brother|sister|girlfriend|boyfriend|teammate)s?|he|she)\b(?!.*\b(?:i|my|me)\b)"
)
_FOR_SOMEONE_ELSE = re.compile(
    r" for (?:my|a) (?:dad|mum|mom|partner|friend|wife|husband|client)\b"
)
_SUPPOSED = re.compile(
    r"(?<!sure )(?<!know )\b(?:if|will|would|bad for|against|(?:worried|scared|nervous|"
    r"afraid) (?:about|of)(?! (?:my|this|the)\b)|cleared)(?: \w+){0,3} $"
)
# "Which knee hurts?" and "does the sled hurt your knees?" ask; "why does my knee hurt?" reports.
_ONLY_ASKED = re.compile(
    r"(?:^|, |and |me )(?:(?:which|what)(?: one)?(?: of my)? "
    r"|(?:does|did|is|was) my (?:left |right )?"
    r"|do i have (?:\w+ )?|(?:can|could|does|do) (?!i |you )(?:\w+ ){1,3})$"
)
_HOPED_FOR = re.compile(r"\b(?:is|when|once|until|hope|wish|dont think) my (?:left |right )?$")
_AFTER_TRAINING = (
    r"doms|(?:quads|calves|hamstrings|glutes|pecs|thighs) (?:\w+ )?hurt (?:after|from)"
)
_MY_OWN = r"my (?:sore|bad|injured|torn|sprained)|(?:my|this) (?:\w+ ){1,2}(?:pain|injury)"
_IMPERSONAL = re.compile(
    r"(?:what|which|is|are|does|do|can|why|how|exercises|stretches)\b"
    r"(?!.*\b(?:i|my|me|mine|this|got|have)\b)"
)
_LONG_AGO = r"used to|years? ago|last (?:year|season)|as a (?:kid|teenager)|in 20\d\d"
_ONGOING = r"still|again|since|(?:is|its|came) back"
_NOT_YET = r"but|until|except|unless|almost|nearly|mostly|if|when|once|on|for|during|was"


def reported_pain(text: str) -> tuple[str, ...]:
    """Areas where the athlete reports pain or injury of their own, now, in order of mention."""
    plain = normalise(text)
    if _IMPERSONAL.match(plain) and not re.search(r"[.,] \w", plain):
        return ()
    resolved = set(_resolved(plain))
    return tuple(dict.fromkeys(area for area in _reported(plain) if area not in resolved))


def resolved_pain(text: str) -> tuple[str, ...]:
    """Areas that the athlete says no longer hurt."""
    return tuple(dict.fromkeys(_resolved(normalise(text))))


def _reported(text: str) -> Iterator[str]:
    for found in words(_REPORT).finditer(text):
        around = before(text, found.start()) + found[0] + after(text, found.end())
        if not _is_own_statement(text, found) or is_denied(text, *found.span()):
            continue
        if _ONLY_ASKED.search(before(text, found.start())) and not words(_MY_OWN).search(around):
            continue
        if words(_LONG_AGO).search(around) and not words(_ONGOING).search(around):
            continue
        is_soreness = words(_SORE).search(found[0]) or words(_AFTER_TRAINING).search(around)
        lingers = words(rf"{_INJURY}|weeks?|months?|chronic").search(around)
        for area in areas_in(found[0]):
            if not (is_soreness and area in _MUSCLES and not lingers and _after_work(area, around)):
                yield area


def _after_work(area: str, around: str) -> bool:
    """A sore thigh is taken as training soreness; a sore back only if training is blamed."""
    if area in ("hamstring", "quad", "calf", "chest"):
        return True
    return bool(words(r"after|from|doms|yesterdays?|glutes?|shoulders").search(around))


def _resolved(text: str) -> Iterator[str]:
    for found in words(_RECOVERY).finditer(text):
        rest = after(text, found.end())
        hedge = words(_NOT_YET).search(found[0] + rest)
        areas = areas_in(found[0])
        # "Fine now but my hip hurts" moves on to another area; "fine until I squat" does not.
        moves_on = hedge and hedge[0] == "but" and set(areas_in(rest)) - set(areas)
        doubted = _HOPED_FOR.search(before(text, found.start()))
        if _is_own_statement(text, found) and not doubted and (not hedge or moves_on):
            yield from areas


def _is_own_statement(text: str, found: re.Match[str]) -> bool:
    lead = before(text, found.start())
    if _SUPPOSED.search(lead) or is_hypothetical(text, *found.span()):
        return False
    if _FOR_SOMEONE_ELSE.match(after(text, found.end())):
        return False
    return not _SOMEONE_ELSES.search(lead.rpartition(",")[2] + found[0])
