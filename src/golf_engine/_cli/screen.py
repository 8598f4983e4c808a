"""The game as text for a terminal."""

import os
import sys
from itertools import zip_longest

from golf_engine import Card, Game, GameResult, Move, Play, Stats

_WASTE_ROW = 24  # cards that fit in 80 columns


def key_for(move: Move) -> str:
    """What a person types for `move`: a column counted from 1, or d."""
    return str(move.column + 1) if isinstance(move, Play) else "d"


def table(game: Game) -> str:
    """The score line, the columns and the waste. Brackets mark the cards that fit."""
    state = game.state
    number = "" if state.deal.number is None else f", deal {state.deal.number}"
    lines = [
        f"{game.level.name.title()}{number}",
        f"Score {game.score.points}   Time {_time(game.seconds)}   Moves {game.move_count}",
        "",
        "".join(f"  {index + 1:<3}" for index in range(len(state.columns))),
    ]
    columns = [[f" {_card(card)} " for card in column] for column in state.columns]
    for move in state.legal_moves():
        if isinstance(move, Play):
            columns[move.column][-1] = f"[{_card(state.columns[move.column][-1])}]"
    lines += [" " + " ".join(row) for row in zip_longest(*columns, fillvalue="    ")]
    lines.append("")
    for start in range(0, len(state.waste), _WASTE_ROW):
        cards = " ".join(map(_card, state.waste[start : start + _WASTE_ROW]))
        lines.append(f"{'' if start else 'Waste:':7}{cards}")
    lines.append(f"Top:   {_card(state.top) if state.top else '--'}   Stock: {len(state.stock)}")
    return "\n".join(line.rstrip() for line in lines)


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


def _card(card: Card) -> str:
    text = str(card)[0] + card.suit.symbol
    try:
        text.encode(getattr(sys.stdout, "encoding", None) or "ascii")
    except UnicodeEncodeError:
        text = str(card)
    return f"\x1b[31m{text}\x1b[0m" if card.suit.is_red and _has_colour() else text


def _has_colour() -> bool:
    if sys.stdout is None or os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return False
    # The old Windows console would print the codes; Windows Terminal sets WT_SESSION.
    return sys.stdout.isatty() and (sys.platform != "win32" or "WT_SESSION" in os.environ)
