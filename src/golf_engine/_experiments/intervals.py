"""95% confidence intervals."""

from math import sqrt

_Z = 1.959963984540054


def wilson(wins: int, games: int) -> tuple[float, float]:
    """Wilson's interval for a win rate."""
    centre = (wins + _Z**2 / 2) / (games + _Z**2)
    margin = _Z * sqrt(wins * (games - wins) / games + _Z**2 / 4) / (games + _Z**2)
    return (0.0 if wins == 0 else centre - margin, 1.0 if wins == games else centre + margin)


def paired(only_a: int, only_b: int, games: int) -> tuple[float, float]:
    """Agresti and Min's interval for a difference, from the deals that just one side won."""
    lead, total = only_a - only_b, games + 2
    margin = _Z * sqrt(only_a + only_b + 1 - lead**2 / total)
    return max(-1.0, (lead - margin) / total), min(1.0, (lead + margin) / total)
