"""Rules and cards in the form that the searches take, in C and in Python alike.

Each card in a column must be played on its own earlier card. So for any set of ranks, the
cards that those ranks may follow must be at least as many as the column cards of those
ranks (Hall's condition). The surplus is the set's *slack*, and a negative slack rules a
win out. All slacks are kept side by side, one byte-wide *lane* each, biased by 128, so one
addition updates them all and a cleared top bit shows a negative one.

A position's *tally* is its slacks and, for each top rank, the columns whose card fits. It
leaves out the top card, so it is a plain sum over the columns and the stock.
"""

from functools import lru_cache
from typing import NamedTuple

from golf_engine._table.cards import Pile
from golf_engine._table.moves import DRAW, PLAYS, Move
from golf_engine._table.rules import RuleSet, followers_of

RANKS = 14  # rank 0 is no card: an empty column or waste
LANES = 64
DRAW_CODE = 255  # in a line, where the other bytes are columns
MOVES: dict[int, Move] = {**dict(enumerate(PLAYS)), DRAW_CODE: DRAW}
GUARD = int.from_bytes(b"\x80" * LANES)
FITTING_AT = [8 * LANES + 16 * top for top in range(RANKS)]  # where in a tally, by top rank
COLUMN_BITS = 0xFFF
PLACE_AT = 8 * LANES + 16 * RANKS
MOST_SPARE = 23  # any more could overflow a lane, which may already hold 104 cards

# Any sets are sound. Ranks two apart compete for the same cards, so chains of them cut most.
_SETS = [
    {(first + 2 * step) % 13 + 1 for step in range(length)}
    for length in range(1, 6)
    for first in range(13)
][:LANES]


class Tables(NamedTuple):
    """Three tables with a row for each rank, and whether play is forced."""

    fits: bytes  # 1 for each rank that may be played on this one
    needs: bytes  # 1 in each lane whose set holds this rank
    gives: bytes  # 1 in each lane whose set has a rank that may be played on this one
    forced_play: bool


@lru_cache(maxsize=64)
def tables_for(rules: RuleSet) -> Tables:
    """The tables of `rules`."""
    followers = followers_of(rules)[:RANKS]
    return Tables(
        fits=bytes(card in fitting for fitting in followers for card in range(RANKS)),
        needs=bytes(rank in ranks for rank in range(RANKS) for ranks in _SETS),
        gives=bytes(bool(fitting & ranks) for fitting in followers for ranks in _SETS),
        forced_play=rules.forced_play,
    )


def unbounded(tables: Tables) -> Tables:
    """`tables` with every slack held at its starting value."""
    return tables._replace(needs=bytes(RANKS * LANES), gives=bytes(RANKS * LANES))


def ranks_of(cards: Pile) -> bytes:
    """One byte for each card."""
    return bytes([card.rank for card in cards])


class Rung(NamedTuple):
    """One column at one height."""

    tally: int  # what it adds to a position's tally
    step: int  # what playing its exposed card adds
    rank: int


class Table:
    """For the searches in Python, what c/table.h is for C. A tally is one big int.

    A position's heights are an int too, with a field of bits for each column. The top of its
    tally is its place in a flat memo, which has a byte for each column and one more.
    """

    def __init__(self, tables: Tables, columns: tuple[bytes, ...]) -> None:
        fitting, self.needs, self.gives = _as_ints(tables)
        self.forced_play = tables.forced_play
        self.cards_left = sum(map(len, columns))
        self.heights = 0
        self.columns: list[tuple[int, int, list[Rung]]] = []  # shift, mask, rungs
        shift, self.places = 0, len(columns) + 1
        for index, column in enumerate(columns):
            rungs, slack = [Rung(0, 0, 0)], 0
            for height, rank in enumerate(column, 1):
                slack += self.gives[rank] - self.needs[rank]
                tally = slack + (fitting[rank] << index) + (height * self.places << PLACE_AT)
                rungs.append(Rung(tally, rungs[-1].tally - tally, rank))
            bits = len(column).bit_length()
            self.columns.append((shift, (1 << bits) - 1, rungs))
            self.heights |= len(column) << shift
            shift += bits
            self.places *= len(column) + 1

    def tally(self, heights: int, stock_tally: int) -> int:
        """The tally of a position."""
        for shift, mask, rungs in self.columns:
            stock_tally += rungs[heights >> shift & mask][0]
        return stock_tally

    def opening_tally(self, stock: bytes) -> int:
        """The tally before any move, which the stock's order does not affect."""
        return self.tally(self.heights, GUARD + sum(self.gives[rank] for rank in stock))

    def may_draw(self, tally: int, fitting: int) -> bool:
        """Whether a draw is allowed beside the `fitting` columns, and leaves a win possible."""
        return tally & GUARD == GUARD and not (fitting and self.forced_play)


def win_is_ruled_out(tables: Tables, columns: tuple[bytes, ...], top: int, stock: bytes) -> bool:
    """Whether some slack is negative even with the top card counted."""
    table = Table(tables, columns)
    return table.opening_tally(stock) + table.gives[top] & GUARD != GUARD


@lru_cache(maxsize=64)
def _as_ints(tables: Tables) -> tuple[list[int], list[int], list[int]]:
    ranks = range(RANKS)

    def lanes(table: bytes) -> list[int]:
        return [int.from_bytes(table[rank * LANES :][:LANES], "little") for rank in ranks]

    fitting = [
        sum(tables.fits[top * RANKS + rank] << FITTING_AT[top] for top in ranks) for rank in ranks
    ]
    return fitting, lanes(tables.needs), lanes(tables.gives)
