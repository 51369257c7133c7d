"""An athlete's level, and a team's finish time as one member's."""

from hyrox_coach.athletes.engine import Profile
from hyrox_coach.core.vocabulary import SOLO_DIVISIONS, ExperienceLevel

_FINISH_RANGE_S = (54 * 60, 150 * 60)
# A team shares the stations, so each member alone would be about this much slower.
_SOLO_OVER_TEAM = 1.13


def level_of(profile: Profile) -> ExperienceLevel:
    """As stated, else judged from a race, a goal or the division."""
    if profile.experience_level:
        return profile.experience_level
    is_pro = profile.division in ("pro", "pro_doubles")
    finish_s = solo_s_of(profile, profile.last_race_time_s or profile.goal_time_s)
    if finish_s is None:
        return "intermediate" if is_pro else "beginner"
    minutes = finish_s / 60 / category_factor(profile) - (4 if is_pro else 0)
    if minutes <= 63 and profile.last_race_time_s:
        return "elite"
    if minutes <= 76 and (is_pro or profile.last_race_time_s):
        return "advanced"
    return "intermediate" if minutes <= (100 if profile.last_race_time_s else 85) else "beginner"


def solo_s_of(profile: Profile, finish_s: int | None) -> int | None:
    if finish_s is None:
        return None
    solo_s = finish_s * (1 if profile.division in (None, *SOLO_DIVISIONS) else _SOLO_OVER_TEAM)
    return round(min(max(solo_s, _FINISH_RANGE_S[0]), _FINISH_RANGE_S[1]))


def category_factor(profile: Profile) -> float:
    return 1.07 if "female" in (profile.category, profile.gender) else 1.0
