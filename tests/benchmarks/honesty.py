"""Whether the chances come true. Prints the gaps, and draws the manual's plot.

python -m tests.benchmarks.honesty [DEALS [PICTURE]]
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random

import numpy as np
from matplotlib import pyplot

from golf_engine import Deal, GameState, Level
from golf_engine.solver import Verdict, solve
from golf_engine.strategies import chances, hint
from tests.benchmarks.measure import report
from tests.helpers import LEVELS

QUICK = 0.02  # the effort of the game up to where it is stopped
MOVES = ("the hint", "another move")


def won_by_hints(state):
    """The solver only saves time here: it ends the games that nothing could win any more."""
    while state.legal_moves() and solve(state).verdict is not Verdict.UNWINNABLE:
        state = state.apply(hint(state.view()))
    return not state.cards_left


def trial(level: Level, index):
    """Stops a game at a random choice. For each of MOVES, its chance and whether it then won."""
    seed = f"honesty/{index}"
    rng, state = Random(seed), GameState.start(Deal.random(seed, layout=level.layout), level.rules)
    choices = []
    while move := hint(state.view(), effort=QUICK):
        choices += [state] * (len(state.legal_moves()) > 1)
        state = state.apply(move)
    if not choices:
        return None
    state = rng.choice(choices)
    found = chances(state.view())
    hinted = max(found, key=found.get)
    other = rng.choice([move for move in found if move != hinted])
    return [(found[move], won_by_hints(state.apply(move))) for move in (hinted, other)]


def tenths(chance, won):
    """For each tenth that has any: the number of moves, their mean chance, and the share won."""
    tenth = np.minimum(chance * 10, 9).astype(int)
    groups = [tenth == each for each in np.unique(tenth)]
    return np.array([(group.sum(), chance[group].mean(), won[group].mean()) for group in groups]).T


def main(count="3000", picture="honesty.png"):
    figure, grid = pyplot.subplots(
        2, 4, figsize=(9, 5), sharex=True, sharey=True, layout="constrained"
    )
    with ProcessPoolExecutor() as pool:
        for level, axes in zip(LEVELS, grid.flat, strict=True):
            trials = pool.map(partial(trial, level), range(int(count)), chunksize=20)
            by_move = np.array(list(filter(None, trials))).transpose(1, 2, 0)
            axes.axline((0, 0), slope=1, color="0.8", linewidth=1, zorder=0)
            for name, (chance, won) in zip(MOVES, by_move, strict=True):
                size, said, seen = tenths(chance, won)
                gap = np.average(abs(said - seen), weights=size)
                brier = f"{np.mean((chance - won) ** 2):.3f} against a constant's {won.var():.3f}"
                report(f"{level.name}, {name}, {len(won):,} games", f"gap {gap:.1%}, Brier {brier}")
                axes.scatter(100 * said, 100 * seen, s=4 + 2 * size**0.5, alpha=0.7, label=name)
            axes.set(title=level.name, aspect="equal", xlim=(-6, 106), ylim=(-6, 106))
    grid.flat[0].legend(fontsize="small", markerscale=0.6)
    figure.supxlabel("chance given (%); a larger dot stands for more games")
    figure.supylabel("games won (%)")
    figure.savefig(picture, dpi=100)


if __name__ == "__main__":
    main(*sys.argv[1:])
