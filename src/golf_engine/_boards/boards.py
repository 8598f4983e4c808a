"""Reading and writing boards. See docs/formats.md."""

from golf_engine._boards.board_text import read_board_text
from golf_engine._boards.deal_numbers import refuse_kpat_save
from golf_engine._boards.piles import Board, Expected, deal_from
from golf_engine._boards.solvitaire import json_in, read_solvitaire
from golf_engine._boards.words import read_lines
from golf_engine._checks import whole
from golf_engine._table.cards import DECK, spell
from golf_engine._table.deals import Deal
from golf_engine._table.layouts import MOST_DECKS
from golf_engine._table.shapes import MOST_COLUMNS
from golf_engine._table.state import GameState


def read_board(text: str | bytes, *, columns: int = 7, decks: int = 1) -> Deal:
    """Read a table in columns or rows, or Solvitaire JSON, or raise FormatError naming the line.

    `columns` tells a cleared column from a stray blank line. JSON has no need of it.
    """
    columns = whole("columns", columns, 1, MOST_COLUMNS)
    expected = Expected(columns, whole("decks", decks, 1, MOST_DECKS))
    return deal_from(_find_piles(text, expected), expected)


def write_board(deal_or_state: Deal | GameState) -> str:
    """Board text as PySolFC writes it. Of the waste, only the top card is kept."""
    table = deal_or_state
    if not isinstance(table, Deal | GameState):
        raise TypeError(f"a board needs a Deal or a GameState, not {type(table).__name__}")
    talon = [f"Talon: {spell(table.stock)}"] if table.stock else []
    columns = list(map(spell, table.columns))
    if _would_pass_for_rows(table):
        columns = [f": {column}".rstrip() for column in columns]
    return "\n".join([*talon, f"Foundations: {spell(table.waste[-1:]) or '-'}", *columns]) + "\n"


def _would_pass_for_rows(table: Deal | GameState) -> bool:
    """Whether the whole deck is there, some columns are cleared and the others as long as a row."""
    heights = list(map(len, table.columns))
    cards = sum(heights) + len(table.waste[-1:] + table.stock)
    return set(heights) == {0, len(heights)} and cards % len(DECK) == 0


def _find_piles(text: str | bytes, expected: Expected) -> Board:
    lines = read_lines(text)
    refuse_kpat_save(lines)
    if json := json_in(lines):
        return read_solvitaire(json)
    return read_board_text(lines, expected)
