"""The training tools as a language model calls them."""

import json

import pytest

from hyrox_coach.chat.checks.hold import HOLD_LINE
from hyrox_coach.safety.store import save_hold

from tests.support.scripted_model import calls, says
from tests.workouts.logbook import ago, lift, log, read


@pytest.fixture
def call(model, model_athlete):
    """The reply, and the tool's result as the model was shown it."""

    async def run(tool, **arguments):
        model.script(calls(tool, arguments), says("Done."))
        reply = await model_athlete.ask("Here is my training. What do you make of it?")
        shown = model.requests[-1]["messages"][-1]
        held = "Safety hold" in model.requests[-1]["messages"][0]["content"]
        assert (shown["role"], reply.text) == ("tool", f"{HOLD_LINE}\n\n" * held + "Done.")
        return reply, json.loads(shown["content"])

    return run


async def test_a_logged_workout_reaches_the_routes_and_can_be_undone(call, model_athlete):
    sets = [{"exercise": "bench", "weight_lb": 185, "reps": 5, "count": 3}]
    reply, shown = await call("log_workout", sets=sets, duration_s="45:00", rpe=7)
    (saved,) = (await read(model_athlete, "/v1/workouts"))["items"]
    assert (shown["saved"], shown["workout_id"]) == (True, saved["id"])
    assert (saved["type"], saved["duration_s"]) == ("strength", 2700)
    assert [each["weight_lb"] for each in saved["sets"]] == [185] * 3
    (card,) = reply.cards("workout-log")
    assert (await model_athlete.post(f"/v1/actions/{card['action_id']}/undo")).is_success
    assert await model_athlete.rows("workout_logs") == []


async def test_the_model_hears_of_a_slip_and_of_a_refusal(call, model_athlete):
    _, refused = await call("log_workout", sets=[lift("Squat", 86, -5)])
    assert "reps" in str(refused)
    assert await model_athlete.rows("workout_logs") == []
    await log(model_athlete, 3, sets=[lift("Squat", 85, 5)])
    _, shown = await call("log_workout", sets=[lift("Squat", 846, 5)])
    assert "Did you mean" in shown["why"]
    assert (shown["saved"], len(await model_athlete.rows("workout_logs"))) == (False, 1)


async def test_progress_is_what_the_route_says(call, model_athlete):
    await log(model_athlete, type="run", distance_m=5000, duration_s=1500, rpe=6)
    await log(model_athlete, 2, sets=[lift("Squat", 100, 5)])
    for focus in ("overall", "running", "consistency", "volume"):
        reply, shown = await call("analyze_progress", days=7, focus=focus)
        route = await read(model_athlete, "/v1/progress", days=7, focus=focus)
        assert shown["findings"] == route["summary"]
        assert reply.cards("progress")[0]["totals"] == route["totals"]
    _, shown = await call("analyze_progress", exercise="squats")
    assert shown["records"][0]["best"] == "100 kg × 5"


async def test_a_check_in_lightens_the_load_and_a_hold_stops_it(call, model_athlete):
    await log(model_athlete, 3, sets=[lift("Squat", 100, 5)] * 3)
    await call("log_checkin", sleep_hours=4, fatigue=5)
    _, ready = await call("get_readiness", date=ago(model_athlete, 0))
    assert ready["score"] == (await read(model_athlete, "/v1/readiness"))["score"] < 50
    _, shown = await call("prescribe_exercise", exercise="squat", reps=5)
    assert shown["work"] == "2 × 5 at 87.5 kg"
    await save_hold(model_athlete.caller.sql, ["chest_pain"])
    reply, held = await call("prescribe_exercise", exercise="squat", reps=5)
    assert "on hold" in str(held)
    assert not reply.cards("prescription")
