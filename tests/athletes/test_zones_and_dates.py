"""The API and the Data API agree on time zones, and on which dates can be true."""

import shutil
from datetime import UTC, datetime, timedelta
from uuid import uuid4
from zoneinfo import ZoneInfo, available_timezones

import psycopg
import pytest

from hyrox_cli.migrate import apply_migrations, connect, find_migrations

TODAY = datetime.now(UTC).date()
SEASONS = [datetime(2027, month, 15, tzinfo=UTC) for month in (1, 7)]


def data_api(service, athlete, query, *params):
    with psycopg.connect(service.database.owner_url) as connection:
        claim = "select set_config('request.jwt.claim.sub', %s, true)"
        connection.execute(claim, (str(athlete.id),))
        connection.execute("set local role authenticated")
        connection.execute(query, params)


def years_ago(years):
    return TODAY - timedelta(days=round(years * 365.25))


@pytest.mark.parametrize(
    ("typed", "stored"),
    [("europe/LONDON", "Europe/London"), ("CET", "Europe/Brussels"), ("utc", "UTC")],
)
async def test_a_zone_is_stored_under_its_proper_name(service, typed, stored):
    by_api, direct = await service.sign_up(timezone=typed), await service.sign_up(division="open")
    data_api(service, direct, "update athlete_profiles set timezone = %s", typed)

    for athlete in (by_api, direct):
        assert (await athlete.get("/v1/profile")).json()["timezone"] == stored


@pytest.mark.parametrize("typed", ["UTC+2", "+02:00", "2", "PST", "BST", "posix/Asia/Tokyo", ""])
async def test_what_is_no_zone_is_refused(service, typed):
    athlete = await service.sign_up(division="open")

    assert (await athlete.patch("/v1/profile", json={"timezone": typed})).status_code == 422
    with pytest.raises(psycopg.errors.CheckViolation, match="That is not a time zone"):
        data_api(service, athlete, "update athlete_profiles set timezone = %s", typed)


async def test_names_without_a_region_are_read_alike_or_refused(service):
    """These are the ones that Postgres may take for an abbreviation or a POSIX rule."""
    names = sorted(name for name in available_timezones() if "/" not in name)
    rows = service.as_owner(
        """
        select name, at, timezone(name, at) as local
        from unnest(%s::text[]) typed, private.zone_named(typed) name, unnest(%s::timestamptz[]) at
        where name is not null
        """,
        (names, SEASONS),
    )

    assert len(rows) >= 10
    for row in rows:
        assert row["local"] == row["at"].astimezone(ZoneInfo(row["name"])).replace(tzinfo=None)


IMPOSSIBLE = [
    ("date_of_birth", years_ago(-1)),
    ("date_of_birth", years_ago(2)),
    ("date_of_birth", years_ago(112)),
    ("race_date", TODAY - timedelta(days=2)),
    ("race_date", years_ago(-6)),
]


@pytest.mark.parametrize(("field", "day"), IMPOSSIBLE, ids=range(len(IMPOSSIBLE)))
async def test_an_impossible_date_is_refused_in_the_same_words(service, field, day):
    athlete = await service.sign_up(division="open")

    response = await athlete.patch("/v1/profile", json={field: str(day), "division": "pro"})
    with pytest.raises(psycopg.errors.CheckViolation) as refused:
        data_api(service, athlete, f"update athlete_profiles set {field} = %s", day)

    assert (response.status_code, response.json()["field"]) == (422, field)
    assert response.json()["message"] == refused.value.diag.message_primary
    assert (await athlete.get("/v1/profile")).json()["division"] == "open"


@pytest.mark.parametrize(("years", "why"), [(8, "more than five years away"), (-3, "has passed")])
async def test_the_chat_refuses_an_impossible_race_date(athlete, years, why):
    reply = await athlete.ask(f"My race is on 14 March {TODAY.year + years}")

    assert why in reply.text
    assert (await athlete.get("/v1/profile")).json()["race_date"] is None


