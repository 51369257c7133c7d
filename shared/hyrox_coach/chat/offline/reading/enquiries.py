"""Turns the parts of a message into things to search for, each of which stands on its own."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from hyrox_coach.knowledge.retrieval.follow_ups import MORE, standing_alone, without_who
from hyrox_coach.language.excerpts import keywords
from hyrox_coach.language.wording import Part

OWN_DOCUMENTS = (
    r"(?:my|the uploaded) (?:\w+ )?(?:notes?|documents?|docs?|pdf|files?|uploads?|diary|report)"
    r"|(?:does|did|do|in|according to|from) my (?:\w+ )?(?:plan|programme|program|coach"
    r"|physio)|i uploaded"
)
# An order about something that the coach made, which no passage can carry out.
_ORDER = re.compile(
    r"(?:(?:please|can you|could you) )?(?:make|change|swap|move|skip|save|cancel|delete|forget)"
    r" (?:it|that|this)\b"
)
_REQUEST = r"tips?|advice|help|need|want|struggl\w+|cannot|keep|always"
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
    text = without_who(text)
    return Enquiry(
        text=text,
        parts=tuple(group),
        asks=any(part.is_question or part.has(_REQUEST) for part in group),
        is_whole_message=text == typed and not group[0].before and group[-1].is_last,
        wants_more=bool(MORE.fullmatch(group[0].plain)),
        about_own_documents=any(part.has(OWN_DOCUMENTS) for part in group),
    )
