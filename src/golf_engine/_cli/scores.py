"""Scores, records and score cards as text."""

from golf_engine import Game, GameResult, Level, Profile, Round, Stats
from golf_engine._cli.streams import plain


def title(level: Level) -> str:
    """A level's name as a heading, such as "Black Hole"."""
    name = plain(level.name).replace("-", " ").title()
    return name.replace(" In A ", " in a ").replace("Tripeaks", "TriPeaks")


def heading(game: Game, card: Round | None) -> str:
    """What is being played, and the score so far. `card` is the round that it is a hole of."""
    what = title(game.level)
    score = f"Score {game.score.points}   Time {_time(game.seconds)}   Moves {game.move_count}"
    if card:
        return f"{what}, {hole(card)}\n{score}   Strokes {game.score.strokes}"
    if game.state.deal.number is not None:
        what += f", deal {game.state.deal.number}"
    return f"{what}\n{score}"


def ending(result: GameResult) -> str:
    """How a game ended."""
    moves = f"{result.move_count} move{'s' * (result.move_count != 1)}"
    return (
        f"{'You won!' if result.won else 'You lost.'} Score {result.score.points},"
        f" time {_time(result.score.seconds)}, {moves},"
        f" {result.stock_left} left in the stock."
    )


def hole_ending(result: GameResult) -> str:
    """How a hole ended. It is no loss: only its strokes count."""
    strokes = result.score.strokes
    return (
        f"{'You won! ' * result.won}This hole scores {strokes} stroke{'s' * (abs(strokes) != 1)}."
    )


def record(stats: Stats) -> str:
    """A level's record in one line."""
    parts = []
    if stats.win_rate is not None:
        parts.append(f"won {stats.wins}, lost {stats.losses} ({stats.win_rate:.0%})")
        parts.append(f"streak {stats.streak}, best streak {stats.best_streak}")
    if stats.best_round is not None:
        parts.append(f"best round {stats.best_round}")
    return ", ".join(parts) or "no games yet"


def open_round(profile: Profile) -> Round | None:
    """The round, unless it is finished."""
    return profile.round if profile.round and not profile.round.finished else None


def hole(card: Round) -> str:
    """The hole being played, or the next one."""
    return f"hole {len(card.strokes) + 1} of {card.holes}"


def score_card(card: Round) -> str:
    """The strokes of each hole, and how their total stands to par."""
    holes = "".join(f"{number:>4}" for number in range(1, card.holes + 1))
    strokes = "".join(f"{each:>4}" for each in card.strokes)
    side = "over" if card.to_par > 0 else "under"
    standing = f"{abs(card.to_par)} {side} par" if card.to_par else "even par"
    return (
        f"{title(card.level)}, round {plain(card.seed)}{', finished' * card.finished}\n"
        f"Hole   {holes}  Total\n"
        f"Strokes{strokes:<{len(holes)}}  {card.total:>5}  ({standing})"
    )


def percent(chance: float) -> str:
    """A chance in whole percent. Only what is certain is 0% or 100%."""
    if 0 < chance < 0.01:
        return "<1%"
    return ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"


def _time(seconds: float) -> str:
    return f"{int(seconds) // 60}:{int(seconds) % 60:02}"
