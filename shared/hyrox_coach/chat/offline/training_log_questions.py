"""Answers questions about the athlete's own log, through `analyze_progress`."""

import re
from collections.abc import Iterable, Sequence
from datetime import date

from hyrox_coach.chat.offline.reading.periods import period_in
from hyrox_coach.chat.offline.reading.progress_questions import LogQuestion, read_log_question
from hyrox_coach.chat.offline.reading.told_amounts import read_amounts
from hyrox_coach.chat.offline.skill import Reply
from hyrox_coach.chat.turn import Turn
from hyrox_coach.core.text import counted
from hyrox_coach.core.vocabulary import DistanceUnit
from hyrox_coach.exercises.content import load_catalogue
from hyrox_coach.language.wording import Part
from hyrox_coach.progress.engine.report import Period
from hyrox_coach.progress.engine.summary import RECORD_NAMES
from hyrox_coach.progress.service import MOST_DAYS, exercise_progress, list_exercises
from hyrox_coach.progress.tools import ANALYZE_PROGRESS, Best, Done
from hyrox_coach.workouts.engine.wording import format_day, format_piece

_USUAL_DAYS = 30
_MOST_EXERCISES = 8
_START = 'Import your history, or tell me what you do, like "ran 5k in 26 min, RPE 6".'
_MORE = 'Ask about your running, stations or any lift for more, like "How is my squat going?"'


async def answer_log_questions(turn: Turn, parts: Sequence[Part]) -> list[Reply]:
    replies = []
    for part in parts:
        question = read_log_question(part, load_catalogue()) or _follow_up(part, turn.today)
        if question is None:
            continue
        if question.exercise and question.topic != "totals":
            replies.append(await _about_exercise(turn, part, question))
        elif question.topic == "records":
            replies.append(await _all_records(turn, part))
        else:
            replies.append(await _about_period(turn, part, question))
    return replies


def _follow_up(part: Part, today: date) -> LogQuestion | None:
    """The previous question again, for "and last month?" or "what about bench?"."""
    subject = re.sub(r"^(?:(?:and|what about|how about|my|for)\b ?)+|\W+$", "", part.plain)
    if not part.is_elliptical or len(subject.split()) > 4 or not (previous := part.previous):
        return None
    asked = read_log_question(previous, load_catalogue()) or _follow_up(previous, today)
    if asked and asked.topic != "totals" and asked.exercise:
        other = load_catalogue().find(subject)
        return LogQuestion(asked.topic, exercise=other, name=subject) if other else None
    names_period = re.match(r"(?:this|last|in|since|the|yesterday)\b", subject)
    return asked if asked and names_period and period_in(part.plain, today) else None


def _bullets(lines: Iterable[str]) -> str:
    return "\n".join(f"- {line}" for line in lines)


def _dated(item: Done | Best) -> str:
    return format_day(date.fromisoformat(item["date"]))


def _span(period: Period, today: date) -> str:
    if period.days == 1:
        return "Today" if period.last == today else format_day(period.last)
    if period.days == MOST_DAYS:
        return "Your whole log"
    if period.days == _USUAL_DAYS and period.last == today:
        return f"Your last {period.days} days"
    last = "today" if period.last == today else format_day(period.last)
    return f"{format_day(period.first)} to {last}"


async def _about_period(turn: Turn, part: Part, question: LogQuestion) -> Reply:
    period = period_in(part.plain, turn.today) or Period(_USUAL_DAYS, turn.today)
    query = {"days": period.days, "focus": question.focus, "until": period.last}
    found = await turn.use(ANALYZE_PROGRESS, query)
    lines, stations = list(found["findings"]), found.get("stations", {})
    heading = _span(period, turn.today)
    if question.topic == "patterns":
        heading, lines = "Your patterns", found["patterns"]
    elif question.topic == "workouts" and found["latest"]:
        lines = [f"{_dated(workout)}: {workout['did']}" for workout in found["latest"]]
        if part.has("(?:last|latest) (?:workout|session)|did i last"):
            heading, lines = "Your last workout", lines[:1]
        elif (earlier := found["workouts"] - len(lines)) > 0:
            lines.append(f"And {counted(earlier, 'earlier workout')}.")
    elif question.exercise and question.exercise.station:
        lines = [stations.get(question.exercise.key, f"No {question.exercise.name} is logged.")]
    else:
        lines = [*stations.values(), *lines]
    text = f"**{heading}**\n\n{_bullets(lines)}"
    more = _MORE if question == LogQuestion("totals") else None
    return Reply(text, [part], more if found["workouts"] else _START)


async def _about_exercise(turn: Turn, part: Part, question: LogQuestion) -> Reply:
    assert question.exercise is not None
    found = await turn.use(ANALYZE_PROGRESS, {"exercise": question.name})
    name = found["exercise"]
    if not found["latest"]:
        return Reply(
            " ".join([f"You have not logged {name} yet.", *found["notes"]]), [part], _START
        )
    latest = [f"{_dated(day)}: {day['did']}" for day in found["latest"]]
    records = [
        f"{RECORD_NAMES[r['kind']]}: **{r['best']}**, on {_dated(r)}" for r in found["records"]
    ]
    if question.topic == "last_time":
        return Reply(f"Your last {name} was on {latest[0]}.", [part])
    if question.topic == "records":
        records = _at_distance_asked(
            records, part, question.exercise.key, turn.profile.distance_units
        )
        blocks = [f"**{name}: your records**", _bullets(records or latest)]
    else:
        heading = (
            f"**{name}**, {counted(found['workouts'], 'workout')} logged. {found['trend'] or ''}"
        )
        blocks = [
            heading.strip(),
            "Most recent:",
            _bullets(latest),
            "Records:",
            _bullets(records[:4]),
        ]
    return Reply("\n\n".join([*blocks, *found["notes"]]), [part])


def _at_distance_asked(records: list[str], part: Part, sport: str, unit: DistanceUnit) -> list[str]:
    if not (metres := read_amounts(part.plain).distance_m) or sport not in ("run", "row", "skierg"):
        return records
    distance = format_piece(round(metres), sport, unit)
    timed = [line for line in records if line.startswith(f"Fastest: **{distance} ")]
    return timed or [f"You have logged no timed {distance}.", *records]


async def _all_records(turn: Turn, part: Part) -> Reply:
    if period_in(part.plain, turn.today) or part.has("new|recent|recently|lately"):
        return await _about_period(turn, part, LogQuestion("totals"))
    logged = sorted(await list_exercises(turn.caller), key=lambda each: -each.workouts)
    lines = []
    for each in logged[:_MOST_EXERCISES]:
        found = await exercise_progress(turn.caller, turn.profile, each.exercise, MOST_DAYS)
        if found.records:
            best = found.records[0]
            lines.append(f"{found.exercise}: **{best.text}**, on {format_day(best.date)}")
    if not lines:
        return Reply("You have no records yet.", [part], _START)
    text = f"**Your records, in what you do most**\n\n{_bullets(lines)}"
    return Reply(text, [part], 'For more, ask about one, like "What is my squat PR?"')
