"""Choosing a move without seeing the stock. c/expectimax.c is the twin of this file.

A *stop* is a place where a run can end in a draw. Its chance of winning is first guessed
from its prospect (prospects.py), the draws left, and the ranks that are short of cards to
go on. A stop that matters is then weighed properly: for each rank that could be drawn, the
best stop of the run that follows. A stop matters by its chance times its *weight*: how
likely it is to be reached and chosen. Each pass lowers the bar, until the budget is spent.
"""

from contextlib import suppress
from typing import NamedTuple

from golf_engine._search.encoding import (
    COLUMN_BITS,
    DRAW_CODE,
    FITTING_AT,
    GUARD,
    RANKS,
    Table,
    Tables,
)
from golf_engine._search.fair.prospects import ONE, find_prospects

NO_CHANCE = -1
_MOST_SPOTS = 256  # in one run; only very loose rules have more
_MEMO_BITS = 14

# A guess multiplies the prospect by 2 ** (score / 16). The parts of the score were fitted
# to the three presets in self-play.
_BY_SLACK = (-16, -7, -4, -2, -1)  # for each rank still in the columns
_PER_HIDDEN_CARD = -9  # for each card below the part of the table that has prospects


def _by_draws_left(draws: int) -> int:
    return 7 * draws + 72 - 33 // draws


class _Spot(NamedTuple):
    """A position. Counts of cards are packed four bits to a rank."""

    heights: int
    tally: int
    in_columns: int
    unseen: int
    draws: int
    place: int  # among the prospects
    hidden: int


class _Spent(Exception):
    """The budget has run out."""


def choose(
    tables: Tables, columns: tuple[bytes, ...], top: int, unseen: bytes, floors: bytes, budget: int
) -> int:
    """The best column, DRAW_CODE or NO_CHANCE. Prospects cover each column above its floor."""
    thinker = _Thinker(tables, columns, unseen, floors)
    options = thinker.options(top)
    if not options:
        return NO_CHANCE
    most, choice, _ = max(options, key=lambda option: option[0])
    thinker.work_left, thinker.bar = budget, most * ONE // 4
    with suppress(_Spent):
        while most < ONE and thinker.bar and options[0][1] != options[-1][1]:
            thinker.memo, thinker.guessed = {}, False
            values = [thinker.value(spot, chance, ONE, most, 1) for chance, _, spot in options]
            choice = options[values.index(max(values))][1] if any(values) else NO_CHANCE
            thinker.bar = thinker.bar // 3 if thinker.guessed else 0
    return choice


