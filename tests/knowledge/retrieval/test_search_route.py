import re
import tomllib
from pathlib import Path

import pytest

from hyrox_coach.core.errors import Unavailable

from tests.support.knowledge import add_private

QUESTIONS = tomllib.loads((Path(__file__).parent / "questions.toml").read_text())


async def search(athlete, query, **fields):
    response = await athlete.post("/v1/search", json={"query": query, **fields})
    assert response.status_code == 200, response.text
    return response.json()["items"]


async def test_answerable_questions_find_their_document(athlete):
    missed = [
        question
        for question, source in QUESTIONS["answerable"].items()
        if not any(re.search(source, i["source"]) for i in await search(athlete, question, limit=3))
    ]
    assert missed == []


async def test_unrelated_questions_find_nothing(athlete):
    answered = [question for question in QUESTIONS["unrelated"] if await search(athlete, question)]
    assert len(answered) <= 2, answered
    assert len(await search(athlete, "capital of France", relevant_only=False, limit=4)) == 4


async def test_items_are_ranked_and_carry_their_sources_as_metadata(athlete):
    items = await search(athlete, "sled push technique", limit=5)

    assert len(items) == 5
    assert [i["score"] for i in items] == sorted((i["score"] for i in items), reverse=True)
    assert items[0]["scope"] == "shared"
    assert items[0]["section"]
    assert items[0]["metadata"]["sources"]
    assert items[0]["metadata"]["notice"] not in items[0]["text"]


async def test_filters_apply(athlete):
    by_type = await search(athlete, "wall balls", content_type="race_rules")
    by_station = await search(athlete, "pacing", metadata={"station": "row"})

    assert {item["content_type"] for item in by_type} == {"race_rules"}
    assert {item["metadata"]["station"] for item in by_station} == {"row"}
    assert await search(athlete, "pacing", metadata={"station": "swim"}) == []


async def test_private_knowledge_is_found_by_its_owner_alone(service, athlete):
    question = "what did my physio say about my achilles?"
    note = "The physio wants heel drops for the left achilles, three times a week."
    await add_private(service.runtime, athlete.id, "physio.txt", note)
    stranger = await service.sign_up()

    first, *_ = await search(athlete, question)
    assert (first["scope"], first["source"], first["text"]) == ("mine", "physio.txt", note)
    assert {i["scope"] for i in await search(athlete, question, scope="mine")} == {"mine"}
    assert "mine" not in {i["scope"] for i in await search(athlete, question, scope="shared")}
    assert await search(stranger, question, scope="mine", relevant_only=False) == []
    assert "mine" not in {i["scope"] for i in await search(athlete, "SkiErg damper setting")}


async def test_another_athletes_words_do_not_move_private_scores(service, athlete):
    await add_private(service.runtime, athlete.id, "log.txt", "Tempo run by the canal.", "Rested.")
    before = await search(athlete, "tempo canal", scope="mine")
    other = await service.sign_up()
    await add_private(service.runtime, other.id, "log.txt", *["Canal, canal and canal."] * 60)

    assert before
    assert await search(athlete, "tempo canal", scope="mine") == before


async def test_search_goes_on_by_keywords_when_the_embedder_fails(service, athlete, monkeypatch):
    async def fail(texts):
        raise Unavailable("Down.")

    monkeypatch.setattr(service.runtime.embedder, "embed", fail)
    first, *_ = await search(athlete, "wallballs squat depth")

    assert first["source"].startswith("wall-balls")
    assert first["similarity"] is None


@pytest.mark.parametrize(
    "query",
    ["the of and", "?!", "a & b | !c:* 'd' \\ %s", "🏃" * 16_000, "sled " * 3000],
    ids=range(5),
)
async def test_odd_queries_are_only_text(athlete, query):
    assert len(await search(athlete, query, limit=3, relevant_only=False)) == 3


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("query", "  "),
        ("query", "sled\0push"),
        ("query", "x" * 16_001),
        ("limit", 0),
        ("limit", 101),
        ("scope", "theirs"),
        ("metadata", ["station"]),
        ("metadata", {"station": "\0"}),
    ],
    ids=lambda value: repr(value)[:20],
)
async def test_bad_requests_name_the_field(athlete, field, value):
    response = await athlete.post("/v1/search", json={"query": "sled", field: value})
    assert response.status_code == 422
    assert field in response.text
