"""A finished race, told in a sentence: "I did London on 5 Dec in 1:25:10"."""

import re
from dataclasses import dataclass
from datetime import date

from hyrox_coach.core.vocabulary import Division, RaceCategory
from hyrox_coach.language.dates import date_in
from hyrox_coach.language.spelling import stations_in
from hyrox_coach.language.wording import Part, word_set
from hyrox_coach.memory.engine.statements import FINISH_TIME, NOT_THE_RACE
from hyrox_coach.rules.reading.divisions import named_in

_FINISHED = (
    r"(?:(?:i|we)(?: have)? (?:just |finally )?|^(?:just )?)(?:did|finished|raced|ran|completed"
    r"|got|went|clocked)"
)
_LOG = r"(?:log|save|record|add) (?:\w+ ){0,3}(?:race|result|hyrox)"
_BEFORE_PLACE = r"(?:did|finished|raced|ran|completed|at|in|hyrox|race|result|was|log)"
_NOT_PLACE = word_set("""
    a about ago an and apr april around as at aug august bad badly but cancel completed day days
    dec december did division doubles feb february finished first for forget friday good great
    gym h hour hours hr hyrox i in is it jan january jul july jun june just last mar march may
    men mens min mind mins minutes mixed monday month morning my nd never no not nov november
    oct october of ok okay on open our pb please pr practice pro race raced races ran rd really
    relay result run s saturday sep sept september session singles solo sorry st sub sunday th
    thank thanks that the this thursday time to today training tuesday under was we wednesday
    week weekend weeks well with women womens workout year yes yesterday you
""")
_MOST_PLACE_WORDS = 3


@dataclass(frozen=True)
class RaceReport:
    race_date: date | None = None
    location: str | None = None
    overall_time: str | None = None
    division: Division | None = None
    gender: RaceCategory | None = None

    def over(self, earlier: "RaceReport") -> "RaceReport":
        return RaceReport(**vars(earlier) | {key: v for key, v in vars(self).items() if v})


def reports_race(part: Part) -> bool:
    if part.has(_LOG) and not part.has("how|not"):
        return True
    if part.is_question or part.is_hypothetical or not part.has(_FINISHED):
        return False
    if part.has(
        rf"{NOT_THE_RACE}|workout|session|training|run|ride|swim|walk|class|sleep|bed|yoga"
    ) or stations_in(part.plain):
        return False
    has_time = re.search(FINISH_TIME, part.plain) is not None
    place = _place(part.text)
    if part.has("hyrox|race|raced"):
        return has_time or place is not None
    # With no word for a race, only a clock time and a place or a division make it one.
    return has_time and ":" in part.plain and bool(place or named_in(part.plain))


def read_report(part: Part, today: date) -> RaceReport:
    named = named_in(part.plain)
    time = re.search(FINISH_TIME, part.plain)
    return RaceReport(
        race_date=date_in(part.plain, today, "past"),
        location=_place(part.text) or (None if reports_race(part) else _bare_place(part.text)),
        overall_time=time[0] if time else None,
        division=named.divisions[0] if len(set(named.divisions)) == 1 else None,
        gender=named.categories[0] if len(set(named.categories)) == 1 else None,
    )


def _place(text: str) -> str | None:
    for found in re.finditer(rf"\b{_BEFORE_PLACE}[:,]?\s+(?:the\s+)?(?=(.*))", text, re.IGNORECASE):
        if place := _leading_name(found[1]):
            return place
    return None


def _bare_place(text: str) -> str | None:
    """In a reply such as "London, 5 Dec", where a name stands alone or starts with a capital."""
    for piece in text.split(","):
        name = _leading_name(piece.strip())
        if name and (name.lower() == piece.strip(" .!").lower()):
            return name
    return None


def _leading_name(text: str) -> str | None:
    words = []
    for word in text.split()[:_MOST_PLACE_WORDS]:
        bare = word.rstrip(".,!;:")
        if (
            not re.fullmatch(r"[^\W\d_]+(?:[-'’][^\W\d_]+)*", bare)
            or re.sub("['’]", "", bare.lower()) in _NOT_PLACE
        ):
            break
        words.append(bare.capitalize() if bare.islower() else bare)
        if bare != word:
            break
    return " ".join(words) or None
