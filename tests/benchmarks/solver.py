"""The solver, beside other programs where they are at hand."""

import shlex
import subprocess
import tempfile
from collections import Counter
from contextlib import contextmanager, nullcontext
from functools import partial
from pathlib import Path

from golf_engine import Game, Level, dumps
from golf_engine.formats import write_board
from golf_engine.solver import solve, solve_best
from tests.benchmarks.measure import peak_megabytes, report, seconds
from tests.helpers import BIG, LEVELS, PRESETS, numbered, using

PEER_FLAGS = {
    "hard": "--game golf --no-queens-on-kings",
    "normal": "--game golf --queens-on-kings",
    "easy": "--game golf --queens-on-kings --wrap-ranks",
    "black-hole": "--game black_hole",
    "all-in-a-row": "--game all_in_a_row",
}
SOLVE_ONE = """
from golf_engine import *
from golf_engine.solver import *
{}(loads({!r}, GameState))
"""


def our_wins(solver, states):
    return sum(solver(state).verdict == "winnable" for state in states)


def black_hole_solver(peer, level, folder, states):
    """A function that counts the peer's wins, so that writing the boards is not timed."""
    files = [Path(folder, str(state.deal.number)) for state in states]
    for file, state in zip(files, states, strict=True):
        file.write_text(write_board(state))
    command = [peer, "--rank-reach-prune", *PEER_FLAGS[level.name].split(), *files]
    return lambda: subprocess.run(command, capture_output=True, text=True).stdout.count("Solved!")


@contextmanager
def solitaire_player(command):
    """As black_hole_solver. One process serves all deals, so that Java starts only once."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(shlex.split(command), **pipes) as process:

        def wins(state):
            cards = sum(state.columns, ()) + state.waste + state.stock
            print(*(str(card).capitalize() for card in cards), file=process.stdin, flush=True)
            return process.stdout.readline().startswith("Clear the board")

        wins(numbered(1000, layout=Level.TRIPEAKS.layout))  # warms it up
        yield lambda states: lambda: sum(map(wins, states))


def check_peer(wins, expected):
    assert wins() == expected, "the peer disagrees, or takes one file only"


def against_the_peer(peer, level, count, solvers):
    total = Counter()
    for first in range(1, count + 1, 25):  # in turns, as the machine's speed drifts
        numbers = range(first, min(first + 25, count + 1))
        states = [numbered(number, level.rules, level.layout) for number in numbers]
        for solver, backend in solvers:
            with using(backend):
                total[f"{solver.__name__}, {backend}"] += seconds(our_wins, solver, states)
        if peer:
            total["peer"] += seconds(check_peer, peer(states), our_wins(solve, states))
    for who, time in total.items():
        ratio = f", {total['peer'] / time:.1f} times the peer's speed" if peer else ""
        report(f"{level.name}, {who}", f"{time / count * 1e3:.3f} ms{ratio * (who != 'peer')}")


def hardest(solver, name, states):
    """Reports the mean and the worst of `solver` on `states`."""
    solutions = []
    times = [seconds(lambda state: solutions.append(solver(state)), state) for state in states]
    nodes = [solution.nodes for solution in solutions]
    peak = peak_megabytes(SOLVE_ONE.format(solver.__name__, dumps(states[nodes.index(max(nodes))])))
    verdicts = Counter(solution.verdict for solution in solutions)
    report(
        f"{solver.__name__}, {name}, {len(states):,} deals",
        f"mean {sum(times) / len(times) * 1e3:.2f} ms, slowest {max(times) * 1e3:.0f} ms,"
        f" most {max(nodes):,} nodes in {peak:.0f} MB,"
        f" {verdicts['winnable']:,} winnable, {verdicts['unknown']} undecided",
    )


def main(options):
    both = [(solve, "c"), (solve, "python")]
    with tempfile.TemporaryDirectory() as folder:
        for level in map(Level.named, PEER_FLAGS):
            peer = options.peer and partial(black_hole_solver, options.peer, level, folder)
            against_the_peer(peer, level, options.deals, both)
    with (
        solitaire_player(options.tripeaks_peer) if options.tripeaks_peer else nullcontext() as peer
    ):
        against_the_peer(peer, Level.TRIPEAKS, options.deals, [*both, (solve_best, "c")])

    report("a process that solves nothing", f"{peak_megabytes('import golf_engine'):.0f} MB")
    for level in LEVELS:
        states = [numbered(number, level.rules, level.layout) for number in range(1, 10_001)]
        hardest(solve, level.name, states)
        if states[0].stock:
            hardest(solve_best, level.name, states[:1000])
    states = [numbered(number, PRESETS[0], BIG) for number in range(1, 101)]
    hardest(solve, f"strict on {BIG}", states)
    hardest(solve_best, f"strict on {BIG}", states[:3])
    for backend, count in (("c", 2000), ("python", 500)):
        with using(backend):
            time = sum(seconds(Game, Level.EASY) for _ in range(count))
        report(f"a new Easy game, {backend}", f"{time / count * 1e3:.2f} ms")
