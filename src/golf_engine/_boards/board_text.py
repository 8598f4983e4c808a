"""Reading board text: find its sections, decide between columns and rows, and read them."""

from golf_engine._boards.columns import read_columns
from golf_engine._boards.labels import by_pile, stock_of, waste_of
from golf_engine._boards.piles import Board, Expected, refuse_unknown
from golf_engine._boards.rows import read_rows
from golf_engine._boards.sections import Sections, begins_with_colon, find_sections
from golf_engine._boards.words import Line, Word, error_at, without_gaps
from golf_engine._table.layouts import Layout

_HOW_TO_SAY = "begin each column with a colon, or type rows under Waste: and Stock:"


def read_board_text(lines: list[Line], expected: Expected) -> Board:
    """Sort the words of `lines` into piles."""
    text = find_sections(lines)
    piles = by_pile(text.labels)
    if "waste" not in piles and "top" not in piles:
        line = text.labels[-1].line + 1 if text.labels else 1
        raise error_at(line, "expected a line such as 'Waste: TH' or 'Foundations: TH'")
    waste, stock = waste_of(piles), stock_of(piles, suits=text.has_suits)
    refuse_unknown(stock)
    if len(waste) > 1 and piles["waste"].is_a_programs:
        raise error_at(waste[1].line, "Foundations takes one card, the waste's top")

    dealt = len(expected.deck) - len(waste) - len(stock)  # on the table, if no card is missing
    if _is_in_rows(text, expected, dealt):
        label = lines[text.labels[0].line - 1]
        return Board(read_rows(text.filled, expected.columns, label.words[0].start), waste, stock)
    return Board(_read_columns(text, expected.columns, dealt), waste, stock)


def _is_in_rows(text: Sections, expected: Expected, dealt: int) -> bool:
    """Rows and columns can look alike, so the labels decide, unless the whole deck does."""
    lines, count = text.filled, expected.columns
    if any(map(begins_with_colon, lines)):
        return False
    lengths = {len(without_gaps(line.words)) for line in lines}
    whole_deck = len(lengths) == 1 and len(lines) * max(lengths) == dealt
    full_rows = whole_deck and lengths == {count} and len(lines) != count
    full_columns = whole_deck and lengths != {count} and len(lines) == count

    by_programs = [label.is_a_programs for label in text.labels]
    if all(by_programs):
        return full_rows
    if any(by_programs):
        if not (full_rows or full_columns):
            why = "with these labels, cannot tell whether the lines are rows or columns"
            raise error_at(text.labels[0].line, f"{why}; {_HOW_TO_SAY}")
        return full_rows
    if _look_like_columns(lines, expected, whole_deck=full_columns):
        why = "these lines look like columns, but their labels say rows"
        raise error_at(lines[0].number, f"{why}; {_HOW_TO_SAY}")
    return True


def _look_like_columns(lines: list[Line], expected: Expected, *, whole_deck: bool) -> bool:
    """Whether the lines are too many for rows, and none reaches the table's right side."""
    depth, longest = Layout().depth, max((len(line.words) for line in lines), default=0)
    too_many = longest <= depth < len(lines) <= expected.columns
    return longest < expected.columns and (too_many or whole_deck)


def _read_columns(text: Sections, count: int, dealt: int) -> list[list[Word]]:
    # A file cut after a whole line looks like one whose last column is cleared and whose final
    # newline is gone. Believe the latter, unless the columns are all untouched.
    lengths = {len(line.words) for line in text.filled}
    untouched = len(lengths) == 1 and count * max(lengths) == dealt
    if untouched and not text.table[-1].text.strip():
        text = text._replace(table=text.table[:-1])
    return read_columns(text, count)
