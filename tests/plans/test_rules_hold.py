"""Every plan rule, over profiles, race dates and sequences of changes."""

import random
from collections import defaultdict
from dataclasses import replace
from datetime import date, timedelta
from uuid import UUID, uuid4

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from pydantic_core import to_jsonable_python

from hyrox_coach.athletes.engine import Injury, Profile
from hyrox_coach.core.errors import Conflict, Invalid
from hyrox_coach.core.vocabulary import WEEKDAYS
from hyrox_coach.plans.engine.builder import fit_plan
from hyrox_coach.plans.engine.changes import Wish, apply_change, follow, undo_change
from hyrox_coach.plans.engine.model import Absence, Circumstances, Plan
from hyrox_coach.plans.engine.sessions.kinds import KINDS
from hyrox_coach.plans.engine.volume import starter_load
from hyrox_coach.plans.service.circumstances import Surroundings
from hyrox_coach.plans.service.plans import CurrentPlan
from hyrox_coach.plans.service.view import view_plan

from tests.plans.rules import WEEK, check_plan, day_of, loads_of, monday, training_of
from tests.plans.sessions.athletes import profiles, training

MONDAY = date(2027, 1, 4)
starts = st.integers(0, 6).map(lambda offset: MONDAY + timedelta(offset))


def seeded(examples):
    return settings(
        max_examples=examples,
        derandomize=True,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )


class Season:
    """An athlete living through a plan."""

    def __init__(self, profile, today, days_to_race, completed=None):
        self.profile, self.today, self.done = profile, today, set()
        self.completed = defaultdict(float, completed or {})
        self.training = training(profile, today)
        self.plan = fit_plan(Plan(uuid4(), today, today + timedelta(days_to_race)), self.now)

    @property
    def now(self):
        each = self.training
        return Circumstances(
            self.today,
            each.trainee,
            each.days_per_week,
            each.free_weekdays,
            completed_loads=self.completed,
            done=frozenset(self.done),
        )

    def json(self):
        current = CurrentPlan(self.plan, Surroundings(self.now, [], ""), self.training)
        return to_jsonable_python(view_plan(current))

    def check(self):
        absences = [change.absence for change in self.plan.changes if change.absence]
        away = {
            a.first + timedelta(n) for a in absences for n in range((a.last - a.first).days + 1)
        }
        check_plan(
            self.json(),
            self.profile,
            self.today,
            completed=self.completed,
            starter_load=starter_load(self.now),
            away=away,
        )

    def live(self, days, did_it):
        for _ in range(min(days, (self.plan.race_date - self.today).days)):
            if (entry := self.plan.on(self.today)) and did_it():
                self.done.add(entry.id)
                self.completed[monday(self.today)] += entry.load
            self.today += timedelta(1)
        self.refit()

    def refit(self, race_date=None, **profile):
        if profile:
            self.profile = replace(self.profile, **profile)
            self.training = training(self.profile, self.today)
        self.plan = follow(self.plan, race_date or self.plan.race_date, uuid4(), self.now)

    def wish(self, dice):
        near = [e for e in self.plan.entries if -4 <= (e.date - self.today).days <= 20]
        one, other = (
            dice.choice(near).id if near else next(self.plan.entries).id for _ in range(2)
        )
        day = self.today + timedelta(dice.randint(-2, 20))
        absence = Absence(day, day + timedelta(dice.choice([0, 1, 3, 9, 24])))
        return dice.choice(
            [
                Wish("move", one, to_date=day),
                Wish("move", one, to_date=day),
                Wish("swap", one, with_workout_id=other),
                Wish("swap", one, kind=dice.choice(list(KINDS))),
                Wish("shorten", one, minutes=dice.randint(10, 45)),
                Wish("skip", one),
                Wish("time_off", absence=absence),
                Wish("illness", absence=replace(absence, ill=True)),
            ]
        )


@seeded(70)
@given(profiles, starts, st.integers(0, 16) | st.integers(17, 130) | st.sampled_from([200, 430]))
def test_a_new_plan_keeps_every_rule(profile, start, days_to_race):
    season = Season(profile, start, days_to_race)
    season.check()

    plan = season.json()
    loads = loads_of(plan)
    full = [
        loads[monday(start) + n * WEEK] for n in range(start != monday(start), len(plan["weeks"]))
    ]
    for index in range(1, len(full) - 1):
        assert (
            0 < full[index] <= 1.1 * max(full[max(0, index - 3) : index]) or index >= len(full) - 2
        )
    race_week = [w for w in plan["weeks"][-1]["workouts"] if w["type"] != "race"]
    if race_week and not profile.injuries:
        assert max(workout["rpe"] for workout in race_week) >= 7


@seeded(40)
@given(profiles, starts, st.integers(8, 70), st.integers(0, 10**6))
def test_the_rules_hold_through_any_changes_and_undo_is_exact(profile, start, days, seed):
    dice = random.Random(seed)
    usual = dice.choice([0, 0, 400, 1200, 3500])
    history = {monday(start) - back * WEEK: usual * dice.uniform(0.7, 1) for back in (1, 2, 3)}
    season = Season(profile, start, days, history)
    for _ in range(7):
        event = dice.random()
        if event < 0.2:
            season.live(dice.randint(1, 9), lambda: dice.random() < 0.75)
        elif event < 0.3:
            season.refit(
                unavailable_days=tuple(dice.sample(WEEKDAYS, dice.randint(0, 4))),
                training_days_per_week=dice.randint(1, 7),
            )
        elif event < 0.35:
            season.refit(season.today + timedelta(dice.randint(1, 60)))
        elif event < 0.45 and (mine := [c for c in season.plan.changes if c.type != "rebuild"]):
            season.plan = undo_change(season.plan, dice.choice(mine).id, season.now)
        else:
            before, change_id = season.plan, UUID(int=dice.getrandbits(128))
            try:
                season.plan = apply_change(before, season.wish(dice), change_id, season.now)
            except (Invalid, Conflict):
                continue
            assert season.plan.changes[-1].reason
            assert undo_change(season.plan, change_id, season.now) == before
        season.check()


