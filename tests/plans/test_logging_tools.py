"""The training tools as a language model calls them."""

import json
import re
from datetime import UTC, datetime
from uuid import uuid4

import pytest

from hyrox_coach.chat.checks.hold import HOLD_LINE
from hyrox_coach.safety.store import save_hold

from tests.imports.exports import GARMIN, HEVY, garmin_row, hevy_row, lines, logged, send
from tests.imports.exports import undo as undo_import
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


RUN = lines(GARMIN, garmin_row())
GYM = lines(HEVY, *[hevy_row()] * 2, *[hevy_row(name="Bench Press (Barbell)", kg=80)] * 2)


def set_clock(athlete, day, hour):
    athlete.caller.runtime.now = lambda: datetime(2025, 7, day, hour, tzinfo=UTC)


async def settle(athlete, reply, how):
    (card,) = reply.cards("workout-log") or reply.cards("proposal")
    response = await athlete.post(f"/v1/actions/{card['action_id']}/{how}")
    assert response.is_success, response.text


async def unversioned(athlete):
    return [each | {"version": None} for each in await logged(athlete)]


@pytest.mark.parametrize("told_first", [True, False], ids=["told first", "imported first"])
@pytest.mark.parametrize("undone", ["chat", "import"])
async def test_a_run_told_in_the_evening_merges_with_the_mornings(
    call, model_athlete, told_first, undone
):
    athlete = model_athlete
    set_clock(athlete, 5, 20)
    imported = None if told_first else await send(athlete, RUN, distance_unit="km")
    before = await unversioned(athlete)
    reply, _ = await call("log_workout", type="run", distance_m=5000, rpe=6)
    imported = imported or await send(athlete, RUN, distance_unit="km")

    async def runs():
        return [(w["started_at"][11:16], w["rpe"], w["avg_hr"]) for w in await logged(athlete)]

    assert await runs() == [("07:00", 6, 150)]
    if undone == "chat":
        await settle(athlete, reply, "undo")
        assert await runs() == [("07:00", None, 150)]
        assert told_first or await unversioned(athlete) == before
        await undo_import(athlete, imported)
    else:
        await undo_import(athlete, imported)
        assert await runs() == [("20:00", 6, None)]
        await settle(athlete, reply, "undo")
    assert await runs() == []


async def test_a_run_told_in_the_morning_is_not_the_evenings(call, model_athlete):
    set_clock(model_athlete, 5, 8)
    await call("log_workout", type="run", distance_m=5000)
    await send(model_athlete, lines(GARMIN, garmin_row("2025-07-05 18:00:00")), distance_unit="km")
    assert len(await logged(model_athlete)) == 2


async def test_lifts_told_one_by_one_do_not_double_the_imported_ones(call, model_athlete):
    set_clock(model_athlete, 5, 20)
    await send(model_athlete, GYM)
    (before,), replies = await unversioned(model_athlete), []
    for name, kg in (("Back squat", 100), ("Bench Press (Barbell)", 80)):
        replies.append((await call("log_workout", sets=[lift(name, kg, 5, count=2)]))[0])
        (workout,) = await logged(model_athlete)
        assert [each["weight_kg"] for each in workout["sets"]] == [100, 100, 80, 80]
    for reply in reversed(replies):
        await settle(model_athlete, reply, "undo")
    (after,) = await unversioned(model_athlete)
    for each in (*before["sets"], *after["sets"]):
        del each["id"]
    assert after == before


async def test_a_corrected_day_leaves_the_import_behind_until_it_is_undone(call, model_athlete):
    async def runs():
        return [(w["local_date"], w["rpe"], w["avg_hr"]) for w in await logged(model_athlete)]

    set_clock(model_athlete, 5, 20)
    await send(model_athlete, RUN, distance_unit="km")
    _, told = await call("log_workout", type="run", distance_m=5000, rpe=6)
    reply, _ = await call("edit_workout", workout_id=told["workout_id"], date="2025-07-04")
    assert await runs() == [("2025-07-04", 6, None), ("2025-07-05", None, 150)]
    await settle(model_athlete, reply, "undo")
    assert await runs() == [("2025-07-05", 6, 150)]


