from dataclasses import replace

import pytest

from hyrox_coach.athletes.engine import Profile
from hyrox_coach.core.passage import Passage
from hyrox_coach.knowledge.retrieval.boosts import Boosts
from hyrox_coach.knowledge.retrieval.query import SearchQuery
from hyrox_coach.knowledge.retrieval.ranking import Hit, fused_by_rank, reranked, weak_areas_first

PASSAGE = Passage("1", "shared", "source", "title", None, "x" * 100)
PROFILE = Profile(division="open", weak_stations=("wall_balls",))


@pytest.mark.parametrize(
    ("question", "metadata", "factor"),
    [
        ("splits", {}, 1),
        ("splits", {"division": "open"}, 1.3),
        ("splits", {"division": ["Pro", "Open"]}, 1.3),
        ("splits", {"division": "pro"}, 1),
        ("pro splits", {"division": "pro"}, 1.3),
        ("pro splits", {"division": "open"}, 1),
        ("pro doubles splits", {"division": "Pro Doubles"}, 1.3),
        ("any pro tips?", {"division": "open"}, 1.3),
        ("pacing", {"station": "wall_balls"}, 1.25),
        ("pacing", {"station": "row"}, 1),
        ("pacing the rower", {"station": "wall_balls"}, 1),
        ("chalk", {"season": "2026-27"}, 1.1),
        ("chalk", {"season": "24/25"}, 1),
        ("chalk in 24/25", {"season": "24/25"}, 1.1),
        ("chalk", {"primary": True}, 1.15),
        ("chalk", {"primary": False}, 1),
        ("chalk", {"domain": "rules"}, 1.1),
        ("chalk", {"domain": "racing"}, 1),
        ("chalk", {"division": {"odd": 1}, "season": None, "station": [[]]}, 1),
        ("splits", {"division": "open", "primary": True}, 1.3 * 1.15),
    ],
)
def test_boosts(question, metadata, factor):
    boosts = Boosts(SearchQuery(question, profile=PROFILE, domain="rules"))
    assert boosts.factor(replace(PASSAGE, metadata=metadata)) == pytest.approx(factor)


@pytest.mark.parametrize(("scope", "factor"), [("shared", 0.7), ("mine", 1)])
def test_a_short_shared_passage_counts_for_less(scope, factor):
    short = replace(PASSAGE, text="x" * 99, scope=scope)
    assert Boosts(SearchQuery("sled")).factor(short) == factor


def test_a_follow_ups_division_outranks_its_contexts():
    boosts = Boosts(SearchQuery("open splits? and pro?", as_typed="and pro?"))
    factors = [boosts.factor(replace(PASSAGE, metadata={"division": d})) for d in ("open", "pro")]
    assert factors == [1, 1.3]


def hit(name, match=0.5, keywords=0.0, boost=1.0, relevant=True, **fields):
    return Hit(replace(PASSAGE, id=name, source=name, **fields), keywords, relevant, match, boost)


def names(hits):
    return "".join(each.passage.id for each in hits)


def test_rank_fusion_weighs_each_legs_places():
    hits = [
        hit("a", keywords=0.9, similarity=0.1),
        hit("b", keywords=0.2, similarity=0.8),
        hit("c", similarity=0.5),
    ]
    totals = [each.match * 2.5 / 51 for each in fused_by_rank(hits, depth=2)]
    assert totals == pytest.approx([1 / 51, 1 / 52 + 1.5 / 51, 1.5 / 52])


def test_boosts_outlast_the_cross_encoder_and_unread_hits_stay_last():
    hits = [hit("a"), hit("b", boost=1.3), hit("c"), hit("d")]
    assert names(reranked(hits, [0.1, 0.7, 0.8])) == "bcad"


def test_only_relevant_weak_areas_pass_other_private_hits():
    def weak(name, score, **fields):
        return hit(name, 0.3, scope="mine", metadata={"weak_area": True, "score": score}, **fields)

    hits = [hit("s", 0.9), hit("m", 0.6, scope="mine"), weak("a", 45), weak("b", 0)]
    ordered = weak_areas_first([*hits, weak("x", 0, relevant=False)])
    assert names(ordered) == "sbamx"
    assert [each.score for each in ordered] == [0.9, 0.6, 0.6, 0.6, 0.3]
