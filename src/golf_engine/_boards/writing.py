"""Writing a board."""

from golf_engine._boards.shapes import has_several_rows
from golf_engine._table.cards import DECK, Pile, spell
from golf_engine._table.deals import Deal
from golf_engine._table.state import GameState
from golf_engine._table.text import pile_names, table_lines


def write_board(deal_or_state: Deal | GameState) -> str:
    """Board text with every card shown. Of the waste, only the top card is kept.

    One row of columns is written as PySolFC writes it, and several rows in their own shape.
    """
    table = deal_or_state
    if not isinstance(table, Deal | GameState):
        raise TypeError(f"a board needs a Deal or a GameState, not {type(table).__name__}")
    top, stock = spell(table.waste[-1:]) or "-", spell(table.stock)
    if table.places and has_several_rows(table.places):
        rows = table_lines([pile_names(0, cards) for cards in table.columns], table.places)
        lines = [*rows, f"Waste: {top}", f"Stock: {stock or '-'}"]
    else:
        columns = list(map(spell, table.columns))
        if _would_pass_for_rows(table.columns, table.waste[-1:] + table.stock):
            columns = [f": {column}".rstrip() for column in columns]
        lines = [*([f"Talon: {stock}"] if stock else []), f"Foundations: {top}", *columns]
    return "\n".join(lines) + "\n"


def _would_pass_for_rows(columns: tuple[Pile, ...], others: Pile) -> bool:
    """Whether the whole deck is there, some columns are cleared and the rest as long as a row."""
    count = sum(not card.is_joker for card in sum(columns, others))
    return set(map(len, columns)) == {0, len(columns)} and count % len(DECK) == 0
