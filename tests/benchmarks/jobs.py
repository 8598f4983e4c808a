"""Jobs that keep to release 0.2's API, so that either release's Python can run this file.

It reads lines of a job's name and a number, which picks the deals, and answers with the seconds.
"""

import json
import os
import subprocess
import sys
import time
from functools import partial
from random import Random

from golf_engine import Deal, Game, GameState, Layout, Level, MemoryStore, Profile, dumps, loads
from golf_engine.experiments import run
from golf_engine.solver import solve, solve_best
from golf_engine.strategies import hint

LEVELS = [Level.HARD, Level.NORMAL, Level.EASY]
GOLF, BIG = Layout(), Layout(columns=9, depth=7, decks=2)


def seconds(action, *args):
    began = time.perf_counter()
    action(*args)
    return time.perf_counter() - began


def starts(rules, layout, count, turn):
    numbers = range(1 + turn * count, 1 + (turn + 1) * count)
    return [GameState.start(Deal.numbered(number, layout=layout), rules) for number in numbers]


def solving(solver, level, count, turn, layout=GOLF):
    return [seconds(solver, state) for state in starts(level.rules, layout, count, turn)]


def choices_in(name, turn):
    """Each state with a choice, in one game at that level which follows the hints."""
    level = Level.named(name)
    [state] = starts(level.rules, level.layout, 1, turn)
    while moves := state.legal_moves():
        if len(moves) > 1:
            yield state
        state = state.apply(hint(state.view()))


def hinting(name, backend, turn):
    return [in_backend(backend, seconds, hint, state.view()) for state in choices_in(name, turn)]


def random_play(turn):
    def play(state):
        while moves := state.legal_moves():
            state = state.apply(rng.choice(moves))

    rng = Random(turn)
    return [seconds(play, state) for state in starts(Level.NORMAL.rules, GOLF, 300, turn)]


def late_in_a_game():
    game = Profile.open(MemoryStore()).new_game(Level.HARD, Deal.numbered(5))
    for move in solve_best(game.state).moves[:-1]:
        game.apply(move)
    return game


def saving_and_loading(turn):
    game = late_in_a_game()
    return [seconds(lambda: loads(dumps(game), Game)) for _ in range(50)]


def saving_moves(turn):
    game = late_in_a_game()
    return [seconds(action) for action in (game.undo, game.redo) * 100]


def starting(arguments, turn):
    return [seconds(subprocess.check_output, [sys.executable, *arguments])]


def dealing(count, turn):
    return [seconds(Level.EASY.new_deal, f"{turn}/{index}") for index in range(count)]


def in_backend(name, job, *args):
    before = os.environ.get("GOLF_ENGINE_BACKEND", "")
    os.environ["GOLF_ENGINE_BACKEND"] = name
    try:
        return job(*args)
    finally:
        os.environ["GOLF_ENGINE_BACKEND"] = before


def in_python(job, *args):
    return partial(in_backend, "python", job, *args)


JOBS = {
    **{f"solve, {each.name}": partial(solving, solve, each, 150) for each in LEVELS},
    **{f"solve in Python, {each.name}": in_python(solving, solve, each, 8) for each in LEVELS},
    **{f"solve_best, {each.name}": partial(solving, solve_best, each, 25) for each in LEVELS},
    "solve, two decks": partial(solving, solve, Level.HARD, 5, layout=BIG),
    "a new Easy deal": partial(dealing, 150),
    "a new Easy deal in Python": in_python(dealing, 10),
    "random play": random_play,
    "dumps and loads": saving_and_loading,
    "a move saved in memory": saving_moves,
    "import golf_engine": partial(starting, ["-c", "import golf_engine"]),
    "golf-engine solve 5": partial(starting, ["-m", "golf_engine", "solve", "5"]),
    "run": lambda turn: [seconds(lambda: run(deals=100, seed=turn, progress=False))],
}

if __name__ == "__main__":
    for line in sys.stdin:
        name, *arguments = json.loads(line)
        print(json.dumps((JOBS | {"hints": hinting})[name](*arguments)), flush=True)
