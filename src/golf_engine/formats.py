"""The board files and deal numbers of other programs, and tables as people type them."""

from golf_engine._boards.boards import read_board, read_view, write_board
from golf_engine._boards.deal_numbers import read_deal_number

__all__ = ["read_board", "read_deal_number", "read_view", "write_board"]
