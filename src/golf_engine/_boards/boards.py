"""Reading boards and views. See docs/formats.md."""

from golf_engine._boards.board_text import read_board_text
from golf_engine._boards.deal_numbers import refuse_kpat_save
from golf_engine._boards.piles import Board, Expected, deal_from, refuse_unknown, with_suits
from golf_engine._boards.solvitaire import json_in, read_solvitaire
from golf_engine._boards.views import view_of
from golf_engine._boards.words import error_at, read_lines
from golf_engine._checks import instance
from golf_engine._table.deals import Deal
from golf_engine._table.layouts import Layout
from golf_engine._table.rules import RuleSet
from golf_engine._table.views import PlayerView


def read_board(
    text: str | bytes, *, columns: int = 7, decks: int = 1, layout: Layout | None = None
) -> Deal:
    """Read a table in columns or rows, or Solvitaire JSON, or raise FormatError naming the line.

    `columns` tells a cleared column from a stray blank line. JSON has no need of it.
    A `layout` supplies the columns and decks, the places, and whether cards lie face down.
    """
    if layout is None:
        any_depth = Layout(columns=columns, decks=decks, depth=1, turn_first_card=False)
        expected = Expected(any_depth, has_layout=False)
    else:
        expected = Expected(instance("layout", layout, Layout))
    board = _find_piles(text, expected)
    refuse_unknown(board.words)
    return deal_from(with_suits(board, expected), expected)


def read_view(text: str | bytes, rules: RuleSet, *, layout: Layout = Layout()) -> PlayerView:
    """Read a table as a player sees it, such as `str(state)`, or raise FormatError.

    `??` is a face-down card, and the stock may be a count. The whole waste must be there, since
    the unseen cards are all those that the text leaves out.
    """
    instance("rules", rules, RuleSet)
    expected = Expected(instance("layout", layout, Layout), as_seen=True)
    return view_of(with_suits(_find_piles(text, expected), expected), expected, rules)


def _find_piles(text: str | bytes, expected: Expected) -> Board:
    lines = read_lines(text)
    refuse_kpat_save(lines)
    json = json_in(lines)
    if not json:
        return read_board_text(lines, expected)
    board, count = read_solvitaire(json), expected.layout.columns
    if expected.has_layout and len(board.columns) != count:
        raise error_at(json[0].number, f"expected {count} piles, found {len(board.columns)}")
    return board
