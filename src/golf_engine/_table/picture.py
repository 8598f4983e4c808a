"""A table as an SVG picture: the columns at their places, and below them the stock and waste."""

from collections.abc import Iterable, Iterator, Set
from html import escape
from math import ceil

from golf_engine._checks import instance
from golf_engine._table.cards import DECK, Card, Pile
from golf_engine._table.faces import BACK, HEIGHT, INDEX_HEIGHT, OUTLINE, WIDTH, face, spoken
from golf_engine._table.moves import DRAW, PLAYS, Move
from golf_engine._table.position import Position, Status
from golf_engine._table.shapes import CARD_WIDTH, Places, plain_row

_FELT, _FELT_IN_SHADE, _CHALK, _HIGHLIGHT = "#17694a", "#125a3f", "#d5ebdf", "#ffc61a"

_MARGIN, _GAP = 14, 6
_HALF_CARD = (WIDTH + _GAP) // CARD_WIDTH
_ROW = HEIGHT // 2
_CAPTION = 30
_LEAST_WIDTH = 400  # what the stock, the waste and the caption need
_LONGEST_ROW = 10  # more cards side by side would be too small to touch on a phone
_GOLF_DEPTH = 5
_LONGEST_NAME = 36
_WASTE_SHOWN, _WASTE_FAN = 3, 36

_Point = tuple[int, int]


def table_picture(position: Position, stock_size: int, marked: Iterable[Move]) -> str:
    """See `Position.to_svg`. It asks the position only for what a player sees."""
    if not isinstance(marked, Iterable):
        raise TypeError(f"marked must be a list of moves, not {type(marked).__name__}")
    marks = {instance("a marked move", move, Move) for move in marked}
    columns = [
        (None,) * count + cards
        for count, cards in zip(position.hidden, position.face_up, strict=True)
    ]
    column_height = _column_height(columns, position.places)
    corners = _corners(position.places, column_height)
    table_width = max(x for x, _ in corners) + WIDTH
    width = max(table_width + 2 * _MARGIN, _LEAST_WIDTH)
    corners = [(x + (width - table_width) // 2, y + _MARGIN) for x, y in corners]
    piles_y = max(y for _, y in corners) + column_height + _MARGIN
    height = piles_y + HEIGHT + _CAPTION
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
            f' viewBox="0 0 {width} {height}" role="group" aria-label="The table"'
            ' font-family="Helvetica,Arial,sans-serif" font-weight="bold" text-anchor="middle">',
            f'<rect width="{width}" height="{height}" rx="14" fill="{_FELT}"/>',
            *map(_empty_place, corners),
            *_columns(columns, position.exposed, corners, marks),
            _stock(stock_size, (width // 2 - 2 * WIDTH, piles_y), DRAW in marks),
            *_waste(position.waste, (width // 2 + WIDTH // 2, piles_y)),
            f'<text x="{width // 2}" y="{height - 10}" font-size="12" font-weight="normal"'
            f' fill="{_CHALK}">{_caption(position)}</text>',
            "</svg>",
        ]
    )


def _column_height(columns: list[tuple[Card | None, ...]], places: Places) -> int:
    """Room for a column as it was probably dealt, so that the picture keeps its size in play."""
    if any(y for _, y in places):
        return HEIGHT
    depth = max(min(_GOLF_DEPTH, len(DECK) // len(columns)), *map(len, columns))
    return HEIGHT + (depth - 1) * INDEX_HEIGHT


def _corners(places: Places, column_height: int) -> list[_Point]:
    """Each column's top left corner. A long plain row is broken into centred lines."""
    count = len(places)
    if count <= _LONGEST_ROW or places != plain_row(count):
        return [(x * _HALF_CARD, y * _ROW) for x, y in places]
    length = ceil(count / ceil(count / _LONGEST_ROW))
    corners = []
    for column in range(count):
        line, along = divmod(column, length)
        indent = max(0, (line + 1) * length - count)
        x = (along * CARD_WIDTH + indent) * _HALF_CARD
        corners.append((x, line * (column_height + _MARGIN)))
    return corners


def _columns(
    columns: list[tuple[Card | None, ...]],
    exposed: tuple[Card | None, ...],
    corners: list[_Point],
    marks: Set[Move],
) -> Iterator[str]:
    """From the top down, since a card must be drawn after those that it lies on."""
    for column in sorted(range(len(columns)), key=lambda column: corners[column][::-1]):
        (x, y), cards, playable = corners[column], columns[column], exposed[column]
        for card in cards[:-1] if playable else cards:
            yield _card(card, (x, y), exposed=False)
            y += INDEX_HEIGHT
        if playable:
            play = PLAYS[column]
            yield _card(playable, (x, y), f' data-move="{play}"', marked=play in marks)


def _stock(size: int, corner: _Point, marked: bool) -> str:
    if not size:
        return _empty_place(corner)
    count = (
        '<circle cx="32" cy="45" r="17" fill="#fffefa"/>'
        f'<text x="32" y="51" font-size="17" fill="#1c2230">{size}</text>'
    )
    return _group(BACK + count, corner, f"Stock of {size}", f' data-move="{DRAW}"', marked)


def _waste(waste: Pile, corner: _Point) -> Iterator[str]:
    """The top card at `corner`, and the last few before it fanned out to the left."""
    x, y = corner
    earlier = waste[-_WASTE_SHOWN:-1]
    for steps, card in enumerate(earlier, -len(earlier)):
        yield _card(card, (x + steps * _WASTE_FAN, y), exposed=False)
    yield _card(waste[-1], corner, ' data-top=""') if waste else _empty_place(corner)


def _caption(position: Position) -> str:
    name = position.rules.name
    if len(name) > _LONGEST_NAME:
        name = name[: _LONGEST_NAME - 1] + "…"
    name = "".join(letter if letter.isprintable() else "\ufffd" for letter in name)
    ending = "" if position.status is Status.PLAYING else f" · {position.status}"
    # In ASCII, so that it is right in whatever encoding the caller writes it.
    return escape(f"{name} rules{ending}").encode("ascii", "xmlcharrefreplace").decode()


def _card(
    card: Card | None, corner: _Point, data: str = "", *, exposed: bool = True, marked: bool = False
) -> str:
    if card is None:
        return _group(BACK, corner, "Face down")
    return _group(face(card, exposed), corner, spoken(card), data, marked)


def _group(drawing: str, corner: _Point, label: str, data: str = "", marked: bool = False) -> str:
    if marked:
        data += ' data-marked=""'
        drawing += f'<rect {OUTLINE} fill="none" stroke="{_HIGHLIGHT}" stroke-width="6"/>'
    x, y = corner
    return f'<g transform="translate({x} {y})" role="img" aria-label="{label}"{data}>{drawing}</g>'


def _empty_place(corner: _Point) -> str:
    return f'<rect x="{corner[0]}" y="{corner[1]}" {OUTLINE} fill="{_FELT_IN_SHADE}"/>'
