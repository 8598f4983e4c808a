"""A table with a line for each column, where a blank line may be a cleared column."""

from golf_engine._boards.sections import Sections
from golf_engine._boards.words import Line, Word, error_at, without_gaps
from golf_engine._errors import FormatError

# Columns are most likely spaced as the labels are.
_LIKELY_SPACINGS = {1: (1, 2, 3), 2: (2, 3, 1)}


def read_columns(text: Sections, count: int) -> list[list[Word]]:
    """The `count` columns. Blank lines are among them only if too few lines are filled."""
    lines = text.filled
    if len(lines) > count:
        why = f"expected {count} columns, found {len(lines)}"
        raise error_at(
            lines[count].number,
            f"{why}; for another table, name its layout or level, or set columns",
        )
    if len(lines) < count:
        lines = _spaced_evenly(text, count) or _only_run(text, count)
    if not lines:
        raise _cannot_place(text, count)
    return [without_gaps(line.words) for line in lines]


def _spaced_evenly(text: Sections, count: int) -> list[Line]:
    """Columns that follow the labels on every line, or on every second or third."""
    if not _follows_the_labels(text):
        return []
    filled = {line.number for line in text.filled}
    for spacing in _LIKELY_SPACINGS.get(_label_spacing(text), (3, 2, 1)):
        lines = text.table[spacing - 1 :: spacing][:count]
        if len(lines) == count and filled <= {line.number for line in lines}:
            return lines
    return []


def _only_run(text: Sections, count: int) -> list[Line]:
    """The one run of `count` lines that holds every card, if there is just one."""
    table, filled = text.table, text.filled
    if len(table) == count or (len(table) > count and not filled):
        return table[:count]
    if not filled or not (_follows_the_labels(text) or _label_spacing(text) == 1):
        return []
    first, last = (line.number - table[0].number for line in (filled[0], filled[-1]))
    earliest_start, latest_start = max(0, last + 1 - count), min(first, len(table) - count)
    return table[latest_start:][:count] if earliest_start == latest_start else []


def _follows_the_labels(text: Sections) -> bool:
    return bool(text.table) and text.table[0].number > text.labels[-1].line


def _label_spacing(text: Sections) -> int:
    """How many lines it is from one label to the next, or 0 if there is only one."""
    return text.labels[-1].line - text.labels[-2].line if len(text.labels) > 1 else 0


def _cannot_place(text: Sections, count: int) -> FormatError:
    last = text.filled[-1].number if text.filled else text.labels[-1].line
    filled = {line.number for line in text.filled}
    blank = [line.number for line in text.table if line.number not in filled]
    if len(text.table) > count and (blank[0] < last or not _follows_the_labels(text)):
        why = "cannot tell which blank lines are cleared columns"
        return error_at(blank[0], f"{why}; write - on the line of each cleared one")
    why = f"expected {count} columns, found {len(filled)}"
    return error_at(
        last + 1,
        f"{why}; a cleared column needs a line, blank or with -,"
        " and a table in rows needs the labels Waste: and Stock:",
    )
