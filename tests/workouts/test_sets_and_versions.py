"""Two devices and the Data API writing to one workout."""

import asyncio
from datetime import UTC, datetime
from uuid import UUID, uuid4

import psycopg
import pytest

from hyrox_coach.workouts.service.log import delete_workout, undelete_workout

from tests.workouts.logbook import ago, lift, log, put, read

SQUAT = lift("Squat", 100, 5)
ADD_SET = "insert into workout_sets (id, workout_id, exercise) values (%s, %s, 'Back Squats')"
ADD_WORKOUT = "insert into workout_logs (id, started_at, type) values (%s, now(), 'run')"


async def opened(athlete, **fields):
    saved = await log(athlete, **fields)
    return saved, f"/v1/workouts/{saved['id']}"


def refusal(response):
    return response.status_code, response.json()["code"]


async def test_a_late_retry_of_a_whole_write_takes_nothing_back(athlete):
    path = f"/v1/workouts/{uuid4()}"
    sets = [SQUAT, lift("Squat", 185, 5)]
    body = {"started_at": ago(athlete, 1), "type": "strength", "sets": sets}

    async def weights(sent, **headers):
        saved = (await athlete.put(path, json=sent, headers=headers)).json()
        return [each["weight_kg"] for each in saved["sets"]]

    typo = (await athlete.put(path, json=body)).json()["sets"][1]
    await athlete.delete(f"{path}/sets/{typo['id']}")
    latest = await athlete.put(f"{path}/sets/{uuid4()}", json=lift("Squat", 105, 5))

    assert await weights(body) == [100, 105]
    assert await weights(body, **{"If-Match": latest.headers["ETag"]}) == [100, 185]
    assert await weights(body | {"sets": [SQUAT]}) == [100]
    assert await weights(body) == [100, 185]


async def test_a_set_is_added_changed_in_place_and_removed(athlete):
    _, path = await opened(athlete, completed=False)
    first, second = f"{path}/sets/{uuid4()}", f"{path}/sets/{uuid4()}"
    await athlete.put(first, json=SQUAT | {"step": "1.0.0"})
    await athlete.put(second, json=lift("Curl", 20, 8))
    changed = await athlete.put(first, json=SQUAT | {"reps": 4, "step": "1.0.0"})

    workout = changed.json()
    assert [(s["reps"], s["step"]) for s in workout["sets"]] == [(4, "1.0.0"), (8, None)]
    assert (workout["completed"], changed.headers["etag"]) == (False, f'"{workout["version"]}"')
    assert (await athlete.put(first, json=workout["sets"][0])).json() == workout

    left = (await athlete.delete(first)).json()
    assert left["sets"] == workout["sets"][1:]
    assert (await athlete.delete(first)).json() == left
    assert refusal(await athlete.put(first, json=SQUAT)) == (410, "set_deleted")


async def test_a_deletion_that_overtakes_its_set_still_holds(athlete):
    _, path = await opened(athlete)
    late = f"{path}/sets/{uuid4()}"
    assert (await athlete.delete(late)).status_code == 200
    assert (await athlete.put(late, json=SQUAT)).status_code == 410


async def test_sets_sent_at_once_and_twice_are_each_kept_once(athlete):
    _, path = await opened(athlete)
    ids = [str(uuid4()) for _ in range(8)]
    writes = [athlete.put(f"{path}/sets/{each}", json=SQUAT) for each in ids * 2]
    replies = await asyncio.gather(*writes, athlete.patch(path, json={"rpe": 7}))
    assert {reply.status_code for reply in replies} == {200}
    workout = await read(athlete, path)
    assert (sorted(s["id"] for s in workout["sets"]), workout["rpe"]) == (sorted(ids), 7)


async def test_a_retry_changes_neither_ids_nor_version_and_a_copy_is_its_own(athlete):
    sets = [SQUAT, SQUAT, {"exercise": "Curl", "weight_lb": 45, "reps": 8}]
    saved, path = await opened(athlete, sets=sets)
    assert await log(athlete, workout_id=saved["id"], sets=sets) == saved

    copy = await log(athlete, sets=[*saved["sets"], saved["sets"][0]])
    assert len({each["id"] for each in copy["sets"]}) == 4
    await athlete.delete(f"/v1/workouts/{copy['id']}/sets/{copy['sets'][0]['id']}")
    assert (await read(athlete, path))["sets"] == saved["sets"]


async def test_only_a_writer_who_saw_the_deletion_brings_a_set_back(athlete):
    saved, path = await opened(athlete, sets=[SQUAT])
    removed = await athlete.delete(f"{path}/sets/{saved['sets'][0]['id']}")
    assert (await athlete.put(path, json=saved)).json()["sets"] == []
    meant = await athlete.put(path, json=saved, headers={"If-Match": removed.headers["etag"]})
    assert meant.json()["sets"] == saved["sets"]


async def test_a_patch_changes_only_what_it_names(athlete):
    saved, path = await opened(athlete, sets=[SQUAT], title="Legs", rpe=7, avg_hr=150)
    changed = (await athlete.patch(path, json={"rpe": None, "started_at": ago(athlete, 3)})).json()
    assert (changed["rpe"], changed["local_date"]) == (None, ago(athlete, 3))
    assert (changed["title"], changed["sets"]) == ("Legs", saved["sets"])
    for body in ({"sets": []}, {"type": None}, {"completed": None}, {"max_hr": 120}):
        assert (await athlete.patch(path, json=body)).status_code == 422, body


