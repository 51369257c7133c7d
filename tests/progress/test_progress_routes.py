from datetime import date

import pytest

from hyrox_coach.workouts.engine.wording import format_day

from tests.workouts.logbook import ago, lift, log, read


def record(found, kind):
    (match,) = (each for each in found["records"] if each["kind"] == kind)
    return match


async def test_a_new_athlete_gets_empty_reports_not_invented_ones(athlete):
    for focus in ("overall", "running", "stations", "consistency", "volume"):
        found = await read(athlete, "/v1/progress", focus=focus, days=14)
        assert (found["totals"]["completion"], found["totals"]["mean_rpe"]) == (None, None)
        assert len(found["load"]) == 14
    patterns = await read(athlete, "/v1/progress/patterns")
    assert (patterns["enough_data"], patterns["personalisation"]["progression_rate"]) == (False, 1)
    assert (await read(athlete, "/v1/progress/exercises/squat"))["history"] == []
    assert (await athlete.get("/v1/progress/exercises/no such lift")).status_code == 404
    for path in ("?days=0", "?focus=sleep"):
        assert (await athlete.get(f"/v1/progress{path}")).status_code == 422


async def test_totals_count_what_was_done_and_miss_only_what_is_past(athlete):
    sets = [
        lift("Squat", 60, 5, set_type="warmup"),
        lift("Squat", 100, 5, rpe=9),
        lift("Squat", 100, 5),
    ]
    await log(athlete, 1, sets=sets, rpe=8, duration_s=3600)
    await log(athlete, 2, type="run", distance_m=10_000, duration_s=3000, rpe=6)
    await log(athlete, 3, type="run", distance_m=5000, duration_s=1800)
    for days, kind in ((2, "run"), (3, "strength"), (0, "row"), (-2, "run")):
        await log(athlete, days, type=kind, completed=False, distance_m=9000, rpe=9)
    await log(athlete, 7, type="run", distance_m=12_000)

    found = await read(athlete, "/v1/progress", days=7, focus="running")
    totals = found["totals"]
    assert (totals["workouts"], totals["missed"], totals["completion"]) == (3, 1, 0.5)
    assert (totals["mean_rpe"], totals["mix"]) == (7, {"run": 2, "strength": 1})
    assert (totals["tonnage_kg"], totals["tonnage_rpe"]) == (1000, 500 * 9 + 500 * 8)
    assert (totals["load"], totals["estimated_loads"]) == (480 + 300 + 150, 1)
    assert sum(week["load"] for week in found["weeks"]) == totals["load"]
    assert sum(day["load"] for day in found["load"]) == totals["load"]
    assert (found["running"]["distance_m"], found["running"]["pace_s"]) == (15_000, 320)
    assert found["summary"][0] == "You ran 15 km, 25% up on the 7 days before."


async def test_runs_and_stations_inside_a_workout_count_once(athlete):
    run = {"exercise": "Treadmill run", "distance_m": 1000, "duration_s": 300}
    ski = {"exercise": "ski erg", "distance_m": 1000, "duration_s": 250}
    await log(athlete, 1, type="hybrid", sets=[run, ski, run, lift("Wallballs", 6, 50)])
    await log(athlete, 2, type="run", distance_m=6000, sets=[run, run])
    found = await read(athlete, "/v1/progress", focus="stations")
    stations = {each["station"]: each for each in found["stations"]}
    assert (found["totals"]["run_distance_m"], found["totals"]["distance_m"]) == (8000, 9000)
    assert (stations["skierg"]["pace_s"], stations["wall_balls"]["reps"]) == (125, 50)
    assert stations["row"]["workouts"] == 0


async def test_weights_in_different_units_are_compared_as_weights(athlete):
    for days, weight in enumerate(({"weight_lb": 50}, {"weight_kg": 50}, {"weight_lb": 110})):
        await log(athlete, 3 - days, sets=[{"exercise": "Squat", "reps": 5, **weight}])
    found = await read(athlete, "/v1/progress/exercises/squat")
    weights = [day["weight_kg"] for day in found["history"]]
    assert weights == pytest.approx([22.68, 50, 49.9], abs=0.006)
    assert record(found, "heaviest")["text"] == "50 kg × 5"


async def test_pounds_come_back_exactly_everywhere(service):
    athlete = await service.sign_up(units="lb")
    saved = await log(athlete, sets=[{"exercise": "Bench", "weight_lb": 225, "reps": 1}])
    assert (saved["sets"][0]["weight_kg"], saved["sets"][0]["weight_lb"]) == (102.058, 225)
    found = await read(athlete, "/v1/progress/exercises/Bench Press (Barbell)")
    assert found["history"][0]["weight"] == found["estimated_max"] == 225
    assert record(found, "heaviest")["text"] == "225 lb × 1"
    assert (await read(athlete, "/v1/progress"))["totals"]["tonnage"] == 225


