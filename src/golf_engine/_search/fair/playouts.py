"""Trying each move on many shufflings of the unseen cards. c/playouts.c is the twin of this file.

With face-down cards nearly every play is a matter of chance, so the expectimax sees hardly past
the run at hand. A *play-out* goes on to the end of the game, as a careful person would play it.
"""

from collections.abc import Iterator
from functools import cache
from itertools import count
from typing import NamedTuple

from golf_engine._search.encoding import DRAW_CODE, FACE_DOWN, RANKS, Problem
from golf_engine._search.fair.futures import scramble
from golf_engine._search.table import CardSet, Table, TableCard, exposed_after

_A_WIN = 10_000_000  # worth more than any other run
_MOST_TRACED = 32  # plays, for one choice; only loose rules have more


class Worths(NamedTuple):
    """What that person thinks it is worth to play a card."""

    card: int
    per_depth: int  # see _depths
    per_card_under: int
    per_card_exposed: int
    per_other_chance: int  # a card still to come that it could go on instead
    with_a_double: int  # another exposed card has its rank
    urgency: int  # see _Player.urgency


def count_wins(problem: Problem, worths: Worths, moves: bytes, shuffles: int) -> tuple[int, ...]:
    """For each of the legal `moves`, how many play-outs win. All moves get the same shuffles."""
    table = Table(problem)
    face_down = [card for card in table.cards if card.rank == FACE_DOWN]
    unseen, randoms = list(problem.stock), map(scramble, count())
    player, wins = _Player(table, problem, worths), [0] * len(moves)
    for _ in range(shuffles):
        _shuffle(unseen, randoms)
        _deal(table, face_down, unseen)
        for index, move in enumerate(moves):
            wins[index] += player.play_out(unseen[len(face_down) :][::-1], move)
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
    """Traces the runs among the exposed cards, and draws where none is worth more than stopping."""

    def __init__(self, table: Table, problem: Problem, worths: Worths) -> None:
        self.table, self.worths = table, worths
        self.fixed_worths = [
            worths.card + worths.per_depth * depth + worths.per_card_under * len(card.lies_on)
            for card, depth in zip(table.cards, _depths(table), strict=True)
        ]
        # By rank: the cards still to come, and those among them that it could go on.
        self.first_to_come = [(problem.cards + problem.stock).count(rank) for rank in range(RANKS)]
        self.first_chances = [0] * RANKS
        for top in problem.cards + problem.stock:
            for rank in table.followers[top]:
                self.first_chances[rank] += 1
        self.to_come, self.chances = self.first_to_come, self.first_chances
        self.may_draw, self.traced = False, 0

    def play_out(self, stock: list[int], move: int) -> bool:
        """Whether the game is won after `move`. The last of `stock` is drawn first."""
        table = self.table
        self.to_come, self.chances = self.first_to_come.copy(), self.first_chances.copy()
        heights, exposed = table.heights, table.exposed
        card = None if move == DRAW_CODE else table.exposed_card(move)
        while True:
            if card:
                heights -= card.unit
                exposed, top = exposed_after(card, exposed, heights), card.rank
                if not heights:
                    return True
            elif stock:
                top = stock.pop()
            else:
                return False
            self.to_come[top] -= 1
            for rank in table.followers[top]:
                self.chances[rank] -= 1
            self.may_draw, self.traced = bool(stock) and not table.forced_play, 0
            card = self.best_run(heights, exposed, top)[1] if exposed & table.fitting[top] else None

    def best_run(self, heights: int, seen: CardSet, top: int) -> tuple[int, TableCard | None]:
        """The worth of the best run among the `seen` cards, and its first card."""
        if not heights:
            return _A_WIN, None
        table, first = self.table, None
        cards = seen & table.fitting[top]
        # To stop here wastes the top card as a chance for the ranks that go on it.
        may_stop = self.may_draw or not cards
        best = -sum(map(self.urgency, table.followers[top])) if may_stop else -_A_WIN
        while cards and self.traced < _MOST_TRACED:
            card = table.cards[(cards & -cards).bit_length() - 1]
            cards ^= card.bit
            self.traced += 1
            after, others = heights - card.unit, seen ^ card.bit
            worth = self.worth_of(card, after, others) + self.best_run(after, others, card.rank)[0]
            if worth > best:
                best, first = worth, card
        return best, first

    def worth_of(self, card: TableCard, heights_after: int, others: CardSet) -> int:
        """What it is worth to play `card`, while the `others` stay exposed."""
        exposes = sum([not heights_after & under.covered_by for under in card.lies_on])
        return (
            self.fixed_worths[card.number]
            + self.worths.per_card_exposed * exposes
            + self.worths.per_other_chance * self.chances[card.rank]
            + self.worths.with_a_double * bool(others & self.table.of_rank[card.rank])
            + self.urgency(card.rank)
        )

    def urgency(self, rank: int) -> int:
        """High where many cards of `rank` are still to come, and few that they could go on."""
        return self.to_come[rank] * (self.worths.urgency // (self.chances[rank] + 1))


def _depths(table: Table) -> list[int]:
    """For each card, how many lie in the longest chain beneath it."""

    @cache
    def depth(card: TableCard) -> int:
        return 1 + max(map(depth, card.lies_on), default=-1)

    return list(map(depth, table.cards))
