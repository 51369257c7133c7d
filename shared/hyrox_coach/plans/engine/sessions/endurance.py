"""Runs and erg work. An athlete who cannot run gets the same stimulus on a machine."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from hyrox_coach.plans.engine.sessions.fitting import Draft, repeats, rung, scaled_s, work_budget_s
from hyrox_coach.plans.engine.sessions.kinds import Phase, Recipe
from hyrox_coach.plans.engine.sessions.model import Block, Step, block, total_s
from hyrox_coach.plans.engine.sessions.movements import (
    BIKE,
    ERGS,
    ROW,
    RUN,
    SKI,
    covering,
    easy_engines,
    engines,
    timed,
)
from hyrox_coach.plans.engine.sessions.paces import Zone
from hyrox_coach.plans.engine.sessions.trainee import Trainee
from hyrox_coach.plans.engine.sessions.wording import format_time

_NOUNS = {RUN: "run", BIKE: "ride", ROW: "row", SKI: "ski"}
_TALK = "Slow down until you can talk in full sentences"


@dataclass(frozen=True)
class _Repeat:
    name: str
    pieces: tuple[tuple[Zone, int], ...]
    """Seconds, or metres if `by_distance`."""
    rest_s: int
    by_distance: bool = False


_THRESHOLD: dict[Phase, Sequence[_Repeat]] = {
    "base": (
        _Repeat("Cruise intervals", (("threshold", 180),), 75),
        _Repeat("Cruise intervals", (("threshold", 240),), 75),
        _Repeat("Rolling tempo", (("steady", 180), ("threshold", 180)), 60),
        _Repeat("Cruise intervals", (("threshold", 300),), 75),
    ),
    "build": (
        _Repeat("Threshold repeats", (("threshold", 360),), 90),
        _Repeat("Threshold repeats", (("threshold", 1000),), 60, True),
        _Repeat("Over-unders", (("threshold", 240), ("interval", 60), ("steady", 120)), 90),
        _Repeat("Long threshold", (("threshold", 600),), 120),
    ),
    "race_specific": (
        _Repeat("Race-pace repeats", (("race", 1000),), 45, True),
        _Repeat("Long threshold", (("threshold", 2000),), 105, True),
        _Repeat("Surge and settle", (("interval", 200), ("race", 800)), 60, True),
    ),
    "taper": (_Repeat("Race-pace repeats", (("race", 1000),), 90, True),),
}
_INTERVALS: dict[Phase, Sequence[_Repeat]] = {
    "base": (
        _Repeat("Fartlek", (("interval", 60),), 75),
        _Repeat("Short repeats", (("interval", 400),), 90, True),
        _Repeat("Fartlek", (("interval", 120),), 105),
    ),
    "build": (
        _Repeat("VO2max repeats", (("interval", 600),), 105, True),
        _Repeat("VO2max repeats", (("interval", 180),), 120),
        _Repeat("VO2max repeats", (("interval", 800),), 120, True),
        _Repeat("VO2max repeats", (("interval", 1000),), 150, True),
    ),
    "race_specific": (
        _Repeat("Cut-downs", (("threshold", 600), ("interval", 400)), 120, True),
        _Repeat("VO2max repeats", (("interval", 800),), 90, True),
    ),
    "taper": (_Repeat("Sharpeners", (("interval", 400),), 105, True),),
}
_ERG_REPEATS: dict[Phase, Sequence[_Repeat]] = {
    "base": (
        _Repeat("Rhythm repeats", (("race", 500),), 60, True),
        _Repeat("Threshold repeats", (("threshold", 180),), 75),
    ),
    "build": (
        _Repeat("Threshold repeats", (("threshold", 800),), 90, True),
        _Repeat("Power repeats", (("interval", 300),), 75, True),
        _Repeat("Threshold repeats", (("threshold", 1000),), 105, True),
    ),
    "race_specific": (
        _Repeat("Race-pace repeats", (("race", 1000),), 60, True),
        _Repeat("Strong start, settle", (("interval", 100), ("race", 900)), 90, True),
    ),
}


def _engine(trainee: Trainee, turn: int) -> str:
    options = engines(trainee)
    return options[turn % len(options)]


def _noun(engine: str) -> str:
    return _NOUNS.get(engine, engine.lower())


def _continuous(trainee: Trainee, recipe: Recipe, engine: str, seconds: int) -> list[Block]:
    """Beginners start with walk breaks, which lengthen the run and spare the shins."""
    running_s = (240, 360, 540)[min(recipe.step, 2)]
    rounds = seconds // (running_s + 60)
    if engine == RUN and trainee.rank == 0 and recipe.phase == "base" and rounds >= 2:
        run = timed(trainee, RUN, "easy", running_s, "Walk the breaks")
        spare_s = (seconds - rounds * (running_s + 60) + 60) // rounds // 30 * 30
        return [block("Run and walk", [replace(run, duration_s=running_s + spare_s)], rounds, 60)]
    return [block("Easy", [timed(trainee, engine, "easy", seconds, _TALK)])] if seconds else []


def _strides(trainee: Trainee, engine: str, rounds: int) -> Block:
    stride = Step(engine, 20, rpe=7, notes="Quick and relaxed, never a sprint")
    return block("Strides" if engine == RUN else "Pick-ups", [stride], rounds, 60)


def easy_run(trainee: Trainee, recipe: Recipe, budget_s: int) -> Draft:
    options = easy_engines(trainee)
    engine = options[recipe.step % len(options)]
    lively = recipe.step % 2 == 1 and budget_s >= 1200 and engine in _NOUNS
    lively = lively and trainee.can_push(engine)
    extra = [_strides(trainee, engine, 4 + trainee.rank)] * lively
    title = f"Easy {_noun(engine)}" + (f" with {extra[0].title.lower()}" if extra else "")
    blocks = [*_continuous(trainee, recipe, engine, budget_s - total_s(extra)), *extra]
    return Draft(title, "Builds the aerobic base at little cost in fatigue.", blocks, engine)


def long_run(trainee: Trainee, recipe: Recipe, budget_s: int) -> Draft:
    engine, *others = easy_engines(trainee)
    title, purpose = f"Long {_noun(engine)}", "Endurance for a race that lasts over an hour."
    if others and engine != BIKE:
        pair, rounds = (engine, others[0]), max(1, budget_s // (1200, 1500)[recipe.step % 2])
        steps = [timed(trainee, name, "easy", budget_s // rounds // 120 * 60) for name in pair]
        title += f" and {_noun(others[0])}"
        return Draft(title, purpose, [block("Alternate without a break", steps, rounds)], engine)
    finish: list[Block] = []
    plain = recipe.light or recipe.phase == "taper" or budget_s < 1800 or recipe.step % 2 == 0
    plain = plain or not trainee.can_push(engine)
    if not plain and recipe.phase == "race_specific":
        title += " with race-pace pieces"
        piece = covering(trainee, engine, "race", 1000 if trainee.rank else 500)
        steps = [piece, timed(trainee, engine, "easy", 180)]
        finish = [
            block("Race pace, tired", steps, max(1, budget_s // 3 // (piece.duration_s + 180)))
        ]
    elif not plain and (recipe.phase == "build" or trainee.rank > 0):
        title += " with a steady finish"
        finish = [block("Steady finish", [timed(trainee, engine, "steady", budget_s // 300 * 60)])]
    blocks = [*_continuous(trainee, recipe, engine, budget_s - total_s(finish)), *finish]
    return Draft(title, purpose, blocks, engine)


def steady_run(trainee: Trainee, recipe: Recipe, budget_s: int) -> Draft:
    engine = _engine(trainee, recipe.step)
    piece_s = (300, 420, 600)[recipe.step % 3] * (2 if trainee.rank > 1 else 1)
    blocks = repeats(
        "Steady",
        lambda scale: [timed(trainee, engine, "steady", scaled_s(piece_s, scale))],
        90,
        work_budget_s(trainee, recipe, budget_s, (24, 32, 42, 48)),
    )
    purpose = "Strong aerobic work that stops short of hard: short sentences, never gasping."
    return Draft(f"Steady {_noun(engine)}", purpose, blocks, engine)


def _repeated(trainee: Trainee, engine: str, plan: _Repeat, budget_s: int) -> list[Block]:
    def steps_at(scale: float) -> list[Step]:
        return [
            covering(trainee, engine, zone, amount * scale)
            if plan.by_distance
            else timed(trainee, engine, zone, scaled_s(amount, scale))
            for zone, amount in plan.pieces
        ]

    long_pieces = sum(step.duration_s for step in steps_at(1)) > 400
    rest_s = plan.rest_s + (30 if trainee.rank == 0 else 0)
    most = 8 if sum(step.duration_s for step in steps_at(1)) > 200 else 12
    return repeats(plan.name, steps_at, rest_s, budget_s, least=2 if long_pieces else 3, most=most)


def _headline(lead: str, blocks: Sequence[Block]) -> str:
    if not blocks:
        return lead
    metres = sum(step.distance_m or 0 for step in blocks[0].steps)
    seconds = sum(step.duration_s for step in blocks[0].steps)
    piece = f"{metres:g} m" if metres else format_time(seconds)
    return f"{lead}: {blocks[0].rounds} × {piece}"


def threshold_run(trainee: Trainee, recipe: Recipe, budget_s: int) -> Draft:
    engine, plan = _engine(trainee, recipe.step), rung(_THRESHOLD, recipe)
    work_s = work_budget_s(trainee, recipe, budget_s, (26, 36, 46, 52))
    blocks = _repeated(trainee, engine, plan, work_s)
    lead = f"{'Race-pace' if plan.pieces[-1][0] == 'race' else 'Threshold'} {_noun(engine)}"
    purpose = "Raises the pace that you can hold. Finish able to do one more repeat."
    return Draft(_headline(lead, blocks), purpose, blocks, engine)


def interval_run(trainee: Trainee, recipe: Recipe, budget_s: int) -> Draft:
    engine = _engine(trainee, recipe.step + 1)
    work_s = work_budget_s(trainee, recipe, budget_s, (20, 28, 34, 38))
    blocks = _repeated(trainee, engine, rung(_INTERVALS, recipe), work_s)
    purpose = "Lifts your aerobic ceiling. Keep the last repeat as fast as the first."
    return Draft(_headline(f"Interval {_noun(engine)}", blocks), purpose, blocks, engine)


def time_trial(trainee: Trainee, recipe: Recipe, budget_s: int) -> Draft:
    pace_s = five_km_s(trainee) // 5
    if pace_s * 5 > budget_s:
        return threshold_run(trainee, recipe, budget_s)
    note = "Start on this pace, and give what you have from 3 km"
    test = Step(RUN, pace_s * 5, distance_m=5000, pace_s_per_km=pace_s, rpe=9, notes=note)
    purpose = "Log your time for the 5 km, and every pace in your plan follows from it."
    return Draft("5 km test", purpose, [block("Time trial", [test])], RUN)


def five_km_s(trainee: Trainee) -> int:
    return 5 * trainee.paces.five_km_s_per_km


def machines(trainee: Trainee, recipe: Recipe) -> list[str]:
    """The ergs asked for, or else all that can be used, a weak one first."""
    usable = [name for name in ERGS if trainee.can(name)]
    asked = [name for name in usable if ERGS[name] in recipe.focus]
    turned = usable[::-1] if recipe.step % 2 else usable
    return asked or sorted(turned, key=lambda name: ERGS[name] not in trainee.focus)


def erg_intervals(trainee: Trainee, recipe: Recipe, budget_s: int) -> Draft:
    ergs, plan = machines(trainee, recipe), rung(_ERG_REPEATS, recipe)
    work_s = work_budget_s(trainee, recipe, budget_s, (24, 32, 40, 46))
    ergs = ergs if work_s >= 1500 else ergs[:1]
    blocks = [each for erg in ergs for each in _repeated(trainee, erg, plan, work_s // len(ergs))]
    purpose = "Teaches the split that you can hold on the erg and still race afterwards."
    return Draft(f"{' and '.join(ergs)}: {plan.name.lower()}", purpose, blocks, ergs[0])


def erg_endurance(trainee: Trainee, recipe: Recipe, budget_s: int) -> Draft:
    ergs = machines(trainee, recipe)
    piece_s = (300, 420, 600)[recipe.step % 3]
    blocks = repeats(
        "Aerobic pieces",
        lambda scale: [timed(trainee, erg, "easy", scaled_s(piece_s, scale)) for erg in ergs],
        60,
        budget_s,
    )
    purpose = "Aerobic volume without impact, and time to groove the stroke."
    return Draft(f"Aerobic {' and '.join(map(_noun, ergs))}", purpose, blocks, ergs[0])


def shakeout(trainee: Trainee, recipe: Recipe, budget_s: int) -> Draft:
    engine = _engine(trainee, 0)
    strides = [_strides(trainee, engine, 3)] * (budget_s >= 360)
    easy = block("Easy", [timed(trainee, engine, "easy", budget_s - total_s(strides))])
    purpose = "Keeps you loose. Finish feeling that you have barely trained."
    return Draft(f"Shake-out {_noun(engine)}", purpose, [easy, *strides], engine)
