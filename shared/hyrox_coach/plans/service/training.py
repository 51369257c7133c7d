"""Reading what an athlete's workouts are built from."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from functools import cache

from hyrox_coach.athletes.engine import Profile
from hyrox_coach.core.caller import Caller
from hyrox_coach.core.vocabulary import WEEKDAYS, RaceCategory
from hyrox_coach.exercises.content import load_catalogue
from hyrox_coach.form.engine.personalisation import Personalisation
from hyrox_coach.form.service import FORM_LASTS, load_personalisation
from hyrox_coach.form.store import timed_workouts
from hyrox_coach.plans.engine.sessions.lifting import LIFTS
from hyrox_coach.plans.engine.sessions.outfitting import outfit, race_of
from hyrox_coach.plans.engine.sessions.paces import Bests, bests_from, derive_paces, own_shape
from hyrox_coach.plans.engine.sessions.trainee import Trainee
from hyrox_coach.plans.engine.volume import usual_days
from hyrox_coach.races.content import load_race_model
from hyrox_coach.races.engine.analysis import Analysis
from hyrox_coach.races.service.history import latest_analysis
from hyrox_coach.readiness.engine.result import Readiness
from hyrox_coach.rules.content import load_rulebook
from hyrox_coach.strength.engine.lifts import prescribe_lift
from hyrox_coach.strength.engine.prescription import Past, Situation, Target
from hyrox_coach.strength.store import load_pasts


@dataclass(frozen=True)
class Record:
    """What the athlete's log and races say about them."""

    bests: Bests = field(default_factory=Bests)
    last_race: Analysis | None = None
    personalisation: Personalisation = field(default_factory=Personalisation)
    lifts: Mapping[str, Past] = field(default_factory=dict)


@dataclass(frozen=True)
class Training:
    profile: Profile
    trainee: Trainee
    personalisation: Personalisation
    lifting_record: str
    """Changes whenever the loads of lifts could."""

    @property
    def free_weekdays(self) -> tuple[int, ...]:
        return tuple(
            n for n, day in enumerate(WEEKDAYS) if day not in self.profile.unavailable_days
        )

    @property
    def days_per_week(self) -> int:
        """As the athlete says, else as they do, else as is usual at their level."""
        wanted = self.profile.training_days_per_week or self.personalisation.sessions_per_week
        return min(wanted or usual_days(self.trainee.rank), len(self.free_weekdays))


async def load_training(caller: Caller, profile: Profile, on: date) -> Training:
    keys = sorted(load_catalogue().resolve(name).key for name in LIFTS)
    record = Record(
        bests_from(await timed_workouts(caller.sql, on - FORM_LASTS, on)),
        await latest_analysis(caller),
        await load_personalisation(caller, on),
        await load_pasts(caller.sql, keys, on + timedelta(1)),
    )
    return training_from(profile, on, record)


def training_from(profile: Profile, on: date, record: Record) -> Training:
    catalogue, rulebook = load_catalogue(), load_rulebook()
    personalisation, last = record.personalisation, record.last_race
    if last and profile.division is None:
        category = profile.race_category or (None if profile.gender else last.gender)
        profile = replace(profile, division=last.division, race_category=category)
    race = race_of(profile, rulebook)
    own: RaceCategory = "female" if profile.gender == "female" else "male"
    peers = load_race_model().field(
        "pro" if race.division.startswith("pro") else "open",
        own if profile.category == "mixed" else profile.category,
    )
    paces = derive_paces(profile, record.bests, cache(own_shape(peers.typical, last)))

    @cache
    def lift_kg(name: str, reps: int) -> float | None:
        exercise = catalogue.resolve(name)
        normal_day = Situation(profile, Readiness(on), personalisation)
        lift, _ = prescribe_lift(
            exercise, Target(reps), normal_day, record.lifts.get(exercise.key, Past())
        )
        return lift.weight_kg

    trainee = outfit(
        profile,
        paces=paces,
        losses=last.losses_s if last else {},
        personalisation=personalisation,
        lift_kg=lift_kg,
        catalogue=catalogue,
        rulebook=rulebook,
    )
    return Training(profile, trainee, personalisation, repr(record.lifts))
