"""An experiment's results."""

from __future__ import annotations

import os
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from math import isnan
from typing import TYPE_CHECKING, Any, cast

import attrs

from golf_engine._checks import LARGEST, instance
from golf_engine._experiments import display
from golf_engine._experiments import summaries as figures
from golf_engine._experiments.games import strokes_in, won_in
from golf_engine._experiments.plan import Cell, Row
from golf_engine._experiments.schedule import Schedule
from golf_engine._experiments.summaries import Comparison, Games, Summary
from golf_engine._saves.disk import write_whole

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@attrs.frozen(repr=False)
class Results:
    """What `run` found. It prints as a table, with one line for each of its `summaries`."""

    _cells: tuple[Cell, ...]
    _measures: tuple[str, ...]
    _schedule: Schedule
    _outcomes: bytes  # attempt by attempt, and within one cell by cell
    _values: array[float] = attrs.field(eq=bytes)  # likewise, and within a game measure by measure
    summaries: tuple[Summary, ...] = attrs.field(init=False)

    def __attrs_post_init__(self) -> None:
        cells = self._cells if self._outcomes else ()
        summaries = tuple(figures.summarise(cell, self._games_of(cell)) for cell in cells)
        object.__setattr__(self, "summaries", summaries)

    def summary(
        self, *, rules: str | None = None, player: str | None = None, layout: str | None = None
    ) -> Summary:
        """The one summary with these labels. Leave out those that are not needed."""
        found = self.summaries
        for name, wanted in (("rules", rules), ("player", player), ("layout", layout)):
            known = list(dict.fromkeys(getattr(summary, name) for summary in found))
            if wanted is None and len(known) > 1:
                raise ValueError(f"say which {name}: one of {known}")
            if wanted is not None:
                if instance(name, wanted, str) not in known:
                    raise ValueError(f"{name} must be one of {known}, not {wanted!r}")
                found = tuple(summary for summary in found if getattr(summary, name) == wanted)
        if not found:
            raise ValueError("no deal had finished")
        return found[0]

    def compare(
        self,
        summary_a: Summary,
        summary_b: Summary,
        *,
        other: Results | None = None,
        measure: str | None = None,
    ) -> Comparison:
        """The first win rate minus the second. Pairing by deal narrows the interval.

        With `measure`, a measure's name or "strokes", it is the first mean minus the second, on
        the deals where both have a value; each deal counts once. If `summary_b` is from another
        run, on the same deals in the same order, pass that run as `other`.
        """
        second = self if other is None else instance("other", other, Results)
        if instance("a summary", summary_a, Summary) not in self.summaries:
            raise ValueError("the first summary is not one of these results")
        if instance("a summary", summary_b, Summary) not in second.summaries:
            whose = "these results; pass its own as `other`" if other is None else "`other`"
            raise ValueError(f"the second summary is not one of {whose}")
        self._schedule.check_pairs_with(second._schedule)
        a, b = self._games_of(summary_a), second._games_of(summary_b)
        if measure is None:
            return figures.compare_wins(a, b)
        return figures.compare_means(a, b, measure)

    def rows(self) -> list[Row]:
        """One dict for each game, with `repeat` where there are repeats, and with the measures."""
        keys = self._keys()
        return cast("list[Row]", [dict(zip(keys, row, strict=True)) for row in self._rows()])

    def columns(self) -> dict[str, list[Any]]:
        """The rows as a dict of lists, ready for `pandas.DataFrame` or `polars.DataFrame`."""
        columns: dict[str, list[Any]] = {key: [] for key in self._keys()}
        for row in self._rows():
            for column, value in zip(columns.values(), row, strict=True):
                column.append(value)
        return columns

    def to_csv(self, path: str | os.PathLike[str]) -> None:
        """Write the rows. If that fails, an earlier file is left whole.

        A label that a spreadsheet would run as a formula gets a leading '.
        """
        labels = [label for cell in self._cells for label in cell]
        write_whole(
            os.fsdecode(path), lambda: display.csv_lines(self._keys(), self._rows(), labels)
        )

    def plot(self, measure: str | None = None) -> Figure:
        """A matplotlib figure of the win rates, or of how a measure or "strokes" is distributed.

        Needs the extra `plot`.
        """
        if measure is None:
            return display.win_rate_bars(self.summaries)
        figures.check_measure(measure, self._measures)
        counts = {each: Counter(self._games_of(each).values(measure)) for each in self.summaries}
        if not any(counts.values()):
            raise ValueError(f"no game has a value for {measure!r}; PERFECT needs best=True")
        return display.histograms(measure, {each: seen for each, seen in counts.items() if seen})

    def _games_of(self, line: Cell | Summary) -> Games:
        at = self._cells.index(Cell(line.rules, line.layout, line.player))
        width, count = len(self._cells), len(self._measures)
        values = memoryview(self._values)
        measures: dict[str, Sequence[float]] = {
            name: values[at * count + offset :: width * count]
            for offset, name in enumerate(self._measures)
        }
        return Games(self._schedule, self._outcomes[at::width], measures)

    def _keys(self) -> list[str]:
        repeat = ["repeat"] if self._schedule.has_repeats else []
        return [*Row.__annotations__, *repeat, *self._measures]

    def _rows(self) -> Iterator[list[object]]:
        """Each game's values, in the order of `_keys`."""
        count, has_repeats = len(self._measures), self._schedule.has_repeats
        kinds = [_kind_of(self._values[offset::count]) for offset in range(count)]
        for cell in self._cells:
            _, outcomes, measures = self._games_of(cell)
            typed = list(zip(kinds, measures.values(), strict=True))
            for index, (entry, repeat) in enumerate(self._schedule.attempts()):
                outcome = outcomes[index]
                row: list[object] = [*cell, str(entry), won_in(outcome), strokes_in(outcome)]
                if has_repeats:
                    row.append(repeat)
                for kind, values in typed:
                    row.append(None if isnan(values[index]) else kind(values[index]))
                yield row

    def __str__(self) -> str:
        return display.text_table(self.summaries)

    def _repr_html_(self) -> str:
        return display.html_table(self.summaries)

    def __repr__(self) -> str:
        return f"<Results: {len(self.summaries)} summaries of {self._schedule.count:,} deals>"


def _kind_of(values: Iterable[float]) -> type[int] | type[float]:
    """One type for a measure's whole column, as polars needs: int where that loses nothing."""
    exact = (value.is_integer() and abs(value) <= LARGEST for value in values if not isnan(value))
    return int if all(exact) else float
