"""Other programs' boards and deal numbers. See docs/formats.md."""

import re
from collections import defaultdict
from itertools import chain

from golf_engine._boards.board_text import Board, read_board_text
from golf_engine._boards.solvitaire import read_solvitaire
from golf_engine._checks import instance, whole
from golf_engine._errors import FormatError, InvalidDealError
from golf_engine._saves.fields import Field
from golf_engine._saves.text import decode
from golf_engine._table.cards import spell
from golf_engine._table.deals import Deal
from golf_engine._table.layouts import MOST_DECKS, Layout
from golf_engine._table.shapes import MOST_COLUMNS
from golf_engine._table.state import GameState

BOARD_LIMIT = 64_000


def read_board(text: str | bytes, *, columns: int = 7, decks: int = 1) -> Deal:
    """Read PySolFC board text or Solvitaire JSON, or raise FormatError naming the line.

    `columns` tells a cleared column from a stray blank line. JSON has no need of it.
    """
    columns = whole("columns", columns, 1, MOST_COLUMNS)
    decks = whole("decks", decks, 1, MOST_DECKS)
    # A title may be in any encoding. A bad byte in a card is still refused, as that card.
    lines = re.split(r"\r\n|\r|\n", decode(text, BOARD_LIMIT, errors="replace"))
    if not "".join(lines).strip():
        raise FormatError("line 1: the board is empty")
    for start, line in enumerate(lines):
        if re.match(r'\s*\{\s*("|\}|$)', line):
            return _deal_from(read_solvitaire(lines, start), decks)
    return _deal_from(read_board_text(lines, columns, decks), decks)


def write_board(deal_or_state: Deal | GameState) -> str:
    """Board text as PySolFC writes it. Of the waste, only the top card is kept."""
    table = deal_or_state
    if not isinstance(table, Deal | GameState):
        raise TypeError(f"a board needs a Deal or a GameState, not {type(table).__name__}")
    talon = [f"Talon: {spell(table.stock)}"] if table.stock else []
    lines = [*talon, f"Foundations: {spell(table.waste[-1:]) or '-'}", *map(spell, table.columns)]
    return "\n".join(lines) + "\n"


def read_deal_number(text: str, *, layout: Layout = Layout()) -> Deal:
    """The deal that a person means by "1234", "#1234", "1,234" or, for KPat's, "#ms1234"."""
    instance("layout", layout, Layout)
    match = re.fullmatch(
        r"#?\s*(ms)?\s*(\d{1,30}|\d{1,3}(?:[,_ ]\d{3}){1,9})",
        instance("text", text, str).strip().lower(),
    )
    if not match:
        raise FormatError(f"{text[:40]!r} is not a deal number such as 1234 or #ms1234")
    number = int(re.sub(r"\D", "", match[2]))
    if not match[1]:
        return Field(text).build(Deal.numbered, number, layout=layout)
    if layout != Layout():
        raise FormatError(f"{text!r} is a KPat deal number, which cannot be laid out as {layout}")
    return Field(text).build(Deal.kpat, number)


def _deal_from(board: Board, decks: int) -> Deal:
    piles = [board.waste, board.stock, *board.columns]
    waste, stock, *columns = ([placed.card for placed in pile] for pile in piles)
    try:
        return Deal(columns, waste, stock, decks=decks)
    except InvalidDealError as error:
        # The engine names the doubled card. Only here are its lines known.
        seen = defaultdict(list)
        for card, line in chain(*piles):
            seen[card].append(line)
        lines = next(sorted(lines) for lines in seen.values() if len(lines) > decks)
        raise FormatError(f"line {lines[-1]}: {error}; the first is on line {lines[0]}") from None
