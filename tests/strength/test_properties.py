import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hyrox_coach.athletes.engine import Injury
from hyrox_coach.core.units import to_kg
from hyrox_coach.exercises.content import load_catalogue

from tests.strength.gym import LOW, TOP, Gym

seeded = settings(derandomize=True, deadline=None, max_examples=40, database=None)
progressions = st.sampled_from(["linear", "percentage", "pyramid", "autoregulated"])
loads = st.integers(16, 80).map(lambda steps: steps * 2.5)
AREAS = sorted({area for exercise in load_catalogue() for area in exercise.areas})


@seeded
@given(
    st.floats(10, 250),
    st.integers(1, 20),
    st.sets(st.sampled_from([45, 35, 25, 15, 10, 5, 2.5, 1.25]), min_size=1),
    st.sampled_from(["kg", "lb"]),
    st.sampled_from([None, TOP, LOW]),
    progressions,
)
def test_every_load_can_be_put_on_the_bar(last_kg, reps, plates, unit, readiness, progression):
    bar = 15 if unit == "kg" else 35
    plates_kg = tuple(to_kg(plate, unit) for plate in plates)
    gym = Gym(units=unit, bar_kg=to_kg(bar, unit), plates_kg=plates_kg).log(0, last_kg)
    result = gym.ask(3, readiness, reps=reps, progression=progression)
    for each in (*result.warmup, *result.sets):
        assert set(each.plates) <= plates
        assert each.weight == pytest.approx(bar + 2 * sum(each.plates))
    warm = [each.weight for each in result.warmup]
    assert warm == sorted(set(warm))
    assert all(weight < result.weight for weight in warm)


@settings(seeded, max_examples=12)
@given(loads, st.integers(1, 12), progressions)
def test_24_workouts_of_top_readiness_do_not_compound(start_kg, reps, progression):
    ready, normal = (Gym().log(0, start_kg, (reps,) * 3) for _ in range(2))
    for day in range(3, 75, 3):
        raised = ready.follow(day, TOP, reps=reps, progression=progression)
        plain = normal.follow(day, reps=reps, progression=progression)
        assert raised.base_weight_kg == pytest.approx(plain.base_weight_kg)
        assert (
            raised.weight_kg <= max(plain.base_weight_kg * 1.05, plain.base_weight_kg + 2.5) + 0.02
        )


@settings(seeded, max_examples=12)
@given(loads)
def test_low_readiness_does_not_wear_the_base_down(start_kg):
    gym = Gym().log(0, start_kg)
    assert {gym.follow(day, LOW).base_weight_kg for day in range(3, 75, 3)} == {start_kg}


@settings(seeded, max_examples=15)
@given(loads, st.integers(1, 6), progressions)
def test_a_deload_ends_and_never_triggers_another(start_kg, every, progression):
    gym = Gym()
    for day in (0, 7, 14, 21):
        gym.log(day, start_kg)
    days = range(24, 70, every)
    results = [gym.follow(day, progression=progression) for day in days]
    assert [each.deload for each in results] == [day < 31 for day in days]
    assert min(each.base_weight_kg for each in results) >= start_kg


@settings(seeded, max_examples=200)
@given(
    st.sampled_from([exercise.key for exercise in load_catalogue()]),
    st.sets(st.sampled_from(AREAS), max_size=2),
    st.sampled_from(AREAS),
    st.sets(st.sampled_from(["sled", "barbell", "dumbbell", "machine", "rower"])),
)
def test_nothing_prescribed_conflicts_with_an_injury(key, injured, sore, missing):
    gym = Gym(key, injuries=tuple(map(Injury, injured)), missing_equipment=tuple(missing))
    result = gym.ask(0, {"pain": (sore,)})
    chosen = load_catalogue().resolve(result.exercise)
    if result.sets:
        assert not {*injured, sore} & set(chosen.areas)
        assert not missing & set(chosen.equipment)
    else:
        assert "nothing similar fits" in result.reasons[0]
