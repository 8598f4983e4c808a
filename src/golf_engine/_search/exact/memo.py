"""The positions that the exact search has reached. c/memo.h is the twin of this file.

Who has drawn less can copy any line by skipping cards, so a position is worth another visit only
with fewer draws. Under forced play that is untrue, and the draws are part of the position.
"""

from collections import defaultdict
from itertools import accumulate
from operator import mul

from golf_engine._search.encoding import RANKS, Problem
from golf_engine._search.table import Table

_MOST_FLAT_BYTES = 4 << 20
_DRAW_COUNTS = 128
NEVER = 255  # more draws than any stock has


class Memo:
    """The fewest draws with which each stop, and each point of a run, has been reached.

    An entry is NEVER minus those draws, so that a fresh 0 means that it has not been.

    Each set of heights has a *row* of entries: one for stopping there, and others for going on
    from each top card. A small table's rows lie in one flat array, which is much faster, and tell
    top cards by their column, which keeps it small. Elsewhere they are told by their rank.
    """

    def __init__(self, problem: Problem, table: Table) -> None:
        width = len(problem.heights)
        strides = list(
            accumulate((height + 1 for height in problem.heights), mul, initial=width + 1)
        )
        self.entries: bytearray | defaultdict[int, int]
        if strides[-1] <= _MOST_FLAT_BYTES and not table.forced_play:
            self.entries = bytearray(strides[-1])
            self.row_steps = [strides[card.column] for card in table.cards]
            self.run_offsets = [card.column for card in table.cards]
            self.stop_offset = width
        else:
            self.entries = defaultdict(int)
            self.row_steps = [card.unit * RANKS for card in table.cards]
            self.run_offsets = [card.rank for card in table.cards]
            self.stop_offset = 0
        self.first_row = sum(self.row_steps)
        self.exact_draws = table.forced_play

    def is_new(self, key: int, drawn: int) -> bool:
        """Enter a row plus an offset, unless it has been reached with no more draws."""
        if self.exact_draws:
            key = key * _DRAW_COUNTS + drawn
        if self.entries[key] >= NEVER - drawn:
            return False
        self.entries[key] = NEVER - drawn
        return True
