from dataclasses import replace

import pytest

from hyrox_coach.athletes.engine import Injury, Profile
from hyrox_coach.core.units import from_kg, to_kg
from hyrox_coach.exercises.content import load_catalogue
from hyrox_coach.exercises.engine.maximum import estimated_max_kg, moved_load_kg
from hyrox_coach.form.engine.personalisation import Personalisation
from hyrox_coach.strength.engine.loading import loadable_for
from hyrox_coach.strength.engine.rest import rest_s
from hyrox_coach.workouts.engine.prescribed import Prescribed

from tests.strength.gym import LOW, TOP, Gym

SQUAT = load_catalogue().resolve("Squat")


def stalled(reps=(5, 5, 5, 5)):
    gym = Gym()
    for week, count in enumerate(reps):
        gym.log(week * 7, 100, (count,) * 3)
    return gym


def test_rounding_counts_the_bar():
    plates_kg = tuple(round(to_kg(plate, "lb"), 2) for plate in (45, 25, 10, 5))
    bar = loadable_for(SQUAT, Profile(units="lb", bar_kg=20.41, plates_kg=plates_kg))
    assert {from_kg(bar.nearest(to_kg(lb, "lb")), "lb") for lb in (131, 135, 139)} == {135}


def test_rounding_goes_to_the_nearest_weight():
    assert loadable_for(SQUAT, Profile()).nearest(0.9 * 52.5) == 47.5


@pytest.mark.parametrize("formula", ["epley", "brzycki"])
def test_a_single_is_itself_and_high_reps_give_no_estimate(formula):
    assert estimated_max_kg(100, 1, formula) == 100
    assert {estimated_max_kg(100, reps, formula) for reps in (0, 17, 25, 37)} == {None}


def test_a_percentage_at_high_reps_says_that_there_is_no_estimate():
    result = Gym().log(0, 60, (17,)).ask(3, reps=17, progression="percentage")
    assert "No maximum is estimated" in " ".join(result.reasons)


@pytest.mark.parametrize("sign", [1, -1])
def test_progress_on_an_assisted_lift_is_less_help(sign):
    gym = Gym("Pull Up (Assisted)", weight_kg=80).log(0, sign * 30).log(3, sign * 20)
    assert (gym.ask(6).base_weight_kg, gym.ask(6).weight_kg) == (20, 17.5)
    assert gym.ask(6, LOW).weight_kg > 20
    assert moved_load_kg("assisted", sign * 20, 80) * 8 == 480


def test_a_body_weight_lift_progresses_by_reps():
    result = Gym("Pull Up").log(0, None, (8, 8, 8)).ask(3, reps=None)
    assert [(each.weight_kg, each.reps) for each in result.sets] == [(0, 9)] * 3


@pytest.mark.parametrize(
    ("reps", "rpe", "expected"),
    [((5, 5, 5), None, 102.5), ((5, 5, 5), 8, 102.5), ((5, 5, 5), 9, 100), ((5, 5, 3), 7, 100)],
)
def test_a_step_is_earned_by_every_rep_at_the_target_effort(reps, rpe, expected):
    assert Gym().log(0, 100, reps, rpe).ask(3).weight_kg == expected


def test_the_base_is_adjusted_to_the_reps():
    assert Gym().log(0, 100).ask(3, reps=10).base_weight_kg == 87.5


@pytest.mark.parametrize(("rpe", "expected"), [(6, 105), (7, 102.5), (8, 100), (10, 95)])
def test_autoregulation_follows_the_last_rpe(rpe, expected):
    assert Gym().log(0, 100, rpe=rpe).ask(3, progression="autoregulated").weight_kg == expected


def test_a_pyramid_and_a_warm_up_have_their_shapes():
    gym = Gym().log(0, 97.5)
    pyramid = gym.ask(3, progression="pyramid").sets
    assert [(it.weight_kg, it.reps) for it in pyramid] == [(75, 7), (85, 6), (100, 5), (90, 5)]
    warmup = [(it.weight_kg, it.reps, it.rest_s) for it in gym.ask(3, warmup="three_sets").warmup]
    assert warmup == [(40, 12, 45), (60, 8, 60), (80, 4, 90)]


@pytest.mark.parametrize(("days", "expected"), [(14, 102.5), (42, 90), (70, 80), (900, 70)])
def test_the_return_after_a_break_is_gentle_and_keeps_the_history(days, expected):
    assert Gym().log(0, 100).ask(days).weight_kg == expected


def test_nothing_rises_in_a_taper():
    assert Gym().log(0, 100).ask(3, TOP, taper=True).weight_kg == 100


def test_a_typing_slip_does_not_become_the_base():
    result = Gym("Leg Press").log(0, 86).log(3, 846).ask(6)
    assert result.base_weight_kg == 86
    assert "846 kg" in " ".join(result.reasons)


@pytest.mark.parametrize("name", ["Squat", "Leg Press", "Suitcase Carry", "Farmers Carry"])
@pytest.mark.parametrize("typed_kg", [130, 300, 2000])
def test_a_slip_changes_no_later_load(name, typed_kg):
    expected = Gym(name).log(0, 30).ask(6).weight_kg
    assert Gym(name).log(0, 30).log(3, typed_kg).ask(6).weight_kg == expected


def test_only_a_recent_habit_casts_doubt_on_an_ordinary_weight():
    def doubted(*light_days):
        gym = Gym("Bench Press")
        for day in light_days:
            gym = gym.log(day, 20)
        return "slip" in " ".join(gym.log(400, 62.5).ask(403).reasons)

    assert (doubted(397), doubted(0, 7, 14), doubted(383, 390, 397)) == (False, False, True)


