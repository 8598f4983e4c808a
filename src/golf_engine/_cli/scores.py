"""Scores and records as text."""

from golf_engine import Game, GameResult, Level, Stats
from golf_engine._cli.streams import plain


def title(level: Level) -> str:
    """A level's name as a heading, such as "Black Hole"."""
    name = plain(level.name).replace("-", " ").title()
    return name.replace(" In A ", " in a ").replace("Tripeaks", "TriPeaks")


def heading(game: Game) -> str:
    """What is being played, and the score so far."""
    number = game.state.deal.number
    return (
        f"{title(game.level)}{'' if number is None else f', deal {number}'}\n"
        f"Score {game.score.points}   Time {_time(game.seconds)}   Moves {game.move_count}"
    )


def ending(result: GameResult) -> str:
    """How a game ended."""
    return (
        f"{'You won!' if result.won else 'You lost.'} Score {result.score.points},"
        f" time {_time(result.score.seconds)}, {result.move_count} moves,"
        f" {result.stock_left} left in the stock."
    )


def record(stats: Stats) -> str:
    """A level's record in one line."""
    if stats.win_rate is None:
        return "no games yet"
    return (
        f"won {stats.wins}, lost {stats.losses} ({stats.win_rate:.0%}),"
        f" streak {stats.streak}, best streak {stats.best_streak}"
    )


def _time(seconds: float) -> str:
    return f"{int(seconds) // 60}:{int(seconds) % 60:02}"
