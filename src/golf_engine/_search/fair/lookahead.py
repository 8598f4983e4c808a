"""The strongest fair player: the chance of each move, and hints."""

from random import Random
from typing import NamedTuple

import attrs

from golf_engine._checks import real
from golf_engine._search.exact.solver import DEFAULT_NODES, Verdict, solve, solve_best
from golf_engine._search.fair.estimates import calibrated, estimate
from golf_engine._search.fair.strategies import check_view, choices, guide
from golf_engine._table.moves import Move
from golf_engine._table.state import GameState
from golf_engine._table.views import PlayerView

_MOST_EFFORT = 10_000
_NODES_WHEN_LOST = 100_000  # for the solver to leave few cards with, at an effort of 1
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
        if _is_known(view):  # a winning line spares solving after each of the other moves
            solution = solve(_known(view), max_nodes=_nodes(DEFAULT_NODES, self.effort))
            if solution.verdict is Verdict.WINNABLE:
                return solution.moves[0]
            if solution.verdict is Verdict.UNWINNABLE:
                return _when_lost(view, self.effort)
        return advise(view, self.effort).hint


def hint(view: PlayerView, *, effort: float = 1.0) -> Move | None:
    """Lookahead's move, the same each time it is asked; None when there is no move."""
    player = Lookahead(effort=effort)
    return player(view, Random(0)) if check_view(view).legal_moves() else None


def chances(view: PlayerView, *, effort: float = 1.0) -> dict[Move, float]:
    """For each legal move, the chance of a win after it for a player who then follows the hints.

    Every order of the unseen cards counts as equally likely. The hint has the highest chance.
    """
    effort = check_effort(effort)
    return _weigh(view, effort)[0] if check_view(view).legal_moves() else {}


def advise(view: PlayerView, effort: float) -> Advice:
    """`chances` and `hint` for the price of one, where there is a move."""
    found, best = _weigh(view, effort)
    return Advice(found, best if found[best] else _when_lost(view, effort))


def _weigh(view: PlayerView, effort: float) -> Advice:
    if _is_known(view):
        return _solve_each(view, effort)
    found = estimate(view, effort)
    # Chosen before calibration, which keeps the order but may round differently on other machines.
    return Advice(calibrated(found), max(found.chances, key=found.chances.__getitem__))


def _solve_each(view: PlayerView, effort: float) -> Advice:
    """The chances where every rank is known. The hint starts the solver's line, if it has one."""
    state, nodes = _known(view), _nodes(DEFAULT_NODES, effort)
    solution = solve(state, max_nodes=nodes)
    found = {}
    for move in state.legal_moves():
        is_settled = solution.verdict is Verdict.UNWINNABLE or move in solution.moves[:1]
        after = solution if is_settled else solve(state.apply(move), max_nodes=nodes)
        found[move] = _CHANCES[after.verdict]
    return Advice(found, solution.moves[0] if solution.moves else max(found, key=found.__getitem__))


def _when_lost(view: PlayerView, effort: float) -> Move:
    if not view.unseen:
        line = solve_best(_known(view), max_nodes=_nodes(_NODES_WHEN_LOST, effort)).moves
        if line:
            return line[0]
    return guide(view, Random(0))


def _is_known(view: PlayerView) -> bool:
    """Whether the unseen cards hold no surprise: there are none, or only a stock of one rank."""
    return not any(view.hidden) and len({card.rank for card in view.unseen}) < 2


def _known(view: PlayerView) -> GameState:
    return view.sample(Random(0))  # as good as any other


def _nodes(usual: int, effort: float) -> int:
    return max(1, int(usual * effort))
