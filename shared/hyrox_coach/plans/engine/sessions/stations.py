"""Station work: under fatigue, for strength-endurance, as an aerobic circuit, and for skill."""

from collections.abc import Sequence
from dataclasses import replace

from hyrox_coach.core.vocabulary import STATIONS, Station
from hyrox_coach.plans.engine.sessions.fitting import Draft, repeats, work_budget_s
from hyrox_coach.plans.engine.sessions.kinds import Recipe
from hyrox_coach.plans.engine.sessions.model import Block, Step, block, total_s
from hyrox_coach.plans.engine.sessions.movements import (
    ERGS,
    RUN,
    STATION_WORK,
    covering,
    engines,
    load_share,
    station_step,
)
from hyrox_coach.plans.engine.sessions.paces import Zone
from hyrox_coach.plans.engine.sessions.trainee import Trainee
from hyrox_coach.plans.engine.sessions.wording import list_exercises

# Neighbours use different muscles, and the stations that cost most come round first.
_ROTATION: tuple[Station, ...] = (
    "wall_balls",
    "sled_pull",
    "sandbag_lunges",
    "skierg",
    "sled_push",
    "farmers_carry",
    "burpee_broad_jump",
    "row",
)
# With no weakness known, these come every week: they are where a race most often falls apart.
_COSTLIEST: tuple[Station, ...] = (
    "wall_balls",
    "sandbag_lunges",
    "wall_balls",
    "burpee_broad_jump",
)
_SLEDS = ("sled_push", "sled_pull")
_TRANSITION = "Roxzone practice: jog in, start within five seconds, and leave at once"


