"""What is on a day, and a workout made to order."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from uuid import UUID

from hyrox_coach.chat.exchanges import exchanges_before
from hyrox_coach.chat.offline.pain import sparing_what_hurts, unlisted_pain
from hyrox_coach.chat.offline.reading.workout_requests import (
    WorkoutWish,
    asked_day,
    revised_wish,
    workout_wish,
)
from hyrox_coach.chat.offline.saving import ask_about, save
from hyrox_coach.chat.offline.skill import Reply, Skill
from hyrox_coach.chat.offline.to_order import as_written, make_to_order
from hyrox_coach.chat.parts import is_card
from hyrox_coach.chat.service.actions import undo_action
from hyrox_coach.chat.turn import Turn, Unconfirmed
from hyrox_coach.core.errors import Conflict
from hyrox_coach.core.text import join_words
from hyrox_coach.language.wording import Part
from hyrox_coach.plans.engine.effects import day_name
from hyrox_coach.plans.engine.sessions.wording import outline
from hyrox_coach.plans.service.plans import find_plan
from hyrox_coach.plans.tools.today import GET_TODAY
from hyrox_coach.plans.tools.workout_plan import GENERATE_WORKOUT_PLAN

_LIMITS = r"minutes?|mins?|hour|equipment|only have|home|hotel|gym"
_LOG_IT = 'When it is done, say "I did the workout, 45 min, RPE 7", with your own figures.'


async def answer_workout_request(turn: Turn, parts: Sequence[Part]) -> list[Reply]:
    message = " . ".join(part.plain for part in parts)
    shown = re.search(r"(\d+) min at about RPE", turn.history[-1].text) if turn.history else None
    for part in parts:
        revised = revised_wish(part, int(shown[1]), turn.today) if shown else None
        if (wish := revised or workout_wish(part, message, turn.today)) is None:
            continue
        settled = [p for p in parts if p is part or (not p.is_question and p.has(_LIMITS))]
        day = wish.day or turn.today
        current = await find_plan(turn.caller, turn.profile)
        planned = current.plan.on(day) if current else None
        if (
            planned
            and replace(wish, day=None) == WorkoutWish()
            and not part.has("another|different|new")
        ):
            return [await _describe_day(turn, day, settled)]
        with sparing_what_hurts(turn):
            session, notes = await make_to_order(turn.caller, turn.profile, wish, day)
        saved = await save(turn, GENERATE_WORKOUT_PLAN, as_written(session, day))
        proposal = [ask_about(saved)] if isinstance(saved, Unconfirmed) else []
        if revised and not proposal and await _withdraw_last_workout(turn):
            notes.append("It replaces the one before.")
        if planned:
            notes.append(f"Your plan has {planned.session.title} that day: do one, not both.")
        lead = f"{'For' if proposal else 'Saved for'} {_when(day, turn.today)}: **{session.title}**"
        text = _written_out(
            lead, session.duration_s // 60, session.rpe, session.purpose, outline(session)
        )
        return [Reply("\n\n".join([text, " ".join(notes)]).strip(), settled, _LOG_IT), *proposal]
    return []


async def _withdraw_last_workout(turn: Turn) -> bool:
    """False if the last answer saved none, or the athlete has done it since."""
    for exchange in (await exchanges_before(turn.caller.sql, turn.chat_id, turn.question_id))[:1]:
        for part in exchange.answer.parts:
            if is_card(part) and part["type"] == "data-workout":
                with suppress(Conflict):
                    await undo_action(turn.caller, UUID(part["data"]["action_id"]))
                    return True
    return False


async def answer_day(turn: Turn, parts: Sequence[Part]) -> list[Reply]:
    days = [(part, day) for part in parts if (day := asked_day(part, turn.today))]
    return [await _describe_day(turn, day, [part]) for part, day in days]


def _when(day: date, today: date) -> str:
    return {0: "today", 1: "tomorrow"}.get((day - today).days) or day_name(day)


def _written_out(lead: str, minutes: int, rpe: int, purpose: str, blocks: Sequence[str]) -> str:
    lines = (f"- **{head}:** {text}" for head, _, text in (each.partition(": ") for each in blocks))
    return f"{lead}, {minutes} min at about RPE {rpe}. {purpose}\n\n" + "\n".join(lines)


async def _describe_day(turn: Turn, day: date, settles: Sequence[Part]) -> Reply:
    found = await turn.use(GET_TODAY, {"date": day})
    when = _when(day, turn.today)
    when = when[0].upper() + when[1:]
    upcoming = found.get("next")
    following = (
        upcoming and f"Next: {upcoming['title']}, {day_name(date.fromisoformat(upcoming['date']))}."
    )
    if found["status"] == "hold":
        return Reply(found["reason"], settles)
    if found["status"] == "rest":
        return Reply(f"{when}: **rest**. {found['reason']}", settles, following)
    if found["status"] == "done":
        return Reply(f"{found['reason']} Eat, drink and sleep well.", settles, following)
    lead = f"{when}: **{found['title']}**"
    text = _written_out(lead, found["minutes"], found["rpe"], found["purpose"], found["blocks"])
    notes = " ".join([found["reason"], *found["adjustments"]])
    if sore := join_words(area.replace("_", " ") for area in unlisted_pain(turn)):
        notes += f" **This does not allow for your {sore} yet.** Confirm that, and ask again."
    if found["source"] == "suggestion":
        next_step = 'For a plan up to race day, say "Make me a plan for" and your race date.'
    elif day == turn.today and "readiness" not in found:
        next_step = "Tell me how you slept and how you feel, and I will fit it to your day."
    else:
        next_step = _LOG_IT
    return Reply(f"{text}\n\n{notes}", settles, next_step)


SKILLS: tuple[Skill, ...] = (answer_workout_request, answer_day)
