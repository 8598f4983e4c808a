"""Simple ways to play, each seeing only what a player sees."""

from collections import Counter
from collections.abc import Callable
from random import Random

from golf_engine._errors import IllegalMoveError, Refusal
from golf_engine._search.fair.runs import Run, fair, plays_in, runs_from, trace_runs
from golf_engine._table.cards import Rank
from golf_engine._table.moves import Move
from golf_engine._table.rules import table_of
from golf_engine._table.state import PlayerView

Strategy = Callable[[PlayerView, Random], Move]

# What `guide` thinks each of these is worth.
_CARD = 1.0
_DEPTH = 2.0
_SCARCITY = 16.0
_UNCOVERED = 16.0


def choices(view: PlayerView) -> tuple[Move, ...]:
    """The legal moves, of which a strategy needs at least one."""
    moves = fair(view).legal_moves()
    if not moves:
        raise IllegalMoveError(Refusal.GAME_OVER, f"there is no move: the game is {view.status}")
    return moves


def random_move(view: PlayerView, rng: Random) -> Move:
    """Any legal move, drawing included, with equal chance."""
    moves = choices(view)
    return moves[int(rng.random() * len(moves))]  # rng.choice may differ between Pythons


def first_fit(view: PlayerView, rng: Random) -> Move:
    """The leftmost card that fits; otherwise a draw."""
    return choices(view)[0]


def longest_run(view: PlayerView, rng: Random) -> Move:
    """The start of the longest run, in the deepest column among equals; otherwise a draw."""
    if len(plays_in(view)) < 2:
        return first_fit(view, rng)
    return max(trace_runs(view), key=lambda run: (len(run), len(view.columns[run[0].column])))[0]


def guide(view: PlayerView, rng: Random) -> Move:
    """A careful person's habits: trace runs, count cards, dig deep, and play while you can.

    Whole runs are compared, so a card that nothing follows, like a strict King, comes last.
    """
    plays = plays_in(view)
    if len(plays) < 2:
        return first_fit(view, rng)
    followers = table_of(view.rules)
    unseen = Counter(card.rank for card in view.unseen)
    to_come = unseen + Counter(card.rank for column in view.columns for card in column)
    # A card with few left to go on is scarce: there may be no other chance to play it.
    chances: Counter[Rank] = Counter()
    for top, count in to_come.items():
        for rank in followers[top]:
            chances[rank] += count

    def worth(run: Run) -> float:
        if not run.end.cards_left:
            return float("inf")
        total = 0.0
        for before, after in zip(view.columns, run.end.columns, strict=True):
            for depth in range(len(after), len(before)):
                total += _CARD + _DEPTH * depth + _SCARCITY / (1 + chances[before[depth].rank])
        exposed = {card.rank for card in run.end.exposed if card}
        useful = sum(count for top, count in unseen.items() if exposed.intersection(followers[top]))
        return total + _UNCOVERED * useful / max(1, view.stock_size)

    return max((run for play in plays for run in runs_from(view, play)), key=worth).plays[0]
