"""Layouts: what a fresh table looks like."""

from __future__ import annotations

from collections.abc import Iterable
from typing import ClassVar

import attrs

from golf_engine._checks import instance, validator, whole
from golf_engine._table.cards import DECK, JOKERS, Card, Rank, Suit
from golf_engine._table.shapes import MOST_COLUMNS, Places, check_heights, settle_places
from golf_engine._table.sketches import places_in

MOST_DECKS = 2


@attrs.frozen(init=False, repr=False)
class Layout:
    """The shape of a fresh table. `str(layout)` is a label such as "7x5".

    `places` gives each column an (x, y), in half card widths and rows; None is one row. With
    `face_down`, only exposed cards show. `jokers` counts those of each deck, and `last_card` is
    taken out of the shuffled deck and dealt last.
    """

    TRIPEAKS: ClassVar[Layout]
    BLACK_HOLE: ClassVar[Layout]
    ALL_IN_A_ROW: ClassVar[Layout]

    __match_args__ = ()

    columns: int
    depth: int = attrs.field(validator=validator(whole, 1))
    decks: int = attrs.field(validator=validator(whole, 1, MOST_DECKS))
    turn_first_card: bool = attrs.field(validator=validator(instance, bool))
    places: Places | None
    face_down: bool = attrs.field(validator=validator(instance, bool))
    jokers: int = attrs.field(validator=validator(whole, 0, len(JOKERS)))
    last_card: Card | None = attrs.field(
        validator=attrs.validators.optional(validator(instance, Card))
    )

    def __init__(
        self,
        *,
        columns: int = 7,
        depth: int = 5,
        decks: int = 1,
        turn_first_card: bool = True,
        places: Iterable[Iterable[int]] | None = None,
        face_down: bool = False,
        jokers: int = 0,
        last_card: Card | None = None,
    ) -> None:
        columns = whole("columns", columns, 1, MOST_COLUMNS)
        settled = settle_places(places, columns)
        self.__attrs_init__(
            columns, depth, decks, turn_first_card, settled, face_down, jokers, last_card
        )

    def __attrs_post_init__(self) -> None:
        check_heights([self.depth] * self.columns, self.places)
        needed = self.columns * self.depth + self.turn_first_card
        if needed > _pack_size(self):
            raise ValueError(
                f"{self} needs {needed} cards, but decks={self.decks} gives {_pack_size(self)}"
            )
        if self.last_card in JOKERS[self.jokers :]:
            raise ValueError(
                f"last_card {self.last_card} is not in a deck with jokers={self.jokers}"
            )

    @staticmethod
    def from_picture(
        picture: str,
        *,
        face_down: bool = False,
        decks: int = 1,
        turn_first_card: bool = True,
        jokers: int = 0,
    ) -> Layout:
        """A table with one card at each mark of `picture`, numbered in reading order.

        A character is half a card wide, and a line is a row. Raises FormatError, naming the row.
        """
        pack = Layout(
            face_down=face_down, decks=decks, turn_first_card=turn_first_card, jokers=jokers
        )
        places = places_in(instance("picture", picture, str), _pack_size(pack) - turn_first_card)
        return attrs.evolve(pack, columns=len(places), depth=1, places=places)

    def __str__(self) -> str:
        return _NAMES.get(self) or "+".join(_label_parts(self))

    def __repr__(self) -> str:
        golf = f"columns={self.columns}, depth={self.depth}, decks={self.decks}"
        shown = [f"{golf}, turn_first_card={self.turn_first_card}"]
        for name in ("places", "face_down", "jokers", "last_card"):
            if value := getattr(self, name):
                shown.append(f"{name}={value!r}")
        return f"Layout({', '.join(shown)})"


def _pack_size(layout: Layout) -> int:
    return (len(DECK) + layout.jokers) * layout.decks


def _label_parts(layout: Layout) -> Iterable[str]:
    yield f"{layout.columns}x{layout.depth}"
    if layout.places:
        from binascii import crc32  # few programs need it

        yield f"shape-{crc32(repr(layout.places).encode()):08x}"
    if layout.decks > 1:
        yield f"{layout.decks}-decks"
    if not layout.turn_first_card:
        yield "empty-waste"
    if layout.face_down:
        yield "face-down"
    if layout.jokers:
        yield f"{layout.jokers}-joker{'s' * (layout.jokers > 1)}"
    if layout.last_card:
        yield f"{layout.last_card}-last"


_ACE_OF_SPADES = Card(Rank.ACE, Suit.SPADES)

Layout.TRIPEAKS = Layout.from_picture(
    """
       #     #     #
      # #   # #   # #
     # # # # # # # # #
    # # # # # # # # # #
    """,
    face_down=True,
)
Layout.BLACK_HOLE = Layout(columns=17, depth=3, last_card=_ACE_OF_SPADES)
Layout.ALL_IN_A_ROW = Layout(columns=13, depth=4, turn_first_card=False, last_card=_ACE_OF_SPADES)

_NAMES = {
    Layout.TRIPEAKS: "tripeaks",
    attrs.evolve(Layout.TRIPEAKS, face_down=False): "tripeaks+face-up",
    Layout.BLACK_HOLE: "black-hole",
    Layout.ALL_IN_A_ROW: "all-in-a-row",
}
