"""95% confidence intervals. Each deal counts once, as its share of repeats won.

With one game on each deal they are the textbook ones.
"""

from collections import Counter
from math import sqrt

from golf_engine._experiments.schedule import Share

_Z = 1.959963984540054


def wilson(wins: float, games: float) -> tuple[float, float]:
    """Wilson's interval for a win rate."""
    centre = (wins + _Z**2 / 2) / (games + _Z**2)
    margin = _Z * sqrt(wins * (games - wins) / games + _Z**2 / 4) / (games + _Z**2)
    return (0.0 if wins == 0 else centre - margin, 1.0 if wins == games else centre + margin)


def mean(shares: Counter[Share]) -> float:
    """The mean of the counted values."""
    return float(_sum(shares) / shares.total())


def by_deal(shares: Counter[Share], games: int) -> tuple[float, float]:
    """Wilson's interval, for the number of independent games that the deals are worth.

    Shares that vary less than single wins and losses would are worth that many more games.
    """
    deals, wins = shares.total(), _sum(shares)
    rate = wins / deals
    if not 0 < rate < 1:
        return wilson(float(wins), deals)
    spread = sum(count * (share - rate) ** 2 for share, count in shares.items())
    # One more deal's spread is added, so that a few equal shares do not pass for certainty.
    games_a_deal = deals / (spread / (rate * (1 - rate)) + 1)
    games_a_deal = max(1, min(games_a_deal, games / deals))
    return wilson(float(wins * games_a_deal), float(deals * games_a_deal))


def paired(leads: Counter[Share]) -> tuple[float, float]:
    """Agresti and Min's interval for a difference, from one side's lead on each deal."""
    deals, lead = leads.total(), float(_sum(leads))
    squares = float(sum(count * each**2 for each, count in leads.items()))
    sizes = float(sum(count * max(each, -each) for each, count in leads.items()))
    # They add half a deal to each of the four ways that a pair of games can end. Repeats make
    # leads smaller than 1, which those would swamp, so they shrink to the leads' usual size.
    # With few deals or few leads to judge by, that size tends to 1.
    scale = (squares + 1 / deals) / (sizes + 1 / deals)
    total = deals + 2 * scale
    margin = _Z * sqrt(squares + scale - lead**2 / total)
    return max(-1.0, (lead - margin) / total), min(1.0, (lead + margin) / total)


def _sum(shares: Counter[Share]) -> Share:
    return sum(count * share for share, count in shares.items())
