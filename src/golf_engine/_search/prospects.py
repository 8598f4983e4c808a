"""How quickly each position ahead can be cleared. c/prospects.c is the twin of this file.

Suppose that every draw were independent, with ranks as likely as they are among the unseen
cards. Then a position is just its heights, and one pass from the empty table upward finds
the best play in all of them. Its *prospect* is the mean of (5/8) ** draws needed, which
favours lucky lines, as a player must when most deals are lost.
"""

from itertools import product

from golf_engine._search.tables import RANKS, Tables

ONE = 2**30  # integers throughout, so that C and Python agree on every machine


def find_prospects(tables: Tables, columns: tuple[bytes, ...], unseen: bytes) -> list[int]:
    """The prospect of each set of heights, with the last column counting fastest."""
    ranks = range(RANKS)
    tops = [[top for top in ranks if tables.fits[top * RANKS + rank]] for rank in ranks]
    # Half a card more of each rank leaves no position looking hopeless.
    odds = [0, *(2 * unseen.count(rank) + 1 for rank in ranks[1:])]
    total = sum(odds)

    size, options = 1, []
    for column in reversed(columns):
        options.append((size, column))
        size *= len(column) + 1
    choices = []
    for stride, column in reversed(options):
        played = [0] * size  # the prospect of a position just reached by a play from this column
        exposed, last = b"\0" + column, column + b"\0"
        choices.append([(stride, played, tops[a], b) for a, b in zip(exposed, last, strict=True)])

    prospects = []
    for index, position in enumerate(product(*choices)):
        best = [0] * RANKS  # by top rank, after the best play
        for stride, played, fitting_on, _ in position:
            for top in fitting_on:
                if played[index - stride] > best[top]:
                    best[top] = played[index - stride]
        gain = misses = 0
        for chance, value in zip(odds, best, strict=True):
            if value:
                gain += chance * value
            else:
                misses += chance
        prospect = 5 * gain // (8 * total - 5 * misses) if index else ONE
        prospects.append(prospect)
        for _, played, _, last_played in position:
            onward = best[last_played]
            played[index] = (
                onward if onward > prospect or (onward and tables.forced_play) else prospect
            )
    return prospects
