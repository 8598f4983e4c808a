"""The strongest fair player, and hints."""

from math import prod
from random import Random

import attrs

from golf_engine._checks import real
from golf_engine._search import backends
from golf_engine._search.encoding import MOVES, ranks_of, tables_for, win_is_ruled_out
from golf_engine._search.fair.expectimax import NO_CHANCE, choose
from golf_engine._search.fair.runs import fair
from golf_engine._search.fair.strategies import choices, guide
from golf_engine._table.moves import Move
from golf_engine._table.state import PlayerView

_MOST_EFFORT = 10_000
_WORK = 150_000  # positions searched, at an effort of 1
_PROSPECTS = 300_000  # at an effort of 1, which covers the whole standard table
_MOST_PROSPECTS = 2_000_000


def _check_effort(effort: float) -> float:
    if real("effort", effort, 0, _MOST_EFFORT) == 0:
        raise ValueError("effort must be above 0")
    return float(effort)


@attrs.frozen(kw_only=True)
class Lookahead:
    """A strategy that weighs the orders the stock might come in, and may draw though a card fits.

    `effort` scales a budget of work, not of time, so every machine makes the same moves.
    """

    effort: float = attrs.field(default=1.0, converter=_check_effort)

    def __call__(self, view: PlayerView, rng: Random) -> Move:
        """The move with the best chance of a win; with no chance left, the guide's."""
        moves = choices(view)
        if len(moves) == 1:
            return moves[0]
        tables, columns = tables_for(view.rules), tuple(map(ranks_of, view.columns))
        top, unseen = view.waste[-1].rank, ranks_of(view.unseen)
        if win_is_ruled_out(tables, columns, top, unseen):  # spares finding the prospects
            return guide(view, rng)
        choice = (backends.native.choose if backends.backend() == "c" else choose)(
            tables,
            columns,
            top,
            unseen,
            _floors(columns, min(_PROSPECTS * self.effort, _MOST_PROSPECTS)),
            int(_WORK * self.effort),
        )
        return guide(view, rng) if choice == NO_CHANCE else MOVES[choice]


def hint(view: PlayerView, *, effort: float = 1.0) -> Move | None:
    """Lookahead's move, the same each time it is asked; None when there is no move."""
    player = Lookahead(effort=effort)
    return player(view, Random(0)) if fair(view).legal_moves() else None


def _floors(columns: tuple[bytes, ...], room: float) -> bytes:
    """How many cards to leave out at the bottom of each column, so that the prospects fit."""
    kept = [len(column) for column in columns]
    while prod(size + 1 for size in kept) > max(room, 1):
        kept[kept.index(max(kept))] -= 1
    return bytes(len(column) - size for column, size in zip(columns, kept, strict=True))
