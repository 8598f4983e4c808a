"""Handing out an experiment's deals and collecting their outcomes, in any order."""

from collections.abc import Iterable
from itertools import islice

from golf_engine._experiments.games import deal_label
from golf_engine._experiments.plan import Cell
from golf_engine._experiments.progress import Progress
from golf_engine._experiments.results import Results
from golf_engine._table.deals import Deal

_PENDING = b"\xff"  # no game's outcome


class Ledger:
    """Grows as deals are handed out, by one byte for each game."""

    def __init__(self, cells: tuple[Cell, ...], deals: Iterable[int | Deal], count: int) -> None:
        self.waiting = count
        self.games = count * len(cells)
        self._cells = cells
        self._source = iter(deals)
        self._deals: list[int | Deal] = []
        self._outcomes = bytearray()
        self._done = 0

    def take(self, count: int) -> tuple[int, list[int | Deal]]:
        """The index of the next deal, and up to `count` deals from there."""
        start, deals = len(self._deals), list(islice(self._source, count))
        self._outcomes += _PENDING * (len(deals) * len(self._cells))
        self._deals += deals
        self.waiting -= len(deals)
        return start, deals

    def record(self, start: int, outcomes: bytes | bytearray, progress: Progress) -> None:
        """Enter the outcomes of whole deals from index `start`."""
        at = start * len(self._cells)
        self._outcomes[at : at + len(outcomes)] = outcomes
        self._done += len(outcomes)
        progress(self._done, self.games)

    def results(self) -> Results:
        """The deals on which every game has finished, so that all lines stay paired."""
        width = len(self._cells)
        firsts = self._outcomes[::width]
        deals = tuple(
            deal_label(deal, index)
            for index, deal in enumerate(self._deals)
            if firsts[index] != _PENDING[0]
        )
        return Results(self._cells, deals, bytes(self._outcomes.replace(_PENDING, b"")))
