"""The wheels under node."""

import pytest

from docs.examples.browser.serve import PYODIDE
from tests.helpers import run_python
from tests.pyodide import DIST, c_wheel, run_in_pyodide

pytestmark = pytest.mark.heavy

NEWEST_PYODIDE = "314.0.8"

PLAY_AND_SAVE = """
    import tempfile
    from golf_engine import Deal, Level, Profile
    from golf_engine.solver import backend, solve
    from golf_engine.strategies import hint

    print(backend())
    with tempfile.TemporaryDirectory() as folder:
        path = folder + "/saves/golf.json"
        for level, number in (Level.HARD, 5), (Level.TRIPEAKS, 1):
            game = Profile.open(path).new_game(level, Deal.numbered(number, layout=level.layout))
            print(hint(game.state.view(), effort=0.01), game.state.to_svg())
            for move in solve(game.state).moves:
                game.apply(move)
            print(Profile.open(path).stats(level).wins, "win in", *game.state.moves)
"""

SEARCH_EVERY_LEVEL = """
    from golf_engine import GameState, Level
    from golf_engine.solver import backend, solve_best
    from golf_engine.strategies import hint

    print(backend())
    for level in Level.all():
        for seed in range(5):
            state = GameState.start(level.new_deal(seed), level.rules)
            best = solve_best(state)
            print(best, best.nodes, *best.moves)
            while (move := hint(state.view())) and len(state.moves) < 10:
                state = state.apply(move)
            print(*state.moves)
"""


@pytest.mark.parametrize("version", [PYODIDE, NEWEST_PYODIDE])
def test_the_pure_wheel_plays_and_saves_as_it_does_here(tmp_path, version):
    search, *games = run_in_pyodide(PLAY_AND_SAVE, tmp_path, version).splitlines()
    assert search == "python"
    assert games == run_python(PLAY_AND_SAVE).splitlines()[1:]
    assert sum(line.startswith("1 win") for line in games) == 2


@pytest.mark.skipif(not DIST, reason="`.ci/pyodide --test` builds the wheel for this")
def test_the_c_searches_as_it_does_here(tmp_path, needs_c):
    there = run_in_pyodide(SEARCH_EVERY_LEVEL, tmp_path, wheel=c_wheel(DIST))
    assert there == run_python(SEARCH_EVERY_LEVEL)
