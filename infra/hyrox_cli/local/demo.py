"""The demo athlete: a profile, a past race, twelve weeks of training and a plan."""

from datetime import timedelta
from uuid import UUID, uuid4

import jwt

from hyrox_cli.local.demo_history import DAYS, seed_history
from hyrox_coach.athletes.service.profiles import ProfileChange, change_profile
from hyrox_coach.athletes.store.profiles import load_profile
from hyrox_coach.core.caller import Caller
from hyrox_coach.core.runtime import Runtime
from hyrox_coach.plans.service.inputs import PlanRequest
from hyrox_coach.plans.service.plans import make_plan
from hyrox_coach.races.content import load_race_model
from hyrox_coach.races.engine.result import RaceResult
from hyrox_coach.races.service.results import save_race

_PROFILE = {
    "display_name": "Demo athlete",
    "gender": "male",
    "division": "open",
    "experience_level": "intermediate",
    "weight_kg": 78,
    "training_days_per_week": 5,
    "goal_time_s": "1:22:00",
}
_LAST_RACE_S = 5280
# Against a typical finisher: a fair runner who loses it on the sled pull and the wall balls.
_SECONDS_LOST = {"sled_pull": 48, "wall_balls": 74, "run2": -31, "run3": -26, "row": -12}
_DAYS_TO_RACE = 12 * 7


async def seed_demo_athlete(runtime: Runtime, token: str) -> None:
    """Runs at every start, and leaves alone what the user has changed since the first."""
    user_id = UUID(jwt.decode(token, options={"verify_signature": False})["sub"])
    caller = Caller.signed_in(user_id, runtime)
    is_new = not (await load_profile(caller.sql)).display_name
    if is_new:
        today = runtime.now().date()
        race_day = today + timedelta(_DAYS_TO_RACE + (5 - today.weekday()) % 7)
        typical = load_race_model().field("open", "male").typical(_LAST_RACE_S)
        splits = {part: time_s + _SECONDS_LOST.get(part, 0) for part, time_s in typical.items()}
        raced = race_day - timedelta(_DAYS_TO_RACE + DAYS + 14)
        await change_profile(
            caller, ProfileChange.model_validate(_PROFILE | {"race_date": race_day})
        )
        race = RaceResult(sum(splits.values()), "open", "male", splits, raced, location="Demo race")
        await save_race(caller, uuid4(), race)
    await seed_history(caller)
    if is_new:
        await make_plan(caller, PlanRequest())
