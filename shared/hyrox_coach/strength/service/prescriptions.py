"""Prescribing exercises, for the routes, the chat tool and today's workout alike."""

import datetime as dt
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import cast

from pydantic import ConfigDict, Field

from hyrox_coach.athletes.engine import Profile
from hyrox_coach.core.caller import Caller
from hyrox_coach.core.decisions.service import record_decision
from hyrox_coach.core.inputs import Count, Day, Input, Label, Number, Seconds
from hyrox_coach.core.vocabulary import WarmupScheme
from hyrox_coach.exercises.content import load_catalogue
from hyrox_coach.exercises.engine.maximum import Formula
from hyrox_coach.experiments.engine import Subject
from hyrox_coach.experiments.service import expose_to
from hyrox_coach.form.service import load_personalisation
from hyrox_coach.readiness.engine.result import Readiness
from hyrox_coach.readiness.service.scores import assess_readiness
from hyrox_coach.rules.content import load_rulebook
from hyrox_coach.strength.engine.history import TARGET_RPE
from hyrox_coach.strength.engine.prescribing import (
    choose_exercise,
    prescribe_exercise,
    why_not_today,
)
from hyrox_coach.strength.engine.prescription import Past, Prescription, Situation, Target
from hyrox_coach.strength.engine.progression import Progression
from hyrox_coach.strength.store import load_pasts, save_records
from hyrox_coach.workouts.store.reads import history_statement, read_workouts

_TAPER_DAYS = 7


class ExerciseRequest(Input):
    exercise: Label
    reps: Count | None = Field(None, ge=1, le=200)
    sets: Count | None = Field(None, ge=1, le=20)
    date: Day | None = None
    """Default: today"""
    progression: Progression | None = None


class PrescriptionRequest(ExerciseRequest):
    """Only `exercise` is required. Only workouts before `date` are used."""

    model_config = ConfigDict(
        json_schema_extra={"examples": [{"exercise": "Squat (Barbell)", "reps": 5, "sets": 3}]}
    )

    distance_m: Number | None = Field(None, gt=0, le=100_000)
    """Of each set, for carries, sleds and ergs"""
    duration_s: Seconds | None = None
    """Of each set, for holds"""
    target_rpe: Number = Field(TARGET_RPE, ge=5, le=10)
    warmup: WarmupScheme | None = None
    formula: Formula = "epley"
    taper: bool | None = None
    """No load rises in a taper. Default: within a week of the profile's race date"""


def choose_methods(
    request: PrescriptionRequest, arms: Mapping[Subject, str]
) -> tuple[Progression, WarmupScheme]:
    """What was asked for, else the athlete's arm of a running experiment, else the default."""
    return (
        request.progression or cast(Progression, arms.get("progression", "linear")),
        request.warmup or cast(WarmupScheme, arms.get("warmup", "by_movement")),
    )


def _left_open(requests: Sequence[PrescriptionRequest]) -> list[Subject]:
    subjects: tuple[Subject, ...] = ("progression", "warmup")
    return [name for name in subjects if any(getattr(it, name) is None for it in requests)]


async def prescribe(
    caller: Caller,
    profile: Profile,
    request: PrescriptionRequest,
    readiness: Readiness | None = None,
) -> Prescription:
    return (await prescribe_many(caller, profile, [request], readiness))[0]


async def prescribe_next(
    caller: Caller, profile: Profile, request: PrescriptionRequest
) -> Prescription:
    """Like `prescribe`, but a lift that is already logged today is prescribed for next time."""
    today = profile.local_date(caller.runtime.now())
    exercise, tomorrow = load_catalogue().resolve(request.exercise), today + dt.timedelta(1)
    last = await read_workouts(caller.sql, history_statement(exercise.key, tomorrow, 1))
    done = any(each.local_date == today and each.work_sets for each in last)
    if not done or request.date not in (None, today) or exercise.measure != "reps":
        return await prescribe(caller, profile, request)
    now = await assess_readiness(caller, profile, today)
    later = Readiness(tomorrow, ill=now.ill, pain=now.pain, on_hold=now.on_hold)
    result = await prescribe(caller, profile, request, later)
    if result.status != "ready" or result.substituted_for:
        return result
    note = "You have already logged this today, so this is for next time, after a day or two off."
    return replace(result, reasons=(note, *result.reasons))


async def prescribe_many(
    caller: Caller,
    profile: Profile,
    requests: Sequence[PrescriptionRequest],
    readiness: Readiness | None = None,
) -> list[Prescription]:
    """For one day: that of `readiness`, else the first request's. All share the same few reads."""
    if not requests:
        return []
    if readiness is None:
        day = requests[0].date or profile.local_date(caller.runtime.now())
        readiness = await assess_readiness(caller, profile, day)
    on, catalogue, rulebook = readiness.date, load_catalogue(), load_rulebook()
    inputs = {"date": on, "requests": [it.model_dump(exclude_defaults=True) for it in requests]}
    async with record_decision(caller, "prescriptions", "prescribe", inputs) as decision:
        situation = Situation(profile, readiness, await load_personalisation(caller, on))
        choices = [
            choose_exercise(catalogue.resolve(request.exercise), situation, catalogue)
            for request in requests
        ]
        keys = [choice.exercise.key for choice in choices if choice.exercise]
        pasts = await load_pasts(caller.sql, keys, on)
        arms = {} if why_not_today(situation) else await expose_to(caller, _left_open(requests))
        results = [
            prescribe_exercise(
                choice,
                _target(request, profile, on, arms),
                situation,
                pasts[choice.exercise.key] if choice.exercise else Past(),
                catalogue,
                rulebook,
            )
            for request, choice in zip(requests, choices, strict=True)
        ]
        await save_records(caller.sql, [record for _, record in results if record])
        prescriptions = [prescription for prescription, _ in results]
        decision.outputs = {"prescriptions": prescriptions}
    return prescriptions


def _target(
    request: PrescriptionRequest, profile: Profile, on: dt.date, arms: Mapping[Subject, str]
) -> Target:
    progression, warmup = choose_methods(request, arms)
    race_is_near = bool(profile.race_date and 0 <= (profile.race_date - on).days <= _TAPER_DAYS)
    return Target(
        reps=request.reps,
        sets=request.sets,
        distance_m=request.distance_m,
        duration_s=request.duration_s,
        rpe=request.target_rpe,
        progression=progression,
        warmup=warmup,
        formula=request.formula,
        taper=race_is_near if request.taper is None else request.taper,
    )
