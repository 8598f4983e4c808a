"""The figures that an experiment reports."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import filterfalse
from math import isnan
from operator import sub
from typing import NamedTuple, NoReturn

import attrs

from golf_engine._experiments import intervals
from golf_engine._experiments.games import UNKNOWN, strokes_in, wins_in
from golf_engine._experiments.plan import Cell
from golf_engine._experiments.schedule import Schedule, Share


class _Means(dict[str, float | None]):
    """Read-only and hashable. Unlike a MappingProxyType it pickles, and goes into JSON."""

    def _refuse(self, *args: object, **kwargs: object) -> NoReturn:
        raise TypeError("a summary's means are read-only")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __hash__(self) -> int:  # type: ignore[override]  # a dict has none
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[object, ...]:
        return _Means, (dict(self),)


def _read_only(means: Mapping[str, float | None]) -> Mapping[str, float | None]:
    return _Means(means)


@attrs.frozen(kw_only=True, repr=False)
class Summary:
    """One player under one rule set on one layout, each given by its label.

    `win_rate` and its 95% `interval` count each deal once, as its share of repeats won. Deals
    that the solver left `unknown` count as games, not as wins, and raise the upper end.
    `mean_strokes` and the measures' `means` are over the games that have a value, or None.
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
    means: Mapping[str, float | None] = attrs.field(default=_Means(), converter=_read_only)

    def __repr__(self) -> str:
        names = [name for name in attrs.fields_dict(Summary) if name != "means" or self.means]
        return f"Summary({', '.join(f'{name}={getattr(self, name)!r}' for name in names)})"


@attrs.frozen(kw_only=True)
class Comparison:
    """One win rate minus another, with a 95% interval that is paired by deal."""

    difference: float
    interval: tuple[float, float]


class Games(NamedTuple):
    """The games of one cell, attempt by attempt. NaN stands for a measure that was not taken."""

    schedule: Schedule
    outcomes: bytes
    measures: dict[str, Sequence[float]]

    def shares(self, *, unknown: bool) -> Sequence[Share]:
        """Each deal's share won, with undecided games taken as `unknown`."""
        return self.schedule.shares(wins_in(self.outcomes, unknown=unknown))

    def values(self, measure: str) -> Iterable[float]:
        """The values that were taken of a measure, or of "strokes"."""
        if measure == "strokes":
            return (each for each in map(strokes_in, self.outcomes) if each is not None)
        return filterfalse(isnan, self.measures[measure])


def summarise(cell: Cell, games: Games) -> Summary:
    """The summary of one cell's games."""
    count, unknown = len(games.outcomes), games.outcomes.count(UNKNOWN)
    at_least = Counter(games.shares(unknown=False))
    at_most = Counter(games.shares(unknown=True)) if unknown else at_least
    return Summary(
        **cell._asdict(),
        games=count,
        wins=wins_in(games.outcomes, unknown=False).count(1),
        unknown=unknown,
        win_rate=intervals.mean(at_least),
        interval=(intervals.by_deal(at_least, count)[0], intervals.by_deal(at_most, count)[1]),
        mean_strokes=_mean(games.values("strokes")),
        means={name: _mean(games.values(name)) for name in games.measures},
    )


def compare(a: Games, b: Games) -> Comparison:
    """Compare two cells' games. Each end of the interval takes unknown deals its own way."""
    a.schedule.check_pairs_with(b.schedule)

    def leads(unknown_a: bool, unknown_b: bool) -> Counter[Share]:
        return Counter(map(sub, a.shares(unknown=unknown_a), b.shares(unknown=unknown_b)))

    low, high = intervals.paired(leads(False, True))[0], intervals.paired(leads(True, False))[1]
    return Comparison(difference=intervals.mean(leads(False, False)), interval=(low, high))


def _mean(values: Iterable[float]) -> float | None:
    total, count = 0.0, 0
    for value in values:
        total += value
        count += 1
    return total / count if count else None
