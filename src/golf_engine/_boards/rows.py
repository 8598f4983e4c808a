"""A table typed as it lies, where a card's place in its line gives its column."""

import re
from collections.abc import Callable

from golf_engine._boards.sections import heads_the_columns
from golf_engine._boards.words import Line, Mark, Word, error_at
from golf_engine._table.cards import Rank

Indexes = tuple[int, ...]  # the column of each word of a row
Reading = tuple[Indexes, ...]

_NOWHERE = -1
_OUR_PITCH = 3  # from one column to the next, as a position prints: a card and a space
_WIDEST_PITCH = 8
_CELL_ENDS = re.compile(r"[,;\t]")


def read_rows(rows: list[Line], count: int, margin: int) -> list[list[Word]]:
    """The `count` columns of `rows`. `margin` is how far the labels are indented."""
    for row in rows:
        if len(row.words) > count:
            why = f"expected {count} columns, found a row of {len(row.words)}"
            raise error_at(row.number, f"{why}; for another table, name its layout or level")
    columns: list[list[Word]] = [[] for _ in range(count)]
    placed = list(zip(rows, _place(rows, count, margin), strict=True))
    if rows and heads_the_columns(rows[0]):
        del placed[0]
    for depth, (row, indexes) in enumerate(placed):
        for word, index in zip(row.words, indexes, strict=True):
            if word.meaning is Mark.GAP:
                continue
            if len(columns[index]) < depth:
                raise error_at(
                    row.number,
                    f"{word.text} has no card above it; write -- for each gap in a row,"
                    " or if these lines are columns, begin each with a colon",
                )
            columns[index].append(word)
    return columns


def _place(rows: list[Line], count: int, margin: int) -> list[Indexes]:
    """The column of every word, if all ways to measure that fit the rows agree."""
    full = [row for row in rows if len(row.words) == count]
    if full:
        margin = full[0].words[0].start
    indexes = {row.number: tuple(range(len(row.words))) for row in rows}
    gapped = [row for row in rows if len(row.words) < count and not _is_packed(row, margin)]
    if gapped:
        readings = _readings(gapped, full, count, margin)
        if len(readings) != 1:
            why = "cannot tell which columns these cards are in; write -- for each gap in a row"
            raise error_at(gapped[0].number, why)
        indexes.update(zip((row.number for row in gapped), readings.pop(), strict=True))
    return list(indexes.values())


def _readings(gapped: list[Line], full: list[Line], count: int, margin: int) -> set[Reading]:
    """What the `gapped` rows may mean, by each way in which people and programs leave gaps."""

    def by(measure: Callable[..., Indexes], *given: object) -> set[Reading]:
        reading = tuple(measure(row, *given) for row in gapped)
        return {reading} if all(_is_in_order(indexes, count) for indexes in reading) else set()

    suits = not any(isinstance(word.meaning, Rank) for row in gapped + full for word in row.words)
    narrowest = _OUR_PITCH if suits else _OUR_PITCH - 1
    readings: set[Reading] = set()
    if any("\t" in row.text for row in gapped):
        return by(_by_cells, margin)  # nothing tells how wide a tab was
    if any(_CELL_ENDS.search(row.text) for row in gapped):
        readings |= by(_by_cells, margin)
    elif all(_is_packed(row, margin) for row in full):
        readings |= by(_by_spaces, margin, _OUR_PITCH) | by(_by_spaces, margin, narrowest)
    if full:
        return readings | by(_by_full_row, full[0])
    is_ours = suits and readings  # as a position prints, which must never be in doubt
    if not is_ours and any(len(row.words) > 1 for row in gapped):
        for pitch in range(narrowest, _WIDEST_PITCH + 1):
            readings |= by(_by_grid, margin, pitch)
    return readings


def _is_in_order(indexes: Indexes, count: int) -> bool:
    """Whether each word has a column of its own, from left to right."""
    return list(indexes) == sorted(set(indexes) & set(range(count)))


def _is_packed(row: Line, margin: int) -> bool:
    """Whether the row leaves no room for a gap."""
    first, *others = _spaces_before(row, margin)
    return not first and all(space in (" ", "\t", ",", ";", ", ", "; ") for space in others)


def _spaces_before(row: Line, margin: int) -> list[str]:
    """What stands between each word and the one before it, or the margin."""
    ends = [margin] + [word.end for word in row.words[:-1]]
    return [row.text[end : word.start] for end, word in zip(ends, row.words, strict=True)]


def _by_cells(row: Line, margin: int) -> Indexes:
    """As a spreadsheet saves a row: a gap is an empty cell."""
    if any("  " in space for space in _spaces_before(row, margin)):
        return (_NOWHERE,)
    return tuple(len(_CELL_ENDS.findall(row.text, margin, word.start)) for word in row.words)


def _by_spaces(row: Line, margin: int, pitch: int) -> Indexes:
    """One space between cards, however wide they are, and `pitch` more for each gap."""
    indexes: list[int] = []
    for space in _spaces_before(row, margin):
        gaps, spare = divmod(len(space) - 1 if indexes else len(space), pitch)
        if spare:
            return (_NOWHERE,)
        indexes.append(indexes[-1] + 1 + gaps if indexes else gaps)
    return tuple(indexes)


def _by_full_row(row: Line, full: Line) -> Indexes:
    """Each card starts or ends where one of a `full` row does."""
    starts = {word.start: index for index, word in enumerate(full.words)}
    ends = {word.end: index for index, word in enumerate(full.words)}
    return tuple(starts.get(word.start, ends.get(word.end, _NOWHERE)) for word in row.words)


def _by_grid(row: Line, margin: int, pitch: int) -> Indexes:
    """A column starts at every `pitch` characters."""
    steps = [divmod(word.start - margin, pitch) for word in row.words]
    return tuple(_NOWHERE if spare else index for index, spare in steps)
