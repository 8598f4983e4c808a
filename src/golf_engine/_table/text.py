"""A table as text, in its own shape."""

from collections.abc import Sequence

from golf_engine._table.cards import Pile
from golf_engine._table.shapes import CARD_WIDTH, Places, plain_row

FACE_DOWN = "??"
CLEARED = "--"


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
