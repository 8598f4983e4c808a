"""The figures that an experiment reports."""

from collections import Counter

import attrs

from golf_engine._experiments.games import UNKNOWN, strokes_in, won_in
from golf_engine._experiments.intervals import paired, wilson
from golf_engine._experiments.plan import Cell


@attrs.frozen(kw_only=True)
class Summary:
    """One player under one rule set on one layout, each given by its label.

    `interval` is the 95% Wilson interval of `win_rate`. Deals that the solver left `unknown`
    count as games, not as wins, and raise its upper end. PERFECT has no `mean_strokes`.
    """

    rules: str
    player: str
    layout: str
    games: int
    wins: int
    unknown: int
    win_rate: float
    interval: tuple[float, float]
    mean_strokes: float | None


@attrs.frozen(kw_only=True)
class Comparison:
    """One win rate minus another, with a 95% interval that is paired by deal."""

    difference: float
    interval: tuple[float, float]


def summarise(cell: Cell, outcomes: bytes) -> Summary:
    """The summary of one cell's games."""
    counts, games = Counter(outcomes), len(outcomes)
    wins = sum(count for outcome, count in counts.items() if won_in(outcome))
    total = sum((strokes_in(outcome) or 0) * count for outcome, count in counts.items())
    return Summary(
        **cell._asdict(),
        games=games,
        wins=wins,
        unknown=counts[UNKNOWN],
        win_rate=wins / games,
        interval=(wilson(wins, games)[0], wilson(wins + counts[UNKNOWN], games)[1]),
        mean_strokes=None if strokes_in(outcomes[0]) is None else total / games,
    )


def compare(a: bytes, b: bytes) -> Comparison:
    """Compare two cells' games. Each end of the interval takes unknown deals its own way."""
    pairs = Counter(zip(map(won_in, a), map(won_in, b), strict=True))

    def leads(unknown_a: bool, unknown_b: bool) -> tuple[int, int]:
        settled: Counter[tuple[bool, bool]] = Counter()
        for (x, y), count in pairs.items():
            settled[unknown_a if x is None else x, unknown_b if y is None else y] += count
        return settled[True, False], settled[False, True]

    only_a, only_b = leads(False, False)
    low, high = paired(*leads(False, True), len(a))[0], paired(*leads(True, False), len(a))[1]
    return Comparison(difference=(only_a - only_b) / len(a), interval=(low, high))
