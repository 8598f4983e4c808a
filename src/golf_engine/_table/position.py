"""What lies face up, and which moves it allows. Shared by states and views."""

from bisect import insort
from collections.abc import Iterable
from enum import StrEnum

import attrs

from golf_engine._checks import instance
from golf_engine._table.cards import Card, Pile
from golf_engine._table.layouts import Places, Shape
from golf_engine._table.moves import Move
from golf_engine._table.rules import RuleSet


class Status(StrEnum):
    """Whether a position has moves, is cleared, or has cards left and no move."""

    PLAYING = "playing"
    WON = "won"
    STUCK = "stuck"


@attrs.frozen(init=False, repr=False, eq=False)
class Position:
    """The base of GameState and PlayerView."""

    rules: RuleSet
    columns: tuple[Pile, ...]
    waste: Pile
    _stock: Pile  # in a view, every unseen card
    _shape: Shape
    _exposed: tuple[int, ...] = attrs.field(eq=False)  # the columns that show an exposed card
    _legal: tuple[Move, ...] = attrs.field(eq=False)

    def __init__(self) -> None:
        raise TypeError("start from GameState.start(deal, rules); state.view() gives a view")

    @property
    def top(self) -> Card | None:
        """The card to play on, or None on an empty waste."""
        return self.waste[-1] if self.waste else None

    @property
    def places(self) -> Places:
        """Each column's (x, y), in half card widths and rows from the top left."""
        return self._shape.places

    @property
    def covered_by(self) -> tuple[tuple[int, ...], ...]:
        """For each column, the columns that lie on it. It is covered while any holds a card."""
        return self._shape.covered_by

    @property
    def exposed(self) -> tuple[Card | None, ...]:
        """Each column's last card, or None where it is empty or covered."""
        cards: list[Card | None] = [None] * len(self.columns)
        for column in self._exposed:
            cards[column] = self.columns[column][-1]
        return tuple(cards)

    @property
    def hidden(self) -> tuple[int, ...]:
        """For each column, how many of its cards lie face down."""
        return self._shape.hidden_in(self.columns)

    @property
    def face_up(self) -> tuple[Pile, ...]:
        """For each column, the cards that lie face up, on top of the `hidden` ones."""
        if not self._shape.face_down:
            return self.columns
        return tuple([(card,) if card else () for card in self.exposed])

    @property
    def cards_left(self) -> int:
        """How many cards are still in the columns."""
        return sum(map(len, self.columns))

    @property
    def status(self) -> Status:
        """PLAYING, WON or STUCK."""
        if self._legal or self._awaits_turn_up():
            return Status.PLAYING
        return Status.STUCK if self._exposed else Status.WON

    def legal_moves(self) -> tuple[Move, ...]:
        """The plays from left to right, then Draw."""
        return self._legal

    def is_legal(self, move: Move) -> bool:
        """Whether `move` is among `legal_moves()`."""
        return instance("move", move, Move) in self._legal

    def to_svg(self, *, marked: Iterable[Move] = ()) -> str:
        """A picture of what a player sees, with the `marked` moves highlighted.

        Each exposed card, and the stock while it has cards, carries `data-move` with the text
        that `Move.parse` reads. `data-column`, `data-stock` and `data-waste` tell the piles apart.
        """
        from golf_engine._table.picture import table_picture  # few programs need it

        if not isinstance(marked, Iterable):
            raise TypeError(f"marked must be a list of moves, not {type(marked).__name__}")
        columns = zip(self.hidden, self.face_up, strict=True)
        return table_picture(
            [(None,) * count + cards for count, cards in columns],
            exposed=self.exposed,
            places=self.places,
            waste=self.waste,
            stock_size=self._stock_size(),
            marks={instance("a marked move", move, Move) for move in marked},
            rules_name=self.rules.name,
            ending=None if self.status is Status.PLAYING else self.status,
        )

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def _stock_size(self) -> int:
        return len(self._stock)

    def _awaits_turn_up(self) -> bool:
        """Whether a card is uncovered but not yet known, as only `PlayerView.after` leaves it."""
        return False

    def _after_play(self, column: int) -> tuple[tuple[Pile, ...], tuple[int, ...], Pile]:
        """The columns, the exposed ones and the waste once `column` has been played."""
        columns, exposed = list(self.columns), self._exposed
        cards = columns[column]
        columns[column] = cards[:-1]
        if len(cards) == 1:
            now_exposed = list(exposed)
            now_exposed.remove(column)
            for under in self._shape.lies_on[column]:
                if columns[under] and not self._shape.is_covered(under, columns):
                    insort(now_exposed, under)
            exposed = tuple(now_exposed)
        return tuple(columns), exposed, self.waste + cards[-1:]

    def __repr__(self) -> str:
        return (
            f"<{type(self).__name__} {self.rules.name}, {self.status}: {self.cards_left} left,"
            f" top {self.top}, {self._stock_size()} in stock>"
        )


def shape_in(position: Position) -> Shape:
    """The position's shape, for the layers that save or search it."""
    return position._shape
