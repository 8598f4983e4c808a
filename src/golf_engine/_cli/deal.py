"""`golf-engine deal`."""

from argparse import Namespace

from golf_engine._cli.streams import say
from golf_engine.formats import read_deal_number, write_board


def main(args: Namespace) -> None:
    """Print the deal."""
    say(write_board(read_deal_number(args.number, layout=args.level.layout)), end="")
