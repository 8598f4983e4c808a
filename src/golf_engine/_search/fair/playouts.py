"""Trying each move on many shufflings of the unseen cards. c/playouts.c is the twin of this file.

With face-down cards nearly every play is a matter of chance, so the expectimax sees hardly past
the run at hand. A *play-out* goes on to the end of the game, as a careful person would play it.
"""

from collections.abc import Iterator
from functools import cache
from itertools import count

from golf_engine._search.encoding import DRAW_CODE, FACE_DOWN, RANKS, Problem
from golf_engine._search.fair.futures import scramble
from golf_engine._search.table import CardSet, Table, TableCard, exposed_after

# What that person thinks it is worth to play a card; tuned on TriPeaks, one number at a time.
_CARD = 56
_PER_DEPTH = 12  # see _depths
_PER_CARD_UNDER = 10
_PER_CARD_EXPOSED = 21
_PER_OTHER_CHANCE = -12  # a card still to come that it could go on instead
_WITH_A_DOUBLE = 27  # another exposed card has its rank
_WITH_A_FOLLOWER = -24  # an exposed card fits on it, so the pair would keep
_MOST_TRACED = 32  # plays, for one choice; only loose rules have more


def count_wins(problem: Problem, moves: bytes, shuffles: int) -> tuple[int, ...]:
    """For each of the legal `moves`, how many play-outs win. All moves get the same shuffles."""
    table = Table(problem)
    face_down = [card for card in table.cards if card.rank == FACE_DOWN]
    unseen, randoms = list(problem.stock), map(scramble, count())
    player, wins = _Player(table, problem), [0] * len(moves)
    for _ in range(shuffles):
        _shuffle(unseen, randoms)
        _deal(table, face_down, unseen)
        for index, move in enumerate(moves):
            wins[index] += player.play_out(unseen[len(face_down) :], move)
    return tuple(wins)


def _shuffle(ranks: list[int], randoms: Iterator[int]) -> None:
    for last in range(len(ranks) - 1, 0, -1):
        other = (next(randoms) >> 32) * (last + 1) >> 32
        ranks[last], ranks[other] = ranks[other], ranks[last]


def _deal(table: Table, face_down: list[TableCard], ranks: list[int]) -> None:
    for card, rank in zip(face_down, ranks, strict=False):
        table.of_rank[card.rank] ^= card.bit
        table.of_rank[rank] ^= card.bit
        card.rank = rank
    table.find_fitting()


class _Player:
    """Plays whenever a card fits, and chooses by tracing the runs among the exposed cards."""

    def __init__(self, table: Table, problem: Problem) -> None:
        self.table = table
        depths = _depths(table)
        self.worths = [
            _CARD + _PER_DEPTH * depths[card.number] + _PER_CARD_UNDER * len(card.lies_on)
            for card in table.cards
        ]
        self.first_chances = [0] * RANKS  # by rank: the cards to come that it could go on
        for top in problem.cards + problem.stock:
            for rank in table.followers[top]:
                self.first_chances[rank] += 1
        self.chances, self.traced = self.first_chances, 0

    def play_out(self, stock: list[int], move: int) -> bool:
        """Whether the game is won after `move`."""
        table, self.chances = self.table, self.first_chances.copy()
        heights, exposed, draws = table.heights, table.exposed, iter(stock)
        card = None if move == DRAW_CODE else table.exposed_card(move)
        while True:
            if card:
                heights -= card.unit
                exposed, top = exposed_after(card, exposed, heights), card.rank
                if not heights:
                    return True
            elif not (top := next(draws, 0)):
                return False
            for rank in table.followers[top]:
                self.chances[rank] -= 1
            fitting = exposed & table.fitting[top]
            if fitting.bit_count() > 1:
                self.traced = 0
                _, card = self.best_run(heights, exposed, top)
            else:
                card = table.cards[fitting.bit_length() - 1] if fitting else None

    def best_run(self, heights: int, seen: CardSet, top: int) -> tuple[int, TableCard | None]:
        """The worth of the best run among the `seen` cards, and its first card."""
        table, best, first = self.table, 0, None
        cards = seen & table.fitting[top]
        while cards and self.traced < _MOST_TRACED:
            card = table.cards[(cards & -cards).bit_length() - 1]
            cards ^= card.bit
            self.traced += 1
            after, others = heights - card.unit, seen ^ card.bit
            worth = self.worths[card.number] + _PER_OTHER_CHANCE * self.chances[card.rank]
            worth += _WITH_A_DOUBLE * bool(others & table.of_rank[card.rank])
            worth += _WITH_A_FOLLOWER * bool(others & table.fitting[card.rank])
            worth += sum(
                [_PER_CARD_EXPOSED for under in card.lies_on if not after & under.covered_by]
            )
            worth += self.best_run(after, others, card.rank)[0]
            if first is None or worth > best:
                best, first = worth, card
        return best, first


def _depths(table: Table) -> list[int]:
    """For each card, how many lie in the longest chain beneath it."""

    @cache
    def depth(card: TableCard) -> int:
        return 1 + max(map(depth, card.lies_on), default=-1)

    return list(map(depth, table.cards))
