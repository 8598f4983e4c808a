"""How quickly each position ahead can be cleared. c/prospects.c is the twin of this file.

Suppose that every draw were independent, with ranks as likely as they are among the unseen
cards. Then a position is just the cards left, and one pass from the empty table upward finds the
best play in all of them. A position's *prospect* is the mean of `discount ** draws needed`. That
favours lucky lines, as a player must when draws are short.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import compress
from math import prod
from operator import mul

from golf_engine._search.encoding import RANKS, Problem
from golf_engine._search.fair.window import Window, chains_of, strides_of
from golf_engine._search.table import CardSet, Table, TableCard
from golf_engine._table.cards import Rank

ONE = 2**30  # integers throughout, so that C and Python agree on every machine
SHARE = 256  # the whole, for a discount or a rough chance
_ONE_MORE_CARD = 180  # about what a card does to a prospect while there are many to choose from

# Its index, its cards, the cards that those lie on, and how many each chain has left.
Position = tuple[int, CardSet, CardSet, tuple[int, ...]]


def find_prospects(problem: Problem, window: Window, discount: int) -> Sequence[int]:
    """The prospect of each position of `window`, by its index; 0 where there can be none."""
    table = Table(problem)
    chains, strides = chains_of(window, table), strides_of(window)
    draws = _Draws(table, problem.stock, discount)
    least = _least_prospects(len(window.cards), len(table.cards))
    # For each chain, what a position is worth when it has just been reached by a play from that
    # chain. Only the position one stride further on asks, so a stride's worth of them is kept.
    after_play = [[0] * stride for stride in strides]
    each_chain = list(zip(chains, strides, after_play, strict=True))
    prospects = [0] * prod(length + 1 for length in window.lengths)

    for index, cards, covered, heights in _positions(chains, strides):
        best = [0] * RANKS  # by the top card's rank: the worth of the best play
        for height, (chain, stride, worths) in zip(heights, each_chain):  # noqa: B905 - faster
            if height and not (card := chain[height - 1]).bit & covered:
                worth = worths[index % stride]
                for top in draws.tops_for[card.rank]:
                    if worth > best[top]:
                        best[top] = worth
        prospect = max(draws.prospect(best), least[cards.bit_count()]) if index else ONE
        prospects[index] = prospect

        enough_to_play = 0 if table.forced_play else prospect
        for height, (chain, stride, worths) in zip(heights, each_chain):  # noqa: B905
            if height < len(chain):
                onward = best[chain[height].rank]
                worths[index % stride] = onward if onward > enough_to_play else prospect
    return prospects


class _Draws:
    """The simplified stock."""

    def __init__(self, table: Table, unseen: bytes, discount: int) -> None:
        self.discount = discount
        # Half a card more of each rank leaves no position looking hopeless.
        self.odds = [2 * unseen.count(rank) + (1 <= rank <= len(Rank)) for rank in range(RANKS)]
        self.total = sum(self.odds)
        tops = [top for top in range(RANKS) if self.odds[top] or table.of_rank[top]]
        self.tops_for = [
            [top for top in tops if rank in table.followers[top]] for rank in range(RANKS)
        ]

    def prospect(self, best: list[int]) -> int:
        """The prospect of a position, from the worth of its best play on each top card."""
        gain = sum(map(mul, self.odds, best))
        misses = self.total - sum(compress(self.odds, best))
        # A miss means another draw, so this solves p = discount * (gain + misses * p) / total.
        return self.discount * gain // (self.total * SHARE - self.discount * misses)


def _least_prospects(inside: int, cards: int) -> list[int]:
    """The lowest prospect to give, by the cards left in the window.

    The last cards of a table are the hardest to hit. But while cards lie below the window, its
    own last cards are not the table's, and should not look so hard.
    """
    least = [ONE if inside < cards else 0]
    for _ in range(inside):
        least.append(least[-1] * _ONE_MORE_CARD // SHARE)
    return least


def _positions(chains: list[list[TableCard]], strides: list[int]) -> Iterable[Position]:
    """Every position that play can reach, in the order of their indexes."""
    positions: Iterable[Position] = [(0, 0, 0, ())]
    settled: CardSet = 0
    for chain, stride in zip(chains, strides, strict=True):
        settled |= sum(card.bit for card in chain)
        positions = _with_chain(positions, chain, stride, settled)
    return positions


def _with_chain(
    positions: Iterable[Position], chain: list[TableCard], stride: int, settled: CardSet
) -> Iterator[Position]:
    lying_on = [sum(under.bit for under in card.lies_on) for card in chain]
    for index, cards, covered, heights in positions:
        for height in range(len(chain) + 1):
            if height:
                cards |= chain[height - 1].bit
                covered |= lying_on[height - 1]
            if not covered & settled & ~cards:  # no card can have gone from under another
                yield index + height * stride, cards, covered, (*heights, height)
