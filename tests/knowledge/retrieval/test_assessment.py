"""The assessment, and the notes that carry it into private knowledge."""

import asyncio

import psycopg
import pytest

from hyrox_coach.core.errors import Unavailable
from hyrox_coach.knowledge.service.notes import put_note, remove_note

from tests.support.knowledge import add_private


async def take(athlete, rest=5, **answers):
    questions = (await athlete.get("/v1/assessment")).json()["questions"]
    body = {"answers": {question["id"]: rest for question in questions} | answers}
    return await athlete.put("/v1/assessment", json=body)


async def search(athlete, query, **fields):
    return (await athlete.post("/v1/search", json={"query": query, **fields})).json()["items"]


async def test_the_questions_come_before_any_answer(athlete):
    reply = (await athlete.get("/v1/assessment")).json()
    assert [[o["value"] for o in q["options"]] for q in reply["questions"]] == [[1, 2, 3, 4, 5]] * 6
    assert (reply["answers"], reply["scores"], reply["weak_areas"]) == (None, None, [])


async def test_answers_are_scored_and_kept(athlete):
    reply = (await take(athlete, easy_run=2, tired_run=3, squat=1, rested=3)).json()

    assert reply["scores"] == {"running": 45, "strength": 0, "station_skill": 100, "recovery": 60}
    assert reply["weak_areas"] == ["strength", "running"]
    assert (await athlete.get("/v1/assessment")).json() == reply


@pytest.mark.parametrize("answer", [{"squat": 0}, {"squat": 6}, {"squat": None}, {"squats": 3}])
async def test_a_bad_answer_is_named(athlete, answer):
    response = await take(athlete, **answer)
    assert (response.status_code, "squat" in response.text) == (422, True)


async def test_a_retake_rewrites_private_knowledge(athlete):
    await asyncio.gather(take(athlete, 1), take(athlete, 2))
    await take(athlete, 4)

    texts = [row["content"] for row in await athlete.rows("user_knowledge_chunks")]
    assert ["is 80 out of 100" in text for text in texts] == [True] * 4
    assert (await athlete.get("/v1/documents")).json().get("items", []) == []


async def test_a_weak_area_comes_first_among_private_chunks(service, athlete):
    plan = "My strength training: squats and deadlifts on Monday, and more strength on Friday. " * 2
    await add_private(service.runtime, athlete.id, "strength.txt", plan)
    question = "my strength training on Monday"

    await take(athlete)
    assert (await search(athlete, question, scope="mine"))[0]["source"] == "strength.txt"
    await take(athlete, squat=2)
    first, second, *_ = await search(athlete, question, scope="mine")
    assert (first["section"], second["source"]) == ("Strength", "strength.txt")


@pytest.mark.parametrize(
    ("answers", "section", "source"),
    [
        ({"squat": 1}, "Strength", "strength.md"),
        ({"rested": 1}, "Recovery", "sleep.md"),
        ({"easy_run": 1, "tired_run": 1}, "Running", "run-training.md"),
    ],
)
async def test_weak_areas_widen_only_general_questions(athlete, answers, section, source):
    before = await search(athlete, "SkiErg damper setting", scope="shared")
    assert source not in [
        item["source"] for item in await search(athlete, "what are my weaknesses")
    ]
    await take(athlete, **answers)

    items = await search(athlete, "what are my weaknesses")
    assert next(item["section"] for item in items if item["scope"] == "mine") == section
    assert source in [item["source"] for item in items]
    assert await search(athlete, "SkiErg damper setting", scope="shared") == before


async def test_a_note_needs_no_embedder_and_is_replaced_and_removed(service, athlete, monkeypatch):
    async def fail(texts):
        raise Unavailable("Down.")

    await put_note(athlete.caller, "race/1", "Race review", "# Lost\n\nThe lunges cost 80 s.")
    with monkeypatch.context() as patch:
        patch.setattr(service.runtime.embedder, "embed", fail)
        await put_note(athlete.caller, "race/1", "Race review", "Cramp in Malmö.", {"city": "M"})

    (item,) = await search(athlete, "Malmö", scope="mine", relevant_only=False)
    assert (item["text"], item["metadata"]["city"]) == ("Cramp in Malmö.", "M")
    await remove_note(athlete.caller, "race/1")
    assert await athlete.rows("user_knowledge_chunks") == []


async def test_a_request_cannot_touch_an_uploads_chunks(service, athlete):
    await add_private(service.runtime, athlete.id, "plan.txt", "Run on Monday.")
    sql = athlete.caller.sql
    assert await sql.all("delete from user_knowledge_chunks returning id") == []
    with pytest.raises(psycopg.errors.InsufficientPrivilege):
        await sql.run(
            """insert into user_knowledge_chunks (user_id, document_id, fingerprint,
                source_document, title, content, terms, embedder)
            select user_id, document_id, 'new', '', '', '', '', '' from user_knowledge_chunks"""
        )


async def test_with_no_model_the_coach_says_what_to_work_on(service):
    athlete = await service.sign_up()
    assert "Take the six-question assessment" in (await athlete.ask("what are my weaknesses?")).text

    await take(athlete, squat=2)
    await athlete.patch("/v1/profile", json={"weak_stations": ["wall_balls"]})
    reply = await athlete.ask("What should I work on?", chat="later")
    assert "| Strength | 30 / 100 |" in reply.text
    assert "Work on **Strength** and **Wall balls** first." in reply.text
    assert [source["filename"] for source in reply.sources] == ["strength.md", "wall-balls.md"]
