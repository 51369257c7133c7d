from uuid import uuid4

import pytest

from tests.support.scripted_model import calls, says

RUN = {
    "type": "run",
    "title": "Easy run",
    "minutes": 30,
    "main": [{"exercise": "Run", "duration_s": 1800}],
}


async def rate(athlete, message_id, **feedback):
    return await athlete.put(f"/v1/chat/chat-1/messages/{message_id}/feedback", json=feedback)


async def test_feedback_is_replaced_and_shown_with_the_chat(athlete):
    reply = await athlete.ask("How far is the row?")
    await rate(athlete, reply.id, rating=2, helpful=False)
    saved = (await rate(athlete, reply.id, rating=5)).json()

    assert saved == {"rating": 5, "helpful": None, "followed": None}
    assert (await athlete.messages())[-1]["rating"] == 5


async def test_only_ones_own_answers_can_be_rated(athlete, service):
    reply = await athlete.ask("How far is the row?", message_id="m1")
    assert (await rate(await service.sign_up(), reply.id, rating=1)).status_code == 404
    assert (await rate(athlete, "m1", rating=1)).status_code == 404
    assert (await rate(athlete, reply.id, rating=6)).json()["field"] == "rating"
    assert (await rate(athlete, reply.id)).status_code == 422


@pytest.mark.parametrize(
    ("same_id", "kind", "followed"),
    [(True, "run", True), (False, "run", True), (False, "row", False)],
)
async def test_follow_through_comes_from_the_log(model, model_athlete, same_id, kind, followed):
    model.script(calls("generate_workout_plan", RUN), says("Go."))
    reply = await model_athlete.ask("Give me a run")
    assert (await rate(model_athlete, reply.id, helpful=True)).json()["followed"] is False

    (planned,) = await model_athlete.rows("workout_logs")
    done = {"started_at": planned["local_date"].isoformat(), "type": kind, "completed": True}
    await model_athlete.put(f"/v1/workouts/{planned['id'] if same_id else uuid4()}", json=done)
    assert (await rate(model_athlete, reply.id, helpful=True)).json()["followed"] is followed
