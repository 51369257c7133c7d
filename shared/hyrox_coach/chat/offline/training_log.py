"""Logs a workout told in a sentence, through `log_workout`."""

import re
from collections.abc import Sequence
from datetime import date, timedelta

from hyrox_coach.chat.offline.reading.told_intent import (
    asks_to_log,
    reports_training,
    says_it_was_done,
    ticks_off_plan,
)
from hyrox_coach.chat.offline.reading.told_workout import ToldWorkout, read_workout
from hyrox_coach.chat.offline.saving import ask_about, save
from hyrox_coach.chat.offline.skill import Reply, Skill
from hyrox_coach.chat.offline.training_log_questions import answer_log_questions
from hyrox_coach.chat.turn import Turn, Unconfirmed
from hyrox_coach.core.errors import Invalid
from hyrox_coach.core.text import join_words
from hyrox_coach.core.vocabulary import Json, WeightUnit
from hyrox_coach.exercises.content import load_catalogue
from hyrox_coach.language.dates import date_in
from hyrox_coach.language.wording import Part, has
from hyrox_coach.plans.tools.log_workout import LOG_WORKOUT, WorkoutLogged
from hyrox_coach.workouts.engine.wording import format_day
from hyrox_coach.workouts.store.reads import workouts_between

_EXAMPLE = (
    'Tell me like this: "squats 5x5 at 100 kg, bench 3x8 at 60 kg" or "ran 8 km in 42 min, RPE 6".'
)
_OPENINGS = {
    "new": "Logged for {day}",
    "ticked_off": "Ticked off your planned workout for {day}",
    "added_to": "Added to your workout for {day}",
}
_MISSING = {"rpe": ("how hard it was", "RPE 7"), "duration_s": ("how long it took", "45 min")}
_LEFT_OUT = r"skip\w*|without|instead|swap\w*|apart from|left out|missed|not|no|only|half"
_ASKING = "to make your training load exact"


async def answer_workout_report(turn: Turn, parts: Sequence[Part]) -> list[Reply]:
    amends = _awaits_details(turn)
    first = next((n for n, part in enumerate(parts) if reports_training(part, parts)), None)
    if first is None and not amends:
        return []
    told = [part for part in parts[first or 0 :] if _adds_detail(part) or asks_to_log(part)]
    commanded = any(map(asks_to_log, told))
    try:
        ticks = any(map(ticks_off_plan, told))
        read = _read(told, turn.profile.units, ticks=ticks)
        arguments, day = read.arguments, _day(told, turn.today)
        only_details = bool(arguments) and set(arguments) <= {"rpe", "duration_s"}
        if ticks and await _means_as_planned(turn, told, arguments, day or turn.today):
            arguments["as_planned"] = True
        if amends and only_details and not ticks and not read.unread:
            arguments["amend"] = True
            day = day or _day_asked_about(turn)
        elif first is None or not (commanded or ticks or _has_substance(arguments, told)):
            return []
        elif read.unread or not (arguments or ticks):
            lost = f" I could not make out: {'; '.join(read.unread)}." if read.unread else ""
            return [Reply(f"I have not logged anything yet.{lost} {_EXAMPLE}", told)]
        saved = await save(turn, LOG_WORKOUT, arguments | ({"date": day} if day else {}))
    except Invalid as refusal:
        return [Reply(f"I have not logged that. {refusal.message}", told)]
    if isinstance(saved, Unconfirmed):
        return [ask_about(saved, told)]
    return [Reply(_confirmation(saved, turn.today), told, _next_step(saved))]


def _read(told: Sequence[Part], units: WeightUnit, *, ticks: bool) -> ToldWorkout:
    text, plain = "\n".join(p.text for p in told), " ".join(p.plain for p in told)
    as_planned = ticks and has("as (?:planned|written)", plain)
    read = read_workout(text, load_catalogue(), units, as_planned=as_planned)
    differs = has(_LEFT_OUT, plain) or (has("except", plain) and "sets" not in read.arguments)
    if as_planned and differs:
        read.unread.append("what differed from the plan")
    return read


async def _means_as_planned(turn: Turn, told: Sequence[Part], arguments: Json, day: date) -> bool:
    """Naming the day's workout and no figure of it does, unless its sets are being logged."""
    named = any(p.has("(?:today'?s|yesterday'?s|planned) (?:workout|session)") for p in told)
    if not named or set(arguments) - {"rpe"} or any(p.has(f"{_LEFT_OUT}|except") for p in told):
        return False
    log = await workouts_between(turn.caller.sql, day, day, with_sets=True)
    return not any(each.in_progress or (each.completed and each.prescribed) for each in log)


def _adds_detail(part: Part) -> bool:
    return not (
        part.is_question or part.is_hypothetical or part.has("tomorrow|next|will|slept|sleep|goal")
    )


def _has_substance(arguments: Json, told: Sequence[Part]) -> bool:
    """Neither "I ran out of time" nor "men carry 2 x 24 kg" reports a workout."""
    sized = {"reps", "weight_kg", "weight_lb", "distance_m", "duration_s"}
    if "sets" in arguments:
        unknown = any(load_catalogue().find(each["exercise"]) is None for each in arguments["sets"])
        if unknown and not any(map(says_it_was_done, told)):
            return False
        return any(sized & set(each) for each in arguments["sets"])
    return "type" in arguments and bool(sized & set(arguments))


def _day(told: Sequence[Part], today: date) -> date | None:
    plain = " ".join(part.plain for part in told)
    # In "today, faster than two weeks ago", the earlier day is only a comparison.
    plain = re.sub(r"\b(?:than|since|compared (?:to|with))\b[^,.;]*? ago\b", "", plain)
    day = today - timedelta(days=1) if has("last night", plain) else date_in(plain, today, "past")
    if day is None and has("(?:days|weeks) ago", plain):
        raise Invalid('Tell me again with its day, such as "on Tuesday" or "4 days ago".')
    return day


def _awaits_details(turn: Turn) -> bool:
    return (
        bool(turn.history)
        and turn.history[-1].role == "assistant"
        and _ASKING in turn.history[-1].text
    )


def _day_asked_about(turn: Turn) -> date | None:
    """The last confirmation opens by naming it."""
    named = re.search(r" for (yesterday|\d+ \w+ \d{4}): \*\*", turn.history[-1].text)
    return date_in(named[1].lower(), turn.today, "past") if named else None


def _confirmation(saved: WorkoutLogged, today: date) -> str:
    day = date.fromisoformat(saved["date"])
    when = {0: "today", 1: "yesterday"}.get((today - day).days, format_day(day))
    lines = "".join(f"\n- {line}" for line in saved["exercises"])
    text = f"{_OPENINGS[saved['outcome']].format(day=when)}: **{saved['title']}**."
    return f"{text}\n{lines}".strip()


def _next_step(saved: WorkoutLogged) -> str:
    if not saved["missing"]:
        return 'Ask "How was my week?" to see how it adds up.'
    wanted, examples = zip(*(_MISSING[name] for name in saved["missing"]), strict=True)
    return f'Tell me {join_words(wanted)} ("{", ".join(examples)}") {_ASKING}.'


SKILLS: tuple[Skill, ...] = (answer_workout_report, answer_log_questions)
