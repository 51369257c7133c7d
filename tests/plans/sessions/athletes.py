"""Athletes for the pure tests: the real catalogue, rules and race model, and no database."""

from hypothesis import strategies as st

from hyrox_coach.athletes.engine import Injury, Profile
from hyrox_coach.core.vocabulary import DIVISIONS, STATIONS, WEEKDAYS
from hyrox_coach.plans.service.training import Record, training_from

AREAS = ("knee", "shoulder", "back", "ankle", "wrist", "hip", "shin", "hamstring", "left leg")
EQUIPMENT = (
    *("sled", "skierg", "rower", "barbell", "dumbbell", "kettlebell", "sandbag", "wall_ball"),
    *("bike", "gym", "pull_up_bar", "pool"),
)


def subsets(options, most):
    return st.lists(st.sampled_from(options), max_size=most, unique=True).map(tuple)


def maybe(options):
    return st.sampled_from((None, *options))


profiles = st.builds(
    Profile,
    gender=maybe(("female", "male", "non_binary")),
    race_category=maybe((None, None, "mixed")),
    division=maybe(DIVISIONS),
    experience_level=maybe(("beginner", "intermediate", "advanced", "elite")),
    weight_kg=maybe((52, 80, 115)),
    units=st.sampled_from(("kg", "lb")),
    last_race_time_s=maybe((None, 1800, 3500, 5400, 9000, 28800)),
    goal_time_s=maybe((None, 1800, 4100, 5400, 7200)),
    weak_stations=subsets(STATIONS, 3),
    training_days_per_week=maybe(range(1, 8)),
    unavailable_days=subsets(WEEKDAYS, 6) | st.just(()),
    missing_equipment=subsets(EQUIPMENT, 12) | st.just(()),
    injuries=subsets([Injury(area) for area in AREAS], 3) | st.just(()),
)


def training(profile, on, **record):
    return training_from(profile, on, Record(**record))