class _Thinker:
    def __init__(
        self, tables: Tables, columns: tuple[bytes, ...], unseen: bytes, floors: bytes
    ) -> None:
        self.table = table = Table(tables, columns)
        self.floors = floors
        self.prospects, self.strides = find_prospects(tables, columns, floors, unseen)
        self.start = _Spot(
            table.heights,
            table.opening_tally(unseen),
            sum(1 << 4 * rank for column in columns for rank in column),
            sum(1 << 4 * rank for rank in unseen),
            len(unseen),
            len(self.prospects) - 1,
            sum(floors),
        )
        self.memo: dict[int, tuple[int, int, int, int]] = {}
        self.work_left = self.bar = 0
        self.guessed = False

    def options(self, top: int) -> list[tuple[int, int, _Spot]]:
        """Each stop that can be reached now: its chance, the first move, and the stop."""
        options, seen = [], set[tuple[int, int]]()
        for column, after, rank in self.plays(self.start, top):
            stops: list[tuple[int, _Spot]] = []
            self.walk(after, rank, seen, len(seen) + _MOST_SPOTS, stops)
            options += [(chance, column, spot) for chance, spot in stops]
        if chance := self.guess(self.start, top):
            options.append((chance, DRAW_CODE, self.start))
        return options

    def plays(self, spot: _Spot, top: int) -> list[tuple[int, _Spot, int]]:
        """Each play that does not rule a win out: its column, where it leads, and its rank."""
        heights, tally, in_columns, unseen, draws, place, hidden = spot
        found, fitting = [], tally >> FITTING_AT[top] & COLUMN_BITS
        while fitting:
            column = (fitting & -fitting).bit_length() - 1
            fitting &= fitting - 1
            shift, mask, rungs = self.table.columns[column]
            _, step, rank = rungs[heights >> shift & mask]
            if tally + self.table.needs[rank] & GUARD == GUARD:
                in_window = heights >> shift & mask > self.floors[column]
                after = _Spot(
                    heights - (1 << shift),
                    tally + step,
                    in_columns - (1 << 4 * rank),
                    unseen,
                    draws,
                    place - self.strides[column] * in_window,
                    hidden - (not in_window),
                )
                found.append((column, after, rank))
        return found

    def walk(
        self,
        spot: _Spot,
        top: int,
        seen: set[tuple[int, int]],
        room: int,
        stops: list[tuple[int, _Spot]],
    ) -> None:
        """Add the stops of every run from `spot`, with their guessed chances."""
        if len(seen) < room and (spot.heights, top) not in seen:
            seen.add((spot.heights, top))
            if chance := self.guess(spot, top):
                stops.append((chance, spot))
            for _, after, rank in self.plays(spot, top):
                self.walk(after, rank, seen, room, stops)

    def guess(self, spot: _Spot, top: int) -> int:
        """The chance of winning after stopping here. ONE and 0 are certain."""
        if not spot.heights:
            return ONE
        fitting = spot.tally >> FITTING_AT[top] & COLUMN_BITS
        if not spot.draws or not self.table.may_draw(spot.tally, fitting):
            return 0
        score = _by_draws_left(spot.draws) + _PER_HIDDEN_CARD * spot.hidden
        for rank in range(1, RANKS):  # the first 13 lanes are the single ranks
            if spot.in_columns >> 4 * rank & 15:
                slack = spot.tally >> 8 * (rank - 1) & 127
                score += _BY_SLACK[slack] if slack < len(_BY_SLACK) else 0
        doublings, sixteenths = divmod(max(-400, min(score, 400)), 16)
        odds = (self.prospects[spot.place] + 1) * (16 + sixteenths) << max(doublings, 0)
        odds >>= 4 + max(-doublings, 0)
        return max(1, min(ONE - ONE * ONE // (odds + ONE), ONE - 1))

    def value(self, spot: _Spot, chance: int, weight: int, most: int, doubt: int) -> int:
        """A stop's chance, weighed if it matters. `most` is the best guess among its rivals."""
        for _ in range(doubt):
            weight = weight * chance // most
        if weight * chance <= self.bar:
            self.guessed = True
            return chance
        slot = ((spot.heights * 31 + spot.unseen) * 0x9E3779B97F4A7C15 % 2**64) >> 64 - _MEMO_BITS
        known = self.memo.get(slot)
        if known and known[:2] == (spot.heights, spot.unseen) and 10 * known[2] >= 7 * weight:
            return known[3]
        total = 0
        for rank in range(1, RANKS):
            if count := spot.unseen >> 4 * rank & 15:
                total += count * self.after_draw(spot, rank, weight * count // spot.draws)
        mean = (total + spot.draws - 1) // spot.draws  # upward, so that only certainty gives 0
        self.memo[slot] = (spot.heights, spot.unseen, weight, mean)
        return mean

    def after_draw(self, spot: _Spot, rank: int, weight: int) -> int:
        """The chance of winning once `rank` has been drawn."""
        heights, tally, in_columns, unseen, draws, place, hidden = spot
        tally, unseen = tally - self.table.gives[rank], unseen - (1 << 4 * rank)
        stops: list[tuple[int, _Spot]] = []
        seen: set[tuple[int, int]] = set()
        drawn = _Spot(heights, tally, in_columns, unseen, draws - 1, place, hidden)
        self.walk(drawn, rank, seen, _MOST_SPOTS, stops)
        self.work_left -= len(seen)
        if self.work_left < 0:
            raise _Spent
        most = max((chance for chance, _ in stops), default=0)
        if most in (0, ONE):
            return most
        return max(self.value(stop, chance, weight, most, 4) for chance, stop in stops)
