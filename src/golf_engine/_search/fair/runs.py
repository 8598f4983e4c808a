"""Runs: the plays that can follow one another without a draw."""

from collections.abc import Iterator
from typing import NamedTuple

from golf_engine._checks import instance
from golf_engine._table.moves import Play
from golf_engine._table.state import GameState
from golf_engine._table.views import PlayerView

_POSITIONS = 5_000  # for each first play; only very wide tables or loose rules reach it


class Run(NamedTuple):
    """Plays after which nothing fits, and the view that they lead to."""

    plays: tuple[Play, ...]
    end: PlayerView


def trace_runs(view: PlayerView) -> tuple[tuple[Play, ...], ...]:
    """For each playable column the longest run that it starts, longest first.

    On very wide tables or under very loose rules, it is the longest found within a budget.
    """
    longest = (
        max((run.plays for run in runs_from(view, first)), key=len) for first in plays_in(view)
    )
    return tuple(sorted(longest, key=len, reverse=True))


def fair(view: PlayerView) -> PlayerView:
    """Return `view`, if it is one."""
    if isinstance(view, GameState):
        raise TypeError("view must be a PlayerView: pass state.view(), which hides the stock")
    return instance("view", view, PlayerView)


def plays_in(view: PlayerView) -> list[Play]:
    """The legal plays, left to right."""
    return [move for move in fair(view).legal_moves() if isinstance(move, Play)]


def runs_from(view: PlayerView, first: Play) -> Iterator[Run]:
    """One run to each place where a run that begins with `first` can end."""
    # Runs far outnumber the positions that they pass through, so each position is seen once.
    seen: set[tuple[int, ...]] = set()
    pending: list[tuple[tuple[Play, ...], PlayerView]] = [((first,), view)]
    # The first run ends long before the budget does, since it takes no step back.
    while pending and len(seen) < _POSITIONS:
        plays, before = pending.pop()
        column = plays[-1].column
        key = [*map(len, before.columns), before.columns[column][-1].rank]
        key[column] -= 1
        if tuple(key) in seen:
            continue
        seen.add(tuple(key))
        here = before.after(plays[-1])
        onward = plays_in(here)
        pending += [((*plays, play), here) for play in reversed(onward)]
        if not onward:
            yield Run(plays, here)
            if not here.cards_left:
                return
