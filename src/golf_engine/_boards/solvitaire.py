"""Finding the piles in Solvitaire's JSON."""

import re
from collections import defaultdict, deque

from golf_engine._boards.words import Board, Line, Mark, Word, error_at, meaning_of, require_meaning
from golf_engine._errors import FormatError
from golf_engine._saves.fields import Field
from golf_engine._saves.text import parse_json
from golf_engine._table.shapes import MOST_COLUMNS

_KEYS = ("tableau piles", "stock", "hole")
_RANK_NUMBERED = {"1": "A", "11": "J", "12": "Q", "13": "K"}
_OPENING = re.compile(r'\s*+\{\s*+("|\}|$)')
_STRING = re.compile(r'"([^"]*+)"')


def json_in(lines: list[Line]) -> list[Line]:
    """The lines from the one that opens a JSON object, if any does."""
    return next((lines[line.number - 1 :] for line in lines if _OPENING.match(line.text)), [])


def read_solvitaire(lines: list[Line]) -> Board:
    """Sort the cards of the JSON in `lines` into piles."""
    texts = [" ".join(line.text.lower().split()) for line in lines]
    first = lines[0].number
    # Parsed JSON has no line numbers, so note where each string is written.
    written: defaultdict[str, deque[int]] = defaultdict(deque)
    for number, text in enumerate(texts, first):
        for string in _STRING.findall(text):
            written[string].append(number)

    def line_of(string: str) -> int:
        return written[string].popleft() if written[string] else first

    def cards(fields: list[Field]) -> list[Word]:
        words = [_word(field.text(), line_of(field.text())) for field in fields]
        require_meaning(words)
        return words

    key = ""
    try:
        data = Field(parse_json("\n" * (first - 1) + "\n".join(texts)))
        piles = data[key := "tableau piles"].items()
        if not 1 <= len(piles) <= MOST_COLUMNS:
            raise data[key].error(f"expected 1 to {MOST_COLUMNS} piles, found {len(piles)}")
        columns = [cards(pile.items()) for pile in piles]
        given = data.members()
        if key := _misnamed_key(given):
            raise FormatError(f"{key[:20]!r} is none of 'tableau piles', 'stock' and 'hole'")
        stock = cards(given.get(key := "stock", Field([])).items())
        hole = given.get(key := "hole", Field(None))
        return Board(columns, cards([] if hole.value in (None, "") else [hole]), stock[::-1])
    except FormatError as error:
        if str(error).startswith("line "):
            raise
        raise error_at(line_of(key), error) from None


def _misnamed_key(given: dict[str, Field]) -> str:
    """A key that may hold the cards of a pile which is left out, or ""."""
    if all(key in given for key in _KEYS):
        return ""
    return next((key for key, field in given.items() if key not in _KEYS and field.value), "")


def _word(string: str, line: int) -> Word:
    text = string.strip().upper()
    rank, suit = text[:-1], text[-1:]
    meaning = meaning_of(_RANK_NUMBERED.get(rank, rank) + suit)
    return Word(text, line, 0, None if meaning is Mark.GAP else meaning)
