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
from golf_engine._cli.menu import begin, choose
from golf_engine._cli.streams import say
from golf_engine._cli.turns import take_turns
from golf_engine.formats import read_deal_number


def main(args: Namespace) -> None:
    """Play until the player leaves. However that happens, the game is saved."""
    if args.deal is not None:
        read_deal_number(args.deal)  # a mistake should show before the menu does
    try:
        profile = Profile.open(_usual_file() if args.save is None else args.save)
    except FormatError as error:
        raise FormatError(f"{error}; move that file away, or name another with --save") from None
    try:
        with suppress(EOFError), _saving(profile):
            game = begin(profile, args.level, args.deal)
            while True:
                take_turns(profile, game)
                game = choose(profile, None)
    except KeyboardInterrupt:
        _save(profile)  # a closing terminal ends the input first, so its signal may hit that save
        raise
    if profile.can_continue:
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
