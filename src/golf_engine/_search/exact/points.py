"""The search for the most points. c/points.c is its twin: both visit the same nodes in order.

It goes draw by draw. It keeps the *stops*, the positions at which a run could have ended, and from
each follows, depth first, every run that the new top card starts. Two things cut it short.

Who has drawn less can copy any line by drawing on, so a position is worth another visit only with
more *gross* points: the points as if the penalty for the draws so far had been refunded. Under
forced play that is untrue, and what was seen is forgotten at each draw.

A position is dropped if all that its cards could still earn would not beat the best line. So a good
line is looked for first, by passes that keep only a beam of the most promising stops. The beam
widens until a pass has left none out.
"""

from contextlib import suppress
from itertools import accumulate
from typing import NamedTuple

from golf_engine._search.encoding import Problem
from golf_engine._search.exact.search import Budget, Finished, Line, moves_of
from golf_engine._search.table import CardSet, Table, exposed_after

_FIRST_BEAM = 16
_WIDENING = 16


class Rewards(NamedTuple):
    """A Scorer's numbers, and how a game stands by them."""

    points: int  # earned so far
    run: int  # the length of the run in progress
    per_card: int
    per_run: int
    per_draw: int
    per_stock: int
    peaks: bytes  # 1 for each column that lies on no other
    peak_points: tuple[int, ...]  # those still to be had


# A plain tuple, as in search.py: heights, exposed, cards left, peaks cleared, gross points, line.
Node = tuple[int, CardSet, int, int, int, Line]
Stop = tuple[Node, CardSet]  # with the cards that it has yet to try


def most_points(
    problem: Problem, rewards: Rewards, to_beat: int, max_nodes: int
) -> tuple[bytes, int, bool]:
    """Look for the line that earns the most, if that is more than `to_beat`.

    Returns the best such line seen or an empty one, the nodes visited, and whether they ran out.
    """
    searcher, beam = _Search(problem, rewards, to_beat, max_nodes), _FIRST_BEAM
    with suppress(Finished):
        while not searcher.sees_all(beam):
            beam *= _WIDENING
    return moves_of(searcher.best), searcher.nodes, searcher.ran_out


class _Search(Budget):
    def __init__(self, problem: Problem, rewards: Rewards, to_beat: int, max_nodes: int) -> None:
        super().__init__(max_nodes)
        self.problem, self.rewards, self.table = problem, rewards, Table(problem)
        self.card_of = {card.bit: card for card in self.table.cards}
        peaks = [
            card for card in self.table.cards if rewards.peaks[card.column] > len(card.lies_on)
        ]
        self.peaks = sum(card.bit for card in peaks)
        self.peak_points = (rewards.peak_points + (0,) * len(peaks))[: len(peaks)]
        self.peak_points_left = [*accumulate(self.peak_points[::-1], initial=0)][::-1]
        self.best: Line = None
        self.most = to_beat
        self.drawn = 0
        self.seen: dict[tuple[int, int, int], int] = {}
        self.stops: list[Stop] = []

    def sees_all(self, beam: int) -> bool:
        """Make a pass with at most `beam` stops at a time. True if that left none out."""
        table, is_whole = self.table, True
        self.drawn, self.seen, self.stops = 0, {}, []
        start = table.heights, table.exposed, len(table.cards), 0, self.rewards.points, None
        self.count_node()
        self.go_on(start, self.problem.top, self.rewards.run)
        for top in self.problem.stock:
            self.drawn += 1
            stops = self.after_draw()
            if len(stops) > beam:
                stops.sort(key=lambda stop: (-stop[0][4], stop[0][0]))
                stops, is_whole = stops[:beam], False
            self.stops = []
            for node, untried in stops:
                fitting = untried & table.fitting[top]
                if not (fitting and table.forced_play):
                    self.stops.append((node, untried ^ fitting))
                self.play_each(node, fitting, 0)
        return is_whole

    def after_draw(self) -> list[Stop]:
        stops, least = [], self.drawn * self.rewards.per_draw
        for node, untried in self.stops:
            heights, exposed, left, peaks, gross, line = node
            if gross < self.seen.get((heights, 0, 0), 0):
                continue
            if gross < least:
                node, untried = (heights, exposed, left, peaks, least, line), exposed
            if self.could_earn(node, 0) > self.most:
                stops.append((node, untried))
        if self.table.forced_play:
            self.seen.clear()
        return stops

    def go_on(self, node: Node, top: int, run: int) -> None:
        heights, exposed, _, _, gross, _ = node
        fitting = exposed & self.table.fitting[top]
        may_draw = not (fitting and self.table.forced_play)
        if may_draw and self.could_earn(node, 0) > self.most and self.is_new(heights, 0, 0, gross):
            self.stops.append((node, exposed ^ fitting))
        self.play_each(node, fitting, run)

    def play_each(self, before: Node, cards: CardSet, run: int) -> None:
        rewards = self.rewards
        while cards:
            card = self.card_of[cards & -cards]
            cards ^= card.bit
            heights, exposed, left, peaks, gross, line = before
            heights -= card.unit
            gross += rewards.per_card + run * rewards.per_run
            if card.bit & self.peaks:
                gross += self.peak_points[peaks]
                peaks += 1
            exposed, line = exposed_after(card, exposed, heights), (line, card, self.drawn)
            after = heights, exposed, left - 1, peaks, gross, line
            could_earn = self.could_earn(after, run + 1)
            if could_earn > self.most and self.is_new(heights, card.rank, run + 1, gross):
                self.count_node()
                points = gross - self.drawn * rewards.per_draw if heights else could_earn
                if points > self.most:
                    self.best, self.most = line, points
                self.go_on(after, card.rank, run + 1)

    def could_earn(self, node: Node, run: int) -> int:
        _, _, left, peaks, gross, _ = node
        rewards = self.rewards
        return (
            gross
            - self.drawn * rewards.per_draw
            + left * rewards.per_card
            + (left * run + left * (left - 1) // 2) * rewards.per_run
            + self.peak_points_left[peaks]
            + (len(self.problem.stock) - self.drawn) * rewards.per_stock
        )

    def is_new(self, heights: int, top: int, run: int, gross: int) -> bool:
        if self.seen.get((heights, top, run), -1) >= gross:
            return False
        self.seen[heights, top, run] = gross
        return True
