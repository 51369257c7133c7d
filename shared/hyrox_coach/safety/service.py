"""The hold that a red flag puts on training."""

from collections.abc import Sequence

from hyrox_coach.athletes.engine import Profile
from hyrox_coach.core.caller import Caller
from hyrox_coach.core.errors import Conflict
from hyrox_coach.safety import store
from hyrox_coach.safety.engine.red_flags import RedFlag

HOW_TO_LIFT = (
    "Once a clinician has cleared you, or if I misread you, choose “Lift the hold” in the app."
)


def refuse_while_on_hold(profile: Profile) -> None:
    if profile.hold:
        detail = f"Workouts are on hold because of a symptom that you reported. {HOW_TO_LIFT}"
        raise Conflict(detail, code="safety_hold")


async def place_hold(caller: Caller, flags: Sequence[RedFlag]) -> None:
    await store.save_hold(caller.sql, [flag.kind for flag in flags])


async def lift_hold(caller: Caller) -> None:
    await store.delete_hold(caller.sql)
