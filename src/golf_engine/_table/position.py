"""What lies face up, and which moves it allows. Shared by states and views."""

from __future__ import annotations

from enum import StrEnum
from itertools import zip_longest

import attrs

from golf_engine._checks import instance
from golf_engine._errors import IllegalMoveError, Refusal
from golf_engine._table.cards import Card, Pile, spell
from golf_engine._table.moves import Draw, Move, Play
from golf_engine._table.rules import RuleSet, what_fits


class Status(StrEnum):
    """Whether a position has moves, is cleared, or has cards left and no move."""

    PLAYING = "playing"
    WON = "won"
    STUCK = "stuck"


@attrs.frozen(init=False, repr=False)
class Position:
    """The base of GameState and PlayerView."""

    rules: RuleSet
    columns: tuple[Pile, ...]
    waste: Pile
    _stock: Pile
    _legal: tuple[Move, ...] = attrs.field(eq=False)

    def __init__(self) -> None:
        raise TypeError("start from GameState.start(deal, rules); state.view() gives a view")

    @property
    def top(self) -> Card | None:
        """The card to play on, or None on an empty waste."""
        return self.waste[-1] if self.waste else None

    @property
    def exposed(self) -> tuple[Card | None, ...]:
        """Each column's last card, or None where it is empty."""
        return tuple([column[-1] if column else None for column in self.columns])

    @property
    def cards_left(self) -> int:
        """How many cards are still in the columns."""
        return sum(map(len, self.columns))

    @property
    def status(self) -> Status:
        """PLAYING, WON or STUCK."""
        if self._legal:
            return Status.PLAYING
        return Status.STUCK if any(self.columns) else Status.WON

    def legal_moves(self) -> tuple[Move, ...]:
        """The plays from left to right, then Draw."""
        return self._legal

    def is_legal(self, move: Move) -> bool:
        """Whether `move` is among `legal_moves()`."""
        return instance("move", move, Move) in self._legal

    def _after_play(self, index: int) -> tuple[tuple[Pile, ...], Pile]:
        """The columns and the waste once column `index` has been played."""
        columns = list(self.columns)
        column = columns[index]
        columns[index] = column[:-1]
        return tuple(columns), self.waste + column[-1:]

    def _refusal(self, move: Move) -> Exception:
        """Explain why `move` is not legal. No message numbers a column: people count from 1."""
        if not isinstance(move, Play | Draw):
            return TypeError(f"move must be a Play or a Draw, not {type(move).__name__}")
        if self.status is Status.WON:
            return IllegalMoveError(Refusal.GAME_OVER, "the game is already won")
        if isinstance(move, Draw):
            if not self._stock:
                return IllegalMoveError(Refusal.EMPTY_STOCK, "the stock is empty")
            return IllegalMoveError(Refusal.MUST_PLAY, "a card fits, so it must be played")
        if not 0 <= move.column < len(self.columns):
            why = f"there is no such column on a table of {len(self.columns)}"
            return IllegalMoveError(Refusal.NO_SUCH_COLUMN, why)
        card, top = self.exposed[move.column], self.top
        if card is None:
            return IllegalMoveError(Refusal.EMPTY_COLUMN, "that column is empty")
        if top is None:
            why = f"{card} does not fit on an empty waste: draw first"
        else:
            why = f"{card} does not fit on {top}: {what_fits(self.rules, top.rank)}"
        return IllegalMoveError(Refusal.DOES_NOT_FIT, why)

    def __str__(self) -> str:
        rows = zip_longest(*self.columns, fillvalue="  ")
        lines = [" ".join(map(str, row)).rstrip() for row in rows]
        waste = spell(self.waste) or "-"
        return "\n".join([*lines, f"Waste: {waste}", f"Stock: {len(self._stock)}"])

    def __repr__(self) -> str:
        return (
            f"<{type(self).__name__} {self.rules.name}, {self.status}: {self.cards_left} left,"
            f" top {self.top}, {len(self._stock)} in stock>"
        )
