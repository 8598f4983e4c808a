"""Which search serves a view, and how its numbers become ones that come true."""

from math import exp, log
from random import Random

from golf_engine._search import backends
from golf_engine._search.encoding import CODES, FACE_DOWN, encode_view
from golf_engine._search.exact.solver import solve_best
from golf_engine._search.fair.endings import solve_ending
from golf_engine._search.fair.goals import Goal, payoff_for
from golf_engine._search.fair.graph import choose_groups, count_nodes, exact_groups
from golf_engine._search.fair.playouts import Habits, play_out
from golf_engine._search.fair.sweep import SURE, sweep
from golf_engine._search.fair.window import choose_window, count_positions
from golf_engine._search.slack import ZERO
from golf_engine._search.table import Table
from golf_engine._table.views import PlayerView

# What an effort of 1 pays for:
_CELLS = 12_000_000  # of a sweep
_FOLLOWED = 2_000  # games that follow its choices
_ENDING = 100_000  # positions
_PLAY_OUTS, _CARDS_PLAYED_OUT = 2_500, 300_000  # whichever is reached first
_SOLVED, _NODES_EACH = 150, 1_000  # positions for the solver, and its budget for each

_POSITION_COST, _NODE_COST = 10, 400  # in cells, beside the cells themselves
_MOST_CELLS = 1_700_000_000  # at two bytes each, in memory at once
_MOST_ENDING = 30_000_000
_SHORT_ENDING = 7  # unknown cards to come
_FEW_DRAWS = 5
_FINE = 2**46  # an ending's sure win

_RETHINKING = 0.6
_SHIFT = {"win": 0.21, "strokes": 0.0}


class Estimator:
    """Rates the legal moves of a view that has unknown cards, as chances or as mean strokes.

    Where only their order is wanted, the work that makes them `honest` is left out.
    """

    def __init__(self, view: PlayerView, goal: Goal, effort: float, *, honest: bool) -> None:
        self.view, self.goal, self.effort, self.honest = view, goal, effort, honest
        self.problem = encode_view(view)
        self.table = Table(self.problem)
        self.moves = bytes([CODES[move] for move in view.legal_moves()])
        self.in_c = backends.backend() == "c"

    def estimates(self) -> list[float]:
        """A number for each move, from the best search that the effort pays for."""
        if self.goal == "win" and self.is_lost_by_counting():
            return [0.0] * len(self.moves)
        if found := self.as_ending():
            return found
        if FACE_DOWN in self.problem.cards:
            knows_stock = self.problem.stock and not self.problem.blind_draws
            return self.by_solving() if knows_stock else self.by_play_outs()
        if found := self.by_sweep():
            return found
        if self.problem.blind_draws <= _FEW_DRAWS:
            return self.by_solving()
        return self.by_window() or self.by_play_outs()

    def is_lost_by_counting(self) -> bool:
        problem, table = self.problem, self.table
        gifts = [table.gives[rank] for rank in (problem.top, *problem.stock, *problem.unknown)]
        return ZERO + table.slack + sum(gifts) & ZERO != ZERO

    def as_ending(self) -> list[float]:
        to_come = self.problem.cards.count(FACE_DOWN) + self.problem.blind_draws
        budget = int(min(_ENDING * self.effort, _MOST_ENDING))
        if to_come > _SHORT_ENDING and 4**to_come > budget:
            return []
        payoff = payoff_for(self.goal, self.problem, _FINE)
        solve = backends.native.solve_ending if self.in_c else solve_ending
        found = map(payoff.meaning, solve(self.problem, self.moves, payoff, budget))
        # So that equal moves are equal, whatever was rounded on the way.
        return [
            round(each, 10) if 1e-10 < each % 1 < 1 - 1e-10 or self.goal == "strokes" else each
            for each in found
        ]

    def by_sweep(self) -> list[float]:
        problem, table = self.problem, self.table
        positions = count_positions(table) + _NODE_COST
        most_nodes = int(_CELLS * self.effort) // positions - _POSITION_COST
        groups, games = exact_groups(problem, table), 0
        strides = positions // min(filter(None, problem.heights)) + _NODE_COST
        if count_nodes(problem, groups) > min(most_nodes, _MOST_CELLS // strides):
            most_nodes = min(most_nodes, _MOST_CELLS // 2 // positions)
            if most_nodes <= problem.draws:
                return []
            groups = choose_groups(problem, table, most_nodes)
            games = self.honest * max(200, int(_FOLLOWED * min(self.effort, 10)))
        payoff = payoff_for(self.goal, problem, SURE)
        rate = backends.native.sweep if self.in_c else sweep
        *worths, total = rate(problem, self.moves, payoff, groups, games)
        found = list(map(payoff.meaning, worths))
        if not games or max(worths) in (0, SURE):
            return found
        swept, played = (
            payoff.meaning(max(worths)),
            payoff.meaning((total + max(worths)) / (games + 1)),
        )
        scale = _log_odds if self.goal == "win" else float
        return self.shifted(found, (1 + _RETHINKING) * (scale(played) - scale(swept)))

    def by_window(self) -> list[float]:
        window = choose_window(self.problem, int(_CELLS * self.effort * 0.7))
        if window is None:
            return []
        payoff = payoff_for("strokes", window, SURE)
        rate = backends.native.sweep if self.in_c else sweep
        *worths, _ = rate(window, self.moves, payoff, choose_groups(window, Table(window), 0), 0)
        if not self.honest:
            return [worth / (SURE + 1) if self.goal == "win" else -worth for worth in worths]
        played = sorted(self.by_play_outs(), reverse=self.goal == "win")
        return [played[sum(other > worth for other in worths)] for worth in worths]

    def by_play_outs(self) -> list[float]:
        cards_each = len(self.moves) * (len(self.problem.cards) + self.problem.draws)
        games = max(1, int(min(_PLAY_OUTS, _CARDS_PLAYED_OUT / cards_each) * self.effort))
        payoff = payoff_for(self.goal, self.problem, SURE)
        play = backends.native.play_out if self.in_c else play_out
        totals = play(self.problem, self.moves, payoff, Habits(), games)
        found = [self.unproved(payoff.meaning(total / games), games) for total in totals]
        return self.shifted(found, _SHIFT[self.goal] * min(len(self.problem.unknown), 40) / 40)

    def by_solving(self) -> list[float]:
        games = max(1, int(_SOLVED * self.effort / len(self.moves)))
        rng = Random(0)
        states = [self.view.sample(rng) for _ in range(games)]
        found = []
        for move in self.view.legal_moves():
            strokes = [
                solve_best(state.apply(move), max_nodes=_NODES_EACH).strokes or 0
                for state in states
            ]
            total = sum(strokes) if self.goal == "strokes" else sum(each <= 0 for each in strokes)
            found.append(self.unproved(total / games, games))
        return found

    def unproved(self, mean: float, games: int) -> float:
        return (mean * games + 0.25) / (games + 0.5) if self.goal == "win" else mean

    def shifted(self, found: list[float], shift: float) -> list[float]:
        if not self.honest:
            return found
        if self.goal == "strokes":
            return [strokes + shift for strokes in found]
        return [
            each if each in (0, 1) else 1 / (1 + exp(-_log_odds(each) - shift)) for each in found
        ]


def _log_odds(chance: float) -> float:
    return log(chance / (1 - chance))
