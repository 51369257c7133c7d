"""Answers from the best-matching sentences of the passages that a search finds."""

import re
from collections.abc import Sequence
from dataclasses import replace

from hyrox_coach.chat.offline.passage_ranking import Match, rank_passages
from hyrox_coach.chat.offline.reading.enquiries import OWN_DOCUMENTS, Enquiry, enquiries_in
from hyrox_coach.chat.offline.rule_figures import answer_figures
from hyrox_coach.chat.offline.skill import Reply, cited
from hyrox_coach.chat.turn import Turn
from hyrox_coach.core.passage import Passage
from hyrox_coach.knowledge.retrieval.query import SearchQuery
from hyrox_coach.knowledge.retrieval.search import searcher_of
from hyrox_coach.language.excerpts import Unit, choose_units, keywords, render, split_units
from hyrox_coach.language.wording import Part
from hyrox_coach.rules.content import load_rulebook
from hyrox_coach.rules.reading.figures import as_load_question

_MOST_ENQUIRIES = 3
_SEARCH_LIMIT = 16
_WORDS_ALONE, _WORDS_SHARED = 130, 100
# An excerpt shorter than this is joined by one from the next passage, if that ranks close by.
_THIN_WORDS = 45
_CLOSE_RANK = 0.2
_ANSWERS_A_REMARK = 0.55
_WRITTEN = r"says?|according to|uploaded|pdf|documents?|notes"
_ABOUT_A_TABLE = re.compile(r"(?:The )?(?:columns|rows|table)\b", re.IGNORECASE)


async def answer_from_passages(turn: Turn, parts: Sequence[Part]) -> list[Reply]:
    enquiries = enquiries_in(parts)[:_MOST_ENQUIRIES]
    most_words = _WORDS_SHARED if turn.answer.text or len(enquiries) > 1 else _WORDS_ALONE
    replies = []
    for enquiry in enquiries:
        # A passing remark beside something already answered needs no answer of its own.
        if turn.answer.text and not enquiry.asks:
            continue
        # Reading a long message has already taken much of the turn.
        sharing = max(len(enquiries), 2) if parts[0].is_abridged else 1
        if reply := await _answer(turn, enquiry, most_words, sharing):
            replies.append(reply)
    return replies


async def answer_from_own_documents(turn: Turn, parts: Sequence[Part]) -> list[Reply]:
    """Goes early, so that an uploaded plan is not passed over for one that the coach makes up."""
    if not any(passage.scope == "mine" for passage in turn.passages):
        return []
    asking = [p for p in parts if p.is_question and p.has(OWN_DOCUMENTS) and p.has(_WRITTEN)]
    return await answer_from_passages(turn, asking)


async def _answer(turn: Turn, enquiry: Enquiry, most_words: int, sharing: int) -> Reply | None:
    matches = await rank_passages(turn, enquiry.text, await _passages(turn, enquiry), sharing)
    if not enquiry.asks:
        matches = [match for match in matches if _fits_remark(match, enquiry)]
    has_loads = any(source.source == "rules.toml" for source in turn.sources)
    if matches and _lists_loads(matches[0]) and not has_loads:
        # Prose gives every division's loads at once; the table gives the ones asked for.
        part = enquiry.parts[-1]
        reply = await answer_figures(turn, part, as_load_question(part, load_rulebook()))
        return replace(reply, settles=enquiry.parts)

    excerpts = [(match, units) for match in matches if (units := _excerpt(match, most_words))]
    if not excerpts:
        return None
    (best, units), *others = excerpts
    quotes = [quote_passage(turn, best.passage, units)]
    words = sum(len(unit.text.split()) for unit in units)
    if words < _THIN_WORDS and others and best.rank - others[0][0].rank < _CLOSE_RANK:
        second = others.pop(0)[0]
        if more := [
            unit for unit in _excerpt(second, most_words - words) if unit.text not in quotes[0]
        ]:
            quotes.append(quote_passage(turn, second.passage, more))
    return Reply("\n\n".join(quotes), enquiry.parts, _next_step(best, [m for m, _ in others]))


