"""How quickly each position ahead can be cleared. c/prospects.c is the twin of this file.

Suppose that every draw were independent, with ranks as likely as they are among the unseen
cards. Then a position is just its heights, and one pass from the empty table upward finds
the best play in all of them. Its *prospect* is the mean of (5/8) ** draws needed, which
favours lucky lines, as a player must when most deals are lost.
"""

from itertools import compress, product
from math import prod
from operator import mul

from golf_engine._search.encoding import RANKS, Tables

ONE = 2**30  # integers throughout, so that C and Python agree on every machine


def find_prospects(
    tables: Tables, columns: tuple[bytes, ...], floors: bytes, unseen: bytes
) -> tuple[list[int], list[int]]:
    """The prospect of each set of heights down to the `floors`, and each column's stride."""
    ranks = range(RANKS)
    tops = [[top for top in ranks if tables.fits[top * RANKS + rank]] for rank in ranks]
    # Half a card more of each rank leaves no position looking hopeless.
    odds = [0, *(2 * unseen.count(rank) + 1 for rank in ranks[1:])]
    total = sum(odds)

    window = [column[floor:] for column, floor in zip(columns, floors, strict=True)]
    strides = [prod(len(cards) + 1 for cards in window[i + 1 :]) for i in range(len(window))]
    size = prod(len(cards) + 1 for cards in window)
    choices = []
    for stride, cards in zip(strides, window, strict=True):
        played = [0] * size  # the prospect of a position just reached by a play from this column
        heights = enumerate(zip(b"\0" + cards, cards + b"\0", strict=True))
        choices.append([(h, stride, played, tops[now], gone) for h, (now, gone) in heights])

    # With more cards below, the last ones above the floors are no harder than any others.
    at_least = [ONE * any(floors)]
    for _ in range(sum(map(len, window))):
        at_least.append(at_least[-1] * 7 // 10)

    prospects = []
    for index, position in enumerate(product(*choices)):
        best, left = [0] * RANKS, 0  # by top rank, after the best play
        for height, stride, played, fitting_on, _ in position:
            left += height
            for top in fitting_on:
                if played[index - stride] > best[top]:
                    best[top] = played[index - stride]
        gain, misses = sum(map(mul, odds, best)), total - sum(compress(odds, best))
        prospect = max(5 * gain // (8 * total - 5 * misses), at_least[left]) if index else ONE
        prospects.append(prospect)
        enough_to_play = 0 if tables.forced_play else prospect
        for _, _, played, _, gone in position:
            played[index] = best[gone] if best[gone] > enough_to_play else prospect
    return prospects, strides
