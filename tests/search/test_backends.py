import os
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from golf_engine import RuleSet
from golf_engine._search import backends
from golf_engine._search.encoding import tables_for
from golf_engine.solver import solve, solve_best
from tests import generate
from tests.benchmarks.measure import peak_megabytes
from tests.helpers import PRESETS, in_python, numbered, posix_only, run_python

native = pytest.mark.usefixtures("needs_c")
unsanitized_linux = pytest.mark.skipif(
    sys.platform != "linux" or "ASAN_OPTIONS" in os.environ,
    reason="reads /proc and limits memory, which a sanitizer distorts",
)

TABLES = tables_for(RuleSet.STRICT)
HARD_STATE = """
    from golf_engine import *
    from golf_engine.solver import solve, solve_best
    deal = Deal.numbered(3, layout=Layout(columns=12, depth=7, decks=2))
    state = GameState.start(deal, RuleSet.QUEEN_ON_KING)
"""


@native
@given(generate.states(), st.integers(1, 5000), st.sampled_from([solve, solve_best]))
def test_both_searches_visit_the_same_nodes(state, budget, solver):
    assert solver(state, max_nodes=budget) == in_python(solver, state, max_nodes=budget)


@native
@pytest.mark.parametrize("rules", PRESETS, ids=repr)
def test_both_searches_agree_on_whole_deals(rules):
    for state in (numbered(number, rules) for number in range(1, 21)):
        assert solve(state) == in_python(solve, state)


def test_an_unknown_backend_is_refused(monkeypatch):
    monkeypatch.setenv("GOLF_ENGINE_BACKEND", "rust")
    with pytest.raises(ValueError, match="GOLF_ENGINE_BACKEND"):
        solve(numbered(5))


def test_without_the_extension_python_takes_over():
    code = """
        import os, sys
        os.environ.pop("GOLF_ENGINE_BACKEND", None)
        sys.modules["golf_engine._search._native"] = None
        from golf_engine import *
        from golf_engine.solver import backend, solve
        print(backend(), solve(GameState.start(Deal.numbered(5), RuleSet.STRICT)).verdict)
    """
    assert run_python(code) == "python winnable\n"


@native
def test_threads_do_not_disturb_each_other():
    states = [numbered(number, rules) for number in range(1, 101) for rules in PRESETS]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(solve, states)) == list(map(solve, states))


@native
@pytest.mark.parametrize(
    ("place", "value"),
    [
        (0, None),
        (0, TABLES[:3]),
        (0, TABLES._replace(fits=b"")),
        (0, TABLES._replace(needs=TABLES.needs[1:])),
        (0, TABLES._replace(gives=TABLES.gives + b"\0")),
        (1, [b"\1"]),
        (1, ("1",)),
        (1, (b"\0",)),
        (1, (b"\x0e",)),
        (1, (b"\1",) * 13),
        (1, (b"\1" * 60, b"\1" * 45)),
        (2, -1),
        (2, 14),
        (3, b"\xff"),
        (3, b"\1" * 104),
        (4, -1),
        (5, -1),
    ],
)
def test_the_extension_checks_its_arguments(place, value):
    arguments = [TABLES, (b"\2",), 1, b"\3", 0, 10]
    assert backends.native.search(*arguments) == (b"\0", 2, False)
    arguments[place] = value
    with pytest.raises((TypeError, ValueError)):
        backends.native.search(*arguments)


@native
@posix_only
@pytest.mark.parametrize(
    "search", ["solve_best(state, max_nodes=10**15)", "hint(state.view(), effort=10_000)"]
)
def test_ctrl_c_from_another_thread_ends_a_search(search):
    # The timer fires only if the GIL is free. The alarm ends a search that does not answer.
    code = f"""
    import os, signal, threading
    from golf_engine.strategies import hint
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.alarm(20)
    threading.Timer(0.1, os.kill, (os.getpid(), signal.SIGINT)).start()
    try:
        {search}
    except KeyboardInterrupt:
        print("interrupted")
    """
    assert run_python(HARD_STATE + code) == "interrupted\n"


@native
@unsanitized_linux
@pytest.mark.parametrize("megabytes", [20, 35, 60])
def test_running_out_of_memory_is_an_error(megabytes):
    code = f"""
    import resource
    used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
    resource.setrlimit(resource.RLIMIT_AS, (used + {megabytes} * 2**20,) * 2)
    try:
        solve_best(state, max_nodes=10**15)
    except MemoryError:
        print(solve(GameState.start(Deal.numbered(5), RuleSet.STRICT)).verdict)
    """
    assert run_python(HARD_STATE + code) == "winnable\n"


@native
@unsanitized_linux
def test_memory_stays_flat_over_100_000_solves():
    code = """
        import resource
        from golf_engine import *
        from golf_engine.solver import solve
        states = [GameState.start(Deal.numbered(n), RuleSet.STRICT) for n in range(1, 101)]
        def pages_after(rounds):
            for state in states * rounds:
                solve(state, max_nodes=300)
            return int(open("/proc/self/statm").read().split()[1])
        before = pages_after(10)
        print((pages_after(1000) - before) * resource.getpagesize())
    """
    assert int(run_python(code)) < 2**20


@native
@pytest.mark.parametrize(
    ("columns", "floors", "budget"),
    [
        ((b"\2",), b"", 10),
        ((b"\2",), b"\2", 10),
        ((b"\2",), b"\0", -1),
        ((b"\2" * 8,) * 12, bytes(12), 10),
        ((b"\x0e",), b"\0", 10),
    ],
)
def test_the_extension_checks_lookaheads_arguments(columns, floors, budget):
    assert backends.native.choose(TABLES, (b"\2",), 1, b"\3", b"\0", 10) == 0
    with pytest.raises(ValueError, match=r"floor|budget|rank"):
        backends.native.choose(TABLES, columns, 1, b"\3", floors, budget)


@unsanitized_linux
def test_the_hardest_of_10_000_deals_needs_under_32_mb(backend):
    code = """
from golf_engine import *
from golf_engine.solver import solve
assert solve(GameState.start(Deal.numbered(6313), RuleSet.WRAP_AROUND)).nodes > 500_000
"""
    assert peak_megabytes(code) < 32
