"""Logs a race told in a sentence, through `log_race_result`, and asks for what is missing."""

from collections.abc import Sequence
from dataclasses import replace

from hyrox_coach.athletes.engine import own_category
from hyrox_coach.chat.offline.reading.race_reports import RaceReport, read_report, reports_race
from hyrox_coach.chat.offline.saving import ask_about, save
from hyrox_coach.chat.offline.skill import Reply
from hyrox_coach.chat.turn import Turn, Unconfirmed
from hyrox_coach.core.durations import format_duration, parse_finish_time
from hyrox_coach.core.errors import Invalid
from hyrox_coach.core.text import join_words
from hyrox_coach.core.vocabulary import DIVISION_NAMES
from hyrox_coach.language.wording import Part, split_message
from hyrox_coach.races.tools.results import LOG_RACE_RESULT
from hyrox_coach.rules.engine import race_name

_ASKING = "To log that race I still need"
_NEEDED = {
    "overall_time": "your finish time",
    "race_date": "the date",
    "location": "the city",
    "division": "the division (Open, Pro, Doubles, Pro Doubles or Relay)",
}


async def answer_race_report(turn: Turn, parts: Sequence[Part]) -> list[Reply]:
    pending = _pending_parts(turn)
    first = next((index for index, part in enumerate(parts) if reports_race(part)), None)
    if first is None and not pending:
        return []
    told = [part for part in parts[first or 0 :] if reports_race(part) or _adds_detail(part)]
    try:
        if first is None and _merge(turn, told) == RaceReport():
            return []
        report = _merge(turn, told if first is not None else [*pending, *told])
        division = report.division or turn.profile.division
        report = replace(
            report, division=division, gender=report.gender or own_category(turn.profile, division)
        )
        if missing := [words for key, words in _NEEDED.items() if not getattr(report, key)]:
            return [Reply(f"{_ASKING} {join_words(missing)}.", told)]
        saved = await save(turn, LOG_RACE_RESULT, {key: v for key, v in vars(report).items() if v})
    except Invalid as refusal:
        return [Reply(f"I have not logged that race. {refusal.message}", told)]
    if isinstance(saved, Unconfirmed):
        return [ask_about(saved, told)]
    return [
        Reply(
            _confirmation(turn, report),
            told,
            "Paste its splits from the results page, and I will show where the time went.",
        )
    ]


def _adds_detail(part: Part) -> bool:
    return not (
        part.is_question or part.is_hypothetical or part.has(r"goal|next|aim\w*|i am|weigh")
    )


def _merge(turn: Turn, parts: Sequence[Part]) -> RaceReport:
    report = RaceReport()
    for part in parts:
        report = report.over(read_report(part, turn.today))
    return report


def _pending_parts(turn: Turn) -> list[Part]:
    """What the athlete has said about a race while the coach has been asking for the rest."""
    parts: list[Part] = []
    history = list(turn.history)
    while len(history) >= 2 and history[-1].role == "assistant" and _ASKING in history[-1].text:
        told = split_message(history[-2].text)
        parts[:0] = [part for part in told if reports_race(part) or _adds_detail(part)]
        if any(map(reports_race, told)):
            break
        del history[-2:]
    return parts


def _confirmation(turn: Turn, report: RaceReport) -> str:
    assert report.overall_time
    assert report.race_date
    assert report.division
    total_s, day = parse_finish_time(report.overall_time), report.race_date
    race = (
        race_name(report.division, report.gender)
        if report.gender
        else DIVISION_NAMES[report.division]
    )
    text = (
        f"Well raced! Logged: **{format_duration(total_s)}** in {report.location} on {day.day} "
        f"{day:%B %Y}, {race}."
    )
    if (goal_s := turn.profile.goal_time_s) and goal_s != total_s:
        side = "inside" if total_s < goal_s else "outside"
        text += (
            f" That is {format_duration(abs(total_s - goal_s))} {side} your goal of "
            f"{format_duration(goal_s)}."
        )
    return text
