"""Reading board text: find its sections, decide between columns and rows, and read them."""

from golf_engine._boards.columns import read_columns
from golf_engine._boards.labels import by_pile, stock_of, waste_of
from golf_engine._boards.piles import Board, Expected, refuse_unknown
from golf_engine._boards.rows import read_rows
from golf_engine._boards.sections import Sections, begins_with_colon, find_sections
from golf_engine._boards.shapes import has_several_rows, read_shape, reading_order
from golf_engine._boards.words import Line, Word, error_at, is_joker, without_gaps
from golf_engine._table.cards import DECK
from golf_engine._table.layouts import Layout

_NO_WASTE = "expected a line such as 'Waste: TH' or 'Foundations: TH'"
_HOW_TO_SAY = "begin each column with a colon, or type rows under Waste: and Stock:"


def read_board_text(lines: list[Line], expected: Expected) -> Board:
    """Sort the words of `lines` into piles."""
    layout = expected.layout
    text = find_sections(lines, layout.columns)
    if not text.labels:
        return _read_dealing_order(text.filled, expected)
    waste, stock = _read_labels(text, expected)
    dealt = _dealt_to_the_table(text, waste + stock, layout)
    if not _is_in_rows(text, layout, dealt):
        return Board(_read_columns(text, layout.columns, dealt), waste, stock)
    margin = lines[text.labels[0].line - 1].words[0].start
    if layout.places:
        return Board(read_shape(text.filled, layout.places, margin), waste, stock)
    return Board(read_rows(text.filled, layout.columns, margin), waste, stock)


def _read_labels(text: Sections, expected: Expected) -> tuple[list[Word], list[Word]]:
    """The waste and the stock."""
    piles = by_pile(text.labels)
    if "waste" not in piles and "top" not in piles:
        raise error_at(text.labels[-1].line + 1, _NO_WASTE)
    waste, stock = waste_of(piles), stock_of(piles, suits=text.has_suits)
    if not expected.as_seen:
        refuse_unknown(stock)  # at once, since no mending of the table would help
        if len(waste) > 1 and piles["waste"].is_a_programs:
            raise error_at(waste[1].line, "Foundations takes one card, the waste's top")
    return waste, stock


def _dealt_to_the_table(text: Sections, piles: list[Word], layout: Layout) -> int:
    """How many cards the table holds if none is missing from the board."""
    words = piles + [word for line in text.table for word in line.words]
    jokers = max(sum(map(is_joker, words)), layout.jokers * layout.decks)
    return len(DECK) * layout.decks + jokers - len(piles)


def _is_in_rows(text: Sections, layout: Layout, dealt: int) -> bool:
    """Rows and columns can look alike, so the labels decide, unless the whole deck does."""
    lines, count = text.filled, layout.columns
    by_programs = [label.is_a_programs for label in text.labels]
    if any(map(begins_with_colon, lines)):
        return False
    if has_several_rows(layout.places):  # here a column is one card, so the look does tell
        one_a_line = len(text.table) >= count and all(len(line.words) == 1 for line in lines)
        return not (one_a_line and all(by_programs))

    lengths = {len(without_gaps(line.words)) for line in lines}
    whole_deck = len(lengths) == 1 and len(lines) * max(lengths) == dealt
    full_rows = whole_deck and lengths == {count} and len(lines) != count
    full_columns = whole_deck and lengths != {count} and len(lines) == count
    if all(by_programs):
        return full_rows
    if any(by_programs):
        if not (full_rows or full_columns):
            why = "with these labels, cannot tell whether the lines are rows or columns"
            raise error_at(text.labels[0].line, f"{why}; {_HOW_TO_SAY}")
        return full_rows
    if _look_like_columns(lines, layout, whole_deck=full_columns):
        why = "these lines look like columns, but their labels say rows"
        raise error_at(lines[0].number, f"{why}; {_HOW_TO_SAY}")
    return True


def _look_like_columns(lines: list[Line], layout: Layout, *, whole_deck: bool) -> bool:
    """Whether the lines are too many for rows, and none reaches the table's right side."""
    depth = max(layout.depth, Layout().depth)
    longest = max((len(line.words) for line in lines), default=0)
    too_many = longest <= depth < len(lines) <= layout.columns
    return longest < layout.columns and (too_many or (whole_deck and len(lines) > layout.depth))


def _read_columns(text: Sections, count: int, dealt: int) -> list[list[Word]]:
    # A file cut after a whole line looks like one whose last column is cleared and whose final
    # newline is gone. Believe the latter, unless the columns are all untouched.
    lengths = {len(line.words) for line in text.filled}
    untouched = len(lengths) == 1 and count * max(lengths) == dealt
    if untouched and not text.table[-1].text.strip():
        text = text._replace(table=text.table[:-1])
    return read_columns(text, count)


def _read_dealing_order(lines: list[Line], expected: Expected) -> Board:
    """A whole pack with no labels: the table row by row, the waste card, then the stock."""
    layout, first = expected.layout, lines[0].number if lines else 1
    if not expected.has_layout:
        raise error_at(first, f"{_NO_WASTE}; a pack in dealing order needs its layout or level")
    # Several lines may be columns, unless the table has a shape and is dealt as it is read.
    places = layout.places or ()
    dealt_as_read = has_several_rows(places) and reading_order(places) == [*range(layout.columns)]
    if len(lines) > 1 and not dealt_as_read:
        raise error_at(first, f"{_NO_WASTE}, or else the pack in dealing order on one line")
    cards = [word for line in lines for word in line.words]
    if len(without_gaps(cards)) != len(cards) or len(cards) != len(expected.pack):
        why = f"all {len(expected.pack)} cards in dealing order, not {len(without_gaps(cards))}"
        raise error_at(first, f"{_NO_WASTE}, or else {why}")
    waste_at = layout.columns * layout.depth
    stock_at = waste_at + layout.turn_first_card
    columns = [cards[column : waste_at : layout.columns] for column in range(layout.columns)]
    return Board(columns, cards[waste_at:stock_at], cards[stock_at:])
