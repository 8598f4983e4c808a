"""Where a table's columns stand, and which of them lie on which, and that shape as text."""

from collections.abc import Iterable, Sequence, Sized
from functools import lru_cache
from itertools import pairwise

import attrs

from golf_engine._checks import integer
from golf_engine._table.cards import Pile

Place = tuple[int, int]  # x in half card widths, y in rows
Places = tuple[Place, ...]

CARD_WIDTH = 2
MOST_COLUMNS = 52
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
