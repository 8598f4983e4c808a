"""How a game ended, and a player's record at one level."""

import attrs

from golf_engine._checks import LARGEST, real, typed, validator, whole
from golf_engine._table.scoring import Score


@attrs.frozen(kw_only=True)
class GameResult:
    """A finished game. `stock_left` counts the cards never drawn."""

    won: bool = attrs.field(validator=typed)
    score: Score = attrs.field(validator=typed)
    move_count: int = attrs.field(validator=validator(whole))
    stock_left: int = attrs.field(validator=validator(whole))


@attrs.frozen(kw_only=True)
class Stats:
    """A record. Streaks are runs of wins; the bests are of wins, and None before the first.

    `rounds` counts finished rounds of nine holes, and `best_round` is the fewest strokes in one.
    """

    wins: int = attrs.field(default=0, validator=validator(whole))
    losses: int = attrs.field(default=0, validator=validator(whole))
    streak: int = attrs.field(default=0, validator=validator(whole))
    best_streak: int = attrs.field(default=0, validator=validator(whole))
    best_points: int | None = attrs.field(default=None, validator=validator(whole))
    best_seconds: float | None = attrs.field(default=None, validator=validator(real))
    rounds: int = attrs.field(default=0, validator=validator(whole))
    best_round: int | None = attrs.field(default=None, validator=validator(whole, -LARGEST))

    def __attrs_post_init__(self) -> None:
        if not self.streak <= self.best_streak <= self.wins:
            raise ValueError(
                f"streak ({self.streak}) cannot exceed best_streak ({self.best_streak}),"
                f" nor best_streak the wins ({self.wins})"
            )

    @property
    def played(self) -> int:
        """How many games have ended."""
        return self.wins + self.losses

    @property
    def win_rate(self) -> float | None:
        """The share of games won, from 0 to 1; None before any has ended."""
        return self.wins / self.played if self.played else None


def with_result(stats: Stats, result: GameResult) -> Stats:
    """The record after one more game."""
    if not result.won:
        return attrs.evolve(stats, losses=stats.losses + 1, streak=0)
    seconds = result.score.seconds
    return attrs.evolve(
        stats,
        wins=stats.wins + 1,
        streak=stats.streak + 1,
        best_streak=max(stats.best_streak, stats.streak + 1),
        best_points=max(stats.best_points or 0, result.score.points),
        best_seconds=seconds if stats.best_seconds is None else min(stats.best_seconds, seconds),
    )


def with_round(stats: Stats, strokes: int) -> Stats:
    """The record after one more round."""
    best = strokes if stats.best_round is None else min(stats.best_round, strokes)
    return attrs.evolve(stats, rounds=stats.rounds + 1, best_round=best)
