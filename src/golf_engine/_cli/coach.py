"""Advice by what a player can see: `golf-engine hint`, and a game's hints and review."""

from argparse import Namespace
from collections.abc import Sequence
from functools import partial
from itertools import accumulate

from golf_engine import Game, GameState, Move, Play, PlayerView, Status
from golf_engine._cli.arguments import layout_advice, layout_from, rules_from
from golf_engine._cli.screen import card_text, key_for, percent, wrapped
from golf_engine._cli.streams import read_file, say
from golf_engine.formats import read_view
from golf_engine.solver import Verdict, solve, undos_to_winnable
from golf_engine.strategies import MoveReview, chances, hint, review

_MOST_SHOWN = 3
_WORTH_TELLING = 0.01  # less chance than this, lost by one move, would not show in whole percent


def hint_command(args: Namespace) -> None:
    """Print each legal move with its chance of a win, the hint first."""
    rules, layout = rules_from(args), layout_from(args, args.stock)
    reader = partial(read_view, rules=rules, layout=layout, known=True)
    view = read_file(args.file, reader, layout_advice(args))
    under = f"Under {rules.name} rules"
    if not (args.level or args.rules):
        under += " (the default; see --level and --rules)"
    if view.status is not Status.PLAYING:
        say(f"{under}, {'no moves are left' if view.cards_left else 'the game is won'}.")
        return
    chance_after, best = chances(view), hint(view)
    say(f"{under}, the chance to win after each move:")
    for move in sorted(chance_after, key=lambda move: (move != best, -chance_after[move])):
        say(f"  {percent(chance_after[move]):>4}  {_describe(view, move)}")
    if not any(chance_after.values()):
        say("No move can win. The first leaves few cards.")


def advice(game: Game) -> str:
    """The move to make, or when there is none, the way back."""
    view = game.view()
    if move := hint(view):
        return _describe(view, move)
    if undos := undos_to_winnable(game.state):
        return f"undo {undos} move{'s' * (undos != 1)} and it can still be won"
    if solve(GameState.start(game.state.deal, view.rules)).verdict is Verdict.UNWINNABLE:
        return "this deal cannot be won"
    return "the search stopped before it could tell whether this deal can be won"


def _describe(view: PlayerView, move: Move) -> str:
    if isinstance(move, Play) and (card := view.exposed[move.column]):
        return f"play the {card.name} from column {key_for(move)}"
    return "draw"


def review_of(game: Game) -> str:
    """The moves that cost the most, and the one after which the deal could not be won."""
    state, start = game.state, GameState.start(game.state.deal, game.level.rules)
    states, reviews = list(accumulate(state.moves, GameState.apply, initial=start)), review(state)
    costly = [index for index, each in enumerate(reviews) if _cost(each) >= _WORTH_TELLING]
    worst = sorted(costly, key=lambda index: -_cost(reviews[index]))[:_MOST_SHOWN]
    lines = [
        "The moves that cost the most, with the chance to win by what you could see:"
        if worst
        else "By what you could see, no move of yours cost a chance to win."
    ]
    lines += [_mistake(states[index], reviews[index]) for index in sorted(worst)]
    if state.status is not Status.WON:
        lines.append(wrapped(f"With every card known, {_turning_point(states, reviews)}"))
    if game.undo_count:
        lines.append("Each move is judged as at first sight, without what your undos showed you.")
    return "\n".join(lines)


def _cost(each: MoveReview) -> float:
    return each.best_chance - each.chance


def _mistake(before: GameState, each: MoveReview) -> str:
    top = card_text(before.top) if before.top else "an empty waste"
    return (
        f"  Move {len(before.moves) + 1}, on {top}:"
        f" {_name(before, each.move)} left {percent(each.chance)};"
        f" {_name(before, each.hint)} would have left {percent(each.best_chance)}."
    )


def _turning_point(states: list[GameState], reviews: Sequence[MoveReview]) -> str:
    known = {Verdict.WINNABLE: True, Verdict.UNWINNABLE: False}
    winnable = [known.get(solve(states[0]).verdict), *(each.winnable for each in reviews)]
    if False not in winnable:
        return "it could still be won." if winnable[-1] else "the solver could not decide the deal."
    number = winnable.index(False)
    if number == 0:
        return "this deal could not be won from the start."
    fatal = reviews[number - 1]
    text = f"the deal could no longer be won after move {number}"
    text += f" ({_name(states[number - 1], fatal.move)})"
    if winnable[number - 1] is None:
        return f"{text}, and perhaps not before."
    return f"{text}." + " You could not have known." * (_cost(fatal) < _WORTH_TELLING)


def _name(before: GameState, move: Move) -> str:
    card = before.exposed[move.column] if isinstance(move, Play) else None
    return card_text(card) if card else "a draw"
