"""A plan as iCalendar: one all-day event for each workout."""

from datetime import datetime, timedelta

from hyrox_coach.plans.engine.sessions.wording import outline
from hyrox_coach.plans.service.view import TrainingPlan

_REFRESH = timedelta(hours=6)


def write_calendar(plan: TrainingPlan, now: datetime) -> bytes:
    from icalendar import Calendar, Event, vDuration

    calendar = Calendar()
    calendar.add("prodid", "-//hyrox-coach//plan//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", "HYROX training")
    calendar.add("refresh-interval", vDuration(_REFRESH), parameters={"VALUE": "DURATION"})
    for workout in (each for week in plan.weeks for each in week.workouts):
        summary = f"{'✓ ' * workout.completed}{workout.title} ({workout.duration_s // 60} min)"
        details = "\n".join([workout.purpose, "", *outline(workout)])
        if plan.on_hold and workout.status == "planned":
            summary, details = "Training on hold", "Open the app before you train."
        event = Event()
        # The id survives a move, so a calendar shifts the event instead of doubling it.
        event.add("uid", f"{workout.id}@hyrox-coach")
        event.add("dtstamp", now)
        event.add("dtstart", workout.date)
        event.add("dtend", workout.date + timedelta(days=1))
        event.add("summary", summary)
        event.add("description", details)
        event.add("transp", "TRANSPARENT")
        calendar.add_component(event)
    document: bytes = calendar.to_ical()
    return document
