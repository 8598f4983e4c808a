"""Reading the shape of a table that someone has drawn in text."""

from itertools import takewhile

from golf_engine._errors import FormatError
from golf_engine._table.shapes import CARD_WIDTH, MOST_COLUMNS, TALLEST, WIDEST, Place


def places_in(picture: str, cards: int) -> list[Place]:
    """The place of each mark in reading order. At most `cards` can be dealt to them."""
    places: list[Place] = []
    rows = _rows(picture)
    mark = rows[0].strip()[0]
    for y, row in enumerate(rows):
        try:
            places += [(x, y) for x in _marks_in(row, mark)]
            _check_size(len(places), cards, len(row), y + 1)
        except FormatError as error:
            raise FormatError(f"row {y + 1} of the picture: {error}") from None
    return places


def _rows(picture: str) -> list[str]:
    """The lines from the first mark to the last, without the indentation that they share."""
    lines = [line.rstrip() for line in picture.lstrip("\ufeff").splitlines()]
    marked = [number for number, line in enumerate(lines) if line]
    if not marked:
        raise FormatError("the picture is empty: draw a mark such as # for each card")
    indents = [line.removesuffix(line.lstrip()) for line in lines if line]
    shared = takewhile(lambda column: len(set(column)) == 1, zip(*indents, strict=False))
    margin = len(list(shared))
    return [line[margin:] for line in lines[marked[0] : marked[-1] + 1]]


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


def _check_size(marks: int, cards: int, width: int, height: int) -> None:
    if marks > MOST_COLUMNS:
        raise FormatError(f"it is too large: {marks} marks so far, and the limit is {MOST_COLUMNS}")
    if marks > cards:
        raise FormatError(f"it needs {marks} cards so far, but the deck has {cards} for the table")
    if width > WIDEST or height > TALLEST:
        raise FormatError(f"it is too large: the limit is {TALLEST} rows of {WIDEST} characters")
