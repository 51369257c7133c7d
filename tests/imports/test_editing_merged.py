from uuid import uuid4

import pytest

from tests.imports.exports import logged, send
from tests.imports.test_merging import FIVE_KM, KM, RUN, SETS, SQUAT, put, unversioned

LIFTING = {"started_at": "2025-07-05", "type": "strength", "duration_s": 3600}
RUNNING = FIVE_KM | {"started_at": "2025-07-05"}
NEXT_DAY = {"started_at": "2025-07-06"}
CURL = {"exercise": "Biceps curl", "weight_kg": 12, "reps": 10}


def address(workout, done=None):
    return f"/v1/workouts/{workout['id']}" + (f"/sets/{done['id']}" if done else "")


async def weights(athlete):
    return [[done["weight_kg"] for done in each["sets"]] for each in await logged(athlete)]


@pytest.mark.parametrize("how", ["patch", "put as typed", "put as read"])
@pytest.mark.parametrize(
    ("content", "typed", "change"),
    [
        (SETS, LIFTING, NEXT_DAY),
        (SETS, LIFTING | {"sets": [SQUAT]}, NEXT_DAY),
        (RUN, RUNNING, NEXT_DAY),
        (RUN, RUNNING, {"started_at": "2025-07-05T19:00"}),
        (RUN, RUNNING, {"distance_m": 15_000}),
    ],
    ids=["lifting", "with a set", "run", "hour", "distance"],
)
async def test_a_corrected_slip_leaves_the_import_as_it_was(athlete, how, content, typed, change):
    await send(athlete, content, **KM)
    await athlete.patch(address((await logged(athlete))[0]), json={"notes": "Calf tight"})
    (imported,) = await unversioned(athlete)
    merged = await put(athlete, **typed)
    assert len(await logged(athlete)) == 1
    if how == "patch":
        mine = (await athlete.patch(address(merged), json=change)).json()
    else:
        mine = await put(athlete, merged["id"], **(typed if "typed" in how else merged) | change)
    await send(athlete, content, **KM)

    (left,) = (each for each in await unversioned(athlete) if each["id"] != mine["id"])
    for each in (left, imported):
        # The set that a typed one stood for has a new id.
        each["sets"] = [done | {"id": None} for done in each["sets"]]
    assert left == imported
    assert (mine["avg_hr"], mine["notes"]) == (None, None)
    assert len(mine["sets"]) == len(typed.get("sets", ()))
    assert await athlete.rows("deleted_sets") == []


async def test_edited_and_added_sets_go_with_their_own_workout(athlete):
    mine = await put(athlete, **LIFTING)
    await send(athlete, SETS)
    _, bench = (await logged(athlete))[0]["sets"]
    await athlete.put(address(mine, bench), json=bench | {"weight_kg": 85, "weight_lb": None})
    await athlete.put(address(mine, {"id": uuid4()}), json=CURL)
    await athlete.patch(address(mine), json=NEXT_DAY)
    assert await weights(athlete) == [[100, 85], [12]]


@pytest.mark.parametrize(
    ("typed", "change"),
    [
        (None, NEXT_DAY),
        (RUNNING, {"started_at": "2025-07-05T07:10"}),
        (RUNNING, {"distance_m": 5400}),
        (RUNNING, {"duration_s": 900}),
    ],
    ids=["only imported", "minutes", "treadmill", "the watch's figure"],
)
async def test_other_edits_leave_one_workout(athlete, typed, change):
    await send(athlete, RUN, **KM)
    workout = await put(athlete, **typed) if typed else (await logged(athlete))[0]
    edited = (await athlete.patch(address(workout), json=change)).json()
    await send(athlete, RUN, **KM)
    assert [(w["started_at"], w["avg_hr"]) for w in await logged(athlete)] == [
        (edited["started_at"], 150)
    ]


@pytest.mark.parametrize(
    ("sets", "expected"),
    [([], [105]), ([SQUAT | {"weight_kg": 105}], [105]), ([SQUAT | {"weight_kg": 60}], [60, 105])],
    ids=["no sets", "the edited set", "another set"],
)
async def test_an_import_with_edited_sets_is_merged_and_keeps_them(athlete, sets, expected):
    await send(athlete, SETS)
    (imported,) = await logged(athlete)
    squat, bench = imported["sets"]
    await athlete.put(address(imported, squat), json=SQUAT | {"weight_kg": 105})
    await athlete.delete(address(imported, bench))
    workout_id = uuid4()
    for _ in ("first", "retry"):
        await put(athlete, workout_id, **LIFTING | {"started_at": "2025-07-05T18:05", "sets": sets})
        assert await weights(athlete) == [expected]
    await send(athlete, SETS.replace(b",80,", b",85,"))
    assert (await athlete.put(address(imported, bench), json=SQUAT)).status_code == 410
    assert await weights(athlete) == [expected]


async def test_the_old_id_of_an_import_leads_to_the_merged_workout(athlete):
    await send(athlete, SETS)
    (old,) = await logged(athlete)
    squat, bench = old["sets"]
    merged = await put(athlete, **LIFTING)
    replies = [
        await athlete.get(address(old)),
        await athlete.patch(address(old), json={"rpe": 8}),
        await athlete.put(address(old, squat), json=SQUAT | {"weight_kg": 105}),
        await athlete.delete(address(old, bench)),
    ]
    assert [each.json()["id"] for each in replies] == [merged["id"]] * 4
    assert (await weights(athlete), replies[-1].json()["rpe"]) == ([[105]], 8)

    stale = await athlete.patch(address(old), json={"rpe": 1}, headers={"If-Match": '"1"'})
    assert (stale.status_code, stale.json()["workout_id"]) == (412, merged["id"])
    assert (await athlete.delete(address(old))).is_success
    assert (await athlete.patch(address(old), json={"rpe": 8})).status_code == 410
    assert await logged(athlete) == []
