"""Playing one game from typed commands."""

from contextlib import suppress

from golf_engine import (
    Card,
    ConflictError,
    FormatError,
    Game,
    GameState,
    IllegalMoveError,
    Profile,
    Refusal,
    Round,
    Status,
    StorageError,
)
from golf_engine._cli import screen
from golf_engine._cli.coach import advice
from golf_engine._cli.streams import QUIT, agrees, ask, plain, say

_KEYS = (
    "To play a card, type the number above it, or its name, such as 8c or 10h.\n"
    "d draw, u undo, r redo, b back to the start, h hint, p pause, g give up,\n"
    "s score card, n new, q quit, ? help"
)


def take_turns(profile: Profile, game: Game) -> None:
    """Take commands until the game ends or the player asks for another."""
    round_ = profile.round if profile.in_round else None
    commands: list[str] = []
    _show(profile, game, round_)  # a game may have ended at the deal
    while game.result is None:
        before, commands = game.state, ask("> ").split() or ["?"]
        try:
            while commands and game.result is None:
                command = commands.pop(0)
                if command in ("n", "new"):
                    game.pause()
                    return
                _obey(game, command, round_)
        except FormatError:
            say(f"{command!r} is not a command. {_KEYS}")
        except IllegalMoveError as refusal:
            say(screen.wrapped(f"No: {refusal}."))
        except ConflictError:
            raise
        except StorageError as error:
            say(f"Not saved: {plain(str(error))}. The next move will try again.")
            with suppress(StorageError):
                game.resume()
        if game.state is not before and game.state.cards_left:
            _show(profile, game, round_)
    say(f"\n{screen.ending(game.result, profile.round if round_ else None)}")
    if QUIT.intersection(commands):
        raise EOFError


def go_back(game: Game) -> None:
    """Undo every move."""
    while game.can_undo:
        game.undo()


def _show(profile: Profile, game: Game, round_: Round | None) -> None:
    say(f"\n{screen.heading(game, round_)}\n\n{screen.table(game.state)}")
    if game.state.status is Status.STUCK:
        say("No moves are left." if game.state.moves else "This deal has no first move.")
        if game.can_undo:
            say("You can undo (u), ask how far (h), or go back to the start (b).")
        if game.result is None:
            say("Type g to finish this hole." if round_ else "Type g to end it, or n for the menu.")
    elif profile.show_help:
        say(f"{screen.wrapped(game.level.help[1])}\n{_KEYS}")
    elif not game.move_count:
        say(_KEYS)


def _obey(game: Game, command: str, round_: Round | None) -> None:
    """Carry `command` out, or raise FormatError if it is not one."""
    if command in QUIT:
        raise EOFError
    elif command.isdecimal() and len(command) < 4:
        game.play(int(command) - 1)
    elif command in ("d", "draw"):
        game.draw()
    elif command in ("u", "undo"):
        game.undo()
    elif command in ("r", "redo"):
        game.redo()
    elif command in ("b", "back"):
        game.undo()  # where there is nothing to undo, this says why
        go_back(game)
    elif command == "g":  # which lies next to h
        if game.state.status is Status.STUCK or agrees("Give up, though there are moves left?"):
            game.give_up()
    elif command in ("s", "score"):
        say(screen.score_card(round_) if round_ else "This game is not part of a round.")
    elif command in ("v", "review"):
        say("A review is offered once the game has ended; g gives up.")
    elif command in ("h", "hint"):
        say(f"Hint: {advice(game, is_hole=round_ is not None)}.")
    elif command in ("p", "pause"):
        game.pause()
        ask("Paused. Press Enter to go on. ")
        game.resume()
    elif command in ("?", "help", "rules"):
        say("\n\n".join([*map(screen.wrapped, game.level.help), _KEYS]))
    else:
        game.play(_column_of(Card.parse(command), game.state))


def _column_of(card: Card, state: GameState) -> int:
    """Where `card` is exposed. The refusal is the same wherever else it is, so it tells nothing."""
    if card not in state.exposed:
        raise IllegalMoveError(Refusal.COVERED, f"the {card.name} is not an exposed card")
    return state.exposed.index(card)
