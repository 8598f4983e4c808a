"""Dividing board text into its title, its labels and its table."""

from collections.abc import Iterable
from itertools import takewhile
from typing import NamedTuple

from golf_engine._boards import titles
from golf_engine._boards.labels import Label, labels_in
from golf_engine._boards.words import Line, error_at, has_suit, require_meaning, words_in


class Sections(NamedTuple):
    """The labels, and the table's lines with the blank ones around them."""

    labels: list[Label]
    table: list[Line]

    @property
    def filled(self) -> list[Line]:
        """The table's lines that are not blank."""
        return filled(self.table)

    @property
    def has_suits(self) -> bool:
        """Whether any card is written with its suit."""
        piles = [label.words for label in self.labels] + [line.words for line in self.table]
        return any(has_suit(word) for words in piles for word in words)


def filled(lines: Iterable[Line]) -> list[Line]:
    """The lines that are not blank. A colon alone is a cleared column."""
    return [line for line in lines if line.words or begins_with_colon(line)]


def begins_with_colon(line: Line) -> bool:
    """Whether the line is marked as a column, as black-hole-solver marks them."""
    return line.text.lstrip().startswith(":")


def heads_the_columns(line: Line) -> bool:
    """Whether the line is "1 2 3 ...", as the terminal game puts above its table."""
    numbers = enumerate(line.words, 1)
    return len(line.words) > 1 and all(word.text == str(number) for number, word in numbers)


def find_sections(lines: list[Line], columns: int) -> Sections:
    """Find the table, which may lie above the labels, between them or below them."""
    labels, stretches = _split_at_labels(lines)
    stretches[0] = _without_title(stretches, labels, columns)
    stretches = [list(map(_table_line, stretch)) for stretch in stretches]
    tables = [stretch for stretch in stretches if filled(stretch)]
    if len(tables) > 1:
        first, second = (filled(table)[0].number for table in tables[:2])
        raise error_at(
            first,
            f"these cards come too early, or those on line {second} too late:"
            " keep the table together, and each pile on the line of its label",
        )
    # A table that is all cleared has only blank lines.
    return Sections(labels, tables[0] if tables else max(reversed(stretches), key=len))


def _split_at_labels(lines: list[Line]) -> tuple[list[Label], list[list[Line]]]:
    """The labels, and the stretches of other lines above, between and below them."""
    labels: list[Label] = []
    stretches: list[list[Line]] = [[]]
    for line in lines:
        if found := labels_in(line):
            if labels and _continues(labels[-1], stretches[-1]):
                labels[-1].words.extend(word for rest in stretches.pop() for word in rest.words)
            labels += found
            stretches.append([])
        else:
            titles.refuse_damaged_label(line)
            stretches[-1].append(line)
    return labels, stretches


def _continues(label: Label, lines: list[Line]) -> bool:
    """Whether `lines` go on with a long pile: each begins right under its first card."""
    starts = {line.words[0].start if line.words else None for line in lines}
    return bool(label.words) and starts == {label.words[0].start}


def _without_title(stretches: list[list[Line]], labels: list[Label], columns: int) -> list[Line]:
    """What is left of the lines above the first label."""
    above = stretches[0]
    below = [line for stretch in stretches[1:] for line in filled(stretch)]
    suits = Sections(labels, below).has_suits
    cleared_below = (
        len(stretches[-1]) >= columns
        and any(label.is_a_programs for label in labels)
        and not any(titles.is_mostly_cards(line, suits=suits) for line in above)
    )

    def is_title(line: Line) -> bool:
        # With no table below, a line may be the table's first with a slip in it.
        could_be_table = not (below or cleared_below) and not titles.has_prose(line)
        return not could_be_table and not titles.is_mostly_cards(line, suits=suits)

    title = list(takewhile(is_title, filled(above)))
    return [line for line in above if not title or line.number > title[-1].number]


def _table_line(line: Line) -> Line:
    """The line with only cards and marks for words."""
    if begins_with_colon(line):
        line = line._replace(words=words_in(line.text, line.number, line.text.index(":") + 1))
    if not heads_the_columns(line):
        require_meaning(line.words)
    return line
