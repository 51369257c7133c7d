"""The remaining sets follow the day's readiness, and no typo."""

import pytest

from tests.workouts import logbook

EXHAUSTED = {"sleep_hours": 4, "fatigue": 5, "soreness": 5, "stress": 5}
TIRED = {"sleep_hours": 6, "fatigue": 4}


async def prescribed(athlete, exercise="Squat"):
    body = {"exercise": exercise, "reps": 10, "sets": 4}
    return (await athlete.post("/v1/prescriptions", json=body)).json()["sets"]


@pytest.fixture
async def sets(athlete):
    await logbook.log(athlete, 3, sets=[logbook.lift("Squat", 97.5, 10)] * 3)
    return await prescribed(athlete)


async def check_in(athlete, answers):
    await athlete.put(f"/v1/checkins/{logbook.today(athlete)}", json=answers)


async def next_set(athlete, remaining, exercise="Squat", **done):
    body = {"exercise": exercise, "remaining": remaining, "set": done or None}
    reply = await athlete.post("/v1/prescriptions/next-set", json=body)
    assert reply.status_code == 200, reply.text
    return reply.json()


def weights(reply):
    return [each["weight_kg"] for each in reply["remaining"]]


@pytest.mark.parametrize("done", [{}, {"weight_kg": 100}, {"weight_kg": 87.5}])
async def test_a_check_in_after_the_first_set_lightens_the_rest_once(athlete, sets, done):
    await check_in(athlete, EXHAUSTED)
    after = await next_set(athlete, sets[1:], **done and done | {"target_weight_kg": 100})
    assert weights(after) == [87.5, 87.5]
    assert "one set fewer and the next set is 87.5 kg" in after["feedback"]
    assert weights(await next_set(athlete, after["remaining"], reps=10)) == [87.5, 87.5]


@pytest.mark.parametrize("answers", [EXHAUSTED, TIRED])
async def test_sets_planned_after_the_check_in_stay_and_never_rise(athlete, sets, answers):
    await check_in(athlete, answers)
    planned = await prescribed(athlete)
    assert planned[0]["weight_kg"] < sets[0]["weight_kg"]
    assert (await next_set(athlete, planned))["remaining"] == planned
    await check_in(athlete, {"sleep_hours": 9, "fatigue": 1})
    assert (await next_set(athlete, planned))["remaining"] == planned


@pytest.mark.parametrize(("exercise", "reps"), [("Push-up", 9), ("Wall Balls", 10)])
async def test_body_weight_loses_reps_and_a_station_only_a_set(athlete, exercise, reps):
    planned = await prescribed(athlete, exercise)
    await check_in(athlete, EXHAUSTED)
    after = await next_set(athlete, planned, exercise)
    assert weights(after) == [planned[0]["weight_kg"]] * 3
    assert after["remaining"][0]["reps"] == reps


@pytest.mark.parametrize(
    ("answers", "status", "left"),
    [
        ({"ill": True}, "rest", 0),
        ({"pain": ["knee"]}, "no_alternative", 0),
        ({"pain": ["elbow"]}, "ready", 3),
    ],
)
async def test_illness_or_a_pain_that_it_loads_ends_the_exercise(
    athlete, sets, answers, status, left
):
    await check_in(athlete, answers)
    after = await next_set(athlete, sets[1:], reps=10)
    assert (after["status"], len(after["remaining"])) == (status, left)


@pytest.mark.parametrize(("typed_kg", "if_repeated_kg"), [(2000, 100), (220, 220), (10, 10)])
async def test_a_typo_is_questioned_and_not_followed(athlete, sets, typed_kg, if_repeated_kg):
    done = {"weight_kg": typed_kg, "target_weight_kg": 100, "reps": 10}
    after = await next_set(athlete, sets[1:], **done)
    assert weights(after) == [100] * 3
    assert f"{typed_kg} kg looks like a typing slip" in after["feedback"]
    assert weights(await next_set(athlete, after["remaining"][1:], **done)) == [if_repeated_kg] * 2


async def test_the_advice_names_a_weight_that_is_not_the_one_just_lifted(athlete, sets):
    done = {"target_weight_kg": 100, "target_reps": 10, "reps": 9, "rpe": 8}
    heavier = await next_set(athlete, sets[1:], weight_kg=110, **done)
    assert weights(heavier) == [100] * 3
    assert "Use 100 kg for the next set" in heavier["feedback"]
    same = await next_set(athlete, sets[1:], weight_kg=100, **done)
    assert "Keep the weight" in same["feedback"]
