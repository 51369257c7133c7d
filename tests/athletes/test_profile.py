import json
from datetime import UTC, datetime, timedelta

import psycopg
import pytest

FULL = {
    "display_name": "Test athlete",
    "gender": "non_binary",
    "race_category": "female",
    "division": "pro",
    "experience_level": "advanced",
    "date_of_birth": "1990-02-28",
    "weight_kg": 62.75,
    "height_cm": 168,
    "timezone": "Europe/London",
    "units": "lb",
    "last_race_time_s": 4800,
    "goal_time_s": 4500,
    "race_date": str(datetime.now(UTC).date() + timedelta(days=70)),
    "weak_stations": ["sled_pull", "wall_balls"],
    "training_days_per_week": 5,
    "unavailable_days": ["thu"],
    "missing_equipment": ["sled"],
    "injuries": [{"area": "knee", "note": "left"}],
    "bar_kg": 15,
    "plates_kg": [20, 1.25],
    "preferences": {"mornings": True},
    "cycle_tracking": True,
    "training_consent": True,
}


async def patch(athlete, **fields):
    return (await athlete.patch("/v1/profile", json=fields)).json()


async def test_an_athlete_with_no_profile_has_the_defaults(athlete):
    profile = (await athlete.get("/v1/profile")).json()
    assert (profile["division"], profile["units"], profile["injuries"]) == (None, "kg", [])
    assert not profile["training_consent"]
    assert not profile["cycle_tracking"]


async def test_every_field_is_kept_and_a_patch_merges(athlete):
    await patch(athlete, **FULL)
    await patch(athlete, division="open", injuries=None, units=None, preferences={"music": "no"})

    profile = (await athlete.get("/v1/profile")).json()
    merged = {"mornings": True, "music": "no"}
    changed = {"division": "open", "injuries": [], "units": "kg", "preferences": merged}
    assert {name: profile[name] for name in FULL} == FULL | changed


async def test_what_was_read_can_be_sent_back(athlete):
    profile = await patch(athlete, weight_lb=225, division="open")
    assert await patch(athlete, **profile) == profile


async def test_values_are_read_as_people_type_them(athlete):
    profile = await patch(athlete, weight_lb=225, goal_time_s="1:25:10", height_cm="180,5")
    assert (profile["weight_lb"], round(profile["weight_kg"], 3)) == (225, 102.058)
    assert (profile["goal_time_s"], profile["height_cm"]) == (5110, 180.5)


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("division", "elite"),
        ("weight_kg", -70),
        ("weight_kg", float("nan")),
        ("training_days_per_week", True),
        ("goal_time_s", "1:75:00"),
        ("goal_time_s", 85),
        ("timezone", "../etc"),
        ("timezone", "localtime"),
        ("timezone", "Factory"),
        ("date_of_birth", "2199-01-01"),
        ("display_name", "a\x00b"),
        ("preferences", {"a": ["\x00"]}),
        ("preferences", {"a": "b" * 9000}),
        ("wieght_kg", 70),
    ],
)
async def test_a_bad_field_is_named_and_nothing_is_saved(athlete, field, value):
    body = json.dumps({"height_cm": 170, field: value})
    response = await athlete.patch(
        "/v1/profile", content=body, headers={"content-type": "application/json"}
    )
    assert (response.status_code, response.json()["field"]) == (422, field)
    assert await athlete.rows("athlete_profiles") == []


@pytest.mark.parametrize(
    "assignment",
    [
        "injuries = '[1]'",
        "injuries = '[[]]'",
        "injuries = '[{}]'",
        """injuries = '[{"area": "knee", "note": 7}]'""",
        "timezone = 'Mars/Base'",
        "weak_stations = '{nap}'",
        "plates_kg = '{0}'",
        "weight_kg = 'NaN'",
    ],
)
async def test_the_table_itself_refuses_what_would_break_the_coach(service, assignment):
    athlete = await service.sign_up(division="open")
    with pytest.raises((psycopg.errors.CheckViolation, psycopg.errors.InvalidParameterValue)):
        await athlete.caller.sql.run(f"update athlete_profiles set {assignment}")
