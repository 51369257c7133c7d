from hyrox_coach.readiness.engine.ratings import WEIGHTS

from benchmarks.readiness import agreement, score_days
from benchmarks.readiness_data import WELLNESS_FILE, read_players
from benchmarks.readiness_fit import fit_weights
from tests.support.datasets import dataset


def test_the_weights_are_the_fitted_ones_and_agree_with_athletes_own_ratings():
    players = read_players(dataset(WELLNESS_FILE))
    assert fit_weights(players) == WEIGHTS
    assert agreement([score_days(player) for player in players]).meets_targets
