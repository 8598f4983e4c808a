"""Layouts: what a fresh table looks like."""

import attrs

from golf_engine._checks import instance, validator, whole
from golf_engine._table.cards import DECK

MOST_COLUMNS = 12
MOST_DECKS = 2


@attrs.frozen(kw_only=True)
class Layout:
    """The shape of a fresh table. `str(layout)` is a label such as "7x5"."""

    columns: int = attrs.field(default=7, validator=validator(whole, 1, MOST_COLUMNS))
    depth: int = attrs.field(default=5, validator=validator(whole, 1))
    decks: int = attrs.field(default=1, validator=validator(whole, 1, MOST_DECKS))
    turn_first_card: bool = attrs.field(default=True, validator=validator(instance, bool))

    def __attrs_post_init__(self) -> None:
        needed = self.columns * self.depth + self.turn_first_card
        if needed > len(DECK) * self.decks:
            raise ValueError(
                f"{self} needs {needed} cards, but decks={self.decks} gives"
                f" {len(DECK) * self.decks}"
            )

    def __str__(self) -> str:
        decks = f"+{self.decks}-decks" if self.decks > 1 else ""
        waste = "" if self.turn_first_card else "+empty-waste"
        return f"{self.columns}x{self.depth}{decks}{waste}"
