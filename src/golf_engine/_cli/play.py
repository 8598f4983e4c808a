"""`golf-engine play`."""

import os
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from golf_engine import (
    ConflictError,
    Deal,
    FormatError,
    Game,
    IllegalMoveError,
    Level,
    Play,
    Profile,
    Status,
    StorageError,
)
from golf_engine._cli import screen
from golf_engine._cli.streams import plain, read_line, say
from golf_engine.formats import read_deal_number
from golf_engine.solver import undos_to_winnable
from golf_engine.strategies import hint

_LEVELS = {level.name: level for level in (Level.EASY, Level.NORMAL, Level.HARD)}
_KEYS = "A column's number plays it. d draw, u undo, r redo, h hint, p pause, n new, q quit, ? help"


def main(args: Namespace) -> None:
    """Play until the player leaves. However that happens, the game is saved."""
    deal = None if args.deal is None else read_deal_number(args.deal)
    try:
        profile = Profile.open(_usual_file() if args.save is None else args.save)
    except FormatError as error:
        raise FormatError(f"{error}; move that file away, or name another with --save") from None
    try:
        with suppress(EOFError), _saving(profile):
            game = _begin(profile, _LEVELS.get(args.level), deal)
            while True:
                _play(profile, game)
                game = _menu(profile, None)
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


def _ask(prompt: str) -> str:
    """The next answer. Quitting is the same as the end of input."""
    try:
        say(prompt, end="")
        answer = read_line().strip().lower()
    except (EOFError, KeyboardInterrupt):
        with suppress(OSError):  # the terminal may be gone
            say()
        raise
    if answer in ("q", "quit", "exit"):
        raise EOFError
    return answer


def _begin(profile: Profile, level: Level | None, deal: Deal | None) -> Game:
    if level is None:
        return _menu(profile, deal)
    if profile.can_continue:
        Game(level, deal)  # a deal that the level refuses should be refused before the question
        question = "Give up your unfinished game? That counts as a loss. (y/n) "
        if _ask(question) not in ("y", "yes"):
            return _menu(profile, None)
    return profile.new_game(level, deal)


def _menu(profile: Profile, deal: Deal | None) -> Game:
    unfinished = profile.game if profile.can_continue else None
    say("" if deal is None else "\nChoose a level for the deal that you named.")
    if unfinished:
        say(f"  c  Continue your {unfinished.level.name} game; a new one counts it as a loss")
    for level in _LEVELS.values():
        about = f"{level.rules.name:<13}  {screen.record(profile.stats(level))}"
        say(f"  {level.name[0]}  {level.name.title():<6}  {about}")
    say("  q  Quit")
    while True:
        answer = _ask("Choose: ")
        if unfinished and answer in ("c", "continue"):
            unfinished.resume()
            return unfinished
        for name, level in _LEVELS.items():
            if answer in (name, name[0]):
                return profile.new_game(level, deal)
        say("Type one of the letters above.")


def _play(profile: Profile, game: Game) -> None:
    """Take commands until the game ends or the player asks for another."""
    shown = None
    while game.result is None:
        if shown is not game.state:
            shown = game.state
            say(f"\n{screen.table(game)}")
            if game.state.status is Status.STUCK:
                say("No moves are left. Undo (u), ask how far (h), or start a new game (n).")
            elif profile.show_help:
                say(game.level.rules.description)
            if not game.move_count or profile.show_help:
                say(_KEYS)
        command = _ask("> ")
        if command in ("n", "new"):
            game.pause()
            return
        try:
            for word in command.split() or ["?"]:
                if not _obey(game, word):
                    say(f"{word!r} is not a command. {_KEYS}")
                    break
        except IllegalMoveError as refusal:
            say(f"No: {refusal}.")
        except ConflictError:
            raise
        except StorageError as error:
            say(f"Not saved: {plain(str(error))}. The next move will try again.")
            with suppress(StorageError):
                game.resume()
    say(f"\n{screen.ending(game.result)}")


def _obey(game: Game, command: str) -> bool:
    """Carry `command` out. False if it is not one."""
    if command.isdecimal() and len(command) < 4:
        game.play(int(command) - 1)
    elif command in ("d", "draw"):
        game.draw()
    elif command in ("u", "undo"):
        game.undo()
    elif command in ("r", "redo"):
        game.redo()
    elif command in ("h", "hint"):
        say(_advice(game))
    elif command in ("p", "pause"):
        game.pause()
        _ask("Paused. Press Enter to go on. ")
        game.resume()
    elif command in ("?", "help", "rules"):
        say(f"Clear the columns onto the waste. {game.level.rules.description}\n{_KEYS}")
    else:
        return False
    return True


def _advice(game: Game) -> str:
    move = hint(game.state.view())
    if move is not None:
        return (
            f"Hint: {f'play column {screen.key_for(move)}' if isinstance(move, Play) else 'draw'}."
        )
    undos = undos_to_winnable(game.state)
    if undos is None:
        return "Hint: no way to win this deal was found."
    return f"Hint: undo {undos} move{'s' * (undos != 1)} and it can still be won."
