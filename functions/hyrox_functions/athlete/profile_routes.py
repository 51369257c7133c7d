"""The athlete's profile."""

from dataclasses import dataclass

from fastapi import APIRouter

from hyrox_coach.athletes.engine import Profile
from hyrox_coach.athletes.service.profiles import ProfileChange, change_profile, profile_of
from hyrox_coach.core.units import from_kg
from hyrox_coach.core.web.dependencies import SignedIn
from hyrox_coach.safety.service import lift_hold

router = APIRouter(prefix="/v1/profile", tags=["profile"])


@dataclass(frozen=True)
class AthleteProfile(Profile):
    weight_lb: float | None = None


def _reply(profile: Profile) -> AthleteProfile:
    weight_lb = profile.weight_kg and from_kg(profile.weight_kg, "lb")
    return AthleteProfile(**vars(profile), weight_lb=weight_lb)


@router.get("")
async def get_profile(caller: SignedIn) -> AthleteProfile:
    """The profile, or its defaults for an athlete who has none yet."""
    return _reply(await profile_of(caller))


@router.patch("")
async def update_profile(caller: SignedIn, change: ProfileChange) -> AthleteProfile:
    """Create the profile, or merge these fields into it."""
    return _reply(await change_profile(caller, change))


@router.delete("/hold", status_code=204)
async def lift_safety_hold(caller: SignedIn) -> None:
    """Lift the hold that a red flag put on prescriptions and today's workout."""
    await lift_hold(caller)