async def test_less_assistance_is_the_record_and_the_body_is_the_load(service):
    athlete = await service.sign_up(weight_kg=80)
    await log(athlete, 9, sets=[lift("Pull Up (Assisted)", 30, 8)])
    assert (await log(athlete, 2, sets=[lift("Pull Up (Assisted)", 20, 8)]))["tonnage_kg"] == 480
    found = await read(athlete, "/v1/progress/exercises/pull up")
    assert record(found, "heaviest")["text"] == "8 reps with 20 kg assistance"
    new = record(await read(athlete, "/v1/progress", days=7), "heaviest")
    assert (new["date"], new["previous"]) == (ago(athlete, 2), "8 reps with 30 kg assistance")


async def test_a_record_beats_all_of_history_and_is_no_slip_warm_up_or_miss(athlete):
    await log(athlete, 900, sets=[lift("Squat", 120, 1), lift("Curl", 20, 1)])
    odd = [lift("Squat", 140, 0), lift("Squat", 130, 1, set_type="warmup"), lift("Curl", 220, 1)]
    await log(athlete, 2, sets=[lift("Squat", 110, 5), lift("Deadlift", 150, 5), *odd])
    (new,) = (await read(athlete, "/v1/progress"))["records"]
    assert (new["kind"], new["text"]) == ("estimated_max", "128.3 kg, from 110 kg × 5")
    assert "220 kg × 1" in (await read(athlete, "/v1/progress/exercises/curl"))["notes"][0]


async def test_high_reps_give_no_estimate_and_say_so(athlete):
    await log(athlete, sets=[lift("Squat", 60, 25)])
    found = await read(athlete, "/v1/progress/exercises/squat")
    assert found["estimated_max_kg"] is None
    assert "only up to 12 reps" in found["notes"][0]


async def test_runs_have_records_at_the_usual_distances(athlete):
    for days, metres, seconds in ((40, 5000, 1500), (3, 5100, 1479), (2, 5000, 300)):
        await log(athlete, days, type="run", distance_m=metres, duration_s=seconds)
    found = await read(athlete, "/v1/progress/exercises/running")
    assert record(found, "fastest")["text"] == "5 km in 24:10 (4:50 /km)"
    assert record(await read(athlete, "/v1/progress"), "fastest")["previous"].startswith(
        "5 km in 25:00"
    )


async def test_an_own_exercise_with_a_slash_is_listed_and_found(athlete):
    await log(athlete, sets=[lift("90/90 hip thing", 5, 10)])
    (listed,) = (await read(athlete, "/v1/progress/exercises"))["items"]
    for name in (listed["exercise"], "90%2F90 Hip Thing", listed["exercise_key"]):
        assert (await read(athlete, f"/v1/progress/exercises/{name}"))["workouts"] == 1


async def heaviest(athlete):
    found = await read(athlete, "/v1/progress/exercises/squat")
    return record(found, "heaviest")["weight_kg"], [day["weight_kg"] for day in found["history"]]


@pytest.mark.parametrize("typed_kg", [185, 850, 2000])
async def test_a_typo_is_no_record_and_its_correction_is(athlete, typed_kg):
    await log(athlete, 8, sets=[lift("Squat", 80, 5)] * 3)
    typo = await log(athlete, 1, sets=[lift("Squat", typed_kg, 5)] * 2)
    assert await heaviest(athlete) == (80, [80])
    assert (await read(athlete, "/v1/progress"))["records"] == []

    await log(athlete, 1, typo["id"], sets=[lift("Squat", 85, 5)] * 2)
    assert await heaviest(athlete) == (85, [80, 85])
    await athlete.delete(f"/v1/workouts/{typo['id']}")
    assert await heaviest(athlete) == (80, [80])


async def test_an_old_typo_hides_no_record_and_a_repeated_leap_is_believed(athlete):
    for days, weight_kg in ((200, 80), (190, 185), (1, 85)):
        await log(athlete, days, sets=[lift("Squat", weight_kg, 5)])
    assert record(await read(athlete, "/v1/progress"), "heaviest")["previous"] == "80 kg × 5"
    await log(athlete, 180, sets=[lift("Squat", 185, 5)])
    assert (await read(athlete, "/v1/progress"))["records"] == []
    assert (await heaviest(athlete))[0] == 185


async def test_all_time_starts_at_the_first_workout(athlete):
    assert (await read(athlete, "/v1/progress", days="all"))["totals"]["workouts"] == 0
    for days, weight_kg in ((5000, 60), (1, 70)):
        await log(athlete, days, sets=[lift("Squat", weight_kg, 5)])
    found = await read(athlete, "/v1/progress", days="all")
    assert (found["totals"]["first_date"], found["totals"]["workouts"]) == (ago(athlete, 5000), 2)
    assert len((await read(athlete, "/v1/progress/exercises/squat", days="all"))["history"]) == 2


