"""An athlete's saved races, read together with their profile."""

from collections.abc import Sequence
from dataclasses import dataclass

from hyrox_coach.athletes.engine import Profile, own_category
from hyrox_coach.athletes.store import profiles
from hyrox_coach.core.caller import Caller
from hyrox_coach.core.database import Sql
from hyrox_coach.core.vocabulary import Division, RaceCategory
from hyrox_coach.races import store
from hyrox_coach.races.content import load_race_model
from hyrox_coach.races.engine.analysis import Analysis, analyse
from hyrox_coach.races.engine.model import Field
from hyrox_coach.races.engine.result import RaceResult, SavedRace


@dataclass(frozen=True)
class RaceHistory:
    profile: Profile
    races: Sequence[SavedRace]
    """Newest first."""

    @property
    def newest_with_splits(self) -> SavedRace | None:
        return next((each for each in self.races if each.result.splits), None)

    def field(self, division: Division | None, gender: RaceCategory | None) -> Field:
        """What is not given comes from the profile, and then from the newest race."""
        newest = self.races[0].result if self.races else RaceResult()
        usual = self.profile.division or newest.division
        division = division or (usual if gender != "mixed" or usual == "relay" else "doubles")
        if not gender and not (gender := own_category(self.profile, division)):
            same = (each.result for each in self.races if each.result.division == division)
            gender = next((each.gender for each in same if each.gender), None)
        return load_race_model().field(division, gender)

    def analysis(self, race: RaceResult) -> Analysis:
        return analyse(self.field(race.division, race.gender), race)


async def load_history(sql: Sql) -> RaceHistory:
    profile_rows, race_rows = await sql.batch(profiles.SELECT_PROFILE, store.RECENT_RACES)
    return RaceHistory(profiles.profile_from(profile_rows), store.races_from(race_rows))


async def latest_analysis(caller: Caller) -> Analysis | None:
    """Of the newest race with splits."""
    history = await load_history(caller.sql)
    newest = history.newest_with_splits
    return history.analysis(newest.result) if newest else None


def same_race(history: RaceHistory, race: RaceResult) -> SavedRace | None:
    """The saved race that this one repeats, or adds a date or splits to."""

    def facts(each: RaceResult) -> tuple[object, ...]:
        year = each.race_date.year if each.race_date else each.race_year
        return each.finish_s, each.division, each.race_date, year

    for saved in history.races:
        pairs = zip(facts(saved.result), facts(race), strict=True)
        if race.finish_s and all(a is None or b is None or a == b for a, b in pairs):
            return saved
    return None
