"""An experiment's results."""

from __future__ import annotations

import os
from collections.abc import Iterator
from typing import TYPE_CHECKING, TypedDict

import attrs

from golf_engine._checks import instance
from golf_engine._experiments import display
from golf_engine._experiments.files import write_whole
from golf_engine._experiments.games import strokes_in, won_in
from golf_engine._experiments.plan import Cell
from golf_engine._experiments.spreadsheet import csv_lines
from golf_engine._experiments.summaries import Comparison, Summary, compare, summarise

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Row(TypedDict):
    """One game. `won` is None where the solver could not tell; PERFECT has no `strokes`."""

    rules: str
    layout: str
    player: str
    deal: str
    won: bool | None
    strokes: int | None


@attrs.frozen(repr=False)
class Results:
    """What `run` found. It prints as a table, with one line for each of its `summaries`."""

    _cells: tuple[Cell, ...]
    _deals: tuple[int | str, ...]
    _outcomes: bytes  # deal by deal, and within a deal cell by cell
    summaries: tuple[Summary, ...] = attrs.field(init=False)

    def __attrs_post_init__(self) -> None:
        cells = self._cells if self._deals else ()
        summaries = tuple(summarise(cell, self._games_of(cell)) for cell in cells)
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

    def compare(self, summary_a: Summary, summary_b: Summary) -> Comparison:
        """The first win rate minus the second. Pairing by deal narrows the interval."""
        games = []
        for summary in (summary_a, summary_b):
            if instance("a summary", summary, Summary) not in self.summaries:
                raise ValueError("only summaries of these results can be paired")
            games.append(self._games_of(Cell(summary.rules, summary.layout, summary.player)))
        return compare(*games)

    def rows(self) -> list[Row]:
        """One dict for each game, ready for `pandas.DataFrame`."""
        return list(self._rows())

    def to_csv(self, path: str | os.PathLike[str]) -> None:
        """Write the rows. If that fails, an earlier file is left whole.

        A label that a spreadsheet would run as a formula gets a leading '.
        """
        labels = [label for cell in self._cells for label in cell]
        keys = list(Row.__annotations__)
        write_whole(
            os.fsdecode(path),
            lambda: csv_lines(keys, (row.values() for row in self._rows()), labels),
        )

    def plot(self) -> Figure:
        """A matplotlib figure of the win rates and their intervals. Needs the extra `plot`."""
        return display.plot(self.summaries)

    def _games_of(self, cell: Cell) -> bytes:
        return self._outcomes[self._cells.index(cell) :: len(self._cells)]

    def _rows(self) -> Iterator[Row]:
        for cell in self._cells:
            for deal, outcome in zip(self._deals, self._games_of(cell), strict=True):
                yield Row(
                    rules=cell.rules,
                    layout=cell.layout,
                    player=cell.player,
                    deal=str(deal),
                    won=won_in(outcome),
                    strokes=strokes_in(outcome),
                )

    def __str__(self) -> str:
        return display.text_table(self.summaries)

    def _repr_html_(self) -> str:
        return display.html_table(self.summaries)

    def __repr__(self) -> str:
        return f"<Results: {len(self.summaries)} summaries of {len(self._deals):,} deals>"
