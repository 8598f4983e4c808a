"""The named levels, and what `--level` and `--rules` mean together."""

from argparse import Namespace

from golf_engine import Level, RuleSet

LEVELS = {  # by their keys in the menu
    "e": Level.EASY,
    "n": Level.NORMAL,
    "h": Level.HARD,
    "et": Level.EASY_TRIPEAKS,
    "t": Level.TRIPEAKS,
    "th": Level.THIEVES,
    "b": Level.BLACK_HOLE,
    "a": Level.ALL_IN_A_ROW,
}


def rules_from(args: Namespace) -> RuleSet:
    """The rules that were named, or else the level's, or else strict."""
    if args.rules is not None:
        return RuleSet.named(args.rules)
    level: Level = args.level or Level.HARD
    return level.rules
