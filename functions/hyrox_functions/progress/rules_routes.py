"""The rules table."""

from typing import Annotated

from fastapi import APIRouter, Query

from hyrox_coach.core.vocabulary import Division, RaceCategory
from hyrox_coach.core.web.dependencies import SignedIn
from hyrox_coach.rules.service import RaceRulesReply, rules_for

router = APIRouter(prefix="/v1/races", tags=["races"])


@router.get("/rules")
async def get_race_rules(
    caller: SignedIn,
    division: Division | None = None,
    gender: Annotated[RaceCategory | None, Query(description="The category raced")] = None,
    season: Annotated[str | None, Query(max_length=20, examples=["26/27"])] = None,
) -> RaceRulesReply:
    """Loads, distances, standards and penalties. What is left out comes from the profile.

    The carry's load is per hand. With no division known the reply is for Open, or for Doubles if
    the category is mixed. Where women's and men's figures differ within one reply (a mixed team,
    or no category known), the figure is null and `members` gives both.
    """
    return await rules_for(caller, division, gender, season)
