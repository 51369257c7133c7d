"""The hold that a red flag puts on an athlete's training."""

from hyrox_coach.athletes.engine import Profile
from hyrox_coach.core.caller import Caller
from hyrox_coach.core.errors import Conflict
from hyrox_coach.safety import store


def refuse_while_on_hold(profile: Profile) -> None:
    if profile.hold:
        raise Conflict(
            "Workouts are on hold because of a symptom you reported. Get it checked, then lift "
            "the hold (DELETE /v1/profile/hold).",
            code="safety_hold",
        )


async def lift_hold(caller: Caller) -> None:
    await store.delete_hold(caller.sql)
