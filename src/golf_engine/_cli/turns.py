"""Playing one game from typed commands."""

from contextlib import suppress

from golf_engine import (
    Card,
    ConflictError,
    FormatError,
    Game,
    GameState,
    IllegalMoveError,
    Play,
    Profile,
    Refusal,
    Round,
    Status,
    StorageError,
)
from golf_engine._cli import screen
from golf_engine._cli.streams import ask, plain, say
from golf_engine.solver import undos_to_winnable
from golf_engine.strategies import hint

_KEYS = (
    "To play a card, type the number above it, or its name, such as 8c or 10h.\n"
    "d draw, u undo, r redo, b back to the start, h hint, p pause, g give up,\n"
    "s score card, n new, q quit, ? help"
)
_STUCK = (
    "No moves are left. Undo (u), ask how far (h), or start a new game (n).\n"
    "You can also go back to the start (b), or give up and see a review (g)."
)
_STUCK_ON_A_HOLE = (
    "No moves are left. Take the strokes and finish this hole (g).\n"
    "You can also undo (u), ask how far (h), or go back to its start (b)."
)


def take_turns(profile: Profile, game: Game) -> None:
    """Take commands until the game ends or the player asks for another."""
    shown, round_ = None, screen.open_round(profile)
    while game.result is None:
        if shown is not game.state:
            shown = game.state
            say(f"\n{screen.heading(game, round_)}\n\n{screen.table(game.state)}")
            if game.state.status is Status.STUCK:
                say(_STUCK_ON_A_HOLE if round_ else _STUCK)
            elif profile.show_help:
                say(screen.wrapped(_rules(game)))
            if not game.move_count or profile.show_help:
                say(_KEYS)
        command = ask("> ")
        if command in ("n", "new"):
            game.pause()
            return
        try:
            for word in command.split() or ["?"]:
                if not _obey(game, word, round_):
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
    if round_ and profile.round:
        say(f"\n{screen.hole_ending(game.result)}\n\n{screen.score_card(profile.round)}\n")
    else:
        say(f"\n{screen.ending(game.result)}")


def _obey(game: Game, command: str, round_: Round | None) -> bool:
    """Carry `command` out. False if it is not one. `round_` is the round being played."""
    if command.isdecimal() and len(command) < 4:
        game.play(int(command) - 1)
    elif named := _card_named(command):
        game.play(_column_of(named, game.state))
    elif command in ("d", "draw"):
        game.draw()
    elif command in ("u", "undo"):
        game.undo()
    elif command in ("r", "redo"):
        game.redo()
    elif command in ("b", "back"):
        game.undo()  # where there is nothing to undo, this says why
        while game.can_undo:
            game.undo()
    elif command == "g":
        _give_up(game)
    elif command in ("s", "score"):
        say(screen.score_card(round_) if round_ else "This game is not part of a round.")
    elif command in ("v", "review"):
        say("A review is offered once the game has ended; g gives up.")
    elif command in ("h", "hint"):
        say(_advice(game))
    elif command in ("p", "pause"):
        game.pause()
        ask("Paused. Press Enter to go on. ")
        game.resume()
    elif command in ("?", "help", "rules"):
        say(screen.wrapped(f"Clear the columns onto the waste. {_rules(game)}"))
        say(_KEYS)
    else:
        return False
    return True


def _give_up(game: Game) -> None:
    has_moves = game.state.status is Status.PLAYING  # and g lies next to h
    if not has_moves or ask("Give up, though there are moves left? (y/n) ") in ("y", "yes"):
        game.give_up()


def _card_named(word: str) -> Card | None:
    try:
        return Card.parse(word)
    except FormatError:
        return None


def _column_of(card: Card, state: GameState) -> int:
    """Where `card` is exposed. The refusal is the same wherever else it is, so it tells nothing."""
    if card not in state.exposed:
        raise IllegalMoveError(Refusal.COVERED, f"{card} is not one of the exposed cards")
    return state.exposed.index(card)


def _rules(game: Game) -> str:
    return game.level.rules.description + " Jokers are wild." * bool(game.level.layout.jokers)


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
