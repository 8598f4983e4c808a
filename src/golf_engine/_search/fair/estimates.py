"""Estimating each move's chance: which search serves a view, and what its numbers are worth."""

from math import exp, log
from typing import NamedTuple

from golf_engine._search import backends
from golf_engine._search.encoding import CODES, Problem, encode_view
from golf_engine._search.fair.expectimax import weigh_moves
from golf_engine._search.fair.guesses import scoring_of
from golf_engine._search.fair.playouts import count_wins
from golf_engine._search.fair.prospects import ONE
from golf_engine._search.fair.weights import CALIBRATIONS, WEIGHTS, WORTHS
from golf_engine._search.fair.window import Window, choose_window
from golf_engine._search.slack import ZERO
from golf_engine._search.table import Table
from golf_engine._table.moves import Move
from golf_engine._table.position import shape_in
from golf_engine._table.views import PlayerView

# At an effort of 1:
_WORK = 150_000  # positions for the expectimax
_WINDOW = 300_000  # indexes of prospects, enough for the standard table
_SHUFFLES = 2_500
_PLAYED_OUT = 300_000  # cards, in all the play-outs together; fewer shuffles keep to it

_MOST_WINDOW = 2_000_000
_COVERED_WINDOW = 4  # times as large, since covering leaves most indexes without a position
_SEEN_THROUGH, _MOST_UNSEEN = 3, 40  # see Estimate.distance


class Estimate(NamedTuple):
    """Chances as a search found them."""

    chances: dict[Move, float]
    kind: str  # of table, as in weights.py
    distance: float  # from 0 where they are exact, to 1 where the end of the game is far off


def estimate(view: PlayerView, effort: float) -> Estimate:
    """By expectimax; but with face-down cards by play-outs, until that can be exact."""
    moves, problem, kind = view.legal_moves(), encode_view(view), kind_of(view)
    codes, budget = bytes([CODES[move] for move in moves]), int(_WORK * effort)
    table, in_c = Table(problem), backends.backend() == "c"
    slack = ZERO + table.slack + sum(table.gives[rank] for rank in (problem.top, *problem.stock))
    if slack & ZERO != ZERO:
        return Estimate(dict.fromkeys(moves, 0.0), kind, 0)

    weigh = backends.native.weigh_moves if in_c else weigh_moves
    whole, exact = ONE, False
    if kind != "face-down":
        window = window_for(problem, table, effort)
        found, exact = weigh(problem, window, scoring_of(WEIGHTS[kind]), codes, budget)
    elif 2 ** len(view.unseen) <= budget:  # any guesses will do, since none may remain
        found, exact = weigh(problem, Window(b"", b""), scoring_of(WEIGHTS["plain"]), codes, budget)
    if kind == "face-down" and not exact:
        cards_each = len(moves) * (view.cards_left + view.stock_size)
        whole = max(1, int(min(_SHUFFLES, _PLAYED_OUT / cards_each) * effort))
        play_out = backends.native.count_wins if in_c else count_wins
        found = play_out(problem, WORTHS, codes, whole)

    distance = max(min(len(view.unseen), _MOST_UNSEEN) - _SEEN_THROUGH, 0) / _MOST_UNSEEN
    chances = {move: part / whole for move, part in zip(moves, found, strict=True)}
    return Estimate(chances, kind, 0 if exact else distance)


def calibrated(found: Estimate) -> dict[Move, float]:
    """The chances that come true, in the same order (Platt scaling).

    The best of many rough guesses flatters a position, while play-outs play worse than the hints.
    Both errors grow with the distance.
    """
    stretch, shift = (found.distance * each for each in CALIBRATIONS[found.kind])

    def corrected(chance: float) -> float:
        if not found.distance or chance in (0, 1):
            return chance
        log_odds = log(chance / (1 - chance))
        return 1 / (1 + exp(-(1 + stretch) * log_odds - shift))

    return {move: corrected(chance) for move, chance in found.chances.items()}


def kind_of(view: PlayerView) -> str:
    """Which fitted numbers apply."""
    if any(view.hidden):
        return "face-down"
    return "covering" if any(shape_in(view).covered_by) else "plain"


def window_for(problem: Problem, table: Table, effort: float) -> Window:
    """As much of the table as `effort` pays for."""
    size = _WINDOW * effort * (_COVERED_WINDOW if problem.covering else 1)
    return choose_window(table, min(size, _MOST_WINDOW))
