"""Strength workouts: a few big lifts by movement pattern, then the trunk and the calves."""

from collections.abc import Sequence

from hyrox_coach.plans.engine.sessions.fitting import Draft, repeats, rung
from hyrox_coach.plans.engine.sessions.kinds import Half, Phase, Recipe
from hyrox_coach.plans.engine.sessions.model import Block, Step, block, total_s
from hyrox_coach.plans.engine.sessions.movements import load_share, station_step
from hyrox_coach.plans.engine.sessions.stations import pick_stations
from hyrox_coach.plans.engine.sessions.trainee import Trainee
from hyrox_coach.plans.engine.sessions.wording import list_exercises

_Pattern = tuple[str, ...]
_GLUTES = ("Hip thrust", "Glute bridge")
_SQUAT = ("Back squat", "Goblet squat", "Leg press", "Air squat", *_GLUTES)
_FRONT_SQUAT = ("Front squat", "Goblet squat", "Leg press", "Air squat", *_GLUTES)
_HINGE = ("Romanian deadlift", "Dumbbell Romanian deadlift", "Single-leg Romanian deadlift")
_DEADLIFT = ("Deadlift", "Kettlebell swing", *_HINGE, *_GLUTES)
_ONE_LEG = ("Bulgarian split squat", "Step-up", "Walking lunge", "Single-leg Romanian deadlift")
_PRESS = ("Overhead press", "Dumbbell shoulder press", "Push-up")
_PUSH = ("Bench press", "Push-up")
_ROW = ("Barbell row", "Dumbbell row", "Seated cable row", "Inverted row", "Prone Y raise")
_PULL = ("Lat pulldown", "Dumbbell row", "Band pulldown", "Inverted row", "Prone Y raise")
_DAYS: tuple[tuple[_Pattern, ...], ...] = (
    (_SQUAT, _ROW, (*_HINGE, *_GLUTES), _PRESS),
    (_DEADLIFT, _ONE_LEG, _PULL, _PUSH),
    (_FRONT_SQUAT, _PULL, (*_HINGE, *_GLUTES), _PRESS),
    (_DEADLIFT, _ONE_LEG, _ROW, _PUSH),
)
_HALVES: dict[Half, tuple[_Pattern, ...]] = {
    "upper": (_PUSH, _ROW, _PRESS, _PULL),
    "lower": (_SQUAT, _HINGE, _ONE_LEG, _GLUTES),
}
# A beginner learns each pattern with something simpler than a barbell, if there is anything.
_TECHNICAL = (
    "Back squat",
    "Front squat",
    "Deadlift",
    "Barbell row",
    "Overhead press",
    "Bench press",
    "Romanian deadlift",
)
_EACH_SIDE = ("Bulgarian split squat", "Step-up", "Single-leg Romanian deadlift", "Dumbbell row")
_TRUNK = (("Side plank", "Dead bug"), ("Plank", "Bird dog"))
LIFTS = frozenset(name for day in _DAYS for pattern in day for name in pattern)
EXERCISES = LIFTS | {"Calf raise", *(name for pair in _TRUNK for name in pair)}

_SETS_AND_REPS: dict[Phase, Sequence[tuple[int, int]]] = {
    "base": ((3, 10), (3, 10), (3, 8), (4, 8)),
    "build": ((4, 6), (4, 6), (4, 5), (4, 5)),
    "race_specific": ((3, 5), (3, 4)),
    "taper": ((2, 4),),
}
_PURPOSES: dict[Phase, str] = {
    "base": "General strength. Leave two or three reps in reserve on every set.",
    "build": "Heavier sets, so that race loads take a smaller share of your strength.",
    "race_specific": "Keeps your strength with little fatigue, while the race work takes over.",
    "taper": "A last touch of weight: crisp reps, far from failure.",
}
_SECONDS_PER_REP = 4
RAMP = "Build up in light sets"


