"""`golf-engine hint`."""

from argparse import Namespace
from functools import partial

from golf_engine import Layout, Move, Play, PlayerView, Status
from golf_engine._cli.files import read_file
from golf_engine._cli.levels import rules_from
from golf_engine._cli.scores import percent
from golf_engine._cli.screen import key_for
from golf_engine._cli.streams import say
from golf_engine.formats import read_view
from golf_engine.strategies import chances, hint


def main(args: Namespace) -> None:
    """Print each legal move with its chance of a win, the hint first."""
    rules, layout = rules_from(args), args.level.layout if args.level else Layout()
    view = read_file(args.file, partial(read_view, rules=rules, layout=layout))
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


def _describe(view: PlayerView, move: Move) -> str:
    if isinstance(move, Play):
        return f"play {view.exposed[move.column]} from column {key_for(move)}"
    return "draw"
