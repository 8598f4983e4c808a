"""Ways to play that see only what a player sees, and hints."""

from golf_engine._search.fair.lookahead import Lookahead, chances, hint
from golf_engine._search.fair.reviews import MoveReview, review
from golf_engine._search.fair.strategies import (
    Casual,
    Strategy,
    first_fit,
    guide,
    longest_run,
    random_move,
    trace_runs,
)

__all__ = [
    "Casual",
    "Lookahead",
    "MoveReview",
    "Strategy",
    "chances",
    "first_fit",
    "guide",
    "hint",
    "longest_run",
    "random_move",
    "review",
    "trace_runs",
]
