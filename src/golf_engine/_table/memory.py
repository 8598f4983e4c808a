from golf_engine._table.undo import Memory

__all__ = ["Memory"]
