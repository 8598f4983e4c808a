"""What a player remembers of a deal once an undo has hidden its cards again."""

from __future__ import annotations

import attrs

from golf_engine._checks import whole
from golf_engine._table.state import GameState
from golf_engine._table.views import PlayerView


@attrs.frozen
class Memory:
    """How far a player has seen into a deal.

    Cards come to light in a fixed order, so counts say it all: the most cards ever `drawn`, and
    for each column the fewest ever `hidden`.
    """

    drawn: int
    hidden: tuple[int, ...] = attrs.field(converter=tuple[int, ...])

    @staticmethod
    def of(state: GameState) -> Memory:
        """What the moves from the deal to `state` have shown."""
        return Memory(_drawn(state), state.hidden)

    def __or__(self, other: Memory) -> Memory:
        return Memory(max(self.drawn, other.drawn), map(min, self.hidden, other.hidden))

    def view(self, state: GameState) -> PlayerView:
        """`state` as seen by a player who remembers this much of its deal."""
        view = state.view()
        columns = zip(state.columns, self.hidden, view.hidden, strict=True)
        return view._knowing(
            state.deal.stock[_drawn(state) : self.drawn],
            tuple([cards[never_seen:hidden] for cards, never_seen, hidden in columns]),
        )

    def check(self, state: GameState) -> None:
        """Raise ValueError unless a player who has reached `state` can have seen just this."""
        whole("drawn", self.drawn, _drawn(state), len(state.deal.stock))
        if len(self.hidden) != len(state.columns):
            raise ValueError(f"hidden needs a number for each of {len(state.columns)} columns")
        for column, (count, most) in enumerate(zip(self.hidden, state.hidden, strict=True)):
            whole(f"hidden[{column}]", count, 0, most)
            if count < most and any(self.hidden[other] for other in state.covered_by[column]):
                raise ValueError(f"hidden[{column}] shows a card before those that lie on it")


def _drawn(state: GameState) -> int:
    return len(state.deal.stock) - len(state.stock)
