"""Turns the parts of a message into things to search for, each of which stands on its own."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from hyrox_coach.core.vocabulary import STATION_NAMES, Station
from hyrox_coach.language.excerpts import keywords
from hyrox_coach.language.spelling import normalise, stations_in
from hyrox_coach.language.wording import Part, has, plain_words
from hyrox_coach.rules.reading.figures import stations_meant

OWN_DOCUMENTS = (
    r"(?:my|the uploaded) (?:\w+ )?(?:notes?|documents?|docs?|pdf|files?|uploads?|diary|report)"
    r"|(?:does|did|do|in|according to|from) my (?:\w+ )?(?:plan|programme|program|coach"
    r"|physio)|i uploaded"
)
_MORE = re.compile(
    r"(?:(?:and|ok|please)\W+)?(?:(?:tell me |say )?more(?: please| detail)?|go on|what else"
    r"|anything else|why|how(?: so)?)\W*"
)
TIMES = (
    r"times?|splits|average|typical|median|how (?:long|fast)|takes?|sub|goal|\d:\d\d|minutes|good"
)
_WHO = r"open|pro|women|men|\d+ kg"
_REQUEST = r"tips?|advice|help|need|want|struggl\w+|cannot|keep|always"
_STATION_WORDS = (
    r"\b(?:the )?(?:sled(?: push| pull)?|skierg|burpees?(?: broad jumps)?|row(?:ing)?"
    r"|farmers carry|(?:sandbag )?lunges|wall balls)\b"
)
_SWAPS = re.compile(r"(?:and|what about|how about|same for)\b")
_WHEN = re.compile(
    r"\b(?:(?:on )?the (?:night|day|morning|week) (?:before|after|of)|before|after|during"
    r"|(?:on|in) race (?:day|morning|week))\b.*",
    re.IGNORECASE,
)
# An order about something that the coach made, which no passage can carry out.
_ORDER = re.compile(
    r"(?:(?:please|can you|could you) )?(?:make|change|swap|move|skip|save|cancel|delete|forget)"
    r" (?:it|that|this)\b"
)
_REACTION = re.compile(r"(?:that|this)(?:'?s| is| sounds| seems)(?: \w+){1,2}\W*")


@dataclass(frozen=True)
class Enquiry:
    text: str
    parts: tuple[Part, ...]
    asks: bool
    is_whole_message: bool
    wants_more: bool
    about_own_documents: bool


def is_reaction(part: Part) -> bool:
    """Such as "that's heavy!", which wants no lecture."""
    return not part.is_question and bool(_REACTION.fullmatch(part.plain))


def enquiries_in(parts: Sequence[Part]) -> list[Enquiry]:
    """Each question takes the statements that lead up to it, and the last one those that follow."""
    groups: list[list[Part]] = []
    for part in parts:
        if _ORDER.match(part.plain) or is_reaction(part):
            continue
        starts_anew = part.is_question and bool(keywords(part.text))
        if not groups or (starts_anew and any(each.is_question for each in groups[-1])):
            groups.append([])
        groups[-1].append(part)
    return [_enquiry(group) for group in groups]


def _enquiry(group: Sequence[Part]) -> Enquiry:
    typed = " ".join(part.text for part in group)
    text = " ".join([standing_alone(group[0]), *(part.text for part in group[1:])])
    text = _without_who(text)
    return Enquiry(
        text=text,
        parts=tuple(group),
        asks=any(part.is_question or part.has(_REQUEST) for part in group),
        is_whole_message=text == typed and not group[0].before and group[-1].is_last,
        wants_more=bool(_MORE.fullmatch(group[0].plain)),
        about_own_documents=any(part.has(OWN_DOCUMENTS) for part in group),
    )


def _without_who(text: str) -> str:
    """Advice on a station is the same for all, and "Pro women" would draw tables of times."""
    plain = plain_words(text)
    if not stations_in(text) or has(TIMES, plain) or not has(_WHO, plain):
        return text
    return re.sub(rf"(?:\b(?:for|in|as an?|i am an?) )?(?:\b(?:{_WHO})\b,? ?)+", "", plain)


def standing_alone(part: Part) -> str:
    previous = part.previous
    if previous is None:
        return part.text
    own_words = keywords(part.text)
    if _MORE.fullmatch(part.plain):
        return standing_alone(previous)
    is_short = len(own_words) <= 2
    swaps = bool(_SWAPS.match(part.plain)) and is_short
    if not (
        swaps
        or (part.refers_back and len(own_words) <= 3)
        or not own_words
        or (part.before and is_short)
    ):
        return part.text
    context = standing_alone(previous)
    if stations_in(part.text):
        # "And the row?" asks the same of another station.
        swapped, count = re.subn(
            _STATION_WORDS,
            _subject(stations_in(part.text)),
            normalise(context),
            count=1,
            flags=re.IGNORECASE,
        )
        return swapped if swaps and count else part.text
    if swaps and (when := _WHEN.search(part.text)) and _WHEN.search(context):
        # "And on race morning?" asks the same of another time.
        return _WHEN.sub(lambda _: when[0], context)
    if part.before and not previous.is_question and not previous.has("racing|doing"):
        # "I have no sled, what can I do?": the statement is the question.
        return f"{context}, {part.text}"
    stations = stations_in(context) or (
        stations_meant(previous.plain) if previous.is_question else ()
    )
    if stations and not swaps:
        subject = _subject(stations)
        named, count = re.subn(r"\b(?:it|them|that|those)\b", subject, part.text, count=1)
        return named if count else f"{part.text.rstrip('?')} for {subject}?"
    return f"{context} {part.text}"


def _subject(stations: Sequence[Station]) -> str:
    return " and ".join(f"the {STATION_NAMES[station].lower()}" for station in stations)
