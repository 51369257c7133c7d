"""Telling a report of training from a wish, a boast or the background to a question."""

import re
from collections.abc import Sequence

from hyrox_coach.chat.offline.reading.exercise_mentions import VERBS
from hyrox_coach.chat.offline.reading.progress_questions import asks_for_totals
from hyrox_coach.language.marks import mark
from hyrox_coach.language.wording import Part

_PAST = (
    r"did|done|finished|completed|hit|managed|smashed|lifted|went for|worked up to"
    rf"|{'|'.join(VERBS)}"
)
_COMMAND = (
    r"^(?:(?:please|pls|coach|rox|ok|can you|could you|and|also)\b[ ,]*)*(?:log|record|track"
    r"|add to my log)\b|\blog (?:it|that|this)\b"
)
_TICK = (
    r"(?:did|done|finished|completed|tick off|mark) (?:with )?(?:the |my )?(?:today'?s|yesterday'?s"
    r"|planned|my|the) (?:planned )?(?:workout|session)"
    r"|(?:workout|session) (?:is )?(?:done|complete|completed|finished)"
    r"|(?:did|done|finished|completed) (?:it |that |everything |all )*as (?:planned|written)"
)
_DID_IT = r"^(?:ok\W+)?(?:i )?(?:have |just )?(?:did|done|finished|completed) (?:it|that)\W*$"
_ABOUT_A_WORKOUT = r"workout|session|(?:do|train) today"
_NOT_A_REPORT = (
    r"not|never|no|will|going to|want|wanna|plan(?:ning)? to|need|should|tomorrow|next|usually"
    r"|normally|always|every|can|once"
    r"|goal|aim\w*|target|(?:last|this) (?:year|month|week|season|summer|winter|spring|autumn)"
    r"|(?:months?|years?) ago|in (?:19|20)\d\d(?! ?[a-z:])"
    r"|(?:a|per) week|my (?:best|pb|pr|max)|they|race|raced"
    r"|prescri\w+|give me"
)
_JUST_NOW = (
    r"just|(?:to|yester|mon|tues|wednes|thurs|fri|satur|sun)day|tonight"
    r"|this (?:morning|afternoon|evening)|last night"
)
_LIKELY_A_RACE = r"marathon|the (?:sled|row|skierg|wall balls|burpees?|farmers|sandbag|lunges)"
_SHORTHAND = (
    r"\d ?[x×] ?\d.*\d ?(?:kg|lb)|(?:kg|lb) ?(?:[x×]|for|\d+ ?[x×]) ?\d"
    r"|\d ?(?:k|km|m|mi|miles)\b.*(?:\d:\d\d|\d ?min)|\brpe ?\d"
    r"|^(?:\w+ ){1,2}class\W+(?:for )?\d+ ?(?:min|h)\w*\b|^\d+[ -]?min\w* (?:\w+ ){1,2}class\b"
)


def asks_to_log(part: Part) -> bool:
    return bool(re.search(_COMMAND, part.plain)) and not part.has(
        "how|not|race|result|sleep|slept|hrv"
    )


def ticks_off_plan(part: Part) -> bool:
    return part.has(_TICK) or bool(
        part.has(_DID_IT) and part.previous and part.previous.has(_ABOUT_A_WORKOUT)
    )


def says_it_was_done(part: Part) -> bool:
    return part.has(_PAST) or asks_to_log(part) or ticks_off_plan(part)


def reports_training(part: Part, message: Sequence[Part]) -> bool:
    """Figures offered as the background to a question are not a request to log them."""
    if asks_to_log(part):
        return True
    if part.is_question or part.is_hypothetical or part.has(_NOT_A_REPORT):
        return False
    marks = mark(part.text)
    if any(
        theirs and word.text[0].isdigit()
        for word, theirs in zip(marks.words, marks.someone_else, strict=True)
    ):
        return False
    if any(
        other.has(r"next set|rest (?:for|now)|how long (?:should|do) i rest") for other in message
    ):
        return False
    if any(asks_to_log(other) for other in message):
        return True
    if any(other.is_question and not asks_for_totals(other) for other in message) and not part.has(
        _JUST_NOW
    ):
        return False
    if part.has(_LIKELY_A_RACE) and not part.has(rf"{_JUST_NOW}|on|ago"):
        return False
    return says_it_was_done(part) or bool(re.search(_SHORTHAND, part.plain))
