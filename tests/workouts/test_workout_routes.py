import asyncio
from datetime import date
from uuid import uuid4

import pytest

from hyrox_coach.workouts.store.reads import history_statement, read_workouts

from tests.workouts.logbook import ago, lift, log, put, read, today


async def test_a_workout_is_read_as_it_was_saved_and_can_be_sent_back(athlete):
    sets = [
        {"exercise": "Squat", "weight_lb": 225, "reps": 5, "notes": "belt"},
        lift("Pull-up", -21, 12),
        lift("Pull Up (Assisted)", 30, 8),
        {"exercise": "Row", "distance_m": 500, "duration_s": "1:45"},
    ]
    saved = await log(athlete, sets=sets, duration_s="55:00", rpe=7, avg_hr=120.4, max_hr=160)
    path = f"/v1/workouts/{saved['id']}"
    assert await read(athlete, path) | {"warnings": []} == saved
    assert saved["load"] == {"load": 385, "minutes": 55, "rpe": 7, "estimated": False}
    assert (await athlete.put(path, json=saved)).json() == saved


async def test_retries_at_once_leave_one_workout_with_one_copy_of_its_sets(athlete):
    workout_id = uuid4()
    bodies = ([lift("Squat", 100 + n, 5)] * 3 for n in range(8))
    replies = await asyncio.gather(*(put(athlete, workout_id, sets=sets) for sets in bodies))
    assert {reply.status_code for reply in replies} == {200}
    assert len(await athlete.rows("workout_logs")) == 1
    weights = [row["weight_kg"] for row in await athlete.rows("workout_sets")]
    assert weights == [weights[0]] * 3


async def test_another_athletes_workout_is_not_found_and_not_touched(service, athlete):
    saved = await log(athlete, sets=[lift("Squat", 100, 5)])
    stranger, path = await service.sign_up(), f"/v1/workouts/{saved['id']}"
    attempt = await put(stranger, saved["id"], sets=[lift("Curl", 10, 5)])
    replies = [attempt, await stranger.get(path), await stranger.delete(path)]
    assert [reply.status_code for reply in replies] == [404] * 3
    assert (await read(athlete, path))["sets"] == saved["sets"]
    assert (await athlete.delete(path)).status_code == 204
    assert await athlete.rows("workout_sets") == []


async def test_results_do_not_erase_what_was_prescribed(athlete):
    plan = await log(athlete, -1, prescribed={"base_weight_kg": 90}, message_id="answer-1")
    assert (plan["completed"], plan["load"]) == (False, None)
    done = await log(athlete, 0, plan["id"], sets=[lift("Squat", 95, 5)])
    for workout in (done, await read(athlete, f"/v1/workouts/{plan['id']}")):
        assert workout["completed"]
        assert (workout["prescribed"], workout["message_id"]) == (plan["prescribed"], "answer-1")


async def test_fractions_and_decimal_commas_are_kept(athlete):
    saved = await log(athlete, sets=[lift("Curl", 22.75, 10)])
    assert (saved["sets"][0]["weight_kg"], saved["tonnage_kg"]) == (22.75, 227.5)
    assert (await log(athlete, sets=[lift("Curl", "33,5", 1)]))["sets"][0]["weight_kg"] == 33.5


async def test_set_types_are_read_as_other_apps_write_them(athlete):
    sets = [lift("Curl", 20, 8, set_type=it) for it in ("Warm-up", "dropset", "superset", None)]
    saved = (await log(athlete, sets=sets))["sets"]
    assert [each["set_type"] for each in saved] == ["warmup", "drop", "superset", "normal"]


async def test_a_negative_weight_is_assistance(athlete):
    (saved,) = (await log(athlete, sets=[lift("Chin up", -21, 12)]))["sets"]
    assert (saved["assistance_kg"], saved["text"]) == (21, "12 reps with 21 kg assistance")


async def test_erg_pace_is_for_500_m_and_metric_for_an_athlete_who_uses_pounds(service):
    athlete = await service.sign_up(units="lb")
    saved = await log(athlete, type="row", distance_m=4359, duration_s=1000)
    assert (saved["pace"], saved["distance_m"]) == ("1:54.7 /500 m", 4359)


async def test_a_start_lands_on_the_day_that_the_athlete_means(service):
    athlete = await service.sign_up(timezone="America/New_York")
    expected = {
        1787702400000: "2026-08-26T12:00:00-04:00",
        1787706000000: "2026-08-25T21:00:00-04:00",
        1787706000: "2026-08-25T21:00:00-04:00",
        "2026-08-26": "2026-08-26T12:00:00-04:00",
        "2026-08-26 23:30": "2026-08-26T23:30:00-04:00",
        "2026-01-26T02:00:00Z": "2026-01-25T21:00:00-05:00",
        "2026-08-26T06:00:00+09:00": "2026-08-26T06:00:00+09:00",
    }
    for sent, start in expected.items():
        saved = await log(athlete, started_at=sent)
        assert (saved["started_at"], saved["local_date"]) == (start, start[:10])