def _lifts(trainee: Trainee, recipe: Recipe) -> list[str]:
    chosen: list[str] = []
    whole_body = _DAYS[recipe.step % (2 if trainee.rank < 2 else len(_DAYS))]
    for pattern in _HALVES[recipe.half] if recipe.half else whole_body:
        options = [name for name in pattern if trainee.can(name) and name not in chosen]
        if trainee.rank == 0 and len(options) > 1 and options[0] in _TECHNICAL:
            del options[0]
        chosen += options[:1]
    return chosen


def _lift(trainee: Trainee, name: str, sets: int, reps: int, rest_s: int, rpe: int) -> Block:
    load_kg = trainee.lift_kg(name, reps)
    if not load_kg or name == "Kettlebell swing":
        reps, rest_s = 8 + 2 * trainee.rank + (4 if load_kg else 0), 60
        load_kg = trainee.lift_kg(name, reps)
    sides = 2 if name in _EACH_SIDE else 1
    step = Step(
        name,
        reps * _SECONDS_PER_REP * sides,
        reps=reps,
        load_kg=load_kg or None,
        rpe=rpe,
        notes="Each side" if sides == 2 else None,
        is_lift=True,
    )
    return block(name, [step], sets, rest_s)


def strength(trainee: Trainee, recipe: Recipe, budget_s: int) -> Draft:
    sets, reps = rung(_SETS_AND_REPS, recipe)
    reps = max(3, reps + trainee.rep_shift, 8 if trainee.rank == 0 else 0)
    sets = max(2, min(sets, 3 if trainee.rank == 0 or budget_s < 1800 else 4) - recipe.light)
    rpe = 6 if recipe.light or recipe.phase == "taper" else 7 if recipe.phase == "base" else 8
    blocks: list[Block] = []
    names = _lifts(trainee, recipe)
    for place, name in enumerate(names):
        rest_s = 90 if place or budget_s < 1500 else 180 if reps < 8 else 120
        scheme = (min(sets, 3), max(reps, 8)) if place else (sets, reps)
        lift = [_lift(trainee, name, *scheme, rest_s, min(rpe, 7) if place else rpe)]
        if place == 0 and lift[0].steps[0].load_kg and budget_s >= 600:
            ramp = Step(name, 300 if budget_s >= 1500 else 180, rpe=4, notes=RAMP)
            lift.insert(0, block("Warm-up sets", [ramp], part="warmup"))
        if total_s([*blocks, *lift]) <= budget_s:
            blocks += lift
    done = [each.title for each in blocks if each.part == "main"]
    if recipe.phase != "taper" and not recipe.half:
        blocks += _finisher(trainee, recipe, budget_s - total_s(blocks))
    blocks += _trunk(trainee, recipe, budget_s - total_s(blocks))
    title = f"Strength: {list_exercises(done[:2])}" if done else "Trunk and mobility"
    return Draft(title, _PURPOSES[recipe.phase], blocks)


def _finisher(trainee: Trainee, recipe: Recipe, left_s: int) -> list[Block]:
    """The weakest station gets a second, small dose in the week."""
    if left_s < 360 or recipe.light:
        return []
    station = pick_stations(trainee, recipe, 1, offset=1)[0]
    load = load_share(trainee, recipe.phase)
    return repeats(
        "Station practice",
        lambda scale: [station_step(trainee, station, 0.2 * scale, load, "steady")],
        60,
        min(left_s, 540),
        least=3,
        most=3 + trainee.rank // 2,
    )


def _trunk(trainee: Trainee, recipe: Recipe, left_s: int) -> list[Block]:
    names = [name for name in (*_TRUNK[recipe.step % 2], "Calf raise") if trainee.can(name)]
    steps = [
        Step(name, 30 + 10 * trainee.rank, reps=None if "lank" in name else 12, rpe=6)
        for name in names
    ]
    return repeats("Accessories", lambda _: steps, 45, left_s, most=3) if steps else []
