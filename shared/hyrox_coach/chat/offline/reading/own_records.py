"""Requests about the coach's own records: the profile, the hold, its last write and source."""

import re
from typing import Literal

from hyrox_coach.language.wording import Part

Detail = Literal["race_date", "goal", "division", "weight", "injuries", "profile"]

_OPENER = (
    r"(?:(?:and|so|ok|okay|oh|hey|coach|rox|please|pls|actually|no|wait|oops|sorry|just"
    r"|can you|could you|remind me(?: of)?|tell me|show me|show|do you know)\b\W*)*"
)
_CLOSER = r"(?:\W+(?:again|now|please|pls|thanks|coach|rox|exactly))*\W*"
_RACE = r"(?:(?:my|our|the) (?:next |first )?(?:race|hyrox|event|comp)(?: day)?|race day|i race)"
_SPAN = r"how (?:long|much time|many (?:more )?(?:days|weeks|months|sleeps))"
_DETAILS: dict[Detail, str] = {
    "race_date": (
        rf"{_SPAN}(?: (?:is it|is there|is|are|are there|do i have|have i got|left|to go))* "
        rf"(?:until|till?|to|before|from) (?!the next hyrox){_RACE}"
        rf"|{_SPAN} (?:out|away) (?:am i|are we|is {_RACE})(?: from {_RACE})?"
        rf"|how (?:far(?: away| off| out)?|close|soon) is {_RACE}"
        rf"|(?:when|what (?:day|date)) is (?!the next hyrox){_RACE}|when (?:do i race|am i racing)"
        rf"|(?:what is )?my race date|(?:days|weeks) (?:until|till?|to) {_RACE}|(?:race )?countdown"
    ),
    "goal": (
        r"(?:what (?:is|was) )?my (?:goal|target)(?: time)?"
        r"|what (?:time )?am i (?:aiming|going) for"
    ),
    "division": (
        r"(?:what|which) (?:division|category|race) (?:am i|are we) (?:in|racing|doing|entered in)"
        r"|(?:what is )?my (?:division|category)"
    ),
    "weight": r"(?:what|how much) do i weight?|what is my body ?weight",
    "injuries": (
        r"(?:which|what)(?: one)?(?: of my)? \w+ (?:hurts?|is (?:it that hurts|injured|sore|bad)"
        r"|did i (?:hurt|injure)|was (?:injured|sore|hurting))|what hurts"
        r"|(?:do i have|have i got) (?:any|an?) (?:\w+ )?injur(?:y|ies)|am i injured"
        r"|(?:does|is) my (?:\w+ ){1,2}(?:hurt|injured)"
    ),
    "profile": r"(?:what is (?:in |on )?)?my profile|who am i",
}
_THAT = r"(?:that|it|this|(?:the|my|that) last (?:one|thing|change|entry|log))"
_UNDO = (
    rf"undo(?: {_THAT})?|(?:revert|reverse|unlog) {_THAT}|take (?:that|it) back"
    r"|do not (?:log|save) that|i did not mean to (?:log|save) that"
)
_RETRACT = r"(?:scratch|delete|remove|forget|cancel) that(?: last (?:one|bit))?"
_HOLD = (
    r"(?:lift|remove|clear|end|cancel|take off|turn off) (?:the|my|this|that) (?:safety )?hold"
    r"|(?:workouts?|training|i|plan) (?:\w+ ){0,2}on hold|off (?:the )?hold|safety hold"
)
_SOURCE = (
    r"(?:are )?you sure(?: about that)?|really|says who|how do you know(?: that)?"
    r"|(?:what (?:is|are) )?(?:your |the )?sources?(?: for that)?|is that (?:right|true|correct)"
    r"|where (?:did you get that|is that|does that come)(?: from)?"
)
_CLEARED = r"cleared|all clear|signed (?:me )?off|false alarm|was not about me|can i train again"


def _is_all_of(pattern: str, part: Part) -> bool:
    return re.fullmatch(rf"{_OPENER}(?:{pattern}){_CLOSER}", part.plain) is not None


def detail_asked(part: Part) -> Detail | None:
    return next((detail for detail, cue in _DETAILS.items() if _is_all_of(cue, part)), None)


def asks_to_undo(part: Part) -> bool:
    return _is_all_of(rf"{_UNDO}|{_RETRACT}", part)


def means_last_message(part: Part) -> bool:
    """Such as "forget that", which unlike "undo" points only at what was just said."""
    return _is_all_of(_RETRACT, part)


def asks_for_source(part: Part) -> bool:
    return _is_all_of(_SOURCE, part)


def asks_about_hold(part: Part, *, on_hold: bool) -> bool:
    return part.has(_HOLD) or (on_hold and part.has(_CLEARED))
