"""Finding the piles in PySolFC board text, as people really save and type it."""

import re
from itertools import pairwise
from typing import NamedTuple

from golf_engine._errors import FormatError
from golf_engine._table.cards import DECK, Card

_LABEL = re.compile(r"\s*(talon|foundation)s?\s*:", re.IGNORECASE)
_WORD = re.compile(r"[^\s,;\x1a]+")  # DOS programs end a file with \x1a
_TOO_EARLY = "these cards come too early: first one line each for 'Talon:' and 'Foundations:'"


class Placed(NamedTuple):
    """A card, and the line that it is on."""

    card: Card
    line: int


class Board(NamedTuple):
    """A deal's piles, not yet checked for doubled cards."""

    columns: list[list[Placed]]
    waste: list[Placed]
    stock: list[Placed]


def place(word: str, line: int) -> Placed:
    """Read one card."""
    try:
        return Placed(Card.parse(word), line)
    except FormatError as error:
        why = f"{word!r} is neither Talon: nor Foundations:" if word.endswith(":") else error
        raise FormatError(f"line {line}: {why}") from None


def read_board_text(lines: list[str], columns: int, decks: int) -> Board:
    """Sort the cards of `lines` into piles."""
    labelled: dict[str, list[Placed]] = {}
    rows: dict[int, list[Placed]] = {}
    last_label = label_gap = 0
    for number, line in enumerate(lines, 1):
        label = _LABEL.match(line)
        words = _WORD.findall(line, label.end() if label else 0)
        if label:
            name = label[1].title()
            if name in labelled:
                raise FormatError(f"line {number}: {label[0].strip()} appears twice")
            if rows:
                raise FormatError(f"line {min(rows)}: {_TOO_EARLY}")
            labelled[name] = [] if words == ["-"] else [place(word, number) for word in words]
            last_label, label_gap = number, number - last_label
        elif words and labelled:
            rows[number] = [place(word, number) for word in words]
        elif _looks_like_cards(words):
            raise FormatError(f"line {number}: {_TOO_EARLY}")
    if "Foundation" not in labelled:
        raise FormatError(f"line {last_label + 1}: expected a line such as 'Foundations: TH'")
    waste, stock = labelled["Foundation"], labelled.get("Talon", [])
    if len(waste) > 1:
        raise FormatError(f"line {waste[1].line}: Foundations takes one card, the waste's top")

    # A file cut after a whole line looks like one whose last column is cleared and whose final
    # newline is gone. Believe the latter, unless just one untouched column is missing.
    sizes = set(map(len, rows.values()))
    fresh = len(sizes) == 1 and len(waste + stock) + columns * min(sizes) == len(DECK) * decks
    end = len(lines) - (fresh and not lines[-1].strip())
    # Two labels on adjacent lines show that the file is not double-spaced.
    spacings = (1, 2, 3) if len(labelled) == 2 and label_gap == 1 else (3, 2, 1)
    places = _column_lines(list(rows), last_label, end, columns, spacings)
    return Board([rows.get(number, []) for number in places], waste, stock)


def _looks_like_cards(words: list[str]) -> bool:
    """Tells a title from a line with a damaged label, whose cards must not be dropped."""
    is_card = list(map(_is_card, words))
    return 2 * sum(is_card) > len(words) or is_card == [False, True]


def _is_card(text: str) -> bool:
    try:
        Card.parse(text)
    except FormatError:
        return False
    return True


def _column_lines(
    filled: list[int], label: int, end: int, columns: int, spacings: tuple[int, ...]
) -> list[int]:
    """The line of each column, between the last `label` and `end`. Blank ones are cleared."""
    if len(filled) > columns:
        raise FormatError(
            f"line {filled[columns]}: expected {columns} columns, found {len(filled)};"
            " for another table, set the columns option"
        )
    if len(filled) == columns:
        return filled
    # Columns follow the label evenly: on every line, or with blank lines between all of them.
    for spacing in spacings:
        places = [label + spacing * column for column in range(1, columns + 1)]
        if places[-1] <= end and set(filled) <= set(places):
            return places
    # Or blank lines set the columns off from the label, and only one run of lines holds them.
    runs = (range(start, start + columns) for start in range(label + 1, end - columns + 2))
    fitting = [run for run in runs if all(line in run for line in filled)]
    if len(fitting) == 1:
        return list(fitting[0])
    blank = next((a + 1 for a, b in pairwise([label, *filled]) if b > a + 1), None)
    if blank is not None and end - label >= columns:
        raise FormatError(
            f"line {blank}: cannot tell which blank lines are cleared columns;"
            f" leave one line for each of the {columns} columns, and no others"
        )
    raise FormatError(
        f"line {max([label, *filled]) + 1}: expected {columns} columns, found {len(filled)};"
        " a cleared column needs a blank line"
    )
