"""Hints, chances, reviews and the casual player."""

import statistics
from collections import defaultdict
from contextlib import nullcontext

from golf_engine import Level
from golf_engine.experiments import play_out
from golf_engine.solver import solve
from golf_engine.strategies import Casual, chances, guide, hint, review
from tests.benchmarks.jobs import hinting
from tests.benchmarks.measure import in_turns, report
from tests.benchmarks.released import worker
from tests.helpers import LEVELS, numbered, replay, using

GAMES = 20


def high(times):
    return statistics.quantiles(times, n=20)[-1]


def spread(times):
    median = statistics.median(times)
    return f"median {median * 1e3:.1f} ms, 95th percentile {high(times) * 1e3:.1f} ms"


def in_c(released):
    times, theirs = defaultdict(list), []
    with worker(released) if released else nullcontext() as old:
        for turn in range(GAMES):
            theirs += old("a hint", turn) if old else []
            for level in LEVELS:
                for ask in (hint, chances):
                    times[f"{ask.__name__}, {level.name}"] += hinting([level], 1, turn, ask)
    if theirs:
        report("release 0.1's hint in Golf", spread(theirs))
    for name, ours in times.items():
        report(
            name, spread(ours) + (f", {high(ours) / high(theirs):.2f} of that" if theirs else "")
        )


def in_python():
    for effort, games in ((1, 1), (0.1, 3)):
        with using("python"):
            times = [time for turn in range(games) for time in hinting(LEVELS[:3], effort, turn)]
        report(f"hint in Python, effort {effort}, {len(times)} choices", spread(times))


def reviews(level):
    start = numbered(5, level.rules, level.layout)
    end = play_out(start, guide)
    states = [replay(start, end.moves[:count]) for count in range(len(end.moves) + 1)]

    def by_hand():
        return [chances(state.view()) for state in states[:-1]], list(map(solve, states[1:]))

    ours, parts = in_turns(lambda: review(end), by_hand, rounds=7)
    report(
        f"review / chances and solve for each move, {level.name}",
        f"{ours / parts:.2f} ({ours:.2f} s)",
    )


def casual(level):
    states = [numbered(number, level.rules, level.layout) for number in range(1, 101)]

    def games(player):
        return lambda: [play_out(state, player) for state in states]

    careful, *others = in_turns(games(guide), games(Casual()), games(Casual(skill=1)), rounds=5)
    shares = " and ".join(f"{time / careful:.2f}" for time in others)
    report(f"Casual of skill 0.5 and 1 / guide, {level.name}", shares)


def main(options):
    in_c(options.released)
    in_python()
    for level in (Level.EASY, Level.TRIPEAKS, Level.BLACK_HOLE):
        reviews(level)
    for level in (Level.EASY, Level.TRIPEAKS):  # tracing Black Hole's runs takes seconds a game
        casual(level)
