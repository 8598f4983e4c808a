"""The engine's values in words."""

from golf_engine import GameResult, GameState, Level, Move, Play, Stats


def level_text(level: Level) -> str:
    name = level.name.replace("-", " ").title()
    return name.replace(" In A ", " in a ").replace("Tripeaks", "TriPeaks")


def traits_text(level: Level) -> str:
    text = level.rules.name.partition("+")[0].capitalize()
    text += ", always winnable" * level.winnable_only + ", face down" * level.layout.face_down
    return text + ", jokers" * bool(level.layout.jokers)


def clock_text(seconds: float) -> str:
    return f"{int(seconds) // 60}:{int(seconds) % 60:02}"


def move_text(state: GameState, move: Move) -> str:
    if isinstance(move, Play) and (card := state.exposed[move.column]):
        return "a joker" if card.is_joker else f"the {card.rank.symbol}{card.suit.symbol}"
    return "a draw"


def record_text(stats: Stats) -> str:
    lines = []
    if stats.win_rate is not None:
        lines.append(f"Won {stats.wins}, lost {stats.losses} ({stats.win_rate:.0%})")
        lines.append(f"Streak {stats.streak}, best {stats.best_streak}")
    if stats.best_round is not None:
        lines.append(f"Best round {stats.best_round}")
    return "\n".join(lines) or "No games yet"


def result_text(result: GameResult) -> str:
    return (
        f"Score {result.score.points:,}   Time {clock_text(result.score.seconds)}\n"
        f"{result.move_count} moves, {result.stock_left} left in the stock"
    )


def rules_text(level: Level, state: GameState) -> str:
    lines = ["Clear the table onto the waste. Suits never matter."]
    lines += level.rules.description.replace(". ", ".\n").splitlines()
    if level.layout.jokers:
        lines.append("A joker goes on any card, and any card on a joker.")
    if state.deal.stock:
        lines.append("Click the stock to draw. It is gone through once.")
    return "\n".join([*lines, "", *scoring_lines(level)])


def scoring_lines(level: Level) -> list[str]:
    scorer = level.scorer
    lines = [f"A card earns {scorer.points_per_card} point{'s' * (scorer.points_per_card != 1)}."]
    if scorer.run_points:
        lines.append(f"In a run, each card earns {scorer.run_points} more than the last.")
    if scorer.peak_points:
        lines.append(f"The peaks earn {', then '.join(map(str, scorer.peak_points))}.")
    if scorer.draw_penalty:
        lines.append(f"A draw costs {scorer.draw_penalty}.")
    if scorer.penalty:
        lines.append(f"Every {scorer.penalty_seconds} seconds cost {scorer.penalty}.")
    if scorer.win_bonus:
        lines.append("A quick win earns a large bonus.")
    return lines
