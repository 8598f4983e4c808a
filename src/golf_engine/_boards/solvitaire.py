"""Finding the piles in Solvitaire's JSON."""

from golf_engine._boards.board_text import Board, Placed, place
from golf_engine._errors import FormatError
from golf_engine._saves.fields import Field
from golf_engine._saves.text import parse_json
from golf_engine._table.shapes import MOST_COLUMNS


def read_solvitaire(lines: list[str], start: int) -> Board:
    """Sort the cards of the JSON that begins at `lines[start]` into piles."""
    text = "\n" * start + "\n".join(" ".join(line.lower().split()) for line in lines[start:])
    looked_to: dict[str, int] = {}

    def line_of(string: str) -> int:
        """Parsed JSON has no line numbers, so look for where `string` is next written."""
        at = text.find(f'"{string}"', looked_to.get(string, 0))
        looked_to[string] = at + 1
        return text.count("\n", 0, max(at, start)) + 1

    def card(field: Field) -> Placed:
        return place(field.text().upper(), line_of(field.text()))

    key = ""
    try:
        data = Field(parse_json(text))
        piles = data[key := "tableau piles"].items()
        if not 1 <= len(piles) <= MOST_COLUMNS:
            raise data[key].error(f"expected 1 to {MOST_COLUMNS} piles, found {len(piles)}")
        columns = [list(map(card, pile.items())) for pile in piles]
        stock = list(map(card, data[key := "stock"].items()))
        hole = data[key := "hole"]
        return Board(columns, [] if hole.value in (None, "") else [card(hole)], stock[::-1])
    except FormatError as error:
        if str(error).startswith("line "):
            raise
        raise FormatError(f"line {line_of(key)}: {error}") from None
