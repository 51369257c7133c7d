"""When a workout began, on the clock of the place where it happened."""

from datetime import date, datetime, time, timedelta, timezone
from zoneinfo import ZoneInfo


def place_start(
    sent: datetime | date, zone: str, now: datetime, saved: datetime | None
) -> datetime:
    """An instant with a fixed UTC offset.

    A start that says what `saved` says stays as it was, so that a retry or an edit after
    travelling never moves it.
    """
    home = ZoneInfo(zone)
    if not isinstance(sent, datetime):
        if saved and saved.date() == sent:
            return saved
        noon, local_now = datetime.combine(sent, time(12), home), now.astimezone(home)
        start = min(noon, local_now.replace(microsecond=0)) if sent == local_now.date() else noon
    elif sent.tzinfo is None:
        if saved and saved.replace(tzinfo=None) == sent:
            return saved
        start = sent.replace(tzinfo=home)
    elif sent.utcoffset():
        start = sent
    elif saved and abs(saved - sent) < timedelta(hours=12):
        start = sent.astimezone(saved.tzinfo)
    else:
        # Clients send UTC wherever they are, so it says nothing about the place.
        start = sent.astimezone(home)
    return start.replace(tzinfo=timezone(start.utcoffset() or timedelta()))