@pytest.mark.parametrize("sent", ["2026-07-04T07:00", "2026-07-04T11:00:00Z"])
async def test_travel_does_not_rewrite_history_even_on_a_retry(service, sent):
    athlete = await service.sign_up(timezone="America/New_York")
    saved = await log(athlete, started_at=sent)
    await athlete.patch("/v1/profile", json={"timezone": "Europe/London"})
    found = await read(athlete, f"/v1/workouts/{saved['id']}")
    again = await log(athlete, workout_id=saved["id"], started_at=sent)
    assert found["started_at"] == again["started_at"] == "2026-07-04T07:00:00-04:00"


async def test_impossible_values_are_refused_by_name(athlete):
    refused = [
        ("sets.0.reps", {"sets": [lift("Squat", 100, -5)]}),
        ("sets.0.weight_kg", {"sets": [lift("Squat", "heavy", 5)]}),
        ("sets.0.weight_lb", {"sets": [lift("Squat", 100, 5, weight_lb=100)]}),
        ("sets.0.weight_unit", {"sets": [lift("Squat", 100, 5, weight_unit="lb")]}),
        ("sets.0.exercise", {"sets": [lift(" ", 100, 5)]}),
        ("rpe", {"rpe": 11}),
        ("duration_s", {"duration_s": -1}),
        ("distance_m", {"distance_m": -1}),
        ("max_hr", {"avg_hr": 150, "max_hr": 140}),
        ("type", {"type": "nap"}),
        *(
            ("started_at", {"started_at": v})
            for v in ("2026-02-30", 5, True, [], 1e30, "0001-01-01")
        ),
    ]
    for field, fields in refused:
        response = await put(athlete, **fields)
        assert (response.status_code, field in response.json()["detail"]) == (422, True), fields
    assert await athlete.rows("workout_logs") == []


async def test_a_slip_of_the_thumb_is_saved_with_a_warning(athlete):
    await log(athlete, 8, sets=[lift("Bench press", 85, 5)])
    for _ in range(2):
        saved = await log(athlete, sets=[lift("Bench press", 87.5, 5), lift("bench", 846, 5)])
        (warning,) = saved["warnings"]
        assert (warning["field"], warning["suggested_kg"]) == ("sets.1.weight_kg", 86)
        assert saved["sets"][1]["weight_kg"] == 846
    (pounds,) = (await log(athlete, 7, sets=[lift("Bench press", 185, 5)]))["warnings"]
    assert "far above your recent best of 85 kg" in pounds["detail"]


async def test_warnings_need_no_history_and_spare_ordinary_training(athlete):
    async def codes(**fields):
        return [warning["code"] for warning in (await log(athlete, **fields))["warnings"]]

    assert await codes(sets=[lift("Squat", 846, 5)]) == ["implausible_weight"]
    assert await codes(sets=[lift("Hip thrust", 100, 555)]) == ["implausible_reps"]
    assert await codes(type="run", distance_m=10_000, duration_s=50) == ["implausible_pace"]
    assert await codes(type="run", distance_m=8, duration_s=2500) == ["implausible_distance"]
    assert await codes(duration_s=45) == ["implausible_duration"]
    assert await codes(days_ago=-3, completed=True) == ["completed_in_future"]
    ramp = [lift("Deadlift", kg, 3) for kg in (60, 100, 140, 180, 220)]
    ordinary = [*ramp, lift("Leg press", 400, 10), lift("Wall balls", 6, 150)]
    assert await codes(sets=ordinary, duration_s=3600) == []


async def test_the_list_is_filtered_and_paged_newest_first(athlete):
    for days in range(1, 6):
        await log(athlete, days, type="run" if days % 2 else "strength")
    first = await read(athlete, "/v1/workouts", limit=2, type="run")
    rest = await read(athlete, "/v1/workouts", limit=2, type="run", cursor=first["next_cursor"])
    dates = [workout["local_date"] for workout in first["items"] + rest["items"]]
    assert (dates, rest["next_cursor"]) == ([ago(athlete, n) for n in (1, 3, 5)], None)
    within = await read(athlete, "/v1/workouts", **{"from": ago(athlete, 3), "to": ago(athlete, 2)})
    assert len(within["items"]) == 2


async def test_rows_written_through_the_data_api_join_the_history(service):
    athlete = await service.sign_up(timezone="Asia/Tokyo")
    sql = athlete.caller.sql
    workout = await sql.one(
        "insert into workout_logs (started_at, type) values (%s, %s) returning *",
        ("2026-03-01 20:00Z", "strength"),
    )
    assert (workout["local_date"], workout["utc_offset_s"]) == (date(2026, 3, 2), 9 * 3600)
    insert = (
        "insert into workout_sets (workout_id, exercise, weight_kg, reps) values (%s, %s, %s, 5)"
    )
    await sql.run(insert, (workout["id"], "Back Squats", 100))
    await sql.run(insert, (workout["id"], "Dips", -10))
    await sql.run("update workout_logs set started_at = started_at + interval '2 days'")

    (found,) = await read_workouts(sql, history_statement("squat_barbell", today(athlete), 5))
    assert (found.local_date, [each.weight_kg for each in found.sets]) == (date(2026, 3, 4), [100])
    assert await read_workouts(sql, history_statement("squat_barbell", date(2026, 3, 4), 5)) == []
    assert (await read(athlete, f"/v1/workouts/{found.id}"))["sets"][1]["assistance_kg"] == 10
