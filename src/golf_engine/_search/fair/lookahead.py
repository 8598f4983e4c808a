"""The strongest fair player: hints, what each move is worth, and reviews of a game."""

from itertools import pairwise
from random import Random

import attrs

from golf_engine._checks import instance, real
from golf_engine._search.encoding import FACE_DOWN, encode_view
from golf_engine._search.exact.solver import DEFAULT_NODES, Solution, Verdict, solve, solve_best
from golf_engine._search.fair.estimates import Estimator, Goal
from golf_engine._search.fair.strategies import check_view, choices
from golf_engine._table.rules import Move
from golf_engine._table.state import GameState, states_since_deal
from golf_engine._table.views import PlayerView

_MOST_EFFORT = 10_000
_MOST_SOLVING = 8  # the effort at which the solver stops growing, for the sake of memory
_SHARE_FOR_STROKES = 0.1  # of the solver's budget: proving the fewest is slow, and matters less
_SHARE_FOR_TIES = 0.1  # of the effort: tied moves mostly lead to the same stop
_NOTHING = 1e-9  # a difference that only keeps moves in order
_CHANCES = {Verdict.WINNABLE: 1.0, Verdict.UNWINNABLE: 0.0, Verdict.UNKNOWN: 0.5}
_WINNABLE = {Verdict.WINNABLE: True, Verdict.UNWINNABLE: False, Verdict.UNKNOWN: None}


def _check_effort(effort: float) -> float:
    if real("effort", effort, 0, _MOST_EFFORT) == 0:
        raise ValueError("effort must be above 0")
    return float(effort)


def _check_goal(goal: str) -> Goal:
    if goal not in ("win", "strokes"):
        raise ValueError(f"goal must be 'win' or 'strokes', not {goal!r}")
    return "win" if goal == "win" else "strokes"


@attrs.frozen(kw_only=True)
class Lookahead:
    """A strategy that weighs what the unknown cards may be, and may draw though a card fits.

    Its `goal` is "win", or "strokes" for the fewest on average. `effort` scales a budget of work,
    not of time, so every machine makes the same moves.
    """

    effort: float = attrs.field(default=1.0, converter=_check_effort)
    goal: str = attrs.field(default="win", converter=_check_goal)

    def __call__(self, view: PlayerView, rng: Random) -> Move:
        """The best move for the goal. Of those with an equal chance, the best for strokes."""
        moves, goal = choices(view), _check_goal(self.goal)
        if len(moves) == 1:
            return moves[0]
        if state := _as_state(view):  # its line may spare solving after each of the other moves
            line = _best_line(state, self.effort)
            is_best = line.optimal or (goal == "win" and line.verdict is not Verdict.UNKNOWN)
            if is_best and line.moves and line.moves[0] in moves:
                return line.moves[0]
        return _best(view, _rate(view, goal, self.effort, calibrate=False), goal, self.effort)


def hint(view: PlayerView, *, effort: float = 1.0, goal: str = "win") -> Move | None:
    """Lookahead's move, the same each time it is asked; None when there is no move."""
    player = Lookahead(effort=effort, goal=goal)
    return player(view, Random(0)) if check_view(view).legal_moves() else None


def chances(view: PlayerView, *, effort: float = 1.0) -> dict[Move, float]:
    """For each legal move, the chance of a win after it for a player who then follows the hints.

    Every order of the unknown cards counts as equally likely. The hint has the highest chance,
    and a chance is 0.0 or 1.0 only where that is proved.
    """
    return _rate(check_view(view), "win", _check_effort(effort))


def mean_strokes(view: PlayerView, *, effort: float = 1.0) -> dict[Move, float]:
    """For each legal move, the strokes to expect after it when following the "strokes" hints."""
    return _rate(check_view(view), "strokes", _check_effort(effort))


@attrs.frozen
class MoveReview:
    """One `move` beside the `hint`, with the `chance` and `best_chance` of a win after each.

    `cost` is what the move gave away, in chance or in strokes as the goal is. `winnable` is whether
    the deal could still be won after it, with every card known; None if the solver could not tell.
    """

    move: Move
    hint: Move
    chance: float
    best_chance: float
    winnable: bool | None
    cost: float = attrs.field(kw_only=True)

    @cost.default
    def _cost_in_chance(self) -> float:
        return max(0.0, self.best_chance - self.chance)


def review(state: GameState, *, effort: float = 1.0, goal: str = "win") -> tuple[MoveReview, ...]:
    """A MoveReview for each move since the deal, judged as if at first sight, without memory."""
    effort, aim = _check_effort(effort), _check_goal(goal)
    reviews = []
    winnable: bool | None = None
    for before, after in pairwise(states_since_deal(instance("state", state, GameState))):
        move, view = after.moves[-1], before.view()
        odds = _rate(view, "win", effort)
        found = odds if aim == "win" else _rate(view, aim, effort)
        best = hint(view, effort=effort, goal=aim) if _as_state(view) else None
        best = best or _best(view, found, aim, effort)
        if winnable is not False:  # what is lost stays lost
            winnable = _WINNABLE[solve(after, max_nodes=_nodes(effort)).verdict]
        cost = found[best] - found[move] if aim == "win" else found[move] - found[best]
        cost = cost if cost > _NOTHING else 0.0
        reviews.append(MoveReview(move, best, odds[move], odds[best], winnable, cost=cost))
    return tuple(reviews)


def _best(view: PlayerView, found: dict[Move, float], goal: Goal, effort: float) -> Move:
    if goal == "strokes":
        return min(found, key=found.__getitem__)
    chance = max(found.values())
    tied = [move for move in found if found[move] == chance]
    if len(tied) == 1:
        return tied[0]
    share = _SHARE_FOR_TIES if 0 < chance < 1 else 1
    return min(tied, key=_rate(view, "strokes", effort * share, calibrate=False).__getitem__)


def _rate(
    view: PlayerView, goal: Goal, effort: float, *, calibrate: bool = True
) -> dict[Move, float]:
    moves = view.legal_moves()
    if not moves:
        return {}
    if state := _as_state(view):
        line = _best_line(state, effort)
        return {move: _solved(state, line, move, goal, effort) for move in moves}
    return dict(
        zip(moves, Estimator(view, goal, effort, calibrate=calibrate).estimates(), strict=True)
    )


def _as_state(view: PlayerView) -> GameState | None:
    """The view as a state, if no card to come can be a surprise."""
    problem = encode_view(view)
    has_surprises = problem.blind_draws or FACE_DOWN in problem.cards
    return None if has_surprises and len(set(problem.unknown)) > 1 else view.sample(Random(0))


def _best_line(state: GameState, effort: float) -> Solution:
    """The line with the fewest strokes that is found. The verdict gets the whole budget."""
    best = solve_best(state, max_nodes=_nodes(effort * _SHARE_FOR_STROKES))
    if best.verdict is not Verdict.UNKNOWN:
        return best
    win = solve(state, max_nodes=_nodes(effort))
    return win if win.moves else attrs.evolve(best, verdict=win.verdict)


def _solved(state: GameState, line: Solution, move: Move, goal: Goal, effort: float) -> float:
    """The number of `move`, from the state's best `line` where that tells it."""
    if goal == "strokes":
        line = line if move in line.moves[:1] else _best_line(state.apply(move), effort)
        return float(line.strokes or 0)
    if move not in line.moves[:1] and line.verdict is not Verdict.UNWINNABLE:
        line = solve(state.apply(move), max_nodes=_nodes(effort))
    return _CHANCES[line.verdict]


def _nodes(effort: float) -> int:
    return max(1, int(DEFAULT_NODES * min(effort, _MOST_SOLVING)))
