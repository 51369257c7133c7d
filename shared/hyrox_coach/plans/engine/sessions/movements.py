"""Single steps: a run or its stand-in at a pace, and a station or its stand-in at a load."""

from dataclasses import dataclass, replace

from hyrox_coach.core.units import from_kg, to_kg
from hyrox_coach.core.vocabulary import Station
from hyrox_coach.plans.engine.sessions.kinds import Phase
from hyrox_coach.plans.engine.sessions.model import Step
from hyrox_coach.plans.engine.sessions.paces import ZONE_RPE, Zone
from hyrox_coach.plans.engine.sessions.trainee import Trainee

RUN, BIKE, ROW, SKI, WALK = "Run", "Stationary bike", "Row", "SkiErg", "Walk"
HIKE, SWIM = "Incline walk", "Swim"
ENGINES = (RUN, BIKE, ROW, SKI, HIKE, SWIM, WALK)
RUNNING = (RUN, "Hill sprint")
ERGS: dict[str, Station] = {ROW: "row", SKI: "skierg"}
# Needs nothing and loads nothing, so every athlete can be given it.
MOBILITY = "Mobility"


@dataclass(frozen=True)
class _Work:
    exercise: str
    race_amount: float
    smallest: float
    cue: str


STATION_WORK: dict[Station, _Work] = {
    "skierg": _Work(SKI, 1000, 50, "Hinge at the hips and finish with the arms"),
    "sled_push": _Work("Sled push", 50, 12.5, "Hips low, short steps, keep it moving"),
    "sled_pull": _Work("Sled pull", 50, 12.5, "Long arms, sit back and walk it in"),
    "burpee_broad_jump": _Work("Burpee broad jump", 80, 5, "Step up, land soft, one rhythm"),
    "row": _Work(ROW, 1000, 50, "Legs, body, arms, at 24 to 28 strokes a minute"),
    "farmers_carry": _Work("Farmers carry", 200, 25, "Stand tall and take quick steps"),
    "sandbag_lunges": _Work("Sandbag lunges", 100, 10, "Rear knee down, stand fully each rep"),
    "wall_balls": _Work("Wall balls", 100, 5, "Hips below knees, breathe on every throw"),
}
_IMPLEMENTS_KG: dict[Station, tuple[float, ...]] = {
    "farmers_carry": (12, 16, 20, 24, 28, 32),
    "sandbag_lunges": (5, 10, 15, 20, 25, 30),
    "wall_balls": (3, 4, 6, 9),
}


@dataclass(frozen=True)
class _StandIn:
    exercise: str
    seconds_per_rep: float | None = None
    """None for work that is done for time."""
    bells: float | None = None
    """Its load, as a share of one of the athlete's race kettlebells."""
    longest_s: int = 90
    cue: str | None = None


_SWING = _StandIn("Kettlebell swing", 2, 0.7, 60)
_SLAM = _StandIn("Medicine ball slam", 3, 0.25, 75)
_SQUAT = _StandIn("Air squat", 2.2)
_BRIDGE = _StandIn("Glute bridge", 2.5, longest_s=60)
_BIKE = _StandIn(BIKE, longest_s=330)
_STAND_INS: dict[Station, tuple[_StandIn, ...]] = {
    "skierg": (_StandIn(ROW), _SLAM, _StandIn("Band pulldown", 1.5), _BIKE),
    "sled_push": (
        _StandIn("Hill sprint", longest_s=45, cue="Steep hill, stairs or full incline; lean in"),
        _StandIn("Goblet squat", 3, 0.8, 60),
        _SQUAT,
        _BRIDGE,
    ),
    "sled_pull": (
        _StandIn("Seated cable row", 3, 1.6, 60),
        _StandIn("Dumbbell row", 4, 0.75, 60, "Each arm"),
        _StandIn("Inverted row", 3, longest_s=40),
        _StandIn("Prone Y raise", 3, longest_s=45),
    ),
    "burpee_broad_jump": (_StandIn("Burpee", 5), _StandIn("Push-up", 3, longest_s=50), _SQUAT),
    "row": (_StandIn(SKI), _BIKE, _SWING, _SQUAT),
    "farmers_carry": (
        _StandIn("Dumbbell farmers carry", bells=1.0),
        _StandIn("Dead hang", longest_s=40),
        _StandIn("Side plank", longest_s=60, cue="Change sides halfway"),
    ),
    "sandbag_lunges": (
        _StandIn("Dumbbell walking lunge", 3, 0.4),
        _StandIn("Walking lunge", 2.5),
        _StandIn("Single-leg Romanian deadlift", 4, 0.4, cue="Change legs halfway"),
        _BRIDGE,
    ),
    "wall_balls": (
        _StandIn("Dumbbell thruster", 3, 0.2),
        _SQUAT,
        _StandIn("Dumbbell shoulder press", 2.5, 0.3, 50),
        _SLAM,
    ),
}
_LAST_RESORTS = (
    _StandIn("Dead bug", 3, longest_s=60),
    _StandIn("Bird dog", 4, longest_s=60),
    _BRIDGE,
    _BIKE,
)
EXERCISES = frozenset(
    [
        *ENGINES,
        *(work.exercise for work in STATION_WORK.values()),
        *(each.exercise for options in (*_STAND_INS.values(), _LAST_RESORTS) for each in options),
    ]
)
# Shares of the race load by phase, for a beginner and for everyone else.
_LOAD_SHARES: dict[Phase, tuple[float, float]] = {
    "base": (0.7, 0.85),
    "build": (0.85, 1.0),
    "race_specific": (1.0, 1.0),
    "taper": (1.0, 1.0),
}


