"""Choosing what to play."""

from golf_engine import (
    Deal,
    Game,
    Level,
    Profile,
)
from golf_engine._cli import screen
from golf_engine._cli.streams import ask, say

LEVELS = {level.name: level for level in (Level.EASY, Level.NORMAL, Level.HARD)}


def begin(profile: Profile, level: Level | None, deal: Deal | None) -> Game:
    if level is None:
        return choose(profile, deal)
    if profile.can_continue:
        Game(level, deal)  # a deal that the level refuses should be refused before the question
        question = "Give up your unfinished game? That counts as a loss. (y/n) "
        if ask(question) not in ("y", "yes"):
            return choose(profile, None)
    return profile.new_game(level, deal)


def choose(profile: Profile, deal: Deal | None) -> Game:
    unfinished = profile.game if profile.can_continue else None
    say("" if deal is None else "\nChoose a level for the deal that you named.")
    if unfinished:
        say(f"  c  Continue your {unfinished.level.name} game; a new one counts it as a loss")
    for level in LEVELS.values():
        about = f"{level.rules.name:<13}  {screen.record(profile.stats(level))}"
        say(f"  {level.name[0]}  {level.name.title():<6}  {about}")
    say("  q  Quit")
    while True:
        answer = ask("Choose: ")
        if unfinished and answer in ("c", "continue"):
            unfinished.resume()
            return unfinished
        for name, level in LEVELS.items():
            if answer in (name, name[0]):
                return profile.new_game(level, deal)
        say("Type one of the letters above.")
