"""Ways to play that see only what a player sees, and hints."""

from golf_engine._search.lookahead import Lookahead, hint
from golf_engine._search.runs import trace_runs
from golf_engine._search.strategies import Strategy, first_fit, guide, longest_run, random_move

__all__ = [
    "Lookahead",
    "Strategy",
    "first_fit",
    "guide",
    "hint",
    "longest_run",
    "random_move",
    "trace_runs",
]
