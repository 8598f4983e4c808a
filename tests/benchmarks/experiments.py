"""The cost of `run`."""

from golf_engine import Deal, GameState, RuleSet
from golf_engine.experiments import play_out, run
from golf_engine.solver import solve
from golf_engine.strategies import first_fit
from tests.benchmarks.measure import in_turns, peak_megabytes, report
from tests.helpers import PRESETS

A_MILLION = """
from golf_engine import RuleSet
from golf_engine.experiments import run
run(rules=RuleSet.STRICT.with_forced_play(), deals=1_000_000, progress=False)
"""

# A table with no stock ends its games soon, and a game takes the same room on any table.
A_MILLION_MEASURED = """
from golf_engine import Layout, RuleSet
from golf_engine.experiments import run
from golf_engine.strategies import first_fit
run(
    rules=RuleSet.STRICT,
    players=first_fit,
    layouts=Layout(columns=1, depth=51, face_down=True),
    deals=1_000_000 // {repeats},
    repeats={repeats},
    measures={{"moves": lambda state: len(state.moves), "left": lambda state: state.cards_left}},
    progress=False,
)
"""
MEASURES = {"moves": lambda state: len(state.moves), "left": lambda state: state.cards_left}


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


def measuring():
    def bare():
        for index in range(200):
            start = GameState.start(Deal.random(f"0/{index}"), RuleSet.STRICT)
            for repeat in range(5):
                play_out(start, first_fit, repeat=repeat)

    def measured(deals):
        options = {"rules": RuleSet.STRICT, "players": first_fit, "progress": False}
        return lambda: run(deals=deals, repeats=5, measures=MEASURES, **options)

    plain, few, many = in_turns(bare, measured(200), measured(2000), rounds=5)
    report("run with 5 repeats and 2 measures / bare play_out calls", f"{few / plain:.2f}")
    report("the same, the time of 2,000 deals / 200", f"{many / few:.1f}")


def memory():
    report("a million games", f"{peak_megabytes(A_MILLION):.0f} MB")
    for repeats in (1, 2):
        peak = peak_megabytes(A_MILLION_MEASURED.format(repeats=repeats))
        report(f"a million games with two measures, repeats={repeats}", f"{peak:.0f} MB")


def main(options):
    for rules in PRESETS:
        overhead(rules)
    scaling()
    measuring()
    memory()
