"""A little training does not stand for the day's workout, whoever planned it."""

from datetime import UTC, datetime, timedelta

import pytest

from tests.support.scripted_model import calls, says
from tests.workouts.logbook import ago, lift, log, read, today

PUSH_UPS = [{"exercise": "Push-up", "reps": 20}]
ONE_ROUND = [
    {"exercise": "Run", "distance_m": 1000},
    {"exercise": "Sled push", "distance_m": 25, "weight_kg": 100},
    {"exercise": "Wall balls", "reps": 20, "weight_kg": 6},
]
AMOUNTS = [
    pytest.param({"sets": PUSH_UPS}, False, id="20 push-ups"),
    pytest.param({"sets": ONE_ROUND}, False, id="one round"),
    pytest.param({"duration_s": 300}, False, id="five minutes"),
    pytest.param({"sets": ONE_ROUND * 4}, True, id="four rounds"),
    pytest.param({"sets": [lift("Squat", 100, 5)] * 8}, True, id="eight heavy sets"),
    pytest.param({"duration_s": 2400}, True, id="forty minutes"),
    pytest.param({}, True, id="no amount"),
]


@pytest.mark.parametrize(
    ("planner", "told"), [("suggestion", True), ("plan", True), ("plan", False), ("coach", True)]
)
@pytest.mark.parametrize(("amount", "done"), AMOUNTS)
async def test_today_is_done_only_after_enough(model, model_athlete, planner, told, amount, done):
    athlete = model_athlete
    athlete.caller.runtime.now = lambda: datetime(2027, 1, 2, 10, tzinfo=UTC)
    await athlete.patch("/v1/profile", json={"training_days_per_week": 7})
    if planner == "plan":
        race_date = str(today(athlete) + timedelta(weeks=12))
        assert (await athlete.post("/v1/plans", json={"race_date": race_date})).is_success
    if planner == "coach":
        main = [{"exercise": "Burpee", "reps": 10, "sets": 5}]
        written = {"type": "hybrid", "title": "Engine", "minutes": 45, "main": main}
        model.script(calls("generate_workout_plan", written), says("Enjoy."))
        await athlete.ask("Write me a workout.")
    before = await read(athlete, "/v1/today")
    assert (before["status"], before["source"]) == ("ready", planner)

    workout = {"type": before["workout"]["type"], **amount}
    if told:
        model.script(calls("log_workout", workout), says("Good."))
        (card,) = (await athlete.ask("Log what I did.")).cards("workout-log")
        assert (card["outcome"] == "ticked_off") == (done and planner != "suggestion")
    else:
        await log(athlete, 0, **workout)
    assert (await read(athlete, "/v1/today"))["status"] == ("done" if done else "ready")


@pytest.mark.parametrize("planned", [False, True])
async def test_one_round_under_todays_id_waits_for_an_ending(athlete, planned):
    athlete.caller.runtime.now = lambda: datetime(2027, 1, 2, 10, tzinfo=UTC)
    await athlete.patch("/v1/profile", json={"training_days_per_week": 7})
    if planned:
        await athlete.post("/v1/plans", json={"race_date": "2027-03-27"})
    offered = (await read(athlete, "/v1/today"))["workout"]
    begun = {"started_at": "2027-01-02T09:50Z", "type": offered["type"], "sets": ONE_ROUND}
    for ending, status in (({}, "ready"), ({"duration_s": 400}, "done")):
        await athlete.put(f"/v1/workouts/{offered['id']}", json=begun | ending)
        assert (await read(athlete, "/v1/today"))["status"] == status


@pytest.mark.parametrize(("metres", "missed"), [(1000, 1), (7000, 0)])
async def test_a_jog_leaves_a_planned_run_missed(athlete, metres, missed):
    await log(athlete, type="run", completed=False, duration_s=2700)
    await log(athlete, started_at=f"{ago(athlete, 1)}T07:00", type="run", distance_m=metres)
    assert (await read(athlete, "/v1/progress", days=7))["totals"]["missed"] == missed
