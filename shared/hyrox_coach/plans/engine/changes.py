"""Changing a plan, undoing a change, and following the athlete's circumstances."""

from dataclasses import dataclass, replace
from datetime import date
from uuid import UUID

from hyrox_coach.core.errors import Conflict, Invalid, NotFound
from hyrox_coach.plans.engine.builder import fit_plan
from hyrox_coach.plans.engine.effects import day_name, effects_of
from hyrox_coach.plans.engine.model import (
    WEEK,
    Absence,
    Change,
    ChangeType,
    Circumstances,
    Pin,
    Plan,
    ScheduledSession,
)
from hyrox_coach.plans.engine.sessions.kinds import SHORTEST_MINUTES, Kind
from hyrox_coach.plans.engine.volume import bounds, keeps_a_log
from hyrox_coach.workouts.engine.totals import monday_of

MOST_CHANGES = 500
_MOST_REBUILDS_KEPT = 30


@dataclass(frozen=True)
class Wish:
    """A change as it was asked for."""

    type: ChangeType
    workout_id: UUID | None = None
    to_date: date | None = None
    minutes: int | None = None
    with_workout_id: UUID | None = None
    kind: Kind | None = None
    absence: Absence | None = None
    reason: str | None = None


def apply_change(plan: Plan, wish: Wish, change_id: UUID, now: Circumstances) -> Plan:
    """`plan` is already fitted to `now`. The change ends up last in its list."""
    if len(plan.changes) >= MOST_CHANGES:
        raise Conflict(f"A plan holds {MOST_CHANGES} changes. Make a new one.", code="plan_full")
    blank = Change(change_id, wish.type, now.today, plan.race_date, "")
    change = (
        _absent(plan, wish.absence, blank, now) if wish.absence else _edit(plan, wish, blank, now)
    )
    displaced = {entry.id for entry in change.displaced}
    weeks = tuple(
        replace(week, entries=tuple(e for e in week.entries if e.id not in displaced))
        for week in plan.weeks
    )
    changed = fit_plan(replace(plan, weeks=weeks, changes=(*plan.changes, change)), now)
    placed = {entry.id: entry.date for entry in changed.entries}
    for pin in change.pins[:1]:
        if pin.original.id not in placed or pin.day not in (None, placed[pin.original.id]):
            raise Conflict(
                "That week has no room for it within your training days and a safe load. "
                "Choose another day, or skip the workout.",
                code="no_room",
            )
    effects = effects_of(plan, changed)
    change = replace(change, reason=wish.reason or change.reason, effects=effects)
    return replace(changed, changes=(*plan.changes, change))


def undo_change(plan: Plan, change_id: UUID, now: Circumstances) -> Plan:
    change = next((each for each in plan.changes if each.id == change_id), None)
    if change is None:
        raise NotFound("Your plan has no change with this id. It may have been undone already.")
    if change.type == "rebuild":
        raise Conflict(
            "The plan made this change to follow your profile, check-ins or log. Change those "
            "back, and it will follow them again.",
            code="automatic_change",
        )
    present = {entry.id for entry in plan.entries if entry.date < now.today or entry.id in now.done}
    back = [entry for entry in change.displaced if entry.id not in present]
    weeks = tuple(
        replace(
            week,
            entries=(*week.entries, *(e for e in back if monday_of(e.date) == week.start_date)),
        )
        for week in plan.weeks
    )
    others = tuple(each for each in plan.changes if each is not change)
    return fit_plan(replace(plan, weeks=weeks, changes=others), now)


def follow(plan: Plan, race_date: date, change_id: UUID, now: Circumstances) -> Plan:
    """Fit the plan to the present, and record why if that alters any workout."""
    fitted = fit_plan(replace(plan, race_date=race_date), now)
    effects = effects_of(plan, fitted)
    if not effects:
        return fitted
    last = plan.changes[-1] if plan.changes else None
    if last and last.made_on == now.today and last.basis_before == now.facts != plan.basis:
        return replace(fitted, changes=plan.changes[:-1])
    reasons = [fact for name, fact in now.facts.items() if plan.basis.get(name) != fact]
    change = Change(
        change_id,
        "rebuild",
        now.today,
        race_date,
        reason=" ".join(reasons or [_what_happened(plan, now)]),
        summary="The plan was rebuilt from today on.",
        effects=effects,
        basis_before=plan.basis,
    )
    stale = [each for each in plan.changes if each.type == "rebuild"][:-_MOST_REBUILDS_KEPT]
    return replace(fitted, changes=(*(each for each in plan.changes if each not in stale), change))


def _what_happened(plan: Plan, now: Circumstances) -> str:
    since = monday_of(now.today) - WEEK
    missed = sum(since <= e.date < now.today and e.id not in now.done for e in plan.entries)
    if not missed:
        return "What follows is sized to the training that you have logged."
    if not keeps_a_log(plan.start_date, now):
        return "So little is logged that volume stays near its start. Log workouts, and it grows."
    return (
        f"{missed} planned workout{' was' if missed == 1 else 's were'} not logged since "
        f"{day_name(since)}, so what follows builds on what you did. Nothing is crammed in."
    )