async def test_a_race_that_has_passed_blocks_no_other_edit(service):
    athlete, passed = await service.sign_up(division="open"), years_ago(1)
    await athlete.caller.sql.run("update athlete_profiles set race_date = %s", (passed,))

    profile = (await athlete.get("/v1/profile")).json()
    assert (await athlete.patch("/v1/profile", json=profile | {"units": "lb"})).status_code == 200
    data_api(
        service,
        athlete,
        """
        insert into athlete_profiles (race_date, division) values (%s, 'pro') on conflict (user_id)
        do update set race_date = excluded.race_date, division = excluded.division
        """,
        passed,
    )

    profile = (await athlete.get("/v1/profile")).json()
    assert (profile["units"], profile["division"]) == ("lb", "pro")


@pytest.mark.parametrize(
    ("field", "value"),
    [("race_date", "2007-05-01"), ("race_date", "2150-05-01"), ("race_year", 2150)],
)
async def test_a_result_cannot_date_from_before_the_sport_or_the_future(service, field, value):
    athlete = await service.sign_up(division="open", gender="male")
    assert (await athlete.post("/v1/races", json={"total_s": 5000})).status_code == 201

    response = await athlete.post("/v1/races", json={"total_s": 5100, field: value})

    assert (response.status_code, response.json()["field"]) == (422, field)
    with pytest.raises(psycopg.errors.CheckViolation, match="Check"):
        data_api(service, athlete, f"update race_results set {field} = %s", value)


def test_stored_zones_and_imported_sports_are_migrated(cluster, database, tmp_path):
    zones = {
        "asia/tokyo": "Asia/Tokyo",
        "UTC+2": "Etc/GMT-2",
        "-05:00": "Etc/GMT+5",
        "PST": "Etc/GMT+8",
        "CET": "Europe/Brussels",
        "abc3": "UTC",
        "Europe/Oslo": "Europe/Oslo",
    }
    # The title, its source, the type supplied, the type in the log, and the type afterwards.
    workouts = [
        ("Indoor Cycling", "garmin", "other", "other", "ride"),
        ("Morning Swim", "strava", "other", "other", "swim"),
        ("Walking", "apple_health", "recovery", "recovery", "walk"),
        ("Ride the waves", "strava", "other", "other", "other"),
        ("Cycling", "garmin", "other", "recovery", "recovery"),
        ("Walk", "typed", "recovery", "recovery", "recovery"),
    ]
    for each in find_migrations():
        if each.version < "20270102000300":
            shutil.copy(each.path, tmp_path)
    old = cluster.create_database(migrated=False)
    apply_migrations(old.owner_url, tmp_path)
    with connect(old.owner_url) as connection:
        for typed in zones:
            connection.execute("insert into auth.users (id) values (%s)", (user := uuid4(),))
            connection.execute(
                "insert into athlete_profiles(user_id, display_name, timezone) values (%s, %s, %s)",
                (user, typed, typed),
            )
        for title, source, supplied, logged, _ in workouts:
            connection.execute(
                """
                with w as (
                  insert into workout_logs (user_id, started_at, type, title)
                  values (%s, now(), %s, %s) returning *
                )
                insert into imported_workouts
                  (user_id, fingerprint, workout_id, source, clock, supplied, import_numbers)
                select user_id, title, id, %s, 'utc',
                  jsonb_build_object('title', title, 'type', %s::text), '{1}' from w
                """,
                (user, logged, title, source, supplied),
            )

    apply_migrations(old.owner_url)

    with connect(old.owner_url) as connection:
        stored = connection.execute("select display_name, timezone from athlete_profiles")
        assert dict(stored.fetchall()) == zones
        types = dict(connection.execute("select title, type from workout_logs").fetchall())
        supplied = connection.execute("select supplied ->> 'type' from imported_workouts")
        assert types == {title: after for title, *_, after in workouts}
        assert {"ride", "swim", "walk"} <= {kind for (kind,) in supplied}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"date_of_birth": "1850-01-01"}, "That date of birth cannot be right."),
        ({"date_of_birth": "0001-01-01"}, "That date of birth cannot be right."),
        ({"race_date": "9999-12-31"}, "That race date is more than five years away."),
        ({"timezone": "Mars"}, "The time zone is not known;"),
    ],
)
async def test_a_refusal_says_what_is_wrong(athlete, change, message):
    assert (await athlete.patch("/v1/profile", json=change)).json()["message"].startswith(message)
