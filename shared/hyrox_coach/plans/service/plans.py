"""Making, reading and changing the athlete's plan, for routes and tools alike."""

from dataclasses import dataclass, replace
from datetime import date, timedelta
from uuid import UUID, uuid4, uuid5

from hyrox_coach.athletes.engine import Profile
from hyrox_coach.athletes.store.profiles import load_profile, lock_profile, update_profile
from hyrox_coach.core.caller import Caller
from hyrox_coach.core.decisions.service import record_decision
from hyrox_coach.core.errors import Conflict, Invalid, NotFound
from hyrox_coach.plans import store
from hyrox_coach.plans.engine.builder import fit_plan
from hyrox_coach.plans.engine.changes import apply_change, follow, undo_change
from hyrox_coach.plans.engine.model import Plan, RunningBreak
from hyrox_coach.plans.service.calendar_links import ensure_link
from hyrox_coach.plans.service.circumstances import Surroundings, read_surroundings
from hyrox_coach.plans.service.inputs import ChangeRequest, PlanRequest
from hyrox_coach.plans.service.training import Training, load_training
from hyrox_coach.safety.service import refuse_while_on_hold

FURTHEST_RACE = timedelta(days=3 * 365)
EARLIEST_START = timedelta(days=365)


@dataclass(frozen=True)
class CurrentPlan:
    """A plan that fits the athlete as they are now."""

    plan: Plan
    around: Surroundings
    training: Training


@dataclass(frozen=True)
class Replaced:
    """What making a plan overwrote."""

    plan_id: UUID | None
    race_date: date | None


def no_plan() -> NotFound:
    return NotFound("You have no plan yet. Make one for your race date.", code="no_plan")


def _outline(plan: Plan) -> dict[str, object]:
    weeks = [(week.start_date, week.phase, week.minutes, week.load) for week in plan.weeks]
    return {"plan_id": plan.id, "weeks": weeks}


async def make_plan(caller: Caller, request: PlanRequest) -> tuple[CurrentPlan, Replaced]:
    """The new plan replaces any other, and its race becomes the profile's."""
    async with (
        record_decision(caller, "plan", "make", request) as decision,
        caller.transaction() as writer,
    ):
        before = await lock_profile(writer.sql)
        refuse_while_on_hold(before)
        today = before.local_date(writer.runtime.now())
        start, race = _dates(request, before, today)
        profile = await update_profile(writer.sql, {"race_date": race})
        training = await load_training(writer, profile, today)
        if not training.free_weekdays:
            raise Invalid(
                "unavailable_days: your profile rules out every day. Free at least one.",
                field="unavailable_days",
            )
        old = await store.load_plan(writer.sql)
        blank = Plan(uuid4(), start, race, running=old.plan.running if old else RunningBreak())
        current = await _first_draft(writer, training, blank, today)
        replaced_id = await store.replace_plan(writer.sql, current.plan, current.around.digest)
        await ensure_link(writer)
        decision.outputs = _outline(current.plan)
    return current, Replaced(replaced_id, before.race_date)


def _dates(request: PlanRequest, profile: Profile, today: date) -> tuple[date, date]:
    race, start = request.race_date or profile.race_date, request.start_date or today
    if race is None:
        raise Invalid("race_date: give the day of the race.", field="race_date")
    if race < today:
        raise Invalid(f"race_date: {race} has passed. Give a race to come.", field="race_date")
    if race > today + FURTHEST_RACE:
        raise Invalid("race_date: choose a race within three years.", field="race_date")
    if not today - EARLIEST_START <= start <= race:
        problem = "it is after the race" if start > race else "it is more than a year ago"
        raise Invalid(f"start_date: {problem}.", field="start_date")
    return start, race


async def _first_draft(caller: Caller, training: Training, plan: Plan, today: date) -> CurrentPlan:
    around = await read_surroundings(caller, training, plan, today)
    plan = fit_plan(plan, replace(around.now, today=min(today, plan.start_date)))
    if plan.start_date < today:
        around = await read_surroundings(caller, training, plan, today)
        plan = fit_plan(plan, around.now)
    return CurrentPlan(plan, around, training)


async def unmake_plan(caller: Caller, plan_id: UUID, replaced: Replaced) -> None:
    """Use inside a transaction."""
    await lock_profile(caller.sql)
    if not await store.delete_current_plan(caller.sql, plan_id):
        raise Conflict("That plan has been replaced or deleted since.", code="changed_since")
    if replaced.plan_id:
        await store.reinstate_plan(caller.sql, replaced.plan_id)
    await update_profile(caller.sql, {"race_date": replaced.race_date})


async def find_plan(caller: Caller, profile: Profile) -> CurrentPlan | None:
    """Reading is when a plan notices a new day, log entry or profile, however it was written."""
    saved = await store.load_plan(caller.sql)
    if saved is None:
        return None
    plan, today = saved.plan, profile.local_date(caller.runtime.now())
    training = await load_training(caller, profile, today)
    race = profile.race_date or plan.race_date
    race = race if today <= race <= today + FURTHEST_RACE else plan.race_date
    if (race != plan.race_date and not today <= plan.race_date) or race < plan.start_date:
        # The old race is run, so the new one gets a cycle of its own.
        blank = Plan(plan.id, today, race, running=plan.running)
        current = await _first_draft(caller, training, blank, today)
        await store.update_plan(caller.sql, current.plan, current.around.digest, saved.revision)
        return current
    around = await read_surroundings(caller, training, replace(plan, race_date=race), today)
    if around.digest != saved.fitted_to and today <= race:
        inputs = {"plan_id": plan.id, "date": today, "race_date": race}
        async with record_decision(caller, "plan", "refit", inputs) as decision:
            plan = follow(plan, race, uuid5(plan.id, str(saved.revision)), around.now)
            await store.update_plan(caller.sql, plan, around.digest, saved.revision)
            decision.outputs = _outline(plan)
    return CurrentPlan(plan, around, training)


async def current_plan(caller: Caller, profile: Profile | None = None) -> CurrentPlan:
    if current := await find_plan(caller, profile or await load_profile(caller.sql)):
        return current
    raise no_plan()


async def change_plan(caller: Caller, request: ChangeRequest) -> CurrentPlan:
    """The new change is the last of the plan's."""
    inputs = request.model_dump(exclude_none=True, exclude={"reason"})
    async with (
        record_decision(caller, "plan", "change", inputs) as decision,
        caller.transaction() as writer,
    ):
        current = await current_plan(writer, await lock_profile(writer.sql))
        now = current.around.now
        plan = apply_change(current.plan, request.as_wish(current.plan, now.today), uuid4(), now)
        await store.update_plan(writer.sql, plan, current.around.digest)
        decision.outputs = _outline(plan)
    return replace(current, plan=plan)


async def undo_plan_change(caller: Caller, change_id: UUID) -> CurrentPlan:
    async with (
        record_decision(caller, "plan", "undo", {"change_id": change_id}) as decision,
        caller.transaction() as writer,
    ):
        current = await current_plan(writer, await lock_profile(writer.sql))
        plan = undo_change(current.plan, change_id, current.around.now)
        await store.update_plan(writer.sql, plan, current.around.digest)
        decision.outputs = _outline(plan)
    return replace(current, plan=plan)


async def end_plan(caller: Caller) -> None:
    if not await store.delete_current_plan(caller.sql):
        raise no_plan()