def _fits_remark(match: Match, enquiry: Enquiry) -> bool:
    """A remark asks nothing, so it gets a shared passage only if that is plainly about it."""
    named = keywords(enquiry.text) & keywords(f"{match.passage.title} {match.heading}")
    return match.passage.scope == "mine" or (bool(named) and match.support >= _ANSWERS_A_REMARK)


async def _passages(turn: Turn, enquiry: Enquiry) -> list[Passage]:
    passages = turn.passages
    if not enquiry.is_whole_message:
        # The turn's own search mixed this request with others, or lacked what it refers to.
        searcher = searcher_of(turn.runtime)
        query = SearchQuery(enquiry.text, turn.caller.id, limit=_SEARCH_LIMIT, profile=turn.profile)
        embedding = await searcher.embed_query(enquiry.text)
        passages = await searcher.search(turn.caller.sql, query, embedding)
    heard = " ".join(message.text for message in turn.history) if enquiry.wants_more else ""
    used = {source.id for source in turn.sources}
    return [
        passage
        for passage in passages
        if passage.id not in used
        and (passage.scope == "mine" or not enquiry.about_own_documents)
        and not (
            heard
            and any(len(u.text) > 40 and u.text[:-1] in heard for u in split_units(passage.text))
        )
    ]


def _states_race_load(unit: Unit) -> bool:
    loads_kg = {rule.load_kg for race in load_rulebook().races() for rule in race.stations}
    stated = {float(number) for number in re.findall(r"(\d+) ?kg\b", unit.text)}
    return bool(stated & loads_kg) and bool(
        re.search(r"\b(?:Open|Pro|Doubles|Relay|[Ww]omen|[Mm]en)\b", unit.text)
    )


def _lists_loads(match: Match) -> bool:
    is_about_weights = (
        any(unit.kind == "row" and "kg" in unit.text for unit in match.units)
        or "weight" in match.heading.lower()
    )
    stating = sum(map(_states_race_load, match.units))
    return (
        match.passage.scope == "shared"
        and is_about_weights
        and 2 * stating >= len(match.units) - 1
        and stating > 0
    )


def _excerpt(match: Match, most_words: int) -> list[Unit]:
    is_shared = match.passage.scope == "shared"
    if _lists_loads(match):
        return []
    # In a list of cases ("If your feet slip, ...") or a table, only the athlete's case is wanted.
    is_case = [
        unit.kind == "row"
        or (unit.kind == "item" and (unit.text.startswith("If ") or not is_shared))
        for unit in match.units
    ]
    most_specific = max(match.specifics)
    pinned = [
        case and specific == most_specific > 0
        for case, specific in zip(is_case, match.specifics, strict=True)
    ]
    scores = []
    for index, unit in enumerate(match.units):
        is_beside_the_point = (
            not pinned[index]
            if any(pinned)
            else is_shared and (unit.kind == "row" or bool(_ABOUT_A_TABLE.match(unit.text)))
        )
        # A section's opening sentence usually states its point.
        score = max(match.meanings[index], 0.2) + 0.5 * match.specifics[index] + 0.4 / (1 + index)
        scores.append(
            0.0 if is_beside_the_point or (is_shared and _states_race_load(unit)) else score
        )
    return choose_units(match.units, scores, most_words)


def quote_passage(turn: Turn, passage: Passage, units: Sequence[Unit]) -> str:
    marker = turn.cite(passage)
    # A document's own footnote numbers would read as citations, and its images would be fetched.
    text = re.sub(r" ?\[\d+\]|!\[[^\]]*\]\([^)]*\)", "", render(units))
    if passage.scope == "mine":
        quoted = "\n".join(f"> {line}".rstrip() for line in text.splitlines())
        return f"From your document “{passage.title or passage.source}” {marker}:\n\n{quoted}"
    if units[0].kind == "header":
        return f"{passage.section or passage.title} {marker}:\n\n{text}"
    return f"{text}\n\nSource: {marker}" if units[-1].kind == "row" else cited(text, marker)


def _next_step(best: Match, others: Sequence[Match]) -> str | None:
    for other in others if best.passage.scope == "shared" else ():
        if other.passage.source == best.passage.source and other.heading != best.heading:
            return f"Next, you could ask me: “{other.heading}”"
    return None
