"""The strongest fair player: the chance of each move, and hints."""

from random import Random
from typing import NamedTuple

import attrs

from golf_engine._checks import real
from golf_engine._search import backends
from golf_engine._search.encoding import CODES, Problem, encode_view
from golf_engine._search.exact.solver import DEFAULT_NODES, Verdict, solve, solve_best
from golf_engine._search.fair.expectimax import weigh_moves
from golf_engine._search.fair.guesses import Weights, scoring_of
from golf_engine._search.fair.prospects import ONE
from golf_engine._search.fair.runs import fair
from golf_engine._search.fair.strategies import choices, guide
from golf_engine._search.fair.weights import WEIGHTS
from golf_engine._search.fair.window import Window, choose_window
from golf_engine._search.slack import ZERO
from golf_engine._search.table import Table
from golf_engine._table.moves import Move
from golf_engine._table.position import shape_in
from golf_engine._table.state import GameState, PlayerView

_MOST_EFFORT = 10_000
# At an effort of 1:
WORK = 150_000  # positions weighed
_WINDOW = 300_000  # indexes of prospects, enough for the standard table
_NODES_WHEN_LOST = 100_000  # for the solver to leave few cards with

_MOST_WINDOW = 2_000_000
_COVERED_WINDOW = 4  # times as large, since covering leaves most indexes without a position
_CHANCES = {Verdict.WINNABLE: 1.0, Verdict.UNWINNABLE: 0.0, Verdict.UNKNOWN: 0.5}


class Advice(NamedTuple):
    """Each legal move's chance, and the move to make."""

    chances: dict[Move, float]
    hint: Move


def check_effort(effort: float) -> float:
    """Return `effort` as a float, if it is in range."""
    if real("effort", effort, 0, _MOST_EFFORT) == 0:
        raise ValueError("effort must be above 0")
    return float(effort)


@attrs.frozen(kw_only=True)
class Lookahead:
    """A strategy that weighs what the unseen cards may be, and may draw though a card fits.

    `effort` scales a budget of work, not of time, so every machine makes the same moves.
    """

    effort: float = attrs.field(default=1.0, converter=check_effort)

    def __call__(self, view: PlayerView, rng: Random) -> Move:
        """The move with the best chance of a win; with none left, one that leaves few cards."""
        moves = choices(view)
        if len(moves) == 1:
            return moves[0]
        if not view.unseen:  # a winning line spares solving after each of the other moves
            solution = solve(_known(view), max_nodes=_nodes(DEFAULT_NODES, self.effort))
            if solution.verdict is Verdict.WINNABLE:
                return solution.moves[0]
            if solution.verdict is Verdict.UNWINNABLE:
                return _when_lost(view, self.effort)
        return advise(view, self.effort).hint


def hint(view: PlayerView, *, effort: float = 1.0) -> Move | None:
    """Lookahead's move, the same each time it is asked; None when there is no move."""
    player = Lookahead(effort=effort)
    return player(view, Random(0)) if fair(view).legal_moves() else None


def chances(view: PlayerView, *, effort: float = 1.0) -> dict[Move, float]:
    """For each legal move, the chance of a win after it for a player who then follows the hints.

    Every order of the unseen cards counts as equally likely. The hint has the highest chance.
    """
    effort = check_effort(effort)
    if not fair(view).legal_moves():
        return {}
    return _weigh(view, effort) if view.unseen else _solve_each(view, effort)[0]


def advise(view: PlayerView, effort: float) -> Advice:
    """`chances` and `hint` for the price of one, where there is a move."""
    found, first = (_weigh(view, effort), None) if view.unseen else _solve_each(view, effort)
    if not any(found.values()):
        return Advice(found, _when_lost(view, effort))
    return Advice(found, first or max(found, key=found.__getitem__))


def weights_for(view: PlayerView) -> Weights:
    """Those fitted to tables of this kind."""
    shape = shape_in(view)
    return WEIGHTS[any(shape.covered_by), shape.face_down]


def window_for(problem: Problem, table: Table, effort: float) -> Window:
    """As much of the table as `effort` pays for."""
    size = _WINDOW * effort * (_COVERED_WINDOW if problem.covering else 1)
    return choose_window(table, min(size, _MOST_WINDOW))


def _weigh(view: PlayerView, effort: float) -> dict[Move, float]:
    moves, problem = view.legal_moves(), encode_view(view)
    table = Table(problem)
    slack = ZERO + table.slack + sum(table.gives[rank] for rank in (problem.top, *problem.stock))
    if slack & ZERO != ZERO:  # spares finding the prospects
        return dict.fromkeys(moves, 0.0)
    found = (backends.native.weigh_moves if backends.backend() == "c" else weigh_moves)(
        problem,
        window_for(problem, table, effort),
        scoring_of(weights_for(view)),
        bytes([CODES[move] for move in moves]),
        int(WORK * effort),
    )
    return {move: chance / ONE for move, chance in zip(moves, found, strict=True)}


def _solve_each(view: PlayerView, effort: float) -> tuple[dict[Move, float], Move | None]:
    """The chances where nothing is unseen, and the first move of the solver's winning line."""
    state, nodes = _known(view), _nodes(DEFAULT_NODES, effort)
    solution = solve(state, max_nodes=nodes)
    found = dict.fromkeys(solution.moves[:1], 1.0)
    for move in state.legal_moves():
        if solution.verdict is Verdict.UNWINNABLE:
            found[move] = 0.0
        elif move not in found:
            found[move] = _CHANCES[solve(state.apply(move), max_nodes=nodes).verdict]
    return {move: found[move] for move in state.legal_moves()}, next(iter(solution.moves), None)


def _when_lost(view: PlayerView, effort: float) -> Move:
    if not view.unseen:
        line = solve_best(_known(view), max_nodes=_nodes(_NODES_WHEN_LOST, effort)).moves
        if line:
            return line[0]
    return guide(view, Random(0))


def _known(view: PlayerView) -> GameState:
    return view.sample(Random(0))  # with nothing unseen, there is just one


def _nodes(usual: int, effort: float) -> int:
    return max(1, int(usual * effort))
