"""A table with places of its own, such as TriPeaks, typed with a line for each row."""

from itertools import groupby

from golf_engine._boards.rows import read_rows
from golf_engine._boards.words import Line, Word, error_at, without_gaps
from golf_engine._errors import FormatError
from golf_engine._table.shapes import Places, shape_of

Row = dict[int, int]  # the column at each x, from left to right

_SCALES = range(1, 5)  # characters to half a card; a position prints with 2


def has_several_rows(places: Places | None) -> bool:
    """Whether the table is more than one row of columns."""
    return any(y for _, y in places or ())


def reading_order(places: Places) -> list[int]:
    """The columns row by row, from left to right."""
    return sorted(range(len(places)), key=lambda column: places[column][::-1])


def read_shape(lines: list[Line], places: Places, margin: int) -> list[list[Word]]:
    """The column at each of `places`. `margin` is how far the labels are indented."""
    if not has_several_rows(places):
        return _read_spread_row(lines, places, margin)
    by_row = groupby(reading_order(places), key=lambda column: places[column][1])
    rows = [{places[column][0]: column for column in row} for _, row in by_row]
    if len(lines) > len(rows) or (0 < len(lines) < len(rows) and not _clears_upwards(places)):
        why = f"expected {len(rows)} rows, found {len(lines)}"
        raise error_at(lines[-1].number, f"{why}; write each row, with -- at each cleared place")
    typed = list(zip(lines, rows, strict=False))
    columns: list[list[Word]] = [[] for _ in places]
    for word, column in _in_order(typed) or _by_alignment(typed, margin):
        columns[column] = without_gaps([word])
    return columns


def _read_spread_row(lines: list[Line], places: Places, margin: int) -> list[list[Word]]:
    """One row of columns with room between them, so that only the first line can place them."""
    if lines and len(lines[0].words) != len(places):
        raise _wrong_length(lines[0], len(places))
    columns = dict(zip(reading_order(places), read_rows(lines, len(places), margin), strict=True))
    return [columns[column] for column in range(len(places))]


def _wrong_length(line: Line, places: int) -> FormatError:
    why = f"expected a row of {places}, found {len(line.words)}"
    return error_at(line.number, f"{why}; write -- at each cleared place")


def _clears_upwards(places: Places) -> bool:
    """Whether rows are cleared from the bottom, so that those left out can only be the last."""
    lies_on = shape_of(len(places), places, False).lies_on
    return all(under for (_, y), under in zip(places, lies_on, strict=True) if y)


def _in_order(typed: list[tuple[Line, Row]]) -> list[tuple[Word, int]]:
    """Each word with its column, if every place has a word. Then spaces mean nothing."""
    if any(len(line.words) != len(row) for line, row in typed):
        return []
    return [pair for line, row in typed for pair in zip(line.words, row.values(), strict=True)]


def _by_alignment(typed: list[tuple[Line, Row]], margin: int) -> list[tuple[Word, int]]:
    """Each word with its column, if the lines draw the table to just one scale."""
    readings = {_to_scale(typed, margin, scale) for scale in _SCALES} - {None}
    if len(readings) == 1:
        return list(readings.pop() or ())
    line, row = next((line, row) for line, row in typed if len(line.words) != len(row))
    raise _wrong_length(line, len(row))


def _to_scale(
    typed: list[tuple[Line, Row]], margin: int, scale: int
) -> tuple[tuple[Word, int], ...] | None:
    """Each word with its column, or None if one stands at no place."""
    full = [(line, row) for line, row in typed if len(line.words) == len(row)]
    if full:
        line, row = full[0]
        margin = line.words[0].start - scale * min(row)
    placed = []
    for line, row in typed:
        column_at = {margin + scale * x: column for x, column in row.items()}
        if "\t" in line.text or any(word.start not in column_at for word in line.words):
            return None
        placed += [(word, column_at[word.start]) for word in line.words]
    return tuple(placed)
