"""Looking back over a game, without blaming the player for luck."""

from itertools import pairwise

import attrs

from golf_engine._checks import instance
from golf_engine._search.exact.solver import Verdict, solve
from golf_engine._search.fair.lookahead import advise, check_effort
from golf_engine._table.moves import Move
from golf_engine._table.state import GameState, states_since_deal

_WINNABLE = {Verdict.WINNABLE: True, Verdict.UNWINNABLE: False, Verdict.UNKNOWN: None}


@attrs.frozen
class MoveReview:
    """One `move` beside the `hint`, each with its chance by what the player could see.

    `winnable` is whether the deal could still be won after the move, with every card known;
    None if the solver could not tell.
    """

    move: Move
    hint: Move
    chance: float
    best_chance: float
    winnable: bool | None


def review(state: GameState, *, effort: float = 1.0) -> tuple[MoveReview, ...]:
    """A MoveReview for each move since the deal. `best_chance - chance` is what the move cost."""
    effort = check_effort(effort)
    reviews = []
    winnable: bool | None = None
    for before, after in pairwise(states_since_deal(instance("state", state, GameState))):
        move, (chances, hint) = after.moves[-1], advise(before.view(), effort)
        if winnable is not False:  # what is lost stays lost
            winnable = _WINNABLE[solve(after).verdict]
        reviews.append(MoveReview(move, hint, chances[move], chances[hint], winnable))
    return tuple(reviews)