def pick_stations(trainee: Trainee, recipe: Recipe, count: int, offset: int = 0) -> list[Station]:
    """What was asked for, or a weak station or two in turn; then the rest in rotation."""
    weak = [station for station in trainee.focus if station not in trainee.ruled_out]
    turn = recipe.turn + offset
    first = list(recipe.focus) or _turned(weak, turn)[: max(1, count // 2)]
    first = first or [s for s in _turned(_COSTLIEST, turn)[:1] if s not in trainee.ruled_out]
    rest = sorted(_turned(_ROTATION, turn * 3), key=lambda station: station in trainee.ruled_out)
    by_exercise: dict[str, Station] = {}
    for station in (*first, *rest):
        by_exercise.setdefault(station_step(trainee, station, 0.25).exercise, station)
    if not recipe.focus:
        # An erg that already stands in for the running is not a station as well.
        by_exercise.pop(engines(trainee)[0], None)
    return (list(by_exercise.values()) or [rest[0]])[: max(count, len(recipe.focus))]


def _turned(stations: Sequence[Station], by: int) -> list[Station]:
    return [stations[(index + by) % len(stations)] for index in range(len(stations))]


def _names(steps: Sequence[Step]) -> str:
    return list_exercises(step.exercise for step in steps)


def _dose(trainee: Trainee, recipe: Recipe) -> float:
    """The share of a station done in one go, which grows through the plan."""
    start = {"base": 0.2, "build": 0.27, "race_specific": 0.35, "taper": 0.25}[recipe.phase]
    share = start + 0.04 * trainee.rank + 0.02 * min(recipe.step, 4)
    return min(share, 0.35) if trainee.shares_stations else share


def _piece(
    trainee: Trainee, recipe: Recipe, station: Station, share: float, zone: Zone = "race"
) -> Step:
    # Ergs and carries are cheap to recover from, so they come in longer pieces.
    longer = 1.6 if station in ("skierg", "row", "farmers_carry") else 1
    longer = 1.35 if station in _SLEDS else longer
    load = load_share(trainee, recipe.phase)
    return station_step(trainee, station, min(share * longer, 1), load, zone)


def compromised(trainee: Trainee, recipe: Recipe, budget_s: int) -> Draft:
    work_s = work_budget_s(trainee, recipe, budget_s, (34, 44, 54, 62))
    engine = engines(trainee)[0]
    early = recipe.phase == "base" or (trainee.rank == 0 and recipe.phase == "build")
    metres = (600 if trainee.rank == 0 else 800) if early else 1000
    dose = _dose(trainee, recipe)
    rest_s = {"base": 120, "build": 90}.get(recipe.phase, 60) + (30 if trainee.rank == 0 else 0)
    note = _TRANSITION if trainee.loses_in_roxzone else "Be on pace within the first minute"

    def leg(scale: float) -> Step:
        return covering(trainee, engine, "race", metres * scale, note)

    lead = "Compromised running" if engine == RUN else "Compromised intervals"
    purpose = "Teaches you to find race pace straight after a station, which decides the race."
    style = 0 if recipe.focus else recipe.step % (3 if len(trainee.ruled_out) < 3 else 2)
    if style == 2:
        half = STATIONS[4:] if (recipe.step // 3 + (recipe.phase != "build")) % 2 else STATIONS[:4]
        blocks = repeats(
            "In race order",
            lambda scale: [
                step
                for station in half
                for step in (
                    covering(trainee, engine, "race", metres * scale),
                    _piece(trainee, recipe, station, dose * scale * 1.3),
                )
            ],
            180,
            work_s,
            least=1 if work_s < 2700 else 2,
            most=2,
        )
        title = f"{lead}: the {'back' if half[0] == 'row' else 'front'} half"
        return Draft(title, purpose, blocks, engine)
    chosen = pick_stations(trainee, recipe, 2 if style or work_s < 2400 else 3)
    blocks = []
    if style == 1:
        blocks = repeats(
            "Sandwich",
            lambda scale: [
                _piece(trainee, recipe, chosen[0], dose * scale * 0.8),
                leg(scale),
                _piece(trainee, recipe, chosen[-1], dose * scale * 0.8),
            ],
            rest_s + 30,
            work_s,
            least=3,
            most=6,
        )
    for done, station in enumerate(chosen if style == 0 else ()):

        def couplet(scale: float, station: Station = station) -> list[Step]:
            return [_piece(trainee, recipe, station, dose * scale), leg(scale)]

        share_s = (work_s - total_s(blocks)) // (len(chosen) - done)
        blocks += repeats(f"Couplet {done + 1}", couplet, rest_s, share_s, most=4)
    pieces = [_piece(trainee, recipe, station, dose) for station in chosen]
    return Draft(f"{lead}: {_names(pieces)}", purpose, blocks, engine)


def stations(trainee: Trainee, recipe: Recipe, budget_s: int) -> Draft:
    work_s = work_budget_s(trainee, recipe, budget_s, (32, 42, 52, 58))
    chosen = pick_stations(trainee, recipe, 4, offset=1)
    if not recipe.focus:
        # One weak station leads each week. The other, and any erg, waits in the circuit.
        first, *rest = chosen[::2] + chosen[1::2]
        chosen = [first, *sorted(rest, key=lambda station: station in ERGS.values())]
    mains = chosen[: 1 if work_s < 900 else 2]
    others = chosen[len(mains) :] if work_s >= 1320 else []
    dose, blocks = _dose(trainee, recipe), list[Block]()
    for station in mains:
        # Race weight feels lighter for having moved more, once the technique is sound.
        heavy = station in _SLEDS and recipe.phase == "build" and trainee.rank > 0
        heavy = heavy and recipe.step > 0 and not recipe.focus

        def one_set(scale: float, station: Station = station, heavy: bool = heavy) -> list[Step]:
            if heavy:
                return [station_step(trainee, station, 0.25, 1.1 + 0.05 * (recipe.step % 2))]
            return [_piece(trainee, recipe, station, dose * scale * 0.85)]

        share_s = work_s // (len(mains) + bool(others))
        rest_s = 120 if heavy else max(45, 90 - 15 * (recipe.step % 4))
        name = "Heavy repeats" if heavy else "Unbroken repeats"
        blocks += repeats(name, one_set, rest_s, share_s, least=3, most=4 + min(trainee.rank, 2))
    if others:
        blocks += repeats(
            "Circuit",
            lambda scale: [_piece(trainee, recipe, each, dose * scale * 0.8) for each in others],
            60,
            work_s - total_s(blocks),
            most=4 + trainee.rank // 2,
        )
    title = f"Station strength: {_names([_piece(trainee, recipe, each, dose) for each in mains])}"
    return Draft(title, "Strength-endurance for the stations. Keep every set unbroken.", blocks)


def circuit(trainee: Trainee, recipe: Recipe, budget_s: int) -> Draft:
    engine = engines(trainee)[0]
    chosen = pick_stations(trainee, recipe, 4 if budget_s >= 1500 else 2, offset=2)
    dose = _dose(trainee, recipe) * 0.75
    metres = 400 + 200 * min(trainee.rank + (recipe.phase != "base"), 2)
    pairs = [chosen[:2], chosen[2:]] if len(chosen) > 2 else [chosen]
    blocks: list[Block] = []
    for done, pair in enumerate(pairs):

        def lap(scale: float, pair: list[Station] = pair) -> list[Step]:
            pieces = [_piece(trainee, recipe, station, dose * scale, "steady") for station in pair]
            return [covering(trainee, engine, "steady", metres * scale), *pieces]

        share_s = (budget_s - total_s(blocks)) // (len(pairs) - done)
        blocks += repeats(f"Circuit {done + 1}", lap, 60, share_s, most=4)
    pieces = [_piece(trainee, recipe, station, dose) for station in chosen[:2]]
    purpose = "Race movements at a pace that you could hold for an hour. Smooth, never breathless."
    return Draft(f"Aerobic circuit: {_names(pieces)}", purpose, blocks, engine)


def technique(trainee: Trainee, recipe: Recipe, budget_s: int) -> Draft:
    chosen = pick_stations(trainee, recipe, max(1, min(5, budget_s // 390)), offset=3)
    blocks: list[Block] = []
    for done, station in enumerate(chosen):
        work = STATION_WORK[station]

        def drill(scale: float, station: Station = station) -> list[Step]:
            share = (0.3 if STATION_WORK[station].exercise in ERGS else 0.14) * scale
            step = station_step(trainee, station, share, load_share(trainee, recipe.phase) - 0.15)
            own = step.exercise == STATION_WORK[station].exercise
            return [replace(step, rpe=5, notes=STATION_WORK[station].cue if own else step.notes)]

        share_s = (budget_s - total_s(blocks)) // (len(chosen) - done)
        title = "Skill" if trainee.can(work.exercise) else "Control"
        blocks += repeats(title, drill, 60, share_s, least=3, most=4)
    pieces = [station_step(trainee, station, 0.2) for station in chosen[:3]]
    purpose = "Perfect reps while fresh: cheap seconds, and no penalties on race day."
    return Draft(f"Technique: {_names(pieces)}", purpose, blocks)


def opener(trainee: Trainee, recipe: Recipe, budget_s: int) -> Draft:
    engine = engines(trainee)[0]
    # Lunges and long sets leave a soreness that would last until the race.
    chosen = [each for each in pick_stations(trainee, recipe, 5) if each != "sandbag_lunges"]
    steps: list[Step] = []
    for station in chosen[:4]:
        share = 0.25 if STATION_WORK[station].exercise in ERGS else 0.15
        pair = [
            covering(trainee, engine, "race", 500 if budget_s >= 900 else 200),
            replace(station_step(trainee, station, share), rest_s=75),
        ]
        if block("", [*steps, *pair]).duration_s <= budget_s:
            steps += pair
    purpose = "A reminder of race pace and race weights. Stop while you want more."
    title = "Race-week opener" if budget_s >= 900 else "Short race-pace primer"
    return Draft(title, purpose, [block("At race pace", steps)] * bool(steps), engine)
