"""One pass over a message that marks its clauses, and who, when and whether of each word.

Every look-around is bounded, so the work is linear in the message.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby, pairwise
from typing import Literal

from hyrox_coach.language import cues
from hyrox_coach.language.phrases import Found, Span
from hyrox_coach.language.quantities import SECONDS, Quantity, quantities_in
from hyrox_coach.language.words import Word, read_words

Tense = Literal["now", "past", "long_ago", "future"]

_JOINERS = cues.MAY_JOIN | cues.JOINING
_NEW_CLAUSE = cues.SUBJECTS | cues.JOINING
_LONG_AGO_S, _PAST_S = 3 * SECONDS["month"], SECONDS["week"]
_MOST_BRIDGE_WORDS, _LONGEST_ITEM, _MOST_ITEMS, _UNDOING_REACH = 4, 3, 5, 8


@dataclass(frozen=True, slots=True)
class Clause:
    words: Span
    sentence: int
    tense: Tense
    is_question: bool
    names_a_day: bool
    """Such as "tomorrow" or "this week", which soon pass."""


@dataclass(frozen=True)
class Marks:
    text: str
    words: Sequence[Word]
    clauses: Sequence[Clause]
    # The rest have one entry for each word.
    clause_of: Sequence[Clause]
    someone_else: Sequence[bool]
    denied_by: Sequence[int | None]
    """The place of the word that denies it."""
    imagined: Sequence[bool]
    """Supposed, or spoken of in general."""

    @property
    def is_negative(self) -> bool:
        return any(word.text in ("no", "not", "never", "cant") for word in self.words)

    def typed(self, span: Span, *, closed: bool = False) -> str:
        """The words as they were typed. `closed` adds what stands between them and the next."""
        start, end = self.words[span.start].start, self.words[span.end - 1].end
        return self.text[start : _next_start(self.text, self.words, span) if closed else end]

    def quantities(self, clause: Clause) -> list[Quantity]:
        """Durations among them."""
        return quantities_in(self.typed(clause.words, closed=True))

    def sentences(self) -> Iterator[list[Clause]]:
        return (list(group) for _, group in groupby(self.clauses, lambda each: each.sentence))


@lru_cache(maxsize=8)
def mark(text: str) -> Marks:
    words = read_words(text)
    found = cues.cues().find(words)
    cue = _Cues(found)
    clauses = _clauses(text, words, cue)
    clause_of = [clause for clause in clauses for _ in range(*clause.words)]
    return Marks(
        text,
        words,
        clauses,
        clause_of,
        _someone_else(words),
        _denied_by(words, cue),
        _imagined(words, clauses, cue, found),
    )


class _Cues:
    def __init__(self, found: Found) -> None:
        self.ends = {name: dict(spans) for name, spans in found.items()}
        self._starts = {name: list(ends) for name, ends in self.ends.items()}

    def at(self, name: str, place: int) -> bool:
        return place in self.ends.get(name, ())

    def first(self, name: str, start: int, end: int) -> int | None:
        places = self._starts.get(name, ())
        index = bisect_left(places, start)
        return places[index] if index < len(places) and places[index] < end else None

    def within(self, name: str, start: int, end: int) -> bool:
        return name in self.ends and self.first(name, start, end) is not None


def _opens_sentence(word: Word) -> bool:
    return word.gap in (".", "?")


def _opens_clause(words: Sequence[Word], place: int) -> bool:
    word, following = words[place], words[place + 1 : place + 2]
    new_subject = bool(following) and (
        following[0].text in cues.SUBJECTS
        or (word.text == "so" and following[0].text in cues.REQUESTS)
    )
    return (
        bool(word.gap) or word.text in cues.JOINING or (word.text in cues.MAY_JOIN and new_subject)
    )


def _clauses(text: str, words: Sequence[Word], cue: _Cues) -> list[Clause]:
    cuts = [place for place in range(len(words)) if _opens_clause(words, place)]
    sentences: list[list[Span]] = []
    for start, end in pairwise([*cuts, len(words)]):
        if _opens_sentence(words[start]):
            sentences.append([])
        sentences[-1].append(Span(start, end))

    clauses = []
    for number, spans in enumerate(sentences):
        said = [_tense(text, words, span, cue) for span in spans]
        # "Back in 2010, I fainted": a clause that names no time has its sentence's only one.
        named = set(filter(None, said))
        shared = named.pop() if len(named) == 1 and "future" not in named else "now"
        for span, tense in zip(spans, said, strict=True):
            marked = text.find("?", words[span.end - 1].end, _next_start(text, words, span)) >= 0
            opening = span.start + (words[span.start].text in _JOINERS)
            asks = marked or (opening < span.end and cue.at("question", opening))
            clauses.append(Clause(span, number, tense or shared, asks, cue.within("day", *span)))
    return clauses


def _next_start(text: str, words: Sequence[Word], span: Span) -> int:
    return words[span.end].start if span.end < len(words) else len(text)


def _tense(text: str, words: Sequence[Word], span: Span, cue: _Cues) -> Tense | None:
    if cue.within("present", *span):
        return "now"
    if (ago := cue.first("ago", span.start + 1, span.end)) is not None:
        before = text[words[max(span.start, ago - _LONGEST_ITEM)].start : words[ago - 1].end]
        figures = quantities_in(before)
        if figures and figures[-1].end == len(before) and (seconds := figures[-1].seconds):
            return "long_ago" if seconds >= _LONG_AGO_S else "past" if seconds >= _PAST_S else "now"
    tenses: tuple[Tense, ...] = ("long_ago", "past", "future")
    return next((tense for tense in tenses if cue.within(tense, *span)), None)


def _someone_else(words: Sequence[Word]) -> list[bool]:
    """A word belongs to whoever was last named in its sentence, and else to the athlete."""
    owners, other, before = [], False, ""
    for place, word in enumerate(words):
        if _opens_sentence(word):
            other, before = False, ""
        if word.text in cues.ATHLETE:
            # "The guy next to me collapsed."
            other = other and word.text == "me" and words[place - 1].text in ("to", "of", "beside")
        elif _is_person(word.text) and (before not in cues.OBJECT_AFTER or word.gap):
            other = True
        if word.text not in cues.DETERMINERS:
            before = word.text
        owners.append(other)
    return owners


def _is_person(word: str) -> bool:
    return word in cues.OTHERS or word in cues.PEOPLE or word.removesuffix("s") in cues.PEOPLE


def _denied_by(words: Sequence[Word], cue: _Cues) -> list[int | None]:
    denied: list[int | None] = [None] * len(words)
    for place, word in enumerate(words):
        if place and cue.at("denied_after", place) and not _opens_sentence(word):
            alone = place + 1 == len(words) or words[place + 1].gap
            if alone or (word.text == "free" and not word.gap):
                denied[place - 1] = place
        elif word.text in cues.NEGATORS:
            for head in _denied_heads(words, place):
                reach = (head, head + _UNDOING_REACH)
                if cue.within("still_denied", *reach) or not cue.within("undenied", *reach):
                    denied[head] = place
    return denied


def _denied_heads(words: Sequence[Word], negator: int) -> list[int]:
    """The first word of what is denied, and of each further item in "no a, b or c"."""
    heads: list[int] = []
    unconfirmed: list[int] = []
    place = negator + 1
    for item in range(_MOST_ITEMS):
        if place >= len(words) or _opens_sentence(words[place]) or (not item and words[place].gap):
            break
        if alternative := words[place].text in cues.ALTERNATIVES:
            place += 1
        bridge_ends = min(place + _MOST_BRIDGE_WORDS, len(words) - 1)
        while place < bridge_ends and words[place].text in cues.BRIDGE and not words[place + 1].gap:
            place += 1
        if place >= len(words) or (item and words[place].text in _NEW_CLAUSE):
            break
        unconfirmed.append(place)
        if alternative or not item:
            heads, unconfirmed = heads + unconfirmed, []
        rest = range(place + 1, min(place + _LONGEST_ITEM + 1, len(words)))
        ends = (n for n in rest if words[n].gap or words[n].text in cues.ALTERNATIVES)
        if (following := next(ends, None)) is None:
            break
        place = following
    return heads


def _imagined(
    words: Sequence[Word], clauses: Sequence[Clause], cue: _Cues, found: Found
) -> list[bool]:
    """A supposition lasts to its clause's end, and talk in general until the athlete reports."""
    imagined = [False] * len(words)
    if found.keys().isdisjoint({"supposed", "general", "asked_about"}):
        return imagined
    doubts = {span.end - 1 for span in found.get("not_supposed", ())}
    general = False
    for clause in clauses:
        start, end = clause.words
        # In general talk a list goes on: "signs of heat stroke, rhabdo or a clot".
        listing = end - start <= _LONGEST_ITEM + 1 or words[start].text in ("like", "such")
        general = general and words[start].gap == "," and listing
        general = general or (
            words[start].text in ("is", "are") and cue.within("asked_about", start, end)
        )
        supposed, cue_ends = False, 0
        for place in range(start, end):
            general = general and not (cue.at("reported", place) and place >= cue_ends)
            imagined[place] = (supposed or general) and place >= cue_ends
            if cue.at("supposed", place) and place not in doubts:
                supposed, cue_ends = True, cue.ends["supposed"][place]
            elif cue.at("general", place) and not (
                cue.within("reported", max(start, place - 2), place)
                or cue.within("happens_to_me", place, min(end, place + _UNDOING_REACH))
            ):
                general, cue_ends = True, cue.ends["general"][place]
    return imagined
