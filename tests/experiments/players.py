"""Strategies and measures that worker processes can import."""

import os
import time

from golf_engine import Deal, Play
from golf_engine.strategies import first_fit

FATAL = Deal.numbered(30).columns
NASTY = ["=1+1", " @x", "-2", "<script>&", r"$\nope$", "_hidden", 'é,"\n']


def raises(view, rng):
    if view.columns == FATAL:
        raise KeyError("oops")
    return first_fit(view, rng)


def cheats(view, rng):
    return Play(99) if view.columns == FATAL else first_fit(view, rng)


def forgets(view, rng):
    return None if view.columns == FATAL else first_fit(view, rng)


def dies(view, rng):
    if view.columns == FATAL:
        os._exit(1)
    return first_fit(view, rng)


def dawdles(view, rng):
    if len(view.waste) == 1:
        time.sleep(0.01)
    return first_fit(view, rng)


def moves(state):
    return len(state.moves)


def share_played(state):
    return state.cards_played / 35


MEASURES = {"moves": moves, "share": share_played}
