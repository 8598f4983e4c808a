"""Pictures, hints under Pyodide, and the browser page. These need node, Chromium and playwright."""

import json
import statistics
import sys
import tempfile
from itertools import count
from pathlib import Path
from unittest import mock

from docs.examples.browser import coach
from docs.examples.browser.serve import BUILT_WHEELS, C_WHEEL, HERE
from golf_engine import Game, Level, dumps, loads
from golf_engine.solver import solve
from tests.benchmarks.measure import in_turns, report
from tests.browser import chromium, new_tab, save_of, serving
from tests.helpers import numbered, output_of, run_python
from tests.pyodide import c_wheel, run_in_pyodide

TIMED_DEALS, HOLES, MOVES = 4, 300, 25

FOLLOW_HINTS = """
    import json, time
    from golf_engine import GameState, Level
    from golf_engine.solver import backend
    from golf_engine.strategies import hint

    assert backend() == "c"
    seconds = {}
    for level in Level.all():
        states = [GameState.start(level.new_deal(seed), level.rules) for seed in range(10)]
        hints, began = 0, time.perf_counter()
        for state in states:
            while move := hint(state.view()):
                state, hints = state.apply(move), hints + 1
        seconds[level.name] = (time.perf_counter() - began) / hints
    print(json.dumps(seconds))
"""

TIME_THE_PAGES = """
    import sys, pyodide_js
    pyodide_js.mountNodeFS("/released/golf_engine", {released!r})
    pyodide_js.mountNodeFS("/page", {page!r})
    pyodide_js.mountNodeFS("/benchmarks", {benchmarks!r})
    sys.dont_write_bytecode = True
    sys.path.append("/benchmarks")
    import page_hints
    page_hints.main({names!r}, {deals})
"""

# Natively, since the C chooses as Python does.
PLAY_HOLES = """
import json, sys
from golf_engine import Game, Level
from golf_engine.strategies import hint

name, holes, options = json.loads(sys.argv[1])
for seed in range(holes):
    game = Game(Level.named(name), Level.named(name).new_deal(seed))
    while move := hint(game.state.view(), **options):
        game.apply(move)
    print(game.score.strokes)
"""

# From the press of a key to the first frame after its cards are drawn.
TIME_A_REDO = """() => new Promise((resolve) => {
    const began = performance.now();
    const shown = () => resolve([performance.now() - began, coachReplies]);
    const observer = new MutationObserver(() => {
        observer.disconnect();
        requestAnimationFrame(shown);
    });
    observer.observe(document.querySelector("#table"), { childList: true });
    dispatchEvent(new KeyboardEvent("keydown", { key: "r" }));
})"""


def picture(level):
    game = Game(level, level.new_deal(1))  # the most cards to draw, and no moves to replay
    drawing, saving = in_turns(game.state.to_svg, lambda: loads(dumps(game), Game), rounds=501)
    report(
        f"to_svg, {level.name}",
        f"{drawing * 1e6:.0f} us, {drawing / saving:.2f} times dumps and loads",
    )


def hints_under_pyodide(wheel):
    there, here = [], []
    for _ in range(3):
        with tempfile.TemporaryDirectory() as folder:
            there.append(json.loads(run_in_pyodide(FOLLOW_HINTS, Path(folder), wheel=wheel)))
        here.append(json.loads(run_python(FOLLOW_HINTS)))
    for name in here[0]:
        pyodide, native = (statistics.median(run[name] for run in runs) for runs in (there, here))
        report(
            f"mean hint under Pyodide with the C, {name}",
            f"{pyodide * 1e3:.2f} ms, {pyodide / native:.1f} times native",
        )


def time_of_the_pages_hints(released):
    where = "import golf_engine; print(golf_engine.__path__[0])"
    code = TIME_THE_PAGES.format(
        released=output_of([released, "-I", "-c", where]).strip(),
        page=str(HERE),
        benchmarks=str(Path(__file__).parent),
        names=[level.name for level in Level.all()],
        deals=TIMED_DEALS,
    )
    with tempfile.TemporaryDirectory() as folder:
        lines = run_in_pyodide(code, Path(folder), timeout=None).splitlines()
    for level, line in zip(Level.all(), lines, strict=True):
        means = {goal: statistics.mean(times) for goal, times in json.loads(line).items()}
        report(
            f"the page's mean hint, pure wheel / 0.2's, {level.name}",
            f"{means['win'] / means['old']:.2f} ({means['win'] * 1e3:.0f} ms),"
            f" in a round {means['strokes'] / means['old']:.2f}",
        )


def strokes_of_the_pages_hints(level, released):
    def play(python, **options):
        request = json.dumps([level.name, HOLES, options])
        return list(map(int, output_of([python, "-I", "-c", PLAY_HOLES, request]).split()))

    old = play(released, effort=0.01)
    with mock.patch.object(coach, "HAS_C", False):
        effort = coach.usual_effort(level.new_deal(0))
    new = play(sys.executable, effort=effort, goal="strokes")
    gains = [theirs - ours for theirs, ours in zip(old, new, strict=True)]
    margin = 1.96 * statistics.stdev(gains) / HOLES**0.5
    report(
        f"the page's strokes a hole, pure wheel, {level.name}",
        f"{statistics.mean(new):.2f}, {statistics.mean(gains):.2f} ± {margin:.2f} fewer than 0.2's",
    )


def move_while_a_hint_thinks():
    level = Level.BLACK_HOLE
    starts = (numbered(number, level.rules, level.layout) for number in count(1))
    hard = next(start for start in starts if solve(start).nodes > 1_000_000)
    save, times = save_of(level, hard.deal, hard.legal_moves()[:1]), {False: [], True: []}
    with (
        tempfile.TemporaryDirectory() as site,
        serving(site, site) as address,
        chromium() as browser,
        new_tab(browser, address, save) as tab,
    ):
        tab.visit().click("#continue")
        tab.hint()
        for thinking in [False, True] * MOVES:
            tab.press("u")
            replies = tab.page.evaluate("coachReplies")
            if thinking:
                tab.press("h")
            tab.page.wait_for_timeout(50)
            milliseconds, replies_by_then = tab.page.evaluate(TIME_A_REDO)
            assert replies_by_then == replies, "the hint was too quick to be in the way"
            times[thinking].append(milliseconds)
            tab.page.wait_for_function(f"coachReplies >= {replies + thinking}")
    idle, busy = map(statistics.median, times.values())
    report("a move on the page, a hint thinking / none", f"{busy / idle:.2f} ({busy:.0f} ms)")


def main(options):
    for level in Level.all():
        picture(level)
    if any(BUILT_WHEELS.glob(C_WHEEL)):
        hints_under_pyodide(c_wheel(BUILT_WHEELS))
    else:
        report("hint under Pyodide", "not measured: run .ci/pyodide first")
    move_while_a_hint_thinks()
    if not options.released:
        report("the page's hints beside 0.2's", "not measured: pass --released")
        return
    time_of_the_pages_hints(options.released)
    for level in Level.all():
        strokes_of_the_pages_hints(level, options.released)
