"""`golf-engine play`."""

import os
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from golf_engine import (
    FormatError,
    Profile,
)
from golf_engine._cli.menu import Request, first_game, next_game
from golf_engine._cli.scores import open_round
from golf_engine._cli.streams import say
from golf_engine._cli.turns import take_turns
from golf_engine.formats import read_deal_number


def main(args: Namespace) -> None:
    """Play until the player leaves. However that happens, the game is saved."""
    request = Request(args.deal, args.round or args.seed is not None, args.seed)
    if args.deal is not None:
        if request.is_round:
            raise ValueError("a round has its own deals, so leave out --deal; --seed chooses them")
        read_deal_number(args.deal)  # a mistake should show before the menu does
    try:
        profile = Profile.open(_usual_file() if args.save is None else args.save)
    except FormatError as error:
        raise FormatError(f"{error}; move that file away, or name another with --save") from None
    try:
        with suppress(EOFError), _saving(profile):
            game = first_game(profile, args.level, request)
            while True:
                take_turns(profile, game)
                game = next_game(profile)
    except KeyboardInterrupt:
        _save(profile)  # a closing terminal ends the input first, so its signal may hit that save
        raise
    if profile.can_continue or open_round(profile):
        say("Saved. Play again to continue.")


@contextmanager
def _saving(profile: Profile) -> Iterator[None]:
    try:
        yield
    finally:
        _save(profile)


def _save(profile: Profile) -> None:
    if profile.game is not None:
        profile.game.pause()
        profile.save()  # catches up after a failed save, or reports it


def _usual_file() -> Path:
    if sys.platform == "win32":
        folder = os.environ.get("APPDATA") or "~/AppData/Roaming"
    elif sys.platform == "darwin":
        folder = "~/Library/Application Support"
    else:
        folder = os.environ.get("XDG_DATA_HOME", "")
        folder = folder if os.path.isabs(folder) else "~/.local/share"
    return Path(folder, "golf-engine", "profile.json")
