"""Layouts: where a table's columns stand, which of them lie on which, and how they are dealt."""

from collections.abc import Iterable, Sequence, Sized
from functools import lru_cache
from itertools import pairwise
from typing import ClassVar

import attrs

from golf_engine._checks import instance, integer, typed, validator, whole
from golf_engine._errors import FormatError
from golf_engine._table.cards import DECK, JOKERS, Card, Pile, Rank, Suit

Place = tuple[int, int]  # x in half card widths, y in rows
Places = tuple[Place, ...]

CARD_WIDTH = 2
MOST_COLUMNS = 52
MOST_DECKS = 2
WIDEST, TALLEST = 200, 52  # room for any 52 cards, and small enough to print

FACE_DOWN, CLEARED = "??", "--"

# With these, the search can keep the heights of all columns in one machine word.
_NARROW_TABLE = 12
_MOST_ON_A_WIDE_TABLE = 52


@attrs.frozen(cache_hash=True, repr=False)
class Shape:
    """What a table keeps through a whole game: its places, and whether cards lie face down."""

    places: Places
    face_down: bool
    settled: Places | None = attrs.field(eq=False)  # the places as a Deal or a save holds them
    covered_by: tuple[tuple[int, ...], ...] = attrs.field(eq=False)
    lies_on: tuple[tuple[int, ...], ...] = attrs.field(eq=False)

    def is_covered(self, column: int, piles: Sequence[object]) -> bool:
        """Whether a column that lies on `column` holds a card. `piles` are cards or counts."""
        for other in self.covered_by[column]:  # noqa: SIM110 - any() slows every move
            if piles[other]:
                return True
        return False

    def exposed_in(self, piles: Sequence[object]) -> tuple[int, ...]:
        """The columns that hold a card and are not covered."""
        filled = [column for column, pile in enumerate(piles) if pile]
        return tuple([column for column in filled if not self.is_covered(column, piles)])

    def hidden_in(self, columns: Sequence[Sized]) -> tuple[int, ...]:
        """How many of each column's cards lie face down: with `face_down`, all but the exposed."""
        if not self.face_down:
            return (0,) * len(columns)
        exposed = self.exposed_in(columns)
        return tuple([len(cards) - (column in exposed) for column, cards in enumerate(columns)])


@lru_cache(maxsize=256)
def shape_of(columns: int, places: Places | None, face_down: bool) -> Shape:
    """The shape of a table whose places have been through `settle_places`."""
    spots = places or plain_row(columns)

    def neighbours(rows_on: int) -> tuple[tuple[int, ...], ...]:
        return tuple(
            tuple(i for i, (x2, y2) in enumerate(spots) if y2 == y + rows_on and _overlap(x, x2))
            for x, y in spots
        )

    return Shape(spots, face_down, places, covered_by=neighbours(1), lies_on=neighbours(-1))


def plain_row(columns: int) -> Places:
    """Golf's places: side by side."""
    return tuple((CARD_WIDTH * column, 0) for column in range(columns))


def as_places(given: Iterable[Iterable[int]] | None) -> Places | None:
    """`given` as pairs of ints, or TypeError."""
    if given is None:
        return None
    try:
        pairs = [(x, y) for x, y in given]
    except (TypeError, ValueError):
        raise TypeError("places must be a sequence of (x, y) pairs, or None") from None
    return tuple((integer("a place's x", x), integer("a place's y", y)) for x, y in pairs)


def settle_places(pairs: Places | None, columns: int) -> Places | None:
    """`pairs`, checked and shifted to start at 0. A plain row becomes None."""
    if pairs is None:
        return None
    if len(pairs) != columns:
        raise ValueError(f"there are {len(pairs)} places for {columns} columns")
    for (y, x), (next_y, next_x) in pairwise(sorted((y, x) for x, y in pairs)):
        if y == next_y and _overlap(x, next_x):
            raise ValueError(f"the places {x, y} and {next_x, y} overlap: keep them 2 apart")
    left, top = min(x for x, _ in pairs), min(y for _, y in pairs)
    places = tuple((x - left, y - top) for x, y in pairs)
    if any(x >= WIDEST or y >= TALLEST for x, y in places):
        raise ValueError(f"places must lie within {WIDEST} half card widths and {TALLEST} rows")
    return None if places == plain_row(columns) else places


def check_heights(heights: Sequence[int], places: Places | None) -> None:
    """Refuse columns of these heights where the table cannot hold them."""
    if places and max(heights) > 1 and any(y for _, y in places):
        raise ValueError(
            f"on a table of several rows a column holds at most one card, not {max(heights)}"
        )
    if len(heights) > _NARROW_TABLE and sum(heights) > _MOST_ON_A_WIDE_TABLE:
        raise ValueError(
            f"more than {_NARROW_TABLE} columns hold at most {_MOST_ON_A_WIDE_TABLE} cards,"
            f" not {sum(heights)}"
        )


def pile_names(hidden: int, face_up: Pile) -> list[str]:
    """A column as a player sees it, the exposed card last."""
    return [FACE_DOWN] * hidden + list(map(str, face_up))


def table_lines(columns: Sequence[Sequence[str]], places: Places) -> list[str]:
    """Each column's names, running down from its place."""
    if places == plain_row(len(places)):
        card_pitch = 3
    else:  # half a card must be whole characters, and a bare gap would hide the shape
        card_pitch, columns = 4, [names or [CLEARED] for names in columns]
    cells = [
        (y + depth, x * card_pitch // CARD_WIDTH, name)
        for (x, y), names in zip(places, columns, strict=True)
        for depth, name in enumerate(names)
    ]
    lines = [""] * max((line + 1 for line, _, _ in cells), default=0)
    for line, indent, name in sorted(cells):
        lines[line] = lines[line].ljust(indent) + name
    return lines


def _overlap(x: int, other_x: int) -> bool:
    return abs(x - other_x) < CARD_WIDTH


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
