"""Reading everything that a plan must fit."""

import hashlib
from collections import defaultdict
from dataclasses import dataclass, replace
from datetime import date
from uuid import UUID

from hyrox_coach.core.caller import Caller
from hyrox_coach.core.text import join_words
from hyrox_coach.core.vocabulary import DIVISION_NAMES, WEEKDAY_NAMES
from hyrox_coach.exercises.content import load_catalogue
from hyrox_coach.plans.engine.model import WEEK, Circumstances, Plan
from hyrox_coach.plans.engine.sessions.outfitting import limitations
from hyrox_coach.plans.engine.ticking import tick_off
from hyrox_coach.plans.engine.volume import baseline_of
from hyrox_coach.plans.service.training import Training
from hyrox_coach.plans.store import ill_days
from hyrox_coach.races.engine.segments import name_of
from hyrox_coach.workouts.engine.load import loads_by_day
from hyrox_coach.workouts.engine.totals import monday_of
from hyrox_coach.workouts.engine.workout import Workout
from hyrox_coach.workouts.store.reads import load_statement, read_workouts


@dataclass(frozen=True)
class Surroundings:
    now: Circumstances
    log: list[Workout]
    digest: str
    """The same for as long as nothing that the plan depends on has changed."""

    def ticks(self, plan: Plan) -> dict[UUID, UUID]:
        return tick_off(plan.entries, self.log, self.now.today)


async def read_surroundings(
    caller: Caller, training: Training, plan: Plan, today: date
) -> Surroundings:
    first = monday_of(min(plan.start_date, today)) - 3 * WEEK
    log = await read_workouts(caller.sql, load_statement(first, today))
    ill = await ill_days(caller.sql, first + 2 * WEEK, today)
    loads: defaultdict[date, float] = defaultdict(float)
    for day in loads_by_day(log):
        loads[monday_of(day.date)] += day.load
    now = Circumstances(
        today,
        training.trainee,
        training.days_per_week,
        training.free_weekdays,
        training.personalisation,
        completed_loads=dict(loads),
        done=frozenset(tick_off(plan.entries, log, today)),
        ill_days=ill,
        raced_days=frozenset(w.local_date for w in log if w.completed and w.type == "race"),
        facts=_facts(training, plan.race_date, ill),
    )
    now = replace(now, notes=_notes(training, plan, now))
    trainee = {name: value for name, value in vars(now.trainee).items() if name != "lift_kg"}
    everything = (
        today,
        training.profile,
        training.personalisation,
        training.lifting_record,
        trainee | {"ruled_out": sorted(now.trainee.ruled_out)},
        now.completed_loads,
        sorted(now.done),
        sorted(ill),
        sorted(now.raced_days),
    )
    return Surroundings(now, log, hashlib.sha256(repr(everything).encode()).hexdigest())


def _facts(training: Training, race_date: date, ill: frozenset[date]) -> dict[str, str]:
    """Each is given as the reason for a rebuild when it has changed."""
    profile, trainee = training.profile, training.trainee
    blocked = [f"{name}s" for day, name in WEEKDAY_NAMES.items() if day in profile.unavailable_days]
    missing = ", ".join(profile.missing_equipment).replace("_", " ")
    areas = join_words(injury.area for injury in profile.injuries)
    focus = [name_of(s) for s in trainee.focus if s not in trainee.ruled_out]
    focus += ["running"] * trainee.loses_on_runs + ["the Roxzone"] * trainee.loses_in_roxzone
    facts = {
        "race": f"Your race is on {race_date.day} {race_date:%B %Y}.",
        "division": f"You race {DIVISION_NAMES[profile.division or 'open']}.",
        "level": f"Your level is {trainee.level}.",
        "days": f"Your training days are {training.days_per_week} a week.",
        "blocked": f"You cannot train on {' or '.join(blocked)}."
        if blocked
        else "Any day suits you.",
        "equipment": f"You have no {missing}." if missing else "You have all the equipment.",
        "injuries": f"Your {areas} must be spared." if areas else "You have no injury listed.",
        "paces": trainee.paces.source,
        "focus": f"Extra work goes to {' and '.join(focus)}."
        if focus
        else "No weakness stands out.",
    }
    if ill:
        facts["illness"] = f"You checked in as ill on {max(ill).day} {max(ill):%B}."
    return facts


def _notes(training: Training, plan: Plan, now: Circumstances) -> tuple[str, ...]:
    profile, habits = training.profile, training.personalisation
    baseline = baseline_of(plan.start_date, now)
    notes = [
        now.facts["paces"],
        "Volume starts from your highest recent week, and grows from what you log."
        if baseline.logged
        else f"With little logged, volume starts from what is usual at the {now.trainee.level} "
        "level, and then grows from what you log.",
    ]
    notes.append(
        "Lifts that you have not logged start light. Log your sets, and their loads follow."
    )
    if now.facts["focus"].startswith("Extra"):
        notes.append(now.facts["focus"])
    if (profile.training_days_per_week or 0) > now.days_per_week:
        notes.append(
            f"Only {now.days_per_week} days of your week are free, so the plan uses those."
        )
    if habits.progression_rate != 1 or habits.volume_factor != 1:
        notes += habits.reasons
    notes += limitations(now.trainee, profile, load_catalogue())
    if len(now.trainee.ruled_out) >= 4 and plan.race_date - now.today <= 8 * WEEK:
        notes.append(
            "The race asks for all that is ruled out. If it still hurts two weeks before, defer."
        )
    return tuple(notes)
