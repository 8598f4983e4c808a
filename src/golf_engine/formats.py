"""The board files and deal numbers of other programs."""

from golf_engine._boards.boards import read_board, read_deal_number, write_board

__all__ = ["read_board", "read_deal_number", "write_board"]
