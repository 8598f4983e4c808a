"""95% confidence intervals. The unit is the deal, since repeats of one are not independent.

With one game on each deal, those for wins are the textbook ones.
"""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from math import cbrt, inf, isfinite, sqrt

Share = int | Fraction  # of a deal's repeats that were won

_Z = 1.959963984540054
# Student's t at 97.5%: for 1 to 3 degrees of freedom, and beyond as a series in their inverse.
_FIRST_TS = (12.7062, 4.3027, 3.1824)
_T_SERIES = (_Z, 2.37227, 2.82250, 2.55585, 1.58953)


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


def student(value: float, totals: Iterable[tuple[float, int]]) -> tuple[float, float]:
    """Student's interval for the mean `value`, from the sum and the number of each deal's values.

    Scores often have one long tail, so that end moves out by Hall's correction for skew.
    """
    deals, games, squares, cubes = 0, 0, 0.0, 0.0
    for total, count in totals:
        off = total - count * value
        deals += 1
        games += count
        squares += off * off
        cubes += off * off * off
    if deals < 2 or not isfinite(cubes):
        return -inf, inf
    error = sqrt(squares * deals / (deals - 1)) / games
    skew = cubes / squares / sqrt(squares) if squares else 0.0
    t = student_t(deals - 1)
    below, above = (max(t, _hall(t, tail)) for tail in (-skew, skew))
    return value - below * error, value + above * error


def student_t(freedom: int) -> float:
    """How many standard errors a 95% interval reaches to each side, within 0.001."""
    if freedom <= len(_FIRST_TS):
        return _FIRST_TS[freedom - 1]
    return sum(term / freedom**power for power, term in enumerate(_T_SERIES))


def _hall(t: float, skew: float) -> float:
    """The upper end's reach in place of `t`, where the mean's distribution has this `skew`."""
    shifted = t + skew / 6
    root = cbrt(1 - skew * shifted)
    return 3 * shifted / (root**2 + root + 1)


def _sum(shares: Counter[Share]) -> Share:
    return sum(count * share for share, count in shares.items())