async def test_undoing_a_card_leaves_an_edited_import_as_it_was(call, model_athlete):
    set_clock(model_athlete, 5, 20)
    await send(model_athlete, GYM)
    (workout,) = await logged(model_athlete)
    path = f"/v1/workouts/{workout['id']}/sets/{workout['sets'][0]['id']}"
    await model_athlete.put(path, json=lift("Back squat", 105, 5))
    before = await unversioned(model_athlete)
    reply, _ = await call("log_workout", type="strength", duration_s=3600, rpe=7)
    assert [each["rpe"] for each in await logged(model_athlete)] == [7]
    await settle(model_athlete, reply, "undo")
    assert await unversioned(model_athlete) == before


async def test_a_workout_is_corrected_by_an_id_from_an_earlier_turn(call, model, model_athlete):
    sets = [lift("Squat", 100, 5, count=3), lift("Bench press", 60, 8, count=2)]
    await call("log_workout", sets=sets)
    (before,) = await unversioned(model_athlete)
    model.script(says("Fine."))
    await model_athlete.ask("Thanks.")
    (workout_id,) = re.findall(r"workout_id (\S+):", model.requests[-1]["messages"][-1]["content"])
    changes = [
        {"exercise": "squats", "number": 1, "remove": True},
        {"exercise": "squats", "number": 2, "weight_kg": 95},
        {"exercise": "squats", "number": 4, "weight_kg": 80, "reps": 10},
        {"exercise": "bench", "rename_to": "Incline bench press"},
    ]
    yesterday = ago(model_athlete, 1)
    reply, _ = await call("edit_workout", workout_id=workout_id, date=yesterday, sets=changes)
    (after,) = await logged(model_athlete)
    assert [(s["exercise"], s["weight_kg"], s["reps"]) for s in after["sets"]] == [
        *(("Squat", 95, 5), ("Squat", 100, 5)),
        *[("Incline bench press", 60, 8)] * 2,
        ("squats", 80, 10),
    ]
    assert (after["local_date"], after["sets"][0]["id"]) == (yesterday, before["sets"][1]["id"])
    await settle(model_athlete, reply, "undo")
    assert await unversioned(model_athlete) == [before]


async def test_a_doubtful_or_impossible_correction_changes_nothing(
    call, model_service, model_athlete
):
    await log(model_athlete, 3, sets=[lift("Squat", 85, 5)])
    mine = (await log(model_athlete, sets=[lift("Squat", 85, 5)]))["id"]
    theirs = (await log(await model_service.sign_up()))["id"]
    before = await logged(model_athlete)
    for tool, arguments, answer in [
        ("edit_workout", {"workout_id": mine, "sets": [lift("Squat", 850, 5)]}, "Did you mean"),
        ("edit_workout", {"workout_id": mine, "sets": [lift("Curl", 10, 5)]}, "Exercises: Squat"),
        ("edit_workout", {"workout_id": mine, "date": ago(model_athlete, -2)}, "after today"),
        ("edit_workout", {"workout_id": theirs, "rpe": 5}, "no workout"),
        ("delete_workout", {"workout_id": theirs}, "no workout"),
    ]:
        assert answer in str((await call(tool, **arguments))[1])
    assert await logged(model_athlete) == before


async def test_a_deletion_waits_for_a_yes_and_can_be_undone(call, model, model_athlete):
    athlete = model_athlete
    imported = await send(athlete, GYM)
    before = await unversioned(athlete)
    _, found = await call("get_workouts", until="2025-07-06")
    reply, shown = await call("delete_workout", workout_id=found["workouts"][0]["workout_id"])
    assert before[0]["id"] in model.requests[-2]["messages"][-1]["content"]
    assert (shown["saved"], await unversioned(athlete)) == (False, before)
    await settle(athlete, reply, "confirm")
    await send(athlete, GYM)
    await call("get_workouts")
    assert "<ids>" not in model.requests[-2]["messages"][-1]["content"]
    assert await logged(athlete) == []
    await settle(athlete, reply, "undo")
    assert await unversioned(athlete) == before
    await undo_import(athlete, imported)
    assert await logged(athlete) == []


