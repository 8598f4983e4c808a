"""`golf-engine play`: the save file, and choosing what to play."""

import os
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from golf_engine import Deal, FormatError, Game, Level, Profile
from golf_engine._cli import screen
from golf_engine._cli.arguments import LEVELS
from golf_engine._cli.coach import review_of
from golf_engine._cli.streams import ask, plain, say
from golf_engine._cli.turns import take_turns
from golf_engine.formats import read_deal_number


def play_command(args: Namespace) -> None:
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
    if profile.can_continue or screen.open_round(profile):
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


class Request(NamedTuple):
    """What to start once a level is chosen: a random deal, a numbered one, or a round."""

    number: str | None = None
    is_round: bool = False
    seed: str | None = None

    def deal(self, level: Level) -> Deal | None:
        """The numbered deal, if any, on the level's table."""
        return None if self.number is None else read_deal_number(self.number, layout=level.layout)

    def start(self, profile: Profile, level: Level) -> Game:
        """Start the game, or the round's first hole."""
        if self.is_round:
            return profile.new_round(level, seed=self.seed)
        return profile.new_game(level, self.deal(level))


def first_game(profile: Profile, level: Level | None, request: Request) -> Game:
    """The game that the arguments name, or one from the menu."""
    if level is None:
        return _menu(profile, request)
    if question := _before_giving_up(profile):
        if deal := request.deal(level):
            Game(level, deal)  # a deal that the level refuses should be refused before the question
        if ask(f"{question} (y/n) ") not in ("y", "yes"):
            return _menu(profile, Request())
    return request.start(profile, level)


def next_game(profile: Profile) -> Game:
    """The game to play after one has ended or been left."""
    # Not the whole menu between holes, where one wrong letter would drop the round.
    while not profile.can_continue and (round_ := screen.open_round(profile)):
        answer = ask(f"Press Enter for {screen.hole(round_)}, or v to review, n menu, q quit: ")
        if answer in ("", "c", "continue"):
            return profile.next_hole()
        if answer in ("n", "new"):
            break
        _review_if_asked(profile, answer)
    return _menu(profile, Request())


def _before_giving_up(profile: Profile) -> str | None:
    if screen.open_round(profile):
        return "Give up your unfinished round? It will not be recorded."
    if profile.can_continue:
        return "Give up your unfinished game?" + " That counts as a loss." * profile.counted
    return None


def _menu(profile: Profile, request: Request) -> Game:
    _show_menu(profile, request)
    while True:
        answer = ask("Choose: ")
        if answer in ("c", "continue") and _unfinished(profile):
            return _go_on(profile)
        if level := _level_for(answer):
            return request.start(profile, level)
        if answer in ("r", "round"):
            request = Request(is_round=True, seed=request.seed)
            say("Choose a level for the round.")
        elif not _review_if_asked(profile, answer):
            say("Type one of the letters above.")


def _show_menu(profile: Profile, request: Request) -> None:
    say()
    if request.is_round or request.number is not None:
        say(f"Choose a level for the {'round' if request.is_round else 'deal that you named'}.")
    if unfinished := _unfinished(profile):
        say(f"  c   Continue your {unfinished}")
    if profile.game and profile.game.result:
        say("  v   Review your last game")
    for key, level in LEVELS.items():
        rules, record = level.rules.name.partition("+")[0], screen.record(profile.stats(level))
        say(f"  {key:<2}  {screen.title(level):<13}  {rules:<13}  {record}")
    if not request.is_round:
        say("  r   Play a round: nine holes, scored in strokes")
    say("  q   Quit")


def _unfinished(profile: Profile) -> str | None:
    """What there is to continue, and what starting anew would cost."""
    if round_ := screen.open_round(profile):
        return f"{plain(round_.level.name)} round at {screen.hole(round_)}; a new game drops it"
    if profile.game and profile.can_continue:
        cost = "; a new one counts it as a loss" * profile.counted
        return f"{plain(profile.game.level.name)} game{cost}"
    return None


def _go_on(profile: Profile) -> Game:
    if profile.game and profile.can_continue:
        profile.game.resume()
        return profile.game
    return profile.next_hole()


def _review_if_asked(profile: Profile, answer: str) -> bool:
    """Not before the game has ended, since a review knows every card."""
    if answer in ("v", "review") and profile.game and profile.game.result:
        say("\nWeighing every move...")
        say(f"{review_of(profile.game.state)}\n")
        return True
    return False


def _level_for(answer: str) -> Level | None:
    with suppress(ValueError):
        return LEVELS.get(answer) or Level.named(answer)
    return None
