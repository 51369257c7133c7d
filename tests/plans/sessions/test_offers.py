"""What Today offers reaches the log without the app's help."""

from datetime import timedelta
from uuid import uuid4

import pytest

from tests.plans.sessions.test_today import AWFUL, MAN, day, today
from tests.workouts.logbook import lift, log, read

SQUAT = lift("Back squat", 100, 5)


async def offered(service, source):
    athlete = await service.sign_up(**MAN)
    if source == "plan":
        await athlete.post("/v1/plans", json={"race_date": day(70), "start_date": day(-7)})
        weeks = (await read(athlete, "/v1/plans/current"))["weeks"]
        dates = [each["date"] for week in weeks for each in week["workouts"]]
        ahead = next(n for n in range(7) if day(n) in dates)
        now = service.runtime.now() + timedelta(ahead)
        service.runtime.now = lambda: now
    if source == "coach":
        await athlete.ask("Give me a 40 minute sled workout")
    found = await today(athlete)
    assert found["source"] == source
    return athlete, found["workout"]


@pytest.fixture(autouse=True)
def _clock_is_put_back(service, monkeypatch):
    monkeypatch.setattr(service.runtime, "now", service.runtime.now)


async def begin(athlete, workout):
    await log(athlete, 0, workout["id"], type=workout["type"], completed=False)
    path = f"/v1/workouts/{workout['id']}"
    await athlete.put(f"{path}/sets/{uuid4()}", json=SQUAT)
    return path


@pytest.mark.parametrize("source", ["plan", "coach", "suggestion"])
async def test_a_write_that_arrives_days_later_gets_what_was_offered(service, source):
    athlete, workout = await offered(service, source)
    later = service.runtime.now() + timedelta(4)
    service.runtime.now = lambda: later
    await today(athlete)

    saved = await log(athlete, 4, workout["id"], type=workout["type"], rpe=7)

    assert saved["prescribed"] == workout["prescribed"]
    assert saved["message_id"] == workout["message_id"]
    assert (saved["message_id"] is not None) == (source == "coach")


@pytest.mark.parametrize("source", ["plan", "coach", "suggestion"])
async def test_a_deleted_workout_is_offered_again_under_a_new_id(service, source):
    athlete, workout = await offered(service, source)
    ids = {workout["id"]}
    for _ in range(2):
        path = await begin(athlete, workout)
        assert (await today(athlete))["status"] == "ready"
        await athlete.delete(path)
        again = (await today(athlete))["workout"]
        assert (again["title"], again["id"] in ids) == (workout["title"], False)
        ids.add((workout := again)["id"])

    # Under its own id, even a short workout of another type is the day's.
    await log(athlete, 0, workout["id"], type="other", duration_s=60)
    done = await today(athlete)
    assert (done["status"], done["workout"]["id"]) == ("done", workout["id"])


async def test_a_coachs_workout_that_is_deleted_untouched_is_not_offered_again(service):
    athlete, workout = await offered(service, "coach")
    await athlete.delete(f"/v1/workouts/{workout['id']}")
    assert (await today(athlete))["source"] == "suggestion"


async def test_the_chat_ticks_off_a_plan_whose_first_log_was_deleted(service):
    athlete, workout = await offered(service, "plan")
    await athlete.delete(await begin(athlete, workout))
    (card,) = (await athlete.ask("Did today's workout, RPE 7")).cards("workout-log")
    done = await today(athlete)
    assert (done["status"], done["workout"]["id"]) == ("done", card["workout_id"])


async def test_it_follows_a_check_in_until_the_workout_is_completed(service):
    athlete, workout = await offered(service, "suggestion")
    path = await begin(athlete, workout)
    await athlete.put(f"/v1/checkins/{day()}", json=AWFUL)
    lowered = (await today(athlete))["workout"]["prescribed"]
    assert lowered["readiness"] < workout["prescribed"]["readiness"]
    assert (await athlete.patch(path, json={"completed": True})).json()["prescribed"] == lowered

    await athlete.put(f"/v1/checkins/{day()}", json={"sleep_hours": 9, "fatigue": 1})
    await today(athlete)
    assert (await athlete.patch(path, json={"rpe": 4})).json()["prescribed"] == lowered


async def test_an_app_adds_its_own_fields_but_cannot_rewrite_the_offer(service):
    athlete, workout = await offered(service, "suggestion")
    sent = workout["prescribed"] | {"multiplier": 0.5, "rpe": "hard", "gym": "north"}
    saved = await log(athlete, 0, workout["id"], prescribed=sent)
    assert saved["prescribed"] == workout["prescribed"] | {"gym": "north"}
    assert (await log(athlete, 0, workout["id"]))["prescribed"] == saved["prescribed"]


async def test_the_chat_keeps_the_sets_of_a_workout_in_progress(service):
    athlete, workout = await offered(service, "suggestion")
    path = await begin(athlete, workout)
    await athlete.ask("log: bench press 1x5 at 80 kg")
    midway = await read(athlete, path)
    assert ([s["weight_kg"] for s in midway["sets"]], midway["completed"]) == ([100, 80], False)

    await athlete.ask("Did today's workout, RPE 7")
    (done,) = (await read(athlete, "/v1/workouts"))["items"]
    assert (done["sets"], done["completed"], done["rpe"]) == (midway["sets"], True, 7)


async def test_undoing_the_coachs_card_never_takes_logged_sets_with_it(service):
    athlete = await service.sign_up(**MAN)
    (card,) = (await athlete.ask("Give me a 40 minute sled workout")).cards("workout")
    await athlete.put(f"/v1/workouts/{card['workout_id']}/sets/{uuid4()}", json=SQUAT)
    assert (await athlete.post(f"/v1/actions/{card['action_id']}/undo")).status_code == 409
    assert len(await athlete.rows("workout_sets")) == 1
