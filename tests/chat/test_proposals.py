"""Writes that wait for the athlete: nothing is stored until they confirm."""

import json
from datetime import timedelta

import pytest

from tests.support.scripted_model import calls, says

HEAL = calls("update_profile", {"healed_injuries": ["knee"]})
SLIP = {"type": "run", "distance_m": 21_097, "duration_s": 147}
REGENERATE = {"message_id": "m1", "trigger": "regenerate-message"}


@pytest.fixture
async def injured(model_service):
    return await model_service.sign_up(division="open", injuries=[{"area": "knee"}])


async def press(athlete, button, card):
    return await athlete.post(f"/v1/actions/{card['action_id']}/{button}")


async def injuries(athlete):
    return [each["area"] for each in (await athlete.get("/v1/profile")).json()["injuries"]]


async def read_back(athlete):
    parts = (part for message in await athlete.messages() for part in message["parts"])
    return next(part["data"] for part in parts if part["type"] == "data-proposal")


async def propose(model, athlete, call=HEAL, text="Please update my profile"):
    model.script(call, says("Shall I?"))
    (card,) = (await athlete.ask(text, message_id="m1")).cards("proposal")
    return card


def last_result(model):
    return json.loads(model.requests[-1]["messages"][-1]["content"])


async def test_an_injury_goes_only_when_its_owner_confirms(model, injured, athlete):
    card = await propose(model, injured)
    assert (card["kind"], card["details"]) == ("profile", ["No longer injured: knee"])
    assert last_result(model)["saved"] is False
    assert (await press(athlete, "confirm", card)).status_code == 404
    assert (await press(athlete, "undo", card)).status_code == 404
    assert await injuries(injured) == ["knee"]
    assert await injured.rows("coach_actions") == []

    first, second = [(await press(injured, "confirm", card)).json() for _ in range(2)]
    assert first == second
    assert (first["id"], first["confirmed"], first["kind"]) == (card["action_id"], True, "profile")
    assert await injuries(injured) == []
    assert (await read_back(injured))["confirmed"] is True

    await press(injured, "undo", card)
    assert await injuries(injured) == ["knee"]
    assert (await read_back(injured))["undone"] is True
    assert (await press(injured, "confirm", card)).json()["code"] == "undone"


async def test_a_declined_proposal_stays_declined(model, injured):
    card = await propose(model, injured)
    assert (await press(injured, "undo", card)).status_code == 200
    assert (await read_back(injured))["undone"] is True

    model.script(HEAL, says("So."))
    assert not (await injured.ask("Please update my profile", **REGENERATE)).cards("proposal")
    assert (await press(injured, "confirm", card)).json()["code"] == "proposal_declined"
    assert await injuries(injured) == ["knee"]


async def test_a_regenerated_answer_keeps_or_supersedes_its_proposal(model, injured):
    card = await propose(model, injured)
    model.script(HEAL, says("Shall I?"), says("Good."))
    assert (await injured.ask("Please update my profile", **REGENERATE)).cards("proposal") == [card]

    await injured.ask("Please update my profile", **REGENERATE)
    refused = await press(injured, "confirm", card)
    assert (refused.status_code, refused.json()["code"]) == (409, "proposal_superseded")


@pytest.mark.parametrize(("days", "status"), [(1, 200), (8, 409)])
async def test_today_is_the_day_of_the_proposal(
    model, model_service, model_athlete, monkeypatch, days, status
):
    card = await propose(model, model_athlete, calls("log_workout", SLIP), "Half in 2:27")
    assert "pace" in card["why"]
    assert "workout_id" not in card
    assert await model_athlete.rows("workout_logs") == []

    later = model_service.runtime.now() + timedelta(days)
    monkeypatch.setattr(model_service.runtime, "now", lambda: later)
    assert (await press(model_athlete, "confirm", card)).status_code == status
    saved = [str(row["local_date"]) for row in await model_athlete.rows("workout_logs")]
    assert saved == [card["date"]] * (status == 200)


async def test_nothing_but_what_was_shown_is_saved(model, model_service):
    athlete = await model_service.sign_up(weight_kg=85)
    card = await propose(model, athlete, calls("update_profile", {"weight_kg": 185}), "185 kg now")
    assert card["details"] == ["Body weight: 185 kg (was 85 kg)"]
    await athlete.patch("/v1/profile", json={"weight_kg": 84})

    assert (await press(athlete, "confirm", card)).json()["code"] == "changed_since"
    assert (await athlete.get("/v1/profile")).json()["weight_kg"] == 84


async def test_a_plan_is_replaced_only_on_confirmation(model, model_service, model_athlete):
    today = model_service.runtime.now().date()
    first, second = (str(today + timedelta(weeks=weeks)) for weeks in (10, 14))
    await model_athlete.post("/v1/plans", json={"race_date": first})
    logs = await model_athlete.rows("coach_logs")
    card = await propose(model, model_athlete, calls("create_plan", {"race_date": second}), "Plan")
    assert await model_athlete.rows("coach_logs") == logs
    assert (await model_athlete.get("/v1/plans/current")).json()["race_date"] == first

    assert (await press(model_athlete, "confirm", card)).json()["kind"] == "plan"
    assert (await model_athlete.get("/v1/plans/current")).json()["race_date"] == second
