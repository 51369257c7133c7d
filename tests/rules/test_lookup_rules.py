"""The tool as a model calls it."""

from datetime import date

import pytest

from hyrox_coach.athletes.engine import Profile
from hyrox_coach.athletes.toolkit import ToolContext
from hyrox_coach.core.errors import Invalid
from hyrox_coach.rules.tools import LOOKUP_RULES, RulesQuery

PRO_WOMAN = Profile(division="pro", gender="female", units="lb")


async def look_up(profile, **arguments):
    context = ToolContext(
        None, profile, date(2026, 12, 1), "chat", "id", "question", "answer", None
    )
    return await LOOKUP_RULES.run(context, RulesQuery(**arguments))


async def test_with_no_arguments_it_gives_the_athletes_own_race_in_their_unit():
    result = await look_up(PRO_WOMAN)

    (race,) = result.output["races"]
    assert (race["division"], race["category"]) == ("pro", "female")
    assert "sled push 335 lb (152 kg)" in result.source.text


async def test_with_no_profile_it_gives_every_race_that_fits():
    result = await look_up(Profile(), division="open", stations=["sled_pull"])

    assert [race["stations"][0]["load_kg"] for race in result.output["races"]] == [78, 103]


async def test_a_season_with_no_recorded_penalties_says_so():
    result = await look_up(PRO_WOMAN, topic="penalties", season="24/25")

    assert result.output["summary"] == ["The table has no penalties for 24/25."]


async def test_a_race_that_does_not_exist_is_refused():
    with pytest.raises(Invalid, match="no Pro mixed"):
        await look_up(PRO_WOMAN, division="pro", gender="mixed")
