"""Runs under Pyodide: times the page's hints in turns with those of the page of release 0.2."""

import json
import sys
from contextlib import contextmanager

import js

FOLDERS = {"old": "/released", "new": "/page"}
MODULES = {"old": {}, "new": {}}


@contextmanager
def release(age):
    """Lets `import golf_engine` give one release or the other."""
    sys.path.insert(0, FOLDERS[age])
    sys.modules.update(MODULES[age], **{"golf_engine._search._native": None})
    yield
    del sys.path[0]
    names = [name for name in sys.modules if name.startswith("golf_engine")]
    MODULES[age] = {name: sys.modules.pop(name) for name in names}


def cpu_seconds():
    used = js.process.cpuUsage()
    return (used.user + used.system) / 1e6


def follow_hints(age, level_name, seed, goal):
    """The time of each hint in one game."""
    from golf_engine import Level, MemoryStore, Move, Profile
    from golf_engine.strategies import hint

    level, store, times = Level.named(level_name), MemoryStore(), []
    game = Profile.open(store).new_game(level, level.new_deal(seed))
    while game.state.legal_moves():
        began = cpu_seconds()
        if age == "old":
            picture = game.state.to_svg(marked=[hint(game.state.view(), effort=0.01)])
        else:
            import coach

            picture = json.loads(coach.answer(json.dumps(["hint", store.read(), goal])))["picture"]
        times.append(cpu_seconds() - began)
        game.apply(Move.parse(picture.split('" data-marked')[0].rpartition('data-move="')[2]))
    return times


def main(level_names, deals):
    for name in level_names:
        times = {"old": [], "win": [], "strokes": []}
        for seed in range(deals):
            for goal in times:
                age = "old" if goal == "old" else "new"
                with release(age):
                    times[goal] += follow_hints(age, name, seed, goal)
        print(json.dumps(times))
