"""The cost of `run`, and of a hint."""

import statistics

from golf_engine import Deal, GameState, RuleSet
from golf_engine.experiments import run
from golf_engine.solver import solve
from golf_engine.strategies import hint
from tests.benchmarks.measure import in_turns, peak_megabytes, report, seconds
from tests.helpers import PRESETS, using

A_MILLION = """
from golf_engine import RuleSet
from golf_engine.experiments import run
run(rules=RuleSet.STRICT.with_forced_play(), deals=1_000_000, progress=False)
"""


def overhead(rules):
    states = [GameState.start(Deal.random(f"0/{index}"), rules) for index in range(1000)]
    ours, bare = in_turns(
        lambda: run(rules=rules, deals=1000, progress=False),
        lambda: list(map(solve, states)),
        rounds=7,
    )
    report(f"run / the bare solve calls, {rules.name}", f"{ours / bare:.2f}")


def scaling():
    one, two = in_turns(
        lambda: run(deals=10_000, progress=False),
        lambda: run(deals=10_000, progress=False, workers=2),
        rounds=7,
    )
    report("two workers' speed / one's, on 30,000 games", f"{one / two:.2f}")
    rules = RuleSet.STRICT.with_forced_play()
    few, many = in_turns(
        lambda: run(rules=rules, deals=10_000, progress=False),
        lambda: run(rules=rules, deals=100_000, progress=False),
        rounds=5,
    )
    report("the time of 100,000 deals / 10,000", f"{many / few:.1f}")
    report("a million games", f"{peak_megabytes(A_MILLION):.0f} MB")


def hints(backend, effort, games):
    times = []

    def timed(view, rng):
        if len(view.legal_moves()) > 1:  # with one move there is nothing to think about
            times.append(seconds(lambda: hint(view, effort=effort)))
        with using("c"):
            return hint(view, effort=effort)

    with using(backend):
        run(players=timed, deals=games, progress=False)
    median, high = statistics.median(times), statistics.quantiles(times, n=20)[-1]
    report(
        f"a hint, {backend}, effort {effort}, {len(times):,} choices",
        f"median {median * 1e3:.1f} ms, 95th percentile {high * 1e3:.0f} ms",
    )


def main(options):
    for rules in PRESETS:
        overhead(rules)
    scaling()
    for backend, effort, games in (("c", 1, 20), ("python", 1, 1), ("python", 0.1, 3)):
        hints(backend, effort, games)
