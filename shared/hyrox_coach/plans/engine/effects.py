"""What differs between two versions of a plan, in words."""

from datetime import date

from hyrox_coach.plans.engine.model import Plan, ScheduledSession

_MOST_LISTED = 6


def day_name(day: date) -> str:
    return f"{day:%a} {day.day} {day:%b}"


def effects_of(before: Plan, after: Plan) -> tuple[str, ...]:
    """Soonest first. A pace or a load that merely follows the athlete's form is no effect."""
    old = {entry.id: entry for entry in before.entries}
    new = {entry.id: entry for entry in after.entries}
    found = [
        (min(entry.date for entry in (old.get(key), new.get(key)) if entry), text)
        for key in old.keys() | new.keys()
        if (text := _difference(old.get(key), new.get(key)))
    ]
    texts = [text for _, text in sorted(found)]
    if len(texts) > _MOST_LISTED + 1:
        texts[_MOST_LISTED:] = [f"{len(texts) - _MOST_LISTED} later workouts are adjusted too."]
    return tuple(texts)


def _exercises(entry: ScheduledSession) -> set[str]:
    return {step.exercise for each in entry.session.blocks for step in each.steps}


def _difference(old: ScheduledSession | None, new: ScheduledSession | None) -> str | None:
    if old is None:
        return f"{day_name(new.date)}: {new.session.title} is added." if new else None
    lead = f"{day_name(old.date)}: {old.session.title}"
    if new is None:
        return f"{lead} is dropped."
    changes = []
    if new.date != old.date:
        changes.append(f"moves to {day_name(new.date)}")
    if old.slot and new.slot and old.slot.recipe.kind != new.slot.recipe.kind:
        changes.append(f"becomes {new.session.title} ({new.minutes} min)")
    elif new.minutes != old.minutes:
        changes.append(f"goes from {old.minutes} to {new.minutes} min")
    elif _exercises(old) != _exercises(new):
        changes.append("has other exercises")
    return f"{lead} {' and '.join(changes)}." if changes else None