@pytest.mark.parametrize("planned", [True, False], ids=["plan", "suggestion"])
async def test_as_planned_logs_each_days_main_work(call, model_athlete, planned):
    athlete = model_athlete
    set_clock(athlete, 7, 20)
    await athlete.patch("/v1/profile", json={"training_days_per_week": 5})
    if planned:
        await athlete.post("/v1/plans", json={"race_date": "2025-10-04"})
    kinds = set()
    for day in range(7, 13):
        set_clock(athlete, day, 20)
        if (workout := (await read(athlete, "/v1/today"))["workout"]) is None:
            assert "no planned workout" in str((await call("log_workout", as_planned=True))[1])
            continue
        _, shown = await call("log_workout", as_planned=True, rpe=7)
        assert shown.get("saved"), shown
        saved = await read(athlete, f"/v1/workouts/{workout['id']}")
        main = [block for block in workout["blocks"] if block["part"] == "main"]
        work = [each for each in saved["sets"] if each["set_type"] != "warmup"]
        assert len(work) == sum(block["rounds"] * len(block["steps"]) for block in main)
        assert not any(each["distance_m"] and each["duration_s"] for each in saved["sets"])
        assert (saved["rpe"], saved["prescribed"]) == (7, workout["prescribed"])
        assert (await read(athlete, "/v1/today"))["status"] == "done"
        kinds.add(saved["type"])
    assert len(kinds) > 2
    assert "no planned workout" in str((await call("log_workout", as_planned=True))[1])


@pytest.mark.parametrize("days_later", [0, 1])
async def test_as_planned_keeps_what_was_logged_and_told(call, model_athlete, days_later):
    athlete = model_athlete
    set_clock(athlete, 7, 20)
    main = [
        {"exercise": "Burpee", "reps": 10, "sets": 3},
        {"exercise": "Row", "distance_m": 500, "sets": 2},
    ]
    _, plan = await call("generate_workout_plan", type="hybrid", title="A", minutes=30, main=main)
    path = f"/v1/workouts/{plan['workout_id']}"
    await athlete.put(f"{path}/sets/{uuid4()}", json={"exercise": "Burpee", "reps": 8})
    before = await unversioned(athlete)
    set_clock(athlete, 7 + days_later, 21)
    told = [{"exercise": "Row", "distance_m": 400}]
    reply, _ = await call("log_workout", as_planned=True, date="2025-07-07", sets=told)
    (saved,) = await logged(athlete)
    assert [each["reps"] or each["distance_m"] for each in saved["sets"]] == [8, 10, 10, 400, 400]
    assert saved["completed"]
    await settle(athlete, reply, "undo")
    assert [w["sets"] for w in await logged(athlete)] == [w["sets"] for w in before]


@pytest.mark.parametrize(
    ("told", "lifted"),
    [
        ([{"weight_kg": 70}], [(70, 5)] * 4),
        ([{"weight_kg": 70, "count": 5}], [(70, 5)] * 5),
        ([{"count": 1}], [(40, 5)]),
        ([{"reps": 4}], [(40, 4)] * 4),
        ([{"count": 2}, {"weight_kg": 70, "reps": 3}], [(40, 5), (40, 5), (70, 3)]),
    ],
)
async def test_as_planned_changes_only_the_figures_told(call, model_athlete, told, lifted):
    main = [
        {"exercise": "Deadlift", "reps": 5, "sets": 4, "load_kg": 40},
        {"exercise": "Wall balls", "reps": 20, "sets": 2, "load_kg": 6},
    ]
    await call("generate_workout_plan", type="strength", title="A", minutes=30, main=main)
    sets = [{"exercise": "Deadlift"} | each for each in told]
    await call(
        "log_workout", as_planned=True, sets=[*sets, {"exercise": "Wall balls", "weight_kg": 9}]
    )
    (saved,) = await logged(model_athlete)
    work = [(it["weight_kg"], it["reps"]) for it in saved["sets"] if it["set_type"] != "warmup"]
    assert sorted(work) == [(9, 20), (9, 20), *lifted]


async def test_a_doubted_weight_is_not_the_next_sets(call):
    _, shown = await call("next_set", exercise="Squat", weight_kg=2000, reps=5)
    assert "typing slip" in shown["feedback"]
    assert "remaining" not in shown


async def test_the_next_set_is_what_the_route_says(call, model_athlete):
    done = {"weight_kg": 100, "reps": 5, "rpe": 10}
    _, shown = await call("next_set", exercise="Squat", sets_left=2, **done)
    request = {"exercise": "Squat", "set": done, "remaining": [{"weight_kg": 100, "reps": 5}] * 2}
    route = (await model_athlete.post("/v1/prescriptions/next-set", json=request)).json()
    assert shown == {"feedback": route["feedback"], "remaining": "2 × 5 at 95 kg"}
