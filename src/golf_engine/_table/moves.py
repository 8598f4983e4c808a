"""The two moves: play a column's card, or draw from the stock."""

import attrs

from golf_engine._checks import instance, integer, validator
from golf_engine._errors import FormatError
from golf_engine._table.layouts import MOST_COLUMNS


@attrs.frozen
class Move:
    """The base of `Play` and `Draw`. Later releases may add other moves."""

    @staticmethod
    def parse(text: str) -> "Move":
        """Read what `str(move)` gives, "3" or "draw" (also "d"), or raise FormatError."""
        word = instance("text", text, str).strip().lower()
        if word in ("draw", "d"):
            return DRAW
        if word.isdecimal() and len(word) < 10:
            return Play(int(word))
        raise FormatError(f"{text[:20]!r} is not a move; write a column's number or 'draw'")


@attrs.frozen(repr=False)
class Play(Move):
    """Move the exposed card of `column`, counted from 0, onto the waste."""

    column: int = attrs.field(validator=validator(integer))

    def __str__(self) -> str:
        return str(self.column)

    def __repr__(self) -> str:
        return f"Play({self.column})"


@attrs.frozen
class Draw(Move):
    """Turn the next stock card onto the waste."""

    def __str__(self) -> str:
        return "draw"


# Shared, so that listing moves builds none.
PLAYS = tuple(Play(column) for column in range(MOST_COLUMNS))
DRAW = Draw()
