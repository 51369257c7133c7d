"""The arms that an athlete is in, for the engine."""

from collections.abc import Collection

from hyrox_coach.core.caller import Caller
from hyrox_coach.experiments.engine import Subject
from hyrox_coach.experiments.store import record_exposure, running_from, select_running


async def expose_to(caller: Caller, subjects: Collection[Subject]) -> dict[Subject, str]:
    """The athlete's arm for each subject that has an experiment. Call it only to apply them."""
    now = caller.runtime.now()
    running = running_from(await caller.sql.all(*select_running(now))) if subjects else {}
    applied = [running[subject] for subject in subjects if subject in running]
    if applied:
        await caller.sql.batch(*(record_exposure(each, caller.id, now) for each in applied))
    return {each.subject: each.arm_of(caller.id) for each in applied}
