"""What a chat turn retrieves, puts before the model and records."""

import json

import pytest

from hyrox_coach.core.errors import Unavailable
from hyrox_coach.knowledge.content import load_intents
from hyrox_coach.knowledge.store import search as search_store

from tests.support.api import Service
from tests.support.knowledge import add_private
from tests.support.scripted_model import says

INTENTS = {intent.name: intent for intent in load_intents().known}


async def ask(athlete, model, question):
    model.script(says("Go on."))
    reply = await athlete.ask(question)
    (metrics,) = [r for r in await athlete.rows("retrieval_metrics") if r["message_id"] == reply.id]
    return model.requests[-1]["messages"][-1]["content"], metrics


@pytest.mark.parametrize(
    ("question", "intent"),
    [
        ("What is the penalty for a no-rep on wall balls?", "rules"),
        ("wall ball technique", "technique"),
    ],
)
async def test_the_intent_sets_the_prompt_and_the_shares(
    model_service, model_athlete, model, question, intent
):
    notes = [
        f"Wall balls, day {day}: a no-rep, a penalty and better technique." for day in range(30)
    ]
    await add_private(model_service.runtime, model_athlete.id, "log.txt", *notes)
    prompt, metrics = await ask(model_athlete, model, question)

    shares = INTENTS[intent].shares
    assert INTENTS[intent].prompt in prompt
    assert metrics["intent"] == intent
    assert metrics["shared_chunks"] + metrics["private_chunks"] == 20
    assert 10 <= metrics["shared_chunks"] <= shares.shared
    assert metrics["private_share"] == pytest.approx(metrics["private_chunks"] / 20)
    assert 0.3 < metrics["shared_similarity"] < 1
    assert prompt.count("the athlete's own:") >= shares.private


async def test_irrelevant_chunks_are_left_out(model_service, model_athlete, model):
    await add_private(model_service.runtime, model_athlete.id, "list.txt", "Buy stamps and bulbs.")
    prompt, metrics = await ask(model_athlete, model, "How do I pace the sled push?")
    assert "stamps" not in prompt
    assert (metrics["shared_share"], metrics["weak_area_covered"]) == (1, None)

    prompt, metrics = await ask(model_athlete, model, "What is the capital of France?")
    assert "<sources>" not in prompt
    assert (metrics["intent"], metrics["shared_share"]) == ("unsure", None)


async def test_a_follow_up_is_searched_with_its_context(model_athlete, model):
    _, first = await ask(model_athlete, model, "How much protein should men eat?")
    prompt, second = await ask(model_athlete, model, "and for women?")

    assert (first["follow_up"], second["follow_up"], second["intent"]) == (False, True, "recovery")
    assert "protein" in prompt.lower().partition("[2]")[0]


async def test_a_weak_station_widens_a_general_question(model_service, model):
    athlete = await model_service.sign_up(weak_stations=["farmers_carry"])
    prompt, metrics = await ask(athlete, model, "What should I work on?")
    assert "farmers carry" in prompt.lower()
    assert (metrics["widened"], metrics["weak_area_covered"]) == (True, True)


async def test_a_turn_is_routed_and_searched_by_keywords_alone(
    model_service, model_athlete, model, monkeypatch
):
    async def fail(texts):
        raise Unavailable("Down.")

    monkeypatch.setattr(model_service.runtime.embedder, "embed", fail)
    prompt, metrics = await ask(model_athlete, model, "Does caffeine help?")
    assert "mg" in prompt
    assert (metrics["intent"], metrics["used_vectors"]) == ("recovery", False)


async def test_the_profile_boosts_the_search_route(service):
    async def first(query, **profile):
        athlete = await service.sign_up(**profile)
        body = {"query": query, "content_type": "pacing_table"}
        return (await athlete.post("/v1/search", json=body)).json()["items"][0]["source"]

    assert await first("splits for a finish time", division="pro") == "pro-splits.md"
    assert await first("splits for a finish time", division="open") == "open-splits.md"
    assert await first("pro splits for a finish time", division="open") == "pro-splits.md"


async def test_anothers_chunk_is_dropped_and_alarmed_if_the_database_leaks_it(
    cluster, monkeypatch, capsys
):
    async with Service(cluster.create_database()) as service:
        owner, stranger = await service.sign_up(), await service.sign_up()
        await add_private(service.runtime, owner.id, "physio.txt", "Heel drops for my achilles.")
        service.as_owner("alter table user_knowledge_chunks disable row level security")
        leak = """select *, 0.9::float8 as similarity, 0.9::float8 as keyword_score,
            0.9::float8 as score from user_knowledge_chunks"""
        monkeypatch.setitem(search_store._QUERIES, "mine", leak)
        monkeypatch.setenv("POWERTOOLS_METRICS_NAMESPACE", "HyroxCoach")

        assert "Heel drops" in (await owner.post("/v1/search", json={"query": "achilles"})).text
        assert "RetrievalOwnerMismatch" not in capsys.readouterr().out
        assert (await stranger.post("/v1/search", json={"query": "achilles"})).json()["items"] == []
        assert "Heel drops" not in json.dumps((await stranger.ask("heel drops achilles")).events)
        assert [row["owner_mismatches"] for row in await stranger.rows("retrieval_metrics")] == [1]

    alarms = [
        json.loads(line) for line in capsys.readouterr().out.splitlines() if "OwnerMis" in line
    ]
    assert [alarm["RetrievalOwnerMismatch"] for alarm in alarms] == [[1.0], [1.0]]