@pytest.mark.parametrize("days", [2, 4, 6])
@pytest.mark.parametrize("start", [MONDAY, MONDAY + timedelta(4)])
def test_a_plan_that_is_followed_never_changes(days, start):
    season = Season(
        Profile(experience_level="intermediate", training_days_per_week=days), start, 61
    )
    written = season.plan
    while season.today < written.race_date:
        season.live(3, lambda: True)
    assert season.plan == written


def test_the_first_full_week_builds_on_what_was_logged():
    elite = Profile(experience_level="elite", training_days_per_week=5)
    logged = {MONDAY - back * WEEK: load for back, load in ((1, 700), (2, 900), (3, 800))}
    assert 850 <= loads_of(Season(elite, MONDAY, 80, logged).json())[MONDAY] <= 990
    assert loads_of(Season(elite, MONDAY, 80).json())[MONDAY] > 1700


def test_missed_weeks_lower_what_follows_and_say_why():
    season = Season(Profile(experience_level="advanced"), MONDAY, 110)
    planned = loads_of(season.json())[MONDAY + 4 * WEEK]
    season.live(28, lambda: season.today < MONDAY + WEEK)

    assert loads_of(season.json())[MONDAY + 4 * WEEK] < 0.65 * planned
    assert "not logged" in season.plan.changes[-1].reason


def test_a_plan_keeps_its_starting_volume_when_nothing_is_logged():
    season = Season(Profile(experience_level="advanced"), MONDAY, 110)
    opening = loads_of(season.json())[MONDAY]
    for week in (1, 2, 4, 5, 8):
        season.live((MONDAY + week * WEEK - season.today).days, lambda: False)
        assert opening <= loads_of(season.json())[season.today] <= 1.1 * opening
    assert "So little is logged" in season.plan.changes[-1].reason


def running_minutes(season):
    def minutes(workout):
        steps = [(b["rounds"], step) for b in workout["blocks"] for step in b["steps"]]
        return sum(n * step["duration_s"] for n, step in steps if step["exercise"] == "Run") / 60

    return [sum(map(minutes, week["workouts"])) for week in season.json()["weeks"]]


@pytest.mark.parametrize("missing", [(), ("gym", "bike", "skierg", "rower")])
def test_running_comes_back_gradually_after_an_injury(missing):
    hurt = Profile(
        experience_level="advanced", injuries=(Injury("knee"),), missing_equipment=missing
    )
    season = Season(hurt, MONDAY, 110)
    season.refit(injuries=())
    season.check()

    first, second, third, *later = running_minutes(season)
    assert 0 < first < second < third < max(later)
    assert first <= 30


def test_an_injury_that_is_added_and_taken_back_leaves_no_trace():
    season = Season(Profile(experience_level="advanced"), MONDAY, 60)
    written = season.plan.weeks
    season.refit(injuries=(Injury("knee"),))
    season.refit(injuries=())
    assert season.plan.weeks == written


def test_a_tuesday_race_has_a_short_primer_the_day_before():
    season = Season(Profile(experience_level="intermediate"), MONDAY, 57)
    season.check()
    primer, _race = season.json()["weeks"][-1]["workouts"]
    assert (primer["rpe"], primer["duration_s"]) == (7, 900)


def test_a_missed_key_workout_takes_the_place_of_an_easy_one():
    season = Season(Profile(experience_level="intermediate", training_days_per_week=5), MONDAY, 33)
    week = season.plan.weeks[0].entries
    key = next(entry for entry in week if entry.is_hard)
    season.live((key.date - MONDAY).days + 1, lambda: season.today != key.date)

    later = [entry for entry in season.plan.weeks[0].entries if entry.date > key.date]
    assert key.slot.recipe.kind in [entry.slot.recipe.kind for entry in later]
    assert len(season.plan.weeks[0].entries) <= len(week)


def test_the_days_after_an_illness_are_easy():
    season = Season(Profile(experience_level="advanced"), MONDAY, 60)
    ill = Wish("illness", absence=Absence(MONDAY + WEEK, MONDAY + WEEK + timedelta(3), ill=True))
    season.plan = apply_change(season.plan, ill, uuid4(), season.now)

    back = [w for w in training_of(season.json()) if 0 <= (day_of(w) - MONDAY).days - 11 < 4]
    assert back
    assert all(w["rpe"] <= 6 and w["duration_s"] <= 3300 for w in back)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda weeks: [w.update(rpe=8) for w in weeks[1]["workouts"]],
        lambda weeks: weeks[1]["workouts"][0]["equipment"].append("sled"),
        lambda weeks: [
            w.update(rpe=w["rpe"] * 0.5) for week in weeks[:3] for w in week["workouts"]
        ],
        lambda weeks: weeks[-1].update(phase="base"),
    ],
)
def test_the_checker_notices_a_broken_rule(spoil):
    profile = Profile(experience_level="advanced", missing_equipment=("sled",))
    season = Season(profile, MONDAY, 82)
    plan = season.json()
    check_plan(plan, profile, MONDAY, starter_load=starter_load(season.now))
    spoil(plan["weeks"])
    with pytest.raises(AssertionError):
        check_plan(plan, profile, MONDAY, starter_load=starter_load(season.now))