async def test_every_write_refuses_a_stale_version(athlete):
    saved, path = await opened(athlete, sets=[SQUAT])
    stale = {"If-Match": (await athlete.get(path)).headers["etag"]}
    now = (await athlete.patch(path, json={"rpe": 5}, headers=stale)).json()
    its_set = f"{path}/sets/{saved['sets'][0]['id']}"
    replies = [
        await athlete.put(path, json=saved, headers=stale),
        await athlete.patch(path, json={"rpe": 9}, headers=stale),
        await athlete.put(its_set, json=SQUAT, headers=stale),
        await athlete.delete(its_set, headers=stale),
        await athlete.delete(path, headers=stale),
    ]
    assert {refusal(reply) for reply in replies} == {(412, "workout_changed")}
    for tag in ("{}", 'W/"{}"', '"0", "{}"', "*"):
        again = await athlete.patch(path, json={}, headers={"If-Match": tag.format(now["version"])})
        assert again.json() == now


async def test_of_writers_at_once_under_one_condition_one_wins(athlete):
    path, body = f"/v1/workouts/{uuid4()}", {"started_at": ago(athlete, 1), "type": "run"}
    for name, condition in (("rpe", {"If-None-Match": "*"}), ("calories", {"If-Match": '"1"'})):
        writes = (athlete.put(path, json=body | {name: n}, headers=condition) for n in range(5))
        assert sorted(r.status_code for r in await asyncio.gather(*writes)) == [200, *[412] * 4]


async def test_a_deleted_workout_stays_deleted_whatever_is_in_flight(athlete):
    saved, path = await opened(athlete, sets=[SQUAT])

    def writes():
        return (
            athlete.put(path, json=saved),
            athlete.patch(path, json={"rpe": 5}),
            athlete.put(f"{path}/sets/{uuid4()}", json=SQUAT),
            athlete.delete(f"{path}/sets/{uuid4()}"),
        )

    during = await asyncio.gather(*writes(), athlete.delete(path), *writes())
    assert {reply.status_code for reply in during} <= {200, 204, 410}
    assert {refusal(r) for r in await asyncio.gather(*writes())} == {(410, "workout_deleted")}
    assert await athlete.rows("workout_logs") == await athlete.rows("workout_sets") == []


async def test_a_stranger_learns_nothing_and_changes_nothing(service, athlete):
    saved, path = await opened(athlete, sets=[SQUAT])
    stranger, its_set = await service.sign_up(), f"{path}/sets/{saved['sets'][0]['id']}"
    replies = [
        await stranger.put(path, json=saved),
        await stranger.patch(path, json={"rpe": 1}),
        await stranger.put(its_set, json=SQUAT),
        await stranger.delete(its_set),
    ]
    assert {reply.status_code for reply in replies} == {404}
    assert await read(athlete, path) | {"warnings": []} == saved


async def test_writes_straight_to_the_tables_count_and_their_deletions_last(athlete):
    saved, path = await opened(athlete)
    sql, set_id, versions = athlete.caller.sql, uuid4(), [saved["version"]]
    for statement in (
        (ADD_SET, (set_id, saved["id"])),
        ("update workout_sets set reps = 5", None),
        ("update workout_logs set rpe = 6, version = 1", None),
        ("delete from workout_sets", None),
    ):
        await sql.batch(statement)
        versions.append((await sql.one("select version from workout_logs"))["version"])
        # Reading puts a guessed exercise key right, which is no edit.
        assert (await read(athlete, path))["version"] == versions[-1]
    assert versions == [1, 2, 3, 4, 5]

    with pytest.raises(psycopg.Error, match="set was deleted"):
        await sql.run(ADD_SET, (set_id, saved["id"]))
    await sql.run("delete from workout_logs")
    assert (await put(athlete, saved["id"])).status_code == 410


async def test_an_insert_that_waits_on_a_deletion_is_refused(athlete):
    saved, _ = await opened(athlete)
    waiting = "select from pg_locks where not granted and locktype = 'transactionid'"
    async with athlete.caller.sql.transaction() as deleting:
        await deleting.run("delete from workout_logs")
        late = asyncio.create_task(athlete.caller.sql.run(ADD_WORKOUT, (saved["id"],)))
        while not (late.done() or await deleting.all(waiting)):
            pass
    with pytest.raises(psycopg.Error, match="workout was deleted"):
        await late


async def test_an_undone_deletion_brings_it_back_under_a_new_version(athlete):
    saved, path = await opened(athlete, sets=[SQUAT])
    await undelete_workout(athlete.caller, await delete_workout(athlete.caller, UUID(saved["id"])))
    assert await read(athlete, path) | {"warnings": []} == saved | {"version": 2}


async def test_a_run_that_began_in_the_past_is_completed_in_any_zone(service):
    athlete = await service.sign_up(timezone="America/Los_Angeles")
    now = service.runtime.now
    service.runtime.now = lambda: datetime(2026, 8, 26, 23, tzinfo=UTC)
    try:
        run = {"type": "run", "distance_m": 8000, "duration_s": 2400}
        done = await log(athlete, started_at="2026-08-27T06:30:00+09:00", **run)
        planned = await log(athlete, started_at="2026-08-27T18:30:00+09:00", **run)
    finally:
        service.runtime.now = now
    assert (done["completed"], done["warnings"], planned["completed"]) == (True, [], False)