def _absent(plan: Plan, absence: Absence, change: Change, now: Circumstances) -> Change:
    if absence.last < plan.start_date or absence.first > plan.race_date:
        span = f"{plan.start_date} to {plan.race_date}"
        raise Invalid(f"date: those days are outside the plan, {span}.", field="date")
    days = day_name(absence.first)
    days += f" to {day_name(absence.last)}" if absence.last > absence.first else ""
    reason = "You are away, and lost days are not crammed in afterwards."
    if absence.is_brief:
        reason = "A workout that falls on it moves to a free day, if the week has one."
    if absence.ill:
        reason = "Illness means rest, and the first days back are short and easy."
    missed = tuple(
        entry
        for entry in plan.entries
        if absence.first <= entry.date <= absence.last
        and entry.date < now.today
        and entry.id not in now.done
    )
    summary = f"{'Ill' if absence.ill else 'Time off'}: {days}."
    return replace(change, absence=absence, reason=reason, summary=summary, displaced=missed)


def _open_entry(plan: Plan, workout_id: UUID | None, now: Circumstances) -> ScheduledSession:
    entry = next((each for each in plan.entries if each.id == workout_id), None)
    if entry is None:
        raise NotFound("Your plan has no workout with this id. Read the plan again.")
    if entry.slot is None:
        raise Conflict(
            "To move the race, change race_date in the profile.",
            code="race_day",
            message="To move the race, change its date in your profile.",
        )
    if entry.id in now.done:
        raise Conflict(f"{entry.session.title} is already done.", code="already_done")
    return entry


def _pin(plan: Plan, entry: ScheduledSession) -> Pin:
    """On the workout as it was before any change, so that each change can be undone alone."""
    assert entry.slot is not None
    pins = (pin for each in plan.changes if each.race_date == plan.race_date for pin in each.pins)
    original = next((pin.original for pin in pins if pin.original.id == entry.id), entry.slot)
    return Pin(original, day=entry.date)


def _edit(plan: Plan, wish: Wish, change: Change, now: Circumstances) -> Change:
    entry = _open_entry(plan, wish.workout_id, now)
    name = f"{entry.session.title} on {day_name(entry.date)}"
    if entry.date < now.today:
        if wish.type not in ("move", "skip"):
            raise Conflict(f"{name} has passed. Move it to a coming day.", code="in_the_past")
        change = replace(change, displaced=(entry,))
    pin = _pin(plan, entry)
    # A pin names a day only where the workout would otherwise not be on it.
    staying = (
        pin
        if pin.original.date != entry.date and not _was_moved(plan, entry)
        else Pin(pin.original)
    )
    if wish.type == "skip":
        reason = "One workout less costs little, so it is not made up."
        return replace(change, skipped=(entry.id,), summary=f"Skipped {name}.", reason=reason)
    if wish.type == "shorten":
        if not SHORTEST_MINUTES <= (wish.minutes or 0) < entry.minutes:
            raise Invalid(
                f"minutes: the workout takes {entry.minutes}, so give fewer, and at least "
                f"{SHORTEST_MINUTES}.",
                field="minutes",
            )
        return replace(
            change,
            pins=(replace(staying, minutes=wish.minutes),),
            summary=f"Shortened {name} to {wish.minutes} min.",
            reason="Time is short, so the amount is cut and the purpose is kept.",
        )
    if wish.kind:
        least, most = bounds(now, wish.kind)
        minutes = min(max(entry.minutes, least), most)
        return replace(
            change,
            pins=(replace(staying, kind=wish.kind, minutes=minutes),),
            summary=f"Swapped {name} for {wish.kind.replace('_', ' ')}.",
            reason="You asked for another kind of workout, within the week's load.",
        )
    day = wish.to_date or _open_entry(plan, wish.with_workout_id, now).date
    _check_destination(plan, entry, day, now)
    pins = [replace(pin, day=day)]
    summary = f"Moved {name} to {day_name(day)}."
    other = plan.on(day)
    if (
        other
        and entry.date >= now.today
        and (wish.type == "swap" or monday_of(day) == monday_of(entry.date))
    ):
        summary = f"Swapped {name} with {other.session.title} on {day_name(day)}."
        pins.append(replace(_pin(plan, other), day=entry.date))
    reason = "You asked for another day. Hard days are kept apart."
    return replace(change, pins=tuple(pins), summary=summary, reason=reason)


def _was_moved(plan: Plan, entry: ScheduledSession) -> bool:
    pins = (pin for change in plan.changes for pin in change.pins)
    return any(pin.original.id == entry.id and pin.day == entry.date for pin in pins)


def _check_destination(plan: Plan, entry: ScheduledSession, day: date, now: Circumstances) -> None:
    first = max(now.today, plan.start_date)
    if not first <= day < plan.race_date:
        problem = f"choose a day from {first} until the day before the race, {plan.race_date}"
    elif day == entry.date:
        problem = f"the workout is already on {day_name(day)}"
    elif day.weekday() not in now.free_weekdays:
        problem = f"your profile says that you cannot train on {day:%A}s"
    elif plan.absences_on(day) or day in now.ill_days:
        problem = f"you are ill or away on {day_name(day)}"
    elif (other := plan.on(day)) and other.id in now.done:
        problem = f"you have already trained on {day_name(day)}"
    else:
        return
    raise Invalid(f"to_date: {problem}.", field="to_date")
