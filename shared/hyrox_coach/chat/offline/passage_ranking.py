"""Judges which passages answer a question, by meaning and by keywords, sentence by sentence."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from hyrox_coach.athletes.engine import Profile
from hyrox_coach.chat.turn import Turn
from hyrox_coach.core.errors import CoachError
from hyrox_coach.core.observability import log_failure
from hyrox_coach.core.passage import Passage
from hyrox_coach.knowledge.retrieval.follow_ups import TIMES
from hyrox_coach.knowledge.retrieval.query import searchable
from hyrox_coach.knowledge.retrieval.search import searcher_of
from hyrox_coach.language.excerpts import Unit, keywords, split_units
from hyrox_coach.language.spelling import normalise, stations_in
from hyrox_coach.language.wording import has, plain_words
from hyrox_coach.rules.reading.divisions import named_in

# Meaning and keywords together must reach this. docs/grounded-coach.md says how it was chosen.
_ANSWERS = 0.45
_SAME_SUBJECT = 0.4
# A passage that shares no keyword, or is to supply a name, date, place or price, must say more.
_SAYS_IT = 0.62
_SAME_HEADING = 0.8
_SAYS_THE_WORD = 0.5
_ASKS_A_FACT = (
    r"who (?:is|was|are|won|owns|holds|made|runs|founded|invented|created|started)"
    r"|(?:when|where|what year) (?:did|was) hyrox|(?:when|where) (?:is|are) the next"
    r"|how many (?:people|athletes) (?:do|race|compete|enter)|(?:does|will) (?:\w+ ){1,3}cost"
)
_ASKS_A_TIME = r"(?:good|decent|average|typical|realistic|respectable) (?:\w+ )?times?(?! to)"
_JOINT = r"(?:knee|shin|back|shoulder|hip|ankle|foot|wrist|elbow|achilles)s?"
_SORE_PART = rf"{_JOINT} (?:\w+ ){{0,2}}(?:hurts?|hurting|pain|sore)|(?:sore|hurt \w+) {_JOINT}"
_MOST_PASSAGES = 6
_MOST_UNITS_EMBEDDED = 4
_WITHOUT = r"without|no|not|instead|alternatives?|substitut\w+|replace\w*|home|lack\w*"
_PLANS = r"plan|programme|program|schedule|(?:day|weeks?) \d+|\w+(?<!to)(?<!holi)day"
_TEAMS = r"doubles|relay|partners?|we|team"


@dataclass(frozen=True)
class Match:
    passage: Passage
    heading: str
    units: Sequence[Unit]
    # For each unit, the share of the question's keywords beyond the heading's that it holds.
    specifics: Sequence[float]
    meanings: Sequence[float]
    support: float
    rank: float


async def rank_passages(
    turn: Turn, question: str, passages: Sequence[Passage], sharing: int = 1
) -> list[Match]:
    """The passages that answer the question, best first. `sharing` divides the shortlist."""
    plain = plain_words(question := searchable(question))
    words = {p.id: keywords(f"{p.title} {p.section or ''} {p.text}") for p in passages}
    # A word that few of the passages hold is the one that the question turns on.
    weights = {
        word: math.log(1 + (len(words) + 1) / (1 + sum(word in held for held in words.values())))
        for word in keywords(question)
    }

    def first_look(passage: Passage) -> float:
        return (
            passage.score
            + 0.5 * _coverage(weights, words[passage.id])
            - _misfit(passage, plain, turn.profile)
        )

    shortlist = sorted(passages, key=first_look, reverse=True)[: _MOST_PASSAGES // sharing]
    units = {passage.id: split_units(passage.text) for passage in shortlist}
    texts = [_heading(passage) for passage in shortlist]
    for each in units.values():
        likeliest = sorted(each, key=lambda unit: -_coverage(weights, keywords(unit.text)))
        texts += [unit.text for unit in likeliest[:_MOST_UNITS_EMBEDDED]]
    by_meaning = any(passage.similarity is not None for passage in shortlist)
    meaning = await _similarities(turn, question, texts) if by_meaning else {}

    matches = []
    for passage in shortlist:
        heading = _heading(passage)
        meanings = [meaning.get(unit.text, 0.0) for unit in units[passage.id]]
        closest = max(meaning.get(heading, 0.0), *meanings, 0.0)
        # Words that meet in one sentence say more than words strewn over the passage.
        together = (_coverage(weights, keywords(f"{heading} {u.text}")) for u in units[passage.id])
        coverage = (_coverage(weights, words[passage.id]) + max(together, default=0.0)) / 2
        support = 0.65 * closest + 0.35 * coverage if meaning else 0.7 * coverage
        beyond = {word: weight for word, weight in weights.items() if word not in keywords(heading)}
        specifics = [_coverage(beyond, keywords(unit.text)) for unit in units[passage.id]]
        rank = (
            support
            + 0.3 * passage.score
            + 0.3 * meaning.get(heading, 0.0)
            + 0.1 * _coverage(weights, keywords(heading))
            + 0.1 * (passage.scope == "mine")
            - _misfit(passage, plain, turn.profile)
        )
        on_subject = closest >= _SAME_SUBJECT
        if passage.scope == "shared" and (not coverage or has(_ASKS_A_FACT, plain)):
            on_subject = (
                max(meanings, default=0.0) >= _SAYS_IT or meaning.get(heading, 0.0) >= _SAME_HEADING
            )
        elif len(weights) == 1 and not _coverage(weights, keywords(f"{passage.title} {heading}")):
            # One word in passing, as "safe" in "is HYROX safe?", does not make the subject.
            on_subject = max(meanings, default=0.0) >= _SAYS_THE_WORD or passage.scope == "mine"
        if support >= _ANSWERS and (on_subject or not meaning) and units[passage.id]:
            matches.append(
                Match(passage, heading, units[passage.id], specifics, meanings, support, rank)
            )
    return sorted(matches, key=lambda match: -match.rank)


def _heading(passage: Passage) -> str:
    return (passage.section or passage.title or passage.source).rpartition(" > ")[2]


def _coverage(weights: Mapping[str, float], held: frozenset[str]) -> float:
    total = sum(weights.values())
    return sum(weight for word, weight in weights.items() if word in held) / total if total else 0.0


def _misfit(passage: Passage, plain: str, profile: Profile) -> float:
    """How far a shared section is written for another station, race or situation."""
    if passage.scope == "mine":
        return 0.0
    heading = plain_words(_heading(passage))
    asked, covered = set(stations_in(plain)), set(stations_in(heading))
    off_station = bool(covered) and not asked & covered
    for_teams = has("doubles|relay|partners?", f"{passage.title.lower()} {heading}")
    asks_teams = has(_TEAMS, plain)
    written_for, named = named_in(heading), named_in(plain)
    divisions = named.divisions or (profile.division or "open",)
    categories = named.categories or (
        (profile.category,) if profile.category else written_for.categories
    )
    off_race = any(
        written and not set(written) & set(own)
        for written, own in (
            (written_for.divisions, divisions),
            (written_for.categories, categories),
        )
    )
    return (
        (0.25 if asked else 0.08) * off_station
        + 0.2 * (for_teams != asks_teams)
        + 0.15 * (off_race and not asks_teams)
        + 0.25 * (has("without", heading) and not has(_WITHOUT, plain))
        + 0.2 * (passage.content_type == "race_rules" and has("should|best|tips?|strategy", plain))
        + 0.25 * (has(r"good .*time|typical splits", heading) and not has(TIMES, plain))
        + 0.3 * (has(_ASKS_A_TIME, plain) and not re.search(r"\d:\d\d", passage.text))
        # Advice on pushing through discomfort must never answer a question about a joint.
        + 0.5
        * (has(_SORE_PART, plain) and not has(r"physio\w*|sore|assessed", passage.text.lower()))
        # One day or block of a sample plan is no answer to a general question.
        + 0.15 * (has(r"(?:day|weeks?) \d+", heading) and not has(_PLANS, plain))
        # The later part of a long table, cut off from the words that explain it.
        + 0.2 * passage.text.lstrip().startswith("|")
    )


async def _similarities(turn: Turn, question: str, texts: Sequence[str]) -> dict[str, float]:
    """Empty when the embedder is down, which leaves the choice to the keywords."""
    distinct = list(dict.fromkeys(texts))
    # Everything here is about HYROX, so the word itself makes unrelated texts look alike.
    neutral = [re.sub(r"\bHYROX\b", "race", normalise(text)) for text in (question, *distinct)]
    try:
        asked, *vectors = await searcher_of(turn.runtime).embed_kept(neutral)
    except CoachError as error:
        log_failure("sentence_embedding_failed", error)
        return {}
    return {
        text: sum(a * b for a, b in zip(asked, vector, strict=True))
        for text, vector in zip(distinct, vectors, strict=True)
    }
