"""Puts the matches of both knowledge bases into one order."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from hyrox_coach.core.passage import Passage
from hyrox_coach.knowledge.engine.assessment import WEAK_AREA_KEY

RRF_K = 50
RRF_KEYWORD_WEIGHT = 1.0
RRF_VECTOR_WEIGHT = 1.5
# The first stage keeps a say, which steadies a cross-encoder on text unlike its training data.
RERANKER_WEIGHT = 0.7


@dataclass(frozen=True)
class Hit:
    passage: Passage
    keyword_score: float
    is_relevant: bool
    # The match alone, which each stage of ranking replaces.
    match: float
    boost: float

    @property
    def score(self) -> float:
        return self.match * self.boost


def best_first(hits: Iterable[Hit]) -> list[Hit]:
    """Without the copies that a repeated section or a twice-added file leaves."""
    distinct: dict[tuple[str, str | None, str], Hit] = {}
    for hit in sorted(hits, key=lambda hit: -hit.score):
        distinct.setdefault((hit.passage.source, hit.passage.section, hit.passage.text), hit)
    return list(distinct.values())


def fused_by_rank(hits: Sequence[Hit], depth: int) -> list[Hit]:
    """Reciprocal rank fusion of each leg's best `depth`, scaled so that two firsts score 1."""
    legs = (
        (RRF_KEYWORD_WEIGHT, [hit.keyword_score or None for hit in hits]),
        (RRF_VECTOR_WEIGHT, [hit.passage.similarity for hit in hits]),
    )
    totals = [0.0] * len(hits)
    for weight, scores in legs:
        ranked = sorted((-score, index) for index, score in enumerate(scores) if score is not None)
        for rank, (_, index) in enumerate(ranked[:depth], 1):
            totals[index] += weight / (RRF_K + rank)
    most = (RRF_KEYWORD_WEIGHT + RRF_VECTOR_WEIGHT) / (RRF_K + 1)
    return [replace(hit, match=total / most) for hit, total in zip(hits, totals, strict=True)]


def reranked(hits: Sequence[Hit], scores: Sequence[float]) -> list[Hit]:
    """`scores` are the cross-encoder's for the first hits. The rest stay below them."""
    padded = [*scores, *[0.0] * (len(hits) - len(scores))]
    return best_first(
        replace(hit, match=RERANKER_WEIGHT * score + (1 - RERANKER_WEIGHT) * hit.match)
        for hit, score in zip(hits, padded, strict=True)
    )


def weak_areas_first(hits: Sequence[Hit]) -> list[Hit]:
    """Lifts the assessment's relevant weak areas above the other private hits, weakest first."""
    private = [hit for hit in hits if hit.passage.scope == "mine"]
    weak = [hit for hit in private if hit.is_relevant and hit.passage.metadata.get(WEAK_AREA_KEY)]
    if not weak:
        return list(hits)
    weak.sort(key=lambda hit: str(hit.passage.metadata.get("score")).zfill(3))
    top, place = private[0], hits.index(private[0])
    lifted = [replace(hit, match=top.match, boost=top.boost) for hit in weak]
    return [*hits[:place], *lifted, *(hit for hit in hits[place:] if hit not in weak)]


def passages_of(hits: Iterable[Hit]) -> list[Passage]:
    return [replace(hit.passage, score=hit.score) for hit in hits]