def engines(trainee: Trainee) -> list[str]:
    """The ways in which the athlete can do aerobic work, the most specific first."""
    usable = [name for name in ENGINES if trainee.can_push(name)]
    if trainee.can(RUN):
        return [RUN]
    return [name for name in usable if name in (BIKE, *ERGS)] or usable[:1] or [MOBILITY]


def easy_engines(trainee: Trainee) -> list[str]:
    """For long, gentle work, where an hour on one erg would overload the back and arms."""
    if trainee.can(RUN):
        return [RUN]
    gentle = [name for name in (BIKE, HIKE) if trainee.can(name)]
    return gentle + [name for name in engines(trainee) if name not in gentle]


def load_share(trainee: Trainee, phase: Phase) -> float:
    return _LOAD_SHARES[phase][trainee.rank > 0]


def timed(trainee: Trainee, engine: str, zone: Zone, seconds: int, notes: str = "") -> Step:
    erg = ERGS.get(engine)
    return Step(
        engine,
        seconds,
        pace_s_per_km=trainee.paces.run_s_per_km[zone] if engine == RUN else None,
        pace_s_per_500m=trainee.paces.erg_s_per_500m(erg, zone) if erg else None,
        rpe=2 if engine == MOBILITY else ZONE_RPE[zone],
        notes=notes or None,
    )


def covering(trainee: Trainee, engine: str, zone: Zone, metres: float, notes: str = "") -> Step:
    """A distance on foot or on an erg. On anything else, the time that it takes to run."""
    metres = max(100, round(metres / 50) * 50 if engine in ERGS else round(metres / 100) * 100)
    step = timed(trainee, engine, zone, 0, notes)
    pace = step.pace_s_per_km or 2 * (step.pace_s_per_500m or 0)
    if not pace:
        seconds = trainee.paces.run_s_per_km[zone] * metres / 1000
        return timed(trainee, engine, zone, max(30, round(seconds / 30) * 30), notes)
    return replace(step, duration_s=round(pace * metres / 1000), distance_m=metres)


def station_step(
    trainee: Trainee, station: Station, share: float, load: float = 1.0, zone: Zone = "race"
) -> Step:
    """`share` of the station at `load` times its race load, or the nearest thing allowed."""
    work = STATION_WORK[station]
    amount = max(1, round(work.race_amount * share / work.smallest)) * work.smallest
    seconds = trainee.paces.station_s[station] * amount / work.race_amount
    if not trainee.can(work.exercise):
        return _stand_in(trainee, station, amount, seconds, load, zone)
    if work.exercise in ERGS:
        return covering(trainee, work.exercise, zone, amount)
    counted = station == "wall_balls"
    return Step(
        work.exercise,
        # A part of a station goes faster than its share of the whole, which includes breaks.
        round(seconds * (0.8 + 0.2 * min(share, 1))),
        distance_m=None if counted else amount,
        reps=int(amount) if counted else None,
        load_kg=_station_load_kg(trainee, station, load),
        rpe=ZONE_RPE[zone],
    )


def stand_in_for(trainee: Trainee, station: Station) -> str | None:
    name = station_step(trainee, station, 0.25).exercise
    return None if name == STATION_WORK[station].exercise else name


def _station_load_kg(trainee: Trainee, station: Station, share: float) -> float | None:
    race_kg = trainee.race_loads_kg.get(station)
    if race_kg is None or share == 1:
        return race_kg
    if sizes := _IMPLEMENTS_KG.get(station):
        return min(sizes, key=lambda size: abs(size - race_kg * share))
    return _rounded_kg(trainee, race_kg * share, step_kg=5)


def _rounded_kg(trainee: Trainee, weight_kg: float, step_kg: int) -> float:
    step = step_kg if trainee.units == "kg" else 5 if step_kg < 5 else 10
    shown = max(1, round(from_kg(weight_kg, trainee.units) / step)) * step
    return round(to_kg(shown, trainee.units), 3)


def _stand_in(
    trainee: Trainee, station: Station, amount: float, seconds: float, load: float, zone: Zone
) -> Step:
    options = (*_STAND_INS[station], *_LAST_RESORTS)
    chosen = next((each for each in options if trainee.can_push(each.exercise)), None)
    if chosen is None:
        return timed(trainee, MOBILITY, "recovery", 60)
    if chosen.exercise in ERGS:
        return covering(trainee, chosen.exercise, zone, amount)
    longest_s = chosen.longest_s * (0.7 if trainee.rank == 0 and chosen is not _BIKE else 1)
    work_s = max(20, round(min(seconds, longest_s) / 5) * 5)
    bell_kg = trainee.race_loads_kg["farmers_carry"] * min(load, 1)
    return Step(
        chosen.exercise,
        work_s,
        reps=max(4, round(work_s / chosen.seconds_per_rep / 2) * 2)
        if chosen.seconds_per_rep
        else None,
        load_kg=_rounded_kg(trainee, bell_kg * chosen.bells, 2) if chosen.bells else None,
        rpe=min(ZONE_RPE[zone], 6) if chosen in _LAST_RESORTS[:3] else ZONE_RPE[zone],
        notes=chosen.cue,
    )