@pytest.mark.parametrize(
    ("before_m", "words"),
    [
        (6000, "67% up on the 7 days before"),
        (4000, "2.5 times as much as in the 7 days before"),
        (155, "after far less in the 7 days before"),
    ],
)
async def test_a_large_change_is_no_percentage(athlete, before_m, words):
    await log(athlete, 8, type="run", distance_m=before_m)
    await log(athlete, 1, type="run", distance_m=10_000)
    found = await read(athlete, "/v1/progress", days=7, focus="running")
    assert found["summary"][0] == f"You ran 10 km, {words}."


@pytest.mark.parametrize("light_days", [[670], [3], [700, 690, 670], [1]])
async def test_old_or_few_light_workouts_make_no_slip_of_an_ordinary_weight(athlete, light_days):
    for days in light_days:
        await log(athlete, days, sets=[lift("Squat", 20, 5)])
    await log(athlete, 1, sets=[lift("Squat", 140, 5)])
    assert (await heaviest(athlete))[0] == 140
    assert (await read(athlete, "/v1/progress/exercises/squat"))["notes"] == []


@pytest.mark.parametrize(("usual_kg", "typed_kg"), [(85, 185), (30, 130), (85, 2000)])
async def test_a_leap_from_weeks_of_lifting_is_named_and_in_no_total(athlete, usual_kg, typed_kg):
    for days in (21, 14, 8):
        await log(athlete, days, sets=[lift("Squat", usual_kg, 5)])
    await log(athlete, 1, sets=[lift("Squat", usual_kg, 2), lift("Squat", typed_kg, 5)])
    (note,) = (await read(athlete, "/v1/progress/exercises/squat"))["notes"]
    assert f"on {format_day(date.fromisoformat(ago(athlete, 1)))} looks like a slip" in note
    found = await read(athlete, "/v1/progress", days=7, focus="volume")
    assert found["totals"]["tonnage_kg"] == found["volume"][0]["tonnage_kg"] == usual_kg * 2


async def test_a_run_that_is_left_out_is_in_no_total(athlete):
    slip = {"distance_m": 50_000, "duration_s": 1500}
    await log(athlete, 1, type="run", distance_m=10_000, duration_s=3000)
    await log(athlete, 2, type="run", **slip)
    await log(athlete, 3, type="hybrid", sets=[{"exercise": "Run", **slip}])
    await log(athlete, 9, type="run", **slip)
    assert len((await read(athlete, "/v1/progress/exercises/run"))["notes"]) == 3
    found = await read(athlete, "/v1/progress", days=7, focus="running")
    assert found["summary"][0] == "You ran 10 km."
    assert (found["totals"]["workouts"], found["totals"]["distance_m"]) == (3, 10_000)
    assert sum(week["run_distance_m"] for week in found["weeks"]) == 10_000
    assert (found["running"]["longest_m"], found["running"]["pace_s"]) == (10_000, 300)


async def test_an_exercise_done_only_as_a_warm_up_is_not_listed(athlete):
    warm_ups = [
        lift("Air squat", None, 10, set_type="warmup"),
        lift("Squat", 20, 5, set_type="warmup"),
    ]
    await log(athlete, 1, type="hybrid", sets=warm_ups)
    await log(athlete, 2, sets=[lift("Squat", 80, 5)])
    (listed,) = (await read(athlete, "/v1/progress/exercises"))["items"]
    assert (listed["workouts"], listed["last_date"]) == (1, ago(athlete, 2))
    assert (await read(athlete, "/v1/progress/exercises/squat"))["workouts"] == 1


@pytest.mark.parametrize(
    ("days", "compared"), [((60, 1), False), ((60, 10, 1), False), ((60, 17, 10, 1), True)]
)
async def test_load_is_compared_only_with_weeks_of_training(athlete, days, compared):
    for each in days:
        await log(athlete, each, duration_s=3600, rpe=6)
    found = await read(athlete, "/v1/progress")
    assert ("four-week average" in " ".join(found["summary"])) is compared


async def test_completion_is_of_what_was_planned(athlete):
    async def completion():
        return (await read(athlete, "/v1/progress"))["totals"]["completion"]

    await log(athlete, 2, sets=[lift("Push-up", None, 20)])
    assert await completion() is None
    for days in (2, 3):
        await log(athlete, days, completed=False, duration_s=2700)
    assert await completion() == 0
    await log(athlete, 3, duration_s=2400)
    assert await completion() == 0.5
