"""Two devices edit, retry and delete from stale copies, between imports and their undoing.

Every set has a weight of its own, so a loss, a double or a return shows whatever its id.
"""

import asyncio
from collections import Counter
from itertools import count
from random import Random
from uuid import uuid4

import pytest

from tests.imports.exports import GARMIN, HEVY, garmin_row, hevy_row, lines, logged, send, undo

STEPS = 60
TYPED_DAYS, HEVY_DAYS = (5, 8), (11, 14)
DAYS = TYPED_DAYS + HEVY_DAYS


def hevy_weights(day):
    return [day, day + 1, day + 2]


def day_of(workout):
    return int(workout["local_date"][-2:])


def squat(weight_kg):
    return {"exercise": "Squat (Barbell)", "weight_kg": weight_kg, "reps": 5}


class World:
    """The athlete's devices, and what the server has acknowledged to them."""

    def __init__(self, devices, seed):
        self.devices, self.random, self.weights = devices, Random(seed), count(100)
        self.typed_ids = {day: str(uuid4()) for day in TYPED_DAYS}
        self.copies = {device: [] for device in devices}
        self.log, self.sent, self.imports, self.exports = [], [], [], []
        self.sets = {}
        self.deleted_ids, self.deleted_weights, self.closed_days = set(), set(), set()

    def is_typed(self, workout):
        return workout["id"] in self.typed_ids.values()

    def pick(self, items):
        return self.random.choice(items) if items else None

    async def request(self, device, write):
        self.sent.append(write)
        await write(device)

    async def sync(self, device):
        self.copies[device] = self.log

    async def retry(self, device):
        if write := self.pick(self.sent):
            await write(device)

    async def create(self, device):
        day = self.pick(TYPED_DAYS)
        workout_id, first = self.typed_ids[day], squat(next(self.weights)) | {"id": str(uuid4())}
        body = {"started_at": f"2025-07-{day:02}T18:05", "type": "strength", "sets": [first]}

        async def write(device):
            path, once = f"/v1/workouts/{workout_id}", {"If-None-Match": "*"}
            if self.accepted(await device.put(path, json=body, headers=once), workout_id):
                self.sets[workout_id, first["id"]] = first["weight_kg"]

        await self.request(device, write)

    async def add_set(self, device):
        # An import whose sets were edited stays apart from what is typed later.
        ids = [w["id"] for w in self.copies[device] if day_of(w) in HEVY_DAYS or self.is_typed(w)]
        if workout_id := self.pick(ids):
            await self.put_set(device, workout_id, str(uuid4()))

    async def edit_set(self, device):
        if key := self.some_set(device):
            await self.put_set(device, *key)

    async def put_set(self, device, workout_id, set_id):
        body = squat(next(self.weights))

        async def write(device):
            response = await device.put(f"/v1/workouts/{workout_id}/sets/{set_id}", json=body)
            if self.accepted(response, workout_id, set_id):
                self.sets[workout_id, set_id] = body["weight_kg"]

        await self.request(device, write)

    async def delete_set(self, device):
        async def write(device):
            response = await device.delete(f"/v1/workouts/{key[0]}/sets/{key[1]}")
            if self.accepted(response, key[0]):
                self.forget_sets(lambda *each: each == key)
                self.deleted_ids.add(key)

        if key := self.some_set(device):
            await self.request(device, write)

    async def send_copy_back(self, device):
        async def write(device):
            path, version = f"/v1/workouts/{copy['id']}", {"If-Match": f'"{copy["version"]}"'}
            self.accepted(await device.put(path, json=copy, headers=version), copy["id"])

        if copy := self.pick(self.copies[device]):
            await self.request(device, write)

    async def delete_workout(self, device):
        async def write(device):
            if (await device.delete(f"/v1/workouts/{copy['id']}")).status_code != 204:
                assert copy["id"] not in {each["id"] for each in self.log}
                return
            (workout,) = (each for each in self.log if each["id"] == copy["id"])
            self.forget_sets(lambda workout_id, _: workout_id == copy["id"])
            self.deleted_ids.add(copy["id"])
            if workout["title"] or workout["avg_hr"]:
                self.closed_days.add(day_of(workout))
            else:
                self.allow_import_again(workout)

        if copy := self.pick(self.copies[device]):
            await self.request(device, write)

    async def import_file(self, device):
        """Each export has some of the days, and its rows may differ from the last one's."""
        days = [day for day in DAYS if self.random.random() < 0.7] or DAYS
        end, pulse = self.pick(["19:00", "19:01"]), self.pick([120, 121])
        hevy = [
            hevy_row(f"{day} Jul 2025, 18:00", f"{day} Jul 2025, {end}", kg=kg)
            for day in [day for day in days if day in HEVY_DAYS] or HEVY_DAYS
            for kg in hevy_weights(day)
        ]
        watch = [
            garmin_row(f"2025-07-{day:02} 18:01:00", "Strength Training", "0.00", "01:00:00", pulse)
            for day in days
        ]
        files = [lines(HEVY, *hevy), lines(GARMIN, *watch), *self.exports[-1:]]
        self.imports.append(await send(device, self.pick(files)))

    async def export(self, device):
        if self.log:
            self.exports.append((await device.get("/v1/workouts/export.csv")).content)

    async def undo_import(self, device):
        if result := self.pick(self.imports):
            self.imports.remove(result)
            await undo(device, result)
            left = {each["id"] for each in await logged(device)}
            for workout in self.log:
                if workout["id"] not in left:
                    self.allow_import_again(workout)

    async def all_at_once(self, _):
        first, second = self.devices
        await asyncio.gather(self.add_set(first), self.add_set(second), self.import_file(first))

    def some_set(self, device):
        return self.pick([(w["id"], s["id"]) for w in self.copies[device] for s in w["sets"]])

    def accepted(self, response, workout_id, set_id=None):
        gone = workout_id in self.deleted_ids or (workout_id, set_id) in self.deleted_ids
        assert response.status_code in ((410,) if gone else (200, 410, 412)), response.text
        if response.status_code == 410 and not gone:
            assert workout_id not in {each["id"] for each in self.log}
        return response.status_code == 200

    def forget_sets(self, matches):
        shown = [(w["id"], s["id"], s["weight_kg"]) for w in self.log for s in w["sets"]]
        self.deleted_weights |= {kg for *key, kg in shown if matches(*key)}
        self.sets = {key: kg for key, kg in self.sets.items() if not matches(*key)}

    def allow_import_again(self, workout):
        """Nothing is left of an import that was undone, so it may be made afresh."""
        self.deleted_weights -= set(hevy_weights(day_of(workout)))

    async def check(self):
        self.log = await logged(self.devices[0])
        shown = {(w["id"], s["id"]): s["weight_kg"] for w in self.log for s in w["sets"]}
        weights = Counter(each["weight_kg"] for w in self.log for each in w["sets"])
        days = Counter(map(day_of, self.log))
        assert {key: shown.get(key) for key in self.sets} == self.sets, "a set is lost"
        assert max(weights.values(), default=1) == 1, "a set is doubled"
        assert max(days.values(), default=1) == 1, "a workout is doubled"
        assert not self.deleted_weights & weights.keys(), "a set has returned"
        assert not self.deleted_ids & {*shown, *(w["id"] for w in self.log)}, "an id has returned"
        imported = {day_of(w) for w in self.log if not self.is_typed(w)}
        assert not self.closed_days & imported, "a workout has returned"


ODDS = {
    World.sync: 6,
    World.create: 2,
    World.add_set: 4,
    World.edit_set: 2,
    World.delete_set: 3,
    World.send_copy_back: 1,
    World.delete_workout: 1,
    World.retry: 5,
    World.import_file: 5,
    World.export: 1,
    World.undo_import: 2,
    World.all_at_once: 1,
}


@pytest.mark.parametrize("seed", range(6))
async def test_no_acknowledged_set_is_lost_or_doubled_and_nothing_deleted_returns(
    service, athlete, seed
):
    world = World([athlete, service.client(athlete.id)], seed)
    for step in world.random.choices(list(ODDS), list(ODDS.values()), k=STEPS):
        print(step.__name__)
        await step(world, world.pick(world.devices))
        await world.check()
    assert world.sets or world.deleted_ids
