from datetime import UTC, date, datetime, timedelta
from uuid import uuid4

import pytest

from hyrox_coach.athletes.store.profiles import load_profile
from hyrox_coach.readiness.engine.records import CheckIn
from hyrox_coach.readiness.service.scores import (
    assess_readiness,
    readiness_from,
    readiness_statements,
)
from hyrox_coach.readiness.store import save_checkins

from tests.imports.exports import ONE_OF_EACH, send

DAY = date(2025, 7, 4)
CHECKIN = f"/v1/checkins/{DAY}"


async def readiness(athlete, day=DAY, **query):
    response = await athlete.get("/v1/readiness", params={"date": str(day), **query})
    assert response.status_code == 200, response.text
    return response.json()


async def test_a_patch_keeps_the_answers_that_it_leaves_out(athlete):
    await athlete.patch(CHECKIN, json={"sleep_hours": 5, "stress": 4, "pain": ["knee"]})
    await athlete.patch(CHECKIN, json={"mood": 3, "stress": None})
    saved = (await athlete.get(CHECKIN)).json()
    assert [saved[name] for name in ("sleep_hours", "stress", "mood")] == [5, None, 3]
    assert saved["pain"] == ["knee"]


async def test_a_check_in_is_saved_replaced_and_deleted(athlete, service):
    saved = (await athlete.put(CHECKIN, json={"sleep_hours": "5:00", "mood": 3})).json()
    assert (await athlete.put(CHECKIN, json=saved)).json() == saved
    assert (await readiness(athlete))["score"] == 61
    assert (await readiness(athlete, model="classic"))["score"] == 80
    await athlete.put(CHECKIN, json={"sleep_hours": "7,5"})
    read = (await athlete.get(CHECKIN)).json()
    assert (read["sleep_hours"], read["mood"]) == (7.5, None)
    assert (await (await service.sign_up()).get(CHECKIN)).status_code == 404
    assert [(await athlete.delete(CHECKIN)).status_code for _ in range(2)] == [204, 404]


async def test_impossible_answers_get_a_422_that_names_the_field(athlete):
    for field, value in [
        *[
            ("sleep_hours", 30),
            ("sleep_hours", -1),
            ("sleep_hours", "30:00"),
            ("sleep_hours", True),
        ],
        *[("stress", 0), ("fatigue", 6), ("mood", 2.5), ("hrv_ms", 0), ("resting_hr", 400)],
        *[("pain", 3), ("pain", ["knee\x00"]), ("ill", "perhaps"), ("sleep", 7)],
        *[("cycle_phase", "spring"), ("cycle_symptoms", 9), ("date", "2025-07-05")],
    ]:
        response = await athlete.put(CHECKIN, json={field: value})
        assert (response.status_code, response.json()["field"]) == (422, field)
    assert await athlete.rows("checkins") == []
    for url in (
        "/v1/checkins/2025-02-30",
        "/v1/readiness?date=0001-01-01",
        "/v1/readiness?model=x",
    ):
        assert (await athlete.get(url)).status_code == 422


async def test_pain_is_read_however_it_is_sent(athlete):
    for sent, areas in [
        (True, ["unspecified"]),
        (False, []),
        ("none", []),
        ("Left knee, lower back", ["knee", "back"]),
        (["knees", "knee"], ["knee"]),
        ([{"area": "knee", "note": "on stairs"}], ["knee"]),
    ]:
        assert (await athlete.put(CHECKIN, json={"pain": sent})).json()["pain"] == areas
        assert (await readiness(athlete))["pain"] == areas


@pytest.mark.parametrize(
    ("zone", "today"),
    [("Pacific/Kiritimati", 5), ("America/New_York", 4), ("Pacific/Pago_Pago", 3)],
)
async def test_today_is_the_athletes_own(service, monkeypatch, zone, today):
    now, day = datetime(2025, 7, 4, 10, 30, tzinfo=UTC), date(2025, 7, today)
    monkeypatch.setattr(service.runtime, "now", lambda: now)
    athlete = await service.sign_up(timezone=zone)
    refused = await athlete.put(f"/v1/checkins/{day + timedelta(1)}", json={})
    assert (refused.status_code, zone in refused.json()["detail"]) == (422, True)
    await athlete.put(f"/v1/checkins/{day}", json={"sleep_hours": 5})
    found = (await athlete.get("/v1/readiness")).json()
    assert (found["date"], found["score"]) == (str(day), 61)

    profile = await load_profile(athlete.caller.sql)
    rows = await athlete.caller.sql.batch(*readiness_statements(now))
    assert readiness_from(rows, profile, day) == await assess_readiness(
        athlete.caller, profile, day
    )


