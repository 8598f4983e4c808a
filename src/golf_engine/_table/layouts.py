"""Layouts: what a fresh table looks like."""

from collections.abc import Iterable
from typing import ClassVar

import attrs

from golf_engine._checks import instance, typed, validator, whole
from golf_engine._errors import FormatError
from golf_engine._table.cards import DECK, JOKERS, Card, Rank, Suit
from golf_engine._table.shapes import (
    CARD_WIDTH,
    MOST_COLUMNS,
    TALLEST,
    WIDEST,
    Place,
    Places,
    as_places,
    check_heights,
    settle_places,
)

MOST_DECKS = 2


@attrs.frozen(kw_only=True, repr=False)
class Layout:
    """The shape of a fresh table. `str(layout)` is a label such as "7x5".

    `places` gives each column an (x, y), in half card widths and rows; None is one row. With
    `face_down`, only exposed cards show. `jokers` counts those of each deck, and `last_card` is
    taken out of the shuffled deck and dealt last. `stock` is how many cards the stock gets, and
    the last of the shuffle are then set aside unseen. A size that sets none aside becomes None.
    """

    TRIPEAKS: ClassVar["Layout"]
    BLACK_HOLE: ClassVar["Layout"]
    ALL_IN_A_ROW: ClassVar["Layout"]

    columns: int = attrs.field(default=7, validator=validator(whole, 1, MOST_COLUMNS))
    depth: int = attrs.field(default=5, validator=validator(whole, 1))
    decks: int = attrs.field(default=1, validator=validator(whole, 1, MOST_DECKS))
    turn_first_card: bool = attrs.field(default=True, validator=typed)
    places: Places | None = attrs.field(default=None, converter=as_places)
    face_down: bool = attrs.field(default=False, validator=typed)
    jokers: int = attrs.field(default=0, validator=validator(whole, 0, len(JOKERS)))
    last_card: Card | None = attrs.field(default=None, validator=validator(instance, Card))
    stock: int | None = attrs.field(default=None, validator=validator(whole))

    def __attrs_post_init__(self) -> None:
        object.__setattr__(self, "places", settle_places(self.places, self.columns))
        check_heights([self.depth] * self.columns, self.places)
        spare = spare_cards(self)
        if spare < 0:
            needed = _pack_size(self) - spare
            raise ValueError(
                f"{self} needs {needed} cards, but decks={self.decks} gives {_pack_size(self)}"
            )
        if self.last_card in JOKERS[self.jokers :]:
            raise ValueError(
                f"last_card {self.last_card} is not in a deck with jokers={self.jokers}"
            )
        if self.stock == spare:
            object.__setattr__(self, "stock", None)
        elif self.stock is not None and self.stock > spare:
            raise ValueError(
                f"stock must be at most {spare}, not {self.stock}: the table and the waste take"
                f" the rest of the pack's {_pack_size(self)} cards"
            )

    @staticmethod
    def from_picture(
        picture: str,
        *,
        face_down: bool = False,
        decks: int = 1,
        turn_first_card: bool = True,
        jokers: int = 0,
        stock: int | None = None,
    ) -> "Layout":
        """A table with one card at each mark of `picture`, numbered in reading order.

        A character is half a card wide, and a line is a row, so nothing is covered across a blank
        line. Use one mark throughout, with spaces between, in at most 52 rows of 200 characters;
        tabs may only indent all lines alike. Raises FormatError, naming the row.
        """
        pack = Layout(
            face_down=face_down, decks=decks, turn_first_card=turn_first_card, jokers=jokers
        )
        places = _places_in(instance("picture", picture, str), _pack_size(pack) - turn_first_card)
        return attrs.evolve(pack, columns=len(places), depth=1, places=places, stock=stock)

    def __str__(self) -> str:
        if self.stock is not None:
            return f"{attrs.evolve(self, stock=None)}+stock-{self.stock}"
        return _NAMES.get(self) or "+".join(_label_parts(self))

    def __repr__(self) -> str:
        golf = f"columns={self.columns}, depth={self.depth}, decks={self.decks}"
        shown = [f"{golf}, turn_first_card={self.turn_first_card}"]
        for name in ("places", "face_down", "jokers", "last_card"):
            if value := getattr(self, name):
                shown.append(f"{name}={value!r}")
        if self.stock is not None:
            shown.append(f"stock={self.stock}")
        return f"Layout({', '.join(shown)})"


def spare_cards(layout: Layout) -> int:
    """How many cards the table and the waste leave, for the stock or to be set aside."""
    return _pack_size(layout) - layout.columns * layout.depth - layout.turn_first_card


def stock_size(layout: Layout) -> int:
    """How many cards a fresh table has in its stock."""
    return spare_cards(layout) if layout.stock is None else layout.stock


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


def _places_in(picture: str, cards: int) -> list[Place]:
    """The place of each mark in reading order. At most `cards` can be dealt to them."""
    places: list[Place] = []
    rows = _rows(picture)
    mark = rows[0].strip()[0]
    for y, row in enumerate(rows):
        try:
            if len(row) > WIDEST or y >= TALLEST:
                limit = f"{TALLEST} rows of {WIDEST} characters"
                raise FormatError(f"it is too large: the limit is {limit}")
            places += [(x, y) for x in _marks_in(row, mark)]
            if (count := len(places)) > MOST_COLUMNS:
                raise FormatError(f"it is too large: the limit is {MOST_COLUMNS} marks")
            if count > cards:
                raise FormatError(f"it needs {count} cards so far, but the deck has {cards}")
        except FormatError as error:
            raise FormatError(f"row {y + 1} of the picture: {error}") from None
    return places


def _rows(picture: str) -> list[str]:
    """The lines from the first mark to the last, without the indentation that they share."""
    from textwrap import dedent  # few programs need it

    lines = [line.rstrip() for line in picture.lstrip("\ufeff").splitlines()]
    if not any(lines):
        raise FormatError("the picture is empty: draw a mark such as # for each card")
    return dedent("\n".join(lines)).strip("\n").split("\n")


def _marks_in(row: str, mark: str) -> list[int]:
    found: list[int] = []
    for x, character in enumerate(row):
        if not _fills_one_cell(character):
            raise FormatError(f"{character!r} has no sure width; use spaces, and a mark such as #")
        if character.isspace():
            continue
        if character != mark:  # one of the two may be meant as a gap
            raise FormatError(f"it has both {mark!r} and {character!r}; use one mark, and spaces")
        if found and x - found[-1] < CARD_WIDTH:
            raise FormatError("two marks overlap; leave a space between them")
        found.append(x)
    return found


def _fills_one_cell(character: str) -> bool:
    from unicodedata import category, east_asian_width  # few programs need it

    is_control_or_accent = category(character) in ("Cc", "Cf", "Me", "Mn")
    return not is_control_or_accent and east_asian_width(character) not in ("W", "F")


_ACE_OF_SPADES = Card(Rank.ACE, Suit.SPADES)

_THREE_PEAKS = (
    "   #     #     #   ",
    "  # #   # #   # #  ",
    " # # # # # # # # # ",
    "# # # # # # # # # #",
)

Layout.TRIPEAKS = Layout(  # not by from_picture, whose imports would slow every start
    columns=28,
    depth=1,
    places=[(x, y) for y, row in enumerate(_THREE_PEAKS) for x, at in enumerate(row) if at == "#"],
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
