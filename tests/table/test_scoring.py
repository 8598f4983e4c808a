import math

import pytest

from golf_engine import Play, Scorer
from tests.helpers import WIN_5, numbered, position, replay

FIVE_PLAYED = replay(position("KD 7C 6C 5C 4C 3C | 2C | 9D"), [Play(0)] * 5)


@pytest.mark.parametrize(("seconds", "points"), [(0, 50), (29.9, 50), (30, 20), (60, 0), (600, 0)])
def test_without_a_previous_score_the_cards_came_first(seconds, points):
    assert Scorer().score(FIVE_PLAYED, seconds).points == points


@pytest.mark.parametrize(("seconds", "bonus"), [(0, 600_000), (1.9, 600_000), (7, 85_714)])
def test_the_bonus_divides_by_whole_seconds(seconds, bonus):
    score = Scorer().score(replay(numbered(5), WIN_5), seconds)
    assert (score.card_points, score.time_bonus, score.points) == (350, bonus, 350 + bonus)


def test_strokes():
    assert Scorer().score(numbered(5)).strokes == 35
    assert Scorer().score(position("5C | 4S | 2C 3C 9D").apply(Play(0))).strokes == -3


def test_a_scorer_of_your_own():
    scorer = Scorer(points_per_card=7, penalty=2, penalty_seconds=5, win_bonus=100)
    assert scorer.score(FIVE_PLAYED, 16).points == 35 - 6
    assert scorer.score(replay(numbered(5), WIN_5), 4).points == 245 + 25


@pytest.mark.parametrize("seconds", [-1, math.nan, math.inf, 10**400])
def test_seconds_must_be_a_time(seconds):
    with pytest.raises(ValueError, match="seconds"):
        Scorer().score(FIVE_PLAYED, seconds)


def test_time_cannot_precede_the_previous_score():
    with pytest.raises(ValueError, match=r"previous\.seconds"):
        Scorer().score(FIVE_PLAYED, 5, previous=Scorer().score(FIVE_PLAYED, 6))


@pytest.mark.parametrize("option", [{"penalty_seconds": 0}, {"penalty": -1}, {"win_bonus": 2**53}])
def test_settings_have_ranges(option):
    with pytest.raises(ValueError, match=next(iter(option))):
        Scorer(**option)
