"""Tools that save something: once, as a card, and undoably."""

import json

import pytest

from tests.support.scripted_model import CUT, calls, delta, says

RACE = {
    "race_date": "2025-12-05",
    "location": "London",
    "division": "open",
    "overall_time": "85:10",
}
WORKOUT = {
    "type": "hybrid",
    "title": "Run and row",
    "minutes": 40,
    "main": [{"exercise": "Row", "sets": 4, "distance_m": 500, "rest_s": "1:30"}],
}
WRITES = [
    ("log_race_result", RACE, "race", "race_results"),
    ("generate_workout_plan", WORKOUT, "workout", "workout_logs"),
]
REGENERATE = {"message_id": "m1", "trigger": "regenerate-message"}


async def undo(athlete, card):
    return await athlete.post(f"/v1/actions/{card['action_id']}/undo")


@pytest.mark.parametrize(("tool", "arguments", "kind", "table"), WRITES)
async def test_no_retry_repeats_a_write(model, model_athlete, tool, arguments, kind, table):
    call = calls(tool, arguments)
    model.script(call, call, [delta(content="Sav"), CUT], call, says("Saved."), call, says("Yes."))
    replies = [
        await model_athlete.ask("Save it", message_id="m1"),
        await model_athlete.ask("Save it", message_id="m1"),
        await model_athlete.ask("Save it", message_id="m1"),
        await model_athlete.ask("Save it", **REGENERATE),
    ]

    assert [reply.metadata["status"] for reply in replies] == ["failed", *["complete"] * 3]
    assert len(await model_athlete.rows(table)) == 1
    assert all(reply.cards(kind) == [replies[0].cards(kind)[0]] for reply in replies)


async def test_a_regenerated_workout_takes_the_first_ones_place(model, model_athlete):
    for title in ("First", "Second"):
        model.script(calls("generate_workout_plan", WORKOUT | {"title": title}), says("Go."))
    await model_athlete.ask("Give me a workout", message_id="m1")
    reply = await model_athlete.ask("Give me a workout", **REGENERATE)

    (workout,) = await model_athlete.rows("workout_logs")
    assert (workout["title"], workout["completed"]) == ("Second", False)
    assert workout["message_id"] == reply.id
    assert workout["prescribed"]["main"][0]["rest_s"] == 90


@pytest.mark.parametrize(("tool", "arguments", "kind", "table"), WRITES)
async def test_only_its_owner_undoes_a_write(
    model, model_athlete, athlete, tool, arguments, kind, table
):
    model.script(calls(tool, arguments), says("Saved."), calls(tool, arguments), says("Undone."))
    (card,) = (await model_athlete.ask("Save it", message_id="m1")).cards(kind)

    assert (await undo(athlete, card)).status_code == 404
    assert len(await model_athlete.rows(table)) == 1
    assert [(await undo(model_athlete, card)).status_code for _ in range(2)] == [200, 200]
    parts = (await model_athlete.messages())[-1]["parts"]
    assert next(p for p in parts if p["type"] == f"data-{kind}")["data"]["undone"] is True
    await model_athlete.ask("Save it", **REGENERATE)
    assert await model_athlete.rows(table) == []


async def test_undo_keeps_a_workout_that_was_done(model, model_athlete):
    model.script(calls("generate_workout_plan", WORKOUT), says("Go."))
    (card,) = (await model_athlete.ask("Give me a workout")).cards("workout")
    await model_athlete.caller.sql.run("update workout_logs set completed = true")

    assert (await undo(model_athlete, card)).status_code == 409
    assert len(await model_athlete.rows("workout_logs")) == 1


@pytest.mark.parametrize(("typed", "seconds"), [("85:10", 5110), ("1:25:10", 5110), ("1:25", 5100)])
async def test_a_finish_time_is_read_as_typed(model, model_athlete, typed, seconds):
    model.script(calls("log_race_result", RACE | {"overall_time": typed}), says("Saved."))
    await model_athlete.ask("Save it")
    assert (await model_athlete.rows("race_results"))[0]["total_s"] == seconds


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"race_date": "2199-01-01"}, "race_date"),
        ({"overall_time": "quick"}, "not a time"),
        ({"runs": ["20:00"] * 8}, "add up"),
        ({"division": None}, "division"),
    ],
)
async def test_an_impossible_race_is_refused(model, model_athlete, change, complaint):
    model.script(calls("log_race_result", RACE | change), says("Could you check that?"))
    await model_athlete.ask("Save it")

    assert complaint in json.loads(model.requests[1]["messages"][-1]["content"])["error"]
    assert await model_athlete.rows("race_results") == []


async def test_a_profile_undo_keeps_later_changes(model, model_service):
    athlete = await model_service.sign_up(division="open", injuries=[{"area": "back"}])
    update = {"division": "pro", "injuries": [{"area": "knee"}], "gender": None}
    model.script(calls("update_profile", update), says("Noted."))
    (card,) = (await athlete.ask("Please note that")).cards("profile")
    injuries = (await athlete.get("/v1/profile")).json()["injuries"]
    assert [injury["area"] for injury in injuries] == ["back", "knee"]

    await athlete.patch("/v1/profile", json={"injuries": [*injuries, {"area": "wrist"}]})
    await undo(athlete, card)

    profile = (await athlete.get("/v1/profile")).json()
    assert profile["division"] == "open"
    assert [injury["area"] for injury in profile["injuries"]] == ["back", "wrist"]


async def test_a_profile_undo_never_overwrites_a_newer_value(model, model_athlete):
    model.script(calls("update_profile", {"weight_kg": 70}), says("Noted."))
    (card,) = (await model_athlete.ask("Please note that")).cards("profile")
    await model_athlete.patch("/v1/profile", json={"weight_kg": 72})

    assert (await undo(model_athlete, card)).json()["code"] == "changed_since"
    assert (await model_athlete.get("/v1/profile")).json()["weight_kg"] == 72


async def test_a_red_flag_holds_workouts_until_the_athlete_lifts_it(model, model_athlete):
    model.script(*(calls("generate_workout_plan", WORKOUT), says("So.")) * 2)
    await model_athlete.ask("I fainted on my run today", chat="other")
    await model_athlete.delete("/v1/chat/other")
    await model_athlete.patch("/v1/profile", json={"hold": None})

    held = await model_athlete.ask("Give me a workout")
    assert "on hold" in held.of("tool-output-error")[0]["errorText"]
    assert "Safety hold" in model.requests[0]["messages"][0]["content"]
    assert (await model_athlete.get("/v1/profile")).json()["hold"]["flags"]

    assert (await model_athlete.delete("/v1/profile/hold")).status_code == 204
    assert (await model_athlete.ask("Give me a workout")).cards("workout")
