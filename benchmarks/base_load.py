"""How near the base load comes to the next top set, on public lifting logs.

Run as `python -m benchmarks.base_load`.
"""

import csv
import gzip
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import product
from statistics import fmean
from typing import cast
from uuid import UUID

from hyrox_coach.athletes.engine import Profile
from hyrox_coach.exercises.content import load_catalogue
from hyrox_coach.exercises.engine.exercise import Exercise
from hyrox_coach.exercises.engine.maximum import rep_factor
from hyrox_coach.readiness.engine.result import Readiness
from hyrox_coach.strength.engine.base_load import (
    RECENT_DAYS,
    WEIGHTING,
    Scale,
    Weighting,
    base_performance,
)
from hyrox_coach.strength.engine.history import WORKOUTS_READ, PrescriptionRecord, performances
from hyrox_coach.strength.engine.lifts import prescribe_lift
from hyrox_coach.strength.engine.prescription import Past, Situation, Target
from hyrox_coach.workouts.engine.workout import SetType, Workout, WorkoutSet

from benchmarks.datasets import data_dir

Lift = tuple[float, int]

LOGS = "ABCD"
_GRID = [Weighting(*pair) for pair in product((0.3, 0.4, 0.5), (0, 1, 2, 4))]


@dataclass(frozen=True, eq=False)
class Case:
    log: str
    exercise: Exercise
    earlier: Sequence[Workout]
    """As the product would read them: under any of the exercise's names, and of every kind."""
    recent: Sequence[Sequence[Lift]]
    """The work sets under this very name in the last 60 days, by workout."""
    workout: Workout
    top: Lift


def read_cases() -> Iterator[Case]:
    catalogue = load_catalogue()
    sets: dict[tuple[str, str], dict[str, list[WorkoutSet]]] = defaultdict(
        lambda: defaultdict(list)
    )
    with gzip.open(data_dir() / "lifts" / "sets.csv.gz", "rt", encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    keys = {name: catalogue.resolve(name).key for name in {row["exercise"] for row in rows}}
    for row in rows:
        name, kind = row["exercise"], cast(SetType, row["set_type"].replace("dropset", "drop"))
        weight_kg, reps = float(row["weight_kg"] or 0), int(float(row["reps"] or 0))
        logged = WorkoutSet(name, keys[name], kind, weight_kg, reps=reps)
        sets[row["log"], keys[name]][row["started_at"]].append(logged)
    for (log, _), by_start in sets.items():
        workouts = [
            Workout(UUID(int=0), at, at.date(), "strength", sets=tuple(by_start[start]))
            for start in sorted(by_start)
            for at in [datetime.fromisoformat(start)]
        ]
        for workout in workouts:
            earlier = [it for it in workouts if it.local_date < workout.local_date]
            window = [
                it for it in earlier if (workout.local_date - it.local_date).days <= RECENT_DAYS
            ]
            for name in sorted({each.exercise for each in workout.sets}):
                exercise, today = catalogue.resolve(name), _lifts(workout, name)
                recent = [lifts for it in window if (lifts := _lifts(it, name))]
                if today and recent and exercise.load != "assisted":
                    yield Case(log, exercise, earlier[-WORKOUTS_READ:], recent, workout, max(today))


def _lifts(workout: Workout, name: str) -> list[Lift]:
    return [
        (each.weight_kg, each.reps)
        for each in workout.sets
        if each.exercise == name and each.set_type not in ("warmup", "drop")
        if each.weight_kg and each.weight_kg > 0 and each.reps and each.reps <= 20
    ]


def _adjusted(lift: Lift, case: Case) -> float:
    return lift[0] * rep_factor(lift[1]) / rep_factor(case.top[1])


def last_top_set(case: Case) -> float:
    return _adjusted(max(case.recent[-1]), case)


def classic_mean(case: Case) -> float:
    return fmean(_adjusted(lift, case) for lifts in case.recent for lift in lifts)


def base_loads(cases: Sequence[Case]) -> dict[Case, float]:
    """Asked in order and remembered, as the API does, so that deloads take their course."""
    records: dict[tuple[str, str], list[PrescriptionRecord]] = defaultdict(list)
    bases = {}
    for case in cases:
        on, kept = case.workout.local_date, records[case.log, case.exercise.key]
        past = Past(case.earlier, [it for it in kept[-2 * WORKOUTS_READ :] if it.local_date < on])
        situation = Situation(Profile(), Readiness(on))
        result, record = prescribe_lift(case.exercise, Target(case.top[1]), situation, past)
        kept += [record] if record else []
        bases[case] = result.base_weight_kg or 0.0
    return bases


def mean_error(cases: Sequence[Case], predict: Callable[[Case], float]) -> float:
    return fmean(abs(predict(case) / case.top[0] - 1) for case in cases)


def estimates(cases: Sequence[Case]) -> dict[Weighting, dict[Case, float]]:
    """The estimator alone, for each candidate weighting."""
    scale, tops = Scale(), {case: performances(case.exercise, case.earlier) for case in cases}
    return {
        weighting: {
            case: scale.standing_kg(base_performance(done, reps, scale, weighting), reps)
            for case, done in tops.items()
            for reps in [case.top[1]]
        }
        for weighting in _GRID
    }


def main() -> None:
    cases = list(read_cases())
    shipped, candidates = base_loads(cases), estimates(cases)

    def best_on(some: Sequence[Case]) -> Weighting:
        return min(_GRID, key=lambda it: mean_error(some, candidates[it].__getitem__))

    chosen = {log: best_on([case for case in cases if case.log != log]) for log in LOGS}
    held_out = {case: candidates[chosen[case.log]][case] for case in cases}
    print(f"Chosen on all logs: {best_on(cases)}. In the product: {WEIGHTING}.")
    print("| Logs | Cases | Base load | Held out | Last top set | Classic 60-day mean |")
    predictors = (shipped.__getitem__, held_out.__getitem__, last_top_set, classic_mean)
    for logs in (*LOGS, LOGS):
        some = [case for case in cases if case.log in logs]
        errors = [mean_error(some, predict) for predict in predictors]
        print(f"| {logs} | {len(some)} | {' | '.join(f'{error:.2%}' for error in errors)} |")


if __name__ == "__main__":
    main()
