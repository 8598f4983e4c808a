"""Choosing what to play."""

from contextlib import suppress

from golf_engine import Deal, Game, Level, Profile
from golf_engine._cli import scores
from golf_engine._cli.levels import LEVELS
from golf_engine._cli.streams import ask, plain, say
from golf_engine.formats import read_deal_number


def begin(profile: Profile, level: Level | None, number: str | None) -> Game:
    """The first game: the one that the arguments name, or one from the menu."""
    if level is None:
        return choose(profile, number)
    deal = _deal(level, number)
    if profile.can_continue:
        Game(level, deal)  # a deal that the level refuses should be refused before the question
        question = "Give up your unfinished game? That counts as a loss. (y/n) "
        if ask(question) not in ("y", "yes"):
            return choose(profile, None)
    return profile.new_game(level, deal)


def choose(profile: Profile, number: str | None) -> Game:
    """Show the menu until the player has chosen a game."""
    unfinished = profile.game if profile.can_continue else None
    say("" if number is None else "\nChoose a level for the deal that you named.")
    if unfinished:
        name = plain(unfinished.level.name)
        say(f"  c   Continue your {name} game; a new one counts it as a loss")
    for key, level in LEVELS.items():
        rules, record = level.rules.name.partition("+")[0], scores.record(profile.stats(level))
        say(f"  {key:<2}  {scores.title(level):<13}  {rules:<13}  {record}")
    say("  q   Quit")
    while True:
        answer = ask("Choose: ")
        if unfinished and answer in ("c", "continue"):
            unfinished.resume()
            return unfinished
        if chosen := _level_for(answer):
            return profile.new_game(chosen, _deal(chosen, number))
        say("Type one of the letters above.")


def _level_for(answer: str) -> Level | None:
    with suppress(ValueError):
        return LEVELS.get(answer) or Level.named(answer)
    return None


def _deal(level: Level, number: str | None) -> Deal | None:
    return None if number is None else read_deal_number(number, layout=level.layout)
