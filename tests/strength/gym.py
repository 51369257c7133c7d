"""An athlete who asks for one lift and logs it, with no database."""

from datetime import UTC, date, datetime, time, timedelta
from uuid import uuid4

from hyrox_coach.athletes.engine import Profile
from hyrox_coach.exercises.content import load_catalogue
from hyrox_coach.form.engine.personalisation import Personalisation
from hyrox_coach.readiness.engine.result import Readiness
from hyrox_coach.rules.content import load_rulebook
from hyrox_coach.strength.engine.prescribing import choose_exercise, prescribe_exercise
from hyrox_coach.strength.engine.prescription import Past, Situation, Target
from hyrox_coach.workouts.engine.workout import Workout, WorkoutSet

START = date(2026, 1, 5)
TOP = {"score": 100, "multiplier": 1.15, "may_raise": True}
LOW = {"score": 40, "multiplier": 0.88, "drop_set": True}


class Gym:
    def __init__(self, name="Squat", **profile):
        self.exercise, self.profile = load_catalogue().resolve(name), Profile(**profile)
        self.personalisation = Personalisation()
        self.workouts, self.records = [], []

    def log(self, day, weight_kg, reps=(5, 5, 5), rpe=None):
        return self._log(day, [(weight_kg, count) for count in reps], rpe)

    def follow(self, day, readiness=None, **target):
        result = self.ask(day, readiness, **target)
        self._log(day, [(each.weight_kg, each.reps) for each in result.sets], None)
        return result

    def ask(self, day, readiness=None, **target):
        ready = Readiness(START + timedelta(day), **readiness or {})
        situation, catalogue = (
            Situation(self.profile, ready, self.personalisation),
            load_catalogue(),
        )
        choice = choose_exercise(self.exercise, situation, catalogue)
        past = Past(self.workouts, [it for it in self.records if it.local_date < ready.date])
        result, record = prescribe_exercise(
            choice, Target(**{"reps": 5} | target), situation, past, catalogue, load_rulebook()
        )
        self.records += [record] if record else []
        return result

    def _log(self, day, lifts, rpe):
        on, name, key = START + timedelta(day), self.exercise.name, self.exercise.key
        sets = tuple(WorkoutSet(name, key, weight_kg=kg, reps=reps, rpe=rpe) for kg, reps in lifts)
        self.workouts.append(
            Workout(uuid4(), datetime.combine(on, time(9), UTC), on, "strength", sets=sets)
        )
        return self