async def test_a_night_counts_on_its_waking_day_and_what_was_typed_wins(athlete):
    """Asleep from 23:00 on 3 July to 07:00 on 4 July."""
    await send(athlete, ONE_OF_EACH["whoop"])
    assert "sleep_hours" in (await readiness(athlete, DAY - timedelta(1)))["missing"]
    assert "8 h (from Whoop)" in (await readiness(athlete))["factors"][0]["reason"]
    await athlete.put(CHECKIN, json={"sleep_hours": 5})
    assert (await readiness(athlete))["score"] == 61


async def test_only_completed_workouts_count_however_long_ago(athlete):
    for started_at, completed in [("2025-01-04T12:00:00Z", True), ("2025-07-03T12:00:00Z", False)]:
        workout = {"started_at": started_at, "type": "run", "completed": completed}
        assert (await athlete.put(f"/v1/workouts/{uuid4()}", json=workout)).is_success
    reasons = [
        (await readiness(athlete, day))["factors"][0]["reason"] for day in (DAY, "2025-01-05")
    ]
    assert reasons == ["You last trained 181 days ago.", "You last trained yesterday."]


async def test_cycle_data_is_kept_only_after_opting_in_and_is_never_logged(athlete):
    answers = {
        "sleep_hours": 7,
        "cycle_phase": "menstrual",
        "cycle_symptoms": ["cramps", "headache"],
    }
    saved = (await athlete.put(CHECKIN, json=answers)).json()
    assert (saved["sleep_hours"], saved["cycle_phase"], len(saved["warnings"])) == (7, None, 2)
    await athlete.patch("/v1/profile", json={"cycle_tracking": True})
    await athlete.put(CHECKIN, json=answers)
    assert (await readiness(athlete))["score"] == 67
    await readiness(athlete, DAY - timedelta(1))
    logged = str(await athlete.rows("coach_logs")).lower()
    assert [word in logged for word in ("sleep_duration", "cycle", "cramps")] == [
        True,
        False,
        False,
    ]


async def test_the_list_pages_and_the_series_agrees_with_each_day(athlete):
    days = [DAY - timedelta(age) for age in range(0, 400, 2)]
    checkins = [CheckIn(day, 4 + day.day % 5, fatigue=1 + day.month % 4) for day in days]
    await save_checkins(athlete.caller.sql, checkins)
    first = (await athlete.get("/v1/checkins", params={"limit": 120})).json()
    rest = (
        await athlete.get("/v1/checkins", params={"limit": 120, "cursor": first["next_cursor"]})
    ).json()
    assert [item["date"] for item in first["items"] + rest["items"]] == [str(day) for day in days]

    series = (await athlete.get(f"/v1/readiness/history?days=7&date={DAY}")).json()["items"]
    expected = [(str(day), (await readiness(athlete, day))["score"]) for day in days[3::-1]]
    assert [(point["date"], point["score"]) for point in series] == expected


@pytest.mark.parametrize("silent", [{}, {"ill": None, "pain": None}])
async def test_a_put_clears_illness_and_pain_only_when_it_denies_them(athlete, silent):
    await athlete.put(CHECKIN, json={"ill": True, "pain": ["knee"], "mood": 2})
    saved = (await athlete.put(CHECKIN, json={"sleep_hours": 8} | silent)).json()
    assert (saved["ill"], saved["pain"], saved["mood"]) == (True, ["knee"], None)
    assert (await readiness(athlete))["level"] == "rest"
    saved = (await athlete.put(CHECKIN, json={"ill": False, "pain": []})).json()
    assert (saved["ill"], saved["pain"]) == (False, [])


async def test_sleep_is_read_as_it_is_typed(athlete):
    typed = {
        "4:30": 4.5,
        "7h30": 7.5,
        "7 h 15 min": 7.25,
        "8 hours": 8,
        "6,5": 6.5,
        "6:45:00": 6.75,
    }
    for text, hours in (typed | {"68:30": None, "7:75": None, "lots": None}).items():
        saved = (await athlete.put(CHECKIN, json={"sleep_hours": text})).json()
        assert saved.get("sleep_hours") == hours
        assert hours or "sleep" in saved["message"]
