"""Short ways to fill a training log."""

from datetime import timedelta
from uuid import uuid4


def today(athlete):
    return athlete.caller.runtime.now().date()


def ago(athlete, days):
    return str(today(athlete) - timedelta(days=days))


def lift(exercise, weight_kg, reps, **more):
    return {"exercise": exercise, "weight_kg": weight_kg, "reps": reps, **more}


async def put(athlete, workout_id=None, **fields):
    body = {"started_at": ago(athlete, 1), "type": "strength"} | fields
    return await athlete.put(f"/v1/workouts/{workout_id or uuid4()}", json=body)


async def log(athlete, days_ago=1, workout_id=None, **fields):
    response = await put(athlete, workout_id, **{"started_at": ago(athlete, days_ago)} | fields)
    assert response.status_code == 200, response.text
    return response.json()


async def read(athlete, path, **params):
    response = await athlete.get(path, params=params)
    assert response.status_code == 200, response.text
    return response.json()
