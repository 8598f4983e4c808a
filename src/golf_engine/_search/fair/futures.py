"""The positions that a view may lead to. c/futures.h is the twin of this file."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import NamedTuple

from golf_engine._search.encoding import FACE_DOWN, MOST_CARDS, RANKS, Problem
from golf_engine._search.fair.window import Window, chains_of, strides_of
from golf_engine._search.slack import ZERO, Slack
from golf_engine._search.table import CardSet, Table, TableCard, exposed_after

RankCounts = int  # four bits for each rank

MOST_IN_A_RUN = 256  # positions; only loose rules and very wide tables have more

# The keys have a row for each card of the table, and then these two.
_UNSEEN, _TOP = MOST_CARDS, MOST_CARDS + 1


def scramble(number: int) -> int:
    """The SplitMix64 generator's output."""
    number = (number + 1) * 0x9E3779B97F4A7C15 % 2**64
    number = (number ^ number >> 30) * 0xBF58476D1CE4E5B9 % 2**64
    number = (number ^ number >> 27) * 0x94D049BB133111EB % 2**64
    return number ^ number >> 31


@cache
def _keys() -> list[list[int]]:
    return [[scramble(row * RANKS + rank) for rank in range(RANKS)] for row in range(_TOP + 1)]


class Future(NamedTuple):
    """A position as the player would see it."""

    heights: int
    exposed: CardSet
    top: int
    slack: Slack  # the known cards of the table need, and they and all unseen cards give
    known: RankCounts  # on the table
    unseen: RankCounts
    draws: int  # left in the stock
    face_down: int
    left: int
    outside: int  # cards left outside the window
    index_in_window: int
    key: int  # a Zobrist hash of all but the top card


class Futures:
    """The steps from one Future to the next: a play, a draw, and a card that turns up."""

    def __init__(self, problem: Problem, window: Window) -> None:
        self.table = table = Table(problem)
        self.strides = [0] * len(table.cards)
        for chain, stride in zip(chains_of(window, table), strides_of(window), strict=True):
            for card in chain:
                self.strides[card.number] = stride
        ranks = range(RANKS)
        self.tops_for = [[top for top in ranks if rank in table.followers[top]] for rank in ranks]
        self.keys = _keys()
        face_down = problem.cards.count(FACE_DOWN)
        self.start = Future(
            heights=table.heights,
            exposed=table.exposed,
            top=problem.top,
            slack=ZERO + table.slack + sum(table.gives[rank] for rank in problem.stock),
            known=sum(one_of(rank) for rank in problem.cards if rank != FACE_DOWN),
            unseen=sum(map(one_of, problem.stock)),
            draws=len(problem.stock) - face_down,
            face_down=face_down,
            left=len(table.cards),
            outside=len(table.cards) - len(window.cards),
            index_in_window=sum(self.strides),
            key=1,  # 0 marks a free slot of the memo in C
        )

    def turning_up(self, future: Future) -> CardSet:
        """The exposed cards that are not known yet."""
        return future.exposed & self.table.of_rank[FACE_DOWN]

    def memo_key(self, future: Future) -> int:
        """The top card matters only while the run can go on, that is, before a card turns up."""
        top = self.keys[_TOP][future.top] if self.turning_up(future) else 0
        return (future.key + top) % 2**64

    def run_from(self, start: Future) -> list[Future]:
        """`start`, and what plays lead to from there. A card that turns up ends a line."""
        table = self.table
        run: dict[tuple[int, int], Future] = {}

        def extend(future: Future) -> None:
            run[future.heights, future.top] = future
            if self.turning_up(future):
                return
            cards = future.exposed & table.fitting[future.top]
            while cards and len(run) < MOST_IN_A_RUN:
                card = table.cards[(cards & -cards).bit_length() - 1]
                cards ^= card.bit
                is_new = (future.heights - card.unit, card.rank) not in run
                if is_new and future.slack + table.needs[card.rank] & ZERO == ZERO:
                    extend(self.after_play(future, card))

        extend(start)
        return list(run.values())

    def after_play(self, before: Future, card: TableCard) -> Future:
        """The future once `card` has been played."""
        heights, exposed, _, slack, known, unseen, draws, down, left, outside, index, key = before
        rank, stride = card.rank, self.strides[card.number]
        heights -= card.unit
        return Future(
            heights,
            exposed_after(card, exposed, heights),
            rank,
            slack + self.table.played[rank],
            known - one_of(rank),
            unseen,
            draws,
            down,
            left - 1,
            outside - (not stride),
            index - stride,
            key - self.keys[card.number][rank],
        )

    def after_draw(self, before: Future, rank: int) -> Future:
        """The future once a card of `rank` has been drawn."""
        return before._replace(
            top=rank,
            slack=before.slack - self.table.gives[rank],
            unseen=before.unseen - one_of(rank),
            draws=before.draws - 1,
            key=before.key - self.keys[_UNSEEN][rank],
        )

    @contextmanager
    def after_turn_up(self, before: Future, rank: int) -> Iterator[Future]:
        """The future once the first card to turn up has shown `rank`, as it does in this block."""
        turning = self.turning_up(before)
        card = self.table.cards[(turning & -turning).bit_length() - 1]
        self._turn_over(card, rank)
        try:
            yield before._replace(
                slack=before.slack - self.table.needs[rank],
                known=before.known + one_of(rank),
                unseen=before.unseen - one_of(rank),
                face_down=before.face_down - 1,
                key=before.key - self.keys[_UNSEEN][rank] + self._key_of_showing(card),
            )
        finally:
            self._turn_over(card, rank)

    def _key_of_showing(self, card: TableCard) -> int:
        return self.keys[card.number][card.rank] - self.keys[card.number][FACE_DOWN]

    def _turn_over(self, card: TableCard, rank: int) -> None:
        card.rank = rank if card.rank == FACE_DOWN else FACE_DOWN
        self.table.of_rank[FACE_DOWN] ^= card.bit
        for top in self.tops_for[rank]:
            self.table.fitting[top] ^= card.bit


def one_of(rank: int) -> RankCounts:
    """One card of `rank`."""
    return 1 << 4 * rank


def count_of(counts: RankCounts, rank: int) -> int:
    """How many cards of `rank` there are."""
    return counts >> 4 * rank & 15
