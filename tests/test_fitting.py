"""The script that fits Lookahead's numbers still runs, and fits something sensible."""

import pytest

from golf_engine._search.fair.guesses import FEATURES, scoring_of
from golf_engine._search.fair.weights import WEIGHTS, WORTHS
from tests import fitting
from tests.helpers import OPEN_TRIPEAKS

pytestmark = pytest.mark.usefixtures("needs_c")


def test_a_few_games_teach_that_worse_prospects_are_worse():
    games = [fitting.play(fitting.WRAP, OPEN_TRIPEAKS, f"test/{n}", 0.1) for n in range(12)]
    weights, error = fitting.refit(games, WEIGHTS["covering"])
    with_ten_draws = scoring_of(weights).rows[10 * len(FEATURES) :]
    assert with_ten_draws[FEATURES.index("halvings of the prospect")] < 0
    assert error < 0.15
    assert fitting.calibrate(games, "covering") != (0, 0)


def test_tuning_mends_a_player_that_takes_the_wrong_cards_first():
    worths, share = fitting.tune(WORTHS._replace(per_other_chance=60), 10)
    assert worths.per_other_chance < 0
    assert share > 0.5
