"""Readiness and a prescription with ten years of history against one, on a real Postgres.

Run as `python -m benchmarks.long_history`.
"""

import asyncio
from datetime import UTC, date, datetime, time, timedelta
from statistics import median
from time import perf_counter
from uuid import uuid4

from hyrox_cli.migrate import connect
from hyrox_coach.athletes.engine import Profile
from hyrox_coach.core.caller import Caller
from hyrox_coach.core.runtime import Runtime
from hyrox_coach.core.settings import Settings
from hyrox_coach.readiness.engine.records import CheckIn
from hyrox_coach.readiness.service.scores import assess_readiness
from hyrox_coach.readiness.store import save_checkins
from hyrox_coach.strength.engine.history import PrescriptionRecord
from hyrox_coach.strength.service.prescriptions import PrescriptionRequest, prescribe
from hyrox_coach.strength.store import save_records
from hyrox_coach.workouts.engine.workout import Workout, WorkoutSet
from hyrox_coach.workouts.store.writes import insert_new_workouts

from tests.support.postgres import Db, temporary_cluster

TODAY = date(2026, 6, 1)
ROUNDS = 40
_LIFTS = ("squat_barbell", "bench_press_barbell", "deadlift_barbell")


async def athlete_with_history(database: Db, runtime: Runtime, years: int) -> Caller:
    """A check-in every day; three lifts of three sets, each prescribed, every other day."""
    athlete = Caller.signed_in(uuid4(), runtime)
    with connect(database.owner_url) as owner:
        owner.execute("insert into auth.users (id) values (%s)", (athlete.id,))
    days = [TODAY - timedelta(ago) for ago in range(365 * years)]
    sets = tuple(WorkoutSet(key, key, weight_kg=100, reps=5, rpe=8) for key in _LIFTS * 3)
    workouts = [
        Workout(
            uuid4(),
            datetime.combine(day, time(18), UTC),
            day,
            "strength",
            duration_s=3600,
            rpe=7,
            sets=sets,
        )
        for day in days[1::2]
    ]
    checkins = [CheckIn(day, 7 + day.day % 3 / 2, 3, 3, 2, 2 + day.day % 2, 2) for day in days]
    await insert_new_workouts(athlete.sql, workouts)
    await save_checkins(athlete.sql, checkins)
    await save_records(
        athlete.sql,
        [PrescriptionRecord(_LIFTS[0], day, 5, 3, 8, 100, 100, 1) for day in days[1::2]],
    )
    return athlete


async def time_once(athlete: Caller) -> tuple[float, float, float]:
    """Milliseconds for readiness, for the prescription, and for both."""
    request = PrescriptionRequest(exercise="Squat", reps=5)
    started = perf_counter()
    readiness = await assess_readiness(athlete, Profile(), TODAY)
    assessed = perf_counter()
    await prescribe(athlete, Profile(), request, readiness)
    ended = perf_counter()
    return (assessed - started) * 1000, (ended - assessed) * 1000, (ended - started) * 1000


async def measure(database: Db) -> None:
    runtime = Runtime(Settings(app_database_url=database.app_url))
    try:
        athletes = [await athlete_with_history(database, runtime, years) for years in (1, 10)]
        with connect(database.owner_url) as owner:
            owner.execute("analyze")
        rounds = [[await time_once(athlete) for athlete in athletes] for _ in range(ROUNDS)]
    finally:
        await runtime.close()
    print("| Step | One year | Ten years | Ratio |")
    for step, name in enumerate(("Readiness", "Prescription", "Both")):
        one, ten = (median(pair[side][step] for pair in rounds) for side in (0, 1))
        print(f"| {name} | {one:.0f} ms | {ten:.0f} ms | {ten / one:.2f} |")


def main() -> None:
    with temporary_cluster() as cluster:
        asyncio.run(measure(cluster.create_database()))


if __name__ == "__main__":
    main()
