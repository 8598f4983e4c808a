"""The solver, beside black-hole-solver where one is at hand."""

import subprocess
import tempfile
from collections import Counter
from pathlib import Path

from golf_engine import Deal, Game, GameState, Level
from golf_engine.formats import write_board
from golf_engine.solver import solve, solve_best
from tests.benchmarks.measure import peak_megabytes, report, seconds
from tests.helpers import BIG, PRESETS, numbered, using

PEER_FLAGS = {
    "strict": ["--no-queens-on-kings"],
    "queen-on-king": ["--queens-on-kings"],
    "wrap-around": ["--queens-on-kings", "--wrap-ranks"],
}
SOLVE_ONE = """
from golf_engine import *
from golf_engine.solver import *
{}(GameState.start(Deal.numbered({}, layout={!r}), RuleSet.named({!r})))
"""


def our_wins(states):
    return sum(solve(state).verdict == "winnable" for state in states)


def peer_wins(peer, rules, files):
    command = [peer, "--game", "golf", "--rank-reach-prune", *PEER_FLAGS[rules.name], *files]
    return subprocess.run(command, capture_output=True, text=True).stdout.count("Solved!")


def against_the_peer(peer, rules, count, folder):
    total = Counter()
    for first in range(1, count + 1, 25):  # in turns, as the machine's speed drifts
        states = [numbered(n, rules) for n in range(first, min(first + 25, count + 1))]
        for backend in ("c", "python"):
            with using(backend):
                total[backend] += seconds(our_wins, states)
        if peer:
            files = [Path(folder, str(state.deal.number)) for state in states]
            for file, state in zip(files, states, strict=True):
                file.write_text(write_board(state))
            total["peer"] += seconds(check_peer, peer, rules, files, our_wins(states))
    for who, time in total.items():
        ratio = f", {total['peer'] / time:.1f} times the peer's speed" * (
            bool(peer) and who != "peer"
        )
        report(f"solve, {rules.name}, {who}", f"{time / count * 1e3:.3f} ms{ratio}")


def check_peer(peer, rules, files, expected):
    assert peer_wins(peer, rules, files) == expected, "the peer disagrees, or takes one file only"


def hardest(solver, states):
    """Reports the mean and the worst of `solver` on `states`."""
    times = [seconds(solver, state) for state in states]
    worst = states[times.index(max(times))]
    deal, name = worst.deal, worst.rules.name
    peak = peak_megabytes(SOLVE_ONE.format(solver.__name__, deal.number, deal.layout, name))
    report(
        f"{solver.__name__}, {name}, {len(states):,} deals of {deal.layout}",
        f"mean {sum(times) / len(times) * 1e3:.2f} ms, slowest {max(times) * 1e3:.0f} ms"
        f" ({solver(worst).nodes:,} nodes, {peak:.0f} MB)",
    )


def main(options):
    with tempfile.TemporaryDirectory() as folder:
        for rules in PRESETS:
            against_the_peer(options.peer, rules, options.deals, folder)
    report(
        "  for scale, a process that solves nothing",
        f"{peak_megabytes('import golf_engine'):.0f} MB",
    )
    for rules in PRESETS:
        states = [numbered(number, rules) for number in range(1, 10_001)]
        hardest(solve, states)
        hardest(solve_best, states[:1000])
    for rules in (PRESETS[0], PRESETS[2]):
        states = [GameState.start(Deal.numbered(n, layout=BIG), rules) for n in range(1, 101)]
        hardest(solve, states)
        hardest(solve_best, states[:3])
    for backend, count in (("c", 2000), ("python", 500)):
        with using(backend):
            time = sum(seconds(Game, Level.EASY) for _ in range(count))
        report(f"a new Easy game, {backend}", f"{time / count * 1e3:.2f} ms")
