from golf_engine._table.shapes import pile_names, table_lines

__all__ = ["pile_names", "table_lines"]