def test_a_leap_is_believed_when_repeated_and_not_when_another_follows():
    assert Gym("Leg Press").log(0, 60).log(3, 160).log(6, 165).ask(9).base_weight_kg == 165
    assert Gym("Leg Press").log(0, 60).log(3, 160).log(6, 600).ask(9).base_weight_kg == 60
    assert Gym("Leg Press").log(0, 2000).ask(3).weight_kg == Gym("Leg Press").ask(3).weight_kg


def test_more_reps_at_one_weight_is_not_a_plateau():
    assert stalled((5, 5, 6, 7)).ask(24).stagnation.trend == "progressing"
    assert stalled().ask(24).stagnation.signals == ("plateau", "low_variance")


def test_a_deload_never_stacks_with_low_readiness_or_adds_a_set():
    result = stalled().ask(24, LOW)
    assert (result.deload, result.weight_kg, len(result.sets)) == (True, 85, 2)
    assert len(stalled().ask(24, sets=1).sets) == 1


def test_three_low_days_or_four_grinding_workouts_bring_a_deload():
    assert Gym().log(0, 100).ask(3, LOW | {"low_days_in_a_row": 3}).deload
    gym = Gym()
    for day in range(4):
        assert not gym.ask(day * 2).deload
        gym.log(day * 2, 100 + day * 2.5, rpe=9.5)
    assert gym.ask(8).deload


def test_a_race_load_is_never_scaled():
    gym = Gym("Sled push", gender="male", division="open")
    assert {gym.ask(0, readiness).weight_kg for readiness in (None, TOP, LOW)} == {152}


def test_personalisation_slows_progression_and_trims_volume():
    gym = Gym().log(0, 100)
    gym.personalisation = Personalisation(progression_rate=0.5, volume_factor=0.8)
    results = [gym.follow(day) for day in (3, 6, 9, 12)]
    assert [(it.weight_kg, len(it.sets)) for it in results] == [
        (100, 2),
        (102.5, 2),
        (102.5, 2),
        (105, 2),
    ]


def test_a_workout_that_says_what_was_prescribed_is_believed():
    gym = Gym().log(0, 105)
    said = {"base_weight_kg": 100, "multiplier": 1.05}
    gym.workouts[0] = replace(gym.workouts[0], prescribed=Prescribed.model_validate(said))
    assert gym.ask(3).base_weight_kg == 100


def test_rest_counts_effort_once_and_is_capped():
    assert [rest_s("normal", rpe) for rpe in (5, 8, 9, 10)] == [126, 180, 234, 270]
    assert rest_s("normal", 8, hr_recovery=0.7) == 216
    assert rest_s("top", 10) == 300


def test_low_readiness_does_not_wear_body_weight_reps_down():
    gym = Gym("Push Up").log(0, None, (20, 20, 20))
    assert {gym.follow(day, LOW, reps=None).sets[0].reps for day in (2, 4, 6)} == {18}
    assert gym.ask(8, reps=None).sets[0].reps == 20


def test_a_bad_knee_keeps_easy_cycling_and_swimming():
    def asked(name):
        return Gym(name, injuries=(Injury("left knee"),)).ask(0, reps=None)

    assert asked("Run").exercise == "Bike"
    for name in ("Bike", "Swim", "Elliptical"):
        result = asked(name)
        (steady,) = result.sets
        assert (result.exercise, steady.rpe, steady.duration_s) == (name, 4, 1200)
        assert "stop if your knee hurts" in result.reasons[-1]


def logged(*weights_kg):
    gym = Gym()
    for week, weight_kg in enumerate(weights_kg):
        gym.log(week * 7, weight_kg)
    return gym


@pytest.mark.parametrize("after", [(85,), (85, 85), (85, 100), (90, 90, 90)])
def test_a_deload_of_the_athletes_own_triggers_no_other(after):
    weights_kg = (100, 100, 100, 100, *after)
    assert not logged(*weights_kg).ask(len(weights_kg) * 7).deload


@pytest.mark.parametrize("weights_kg", [(100, 97.5, 95, 92.5), (100, 90, 80, 70)])
def test_a_steady_decline_still_brings_a_deload(weights_kg):
    assert logged(*weights_kg).ask(28).deload


def test_a_deload_that_only_the_workout_records_ends_and_keeps_the_base():
    gym = logged(100, 100, 100, 100, 85)
    said = {"base_weight_kg": 100, "weight_kg": 85, "deload": True}
    gym.workouts[-1] = replace(gym.workouts[-1], prescribed=Prescribed.model_validate(said))
    assert gym.ask(31).weight_kg == 85
    assert (gym.ask(35).deload, gym.ask(35).base_weight_kg) == (False, 100)


@pytest.mark.parametrize("progression", ["linear", "percentage", "autoregulated"])
def test_a_first_heavy_single_adds_nothing_to_the_estimated_maximum(progression):
    result = Gym().log(0, 90, rpe=7).ask(3, TOP, reps=1, progression=progression)
    assert result.weight_kg == result.estimated_max_kg == 105


def test_a_stack_marked_in_the_other_unit_keeps_its_own_steps():
    in_pounds = Gym("Leg Curl").log(0, to_kg(145, "lb")).ask(3)
    assert from_kg(in_pounds.weight_kg, "lb") == 150
    assert Gym("Leg Curl", units="lb").log(0, 60).ask(3).weight_kg == 62.5
