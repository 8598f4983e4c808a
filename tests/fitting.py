"""Fits the weights of Lookahead's guesses, and writes them to the package. Needs the C extension.

python -m tests.fitting [ROUNDS [GAMES]]

In each round Lookahead plays with the weights so far. Wherever it could have stopped a run, its
search has found a chance that is better founded than the guess, and near the end exact. A logistic
regression then moves the guesses toward those chances, so the truth works its way back from the
end of the game, a few draws a round.
"""

import sys
from pathlib import Path
from random import Random

import attrs
import numpy as np

from golf_engine import Deal, Draw, GameState, Layout, RuleSet
from golf_engine._search import backends
from golf_engine._search.encoding import encode_view
from golf_engine._search.fair import weights as fitted
from golf_engine._search.fair.futures import Futures
from golf_engine._search.fair.guesses import DOUBLING, EARLY, FEATURES, Guesser, Weights, scoring_of
from golf_engine._search.fair.lookahead import advise, window_for
from golf_engine._search.table import Table
from tests.helpers import GOLF, OPEN_TRIPEAKS, PRESETS, PYRAMID, THIEVES

STRICT, QUEEN, WRAP = PRESETS
# What is played for each set of weights, by whether columns lie on others and cards lie face down.
GAMES = {
    (False, False): [(STRICT, GOLF), (QUEEN, GOLF), (WRAP, GOLF), (QUEEN, THIEVES)] * 3
    + [(STRICT, Layout(columns=6, depth=4)), (WRAP.with_forced_play(), GOLF)],
    (False, True): [(WRAP, Layout(face_down=True)), (WRAP, Layout(depth=4, face_down=True))],
    (True, False): [(WRAP, OPEN_TRIPEAKS)] * 4 + [(QUEEN, OPEN_TRIPEAKS), (WRAP, PYRAMID)],
    (True, True): [(WRAP, Layout.TRIPEAKS)] * 4
    + [(QUEEN, Layout.TRIPEAKS), (WRAP, attrs.evolve(PYRAMID, face_down=True))],
}
STRAYING = 0.08  # the share of random moves, since the search looks at poor lines too
MOVES_APART, MOVES_AHEAD = 6, 14  # of the views whose futures are sampled
SMALL_WINDOW = 0.05  # an effort at which some cards lie outside the window
NATS = np.log(2) / DOUBLING  # from a score to the natural log of the odds
OUTSIDE = FEATURES.index("cards outside the window")


def play(rules: RuleSet, layout: Layout, seed: str):
    """Each state of a game with its chances and the move made, until no chance is left."""
    rng, state, game = Random(seed), GameState.start(Deal.random(seed, layout=layout), rules), []
    while state.legal_moves() and state.view().unseen:
        chances, move = advise(state.view(), 1.0)
        if not any(chances.values()):
            break
        if rng.random() < STRAYING:
            move = rng.choice(state.legal_moves())
        game.append((state, chances, move))
        state = state.apply(move)
    return game


def features(guesser, stop):
    """What the weights are multiplied by: those for always, and then the late ones."""
    values = np.array(guesser.features(stop))
    return np.concatenate([values, values / (min(stop.draws, EARLY) + 1) ** 0.5])


def stops_along(guesser, future, steps):
    """The features and the searched chance of each stop on the way through `steps`."""
    futures, table = guesser.futures, guesser.futures.table
    if not steps:
        return
    state, chances, move = steps[0]
    if turning := futures.turning_up(future):
        column = table.cards[(turning & -turning).bit_length() - 1].column
        with futures.after_turn_up(future, state.exposed[column].rank) as after:
            yield from stops_along(guesser, after, steps)
        return
    if chances.get(Draw()):
        yield features(guesser, future), chances[Draw()]
    if move == Draw():
        after = futures.after_draw(future, state.stock[0].rank)
    else:
        card = next(c for c in table.cards if c.column == move.column and c.bit & future.exposed)
        after = futures.after_play(future, card)
        if futures.turning_up(after) and chances[move]:
            end = max(futures.run_from(after, blind=True), key=guesser.guess)
            yield features(guesser, end), chances[move]
    yield from stops_along(guesser, after, steps[1:])


def samples(games, weights, effort):
    """Stops as the search meets them: a few moves after the view that the prospects are from."""
    rows = []
    for game in games:
        for first in range(0, len(game), MOVES_APART):
            problem = encode_view(game[first][0].view())
            window = window_for(problem, Table(problem), effort)
            prospects = backends.native.find_prospects(problem, window, weights.discount)
            guesser = Guesser(Futures(problem, window), prospects, scoring_of(weights))
            rows += stops_along(guesser, guesser.futures.start, game[first : first + MOVES_AHEAD])
    return np.array([row for row, _ in rows]), np.array([chance for _, chance in rows])


def regress(x, y, offset=0):
    """Logistic regression by Newton's method. A little shrinkage settles unused weights at 0."""
    weights, shrinkage = np.zeros(x.shape[1]), 0.5
    for _ in range(30):
        guess = 1 / (1 + np.exp(-np.clip(x @ weights + offset, -30, 30)))
        curvature = x.T * (guess * (1 - guess)) @ x + shrinkage * np.eye(len(weights))
        step = np.linalg.solve(curvature, x.T @ (y - guess) - shrinkage * weights)
        weights += step / max(1, np.std(x @ step))  # a long step may overshoot for good
    return weights, np.sqrt(np.mean((y - guess) ** 2))


def refit(games, old):
    """New weights, and the guesses' root mean square error with them."""
    weights, error = regress(*samples(games, old, 1.0))
    x, y = samples(games, old, SMALL_WINDOW)
    outside = [OUTSIDE, len(FEATURES) + OUTSIDE]
    weights[outside] = 0
    weights[outside], _ = regress(x[:, outside], y, x @ weights)
    always, late = np.round(weights / NATS).astype(int).reshape(2, -1).tolist()
    return Weights(old.discount, tuple(always), tuple(late)), error


def write_weights():
    path = Path(fitted.__file__)
    lines = [path.read_text("utf-8").partition("WEIGHTS =")[0] + "WEIGHTS = {"]
    for kind, weights in fitted.WEIGHTS.items():
        lines += [f"    {kind}: _weights(", f"        {weights.discount},"]
        rows = zip(weights.always, weights.late, FEATURES, strict=True)
        lines += [f"        ({always}, {late}),  # {name}" for always, late, name in rows]
        lines += ["    ),"]
    path.write_text("\n".join([*lines, "}\n"]), "utf-8")


def fit_once(kind, count, seed):
    """Plays `count` games, and puts the weights fitted to them in place of the old ones."""
    tables = GAMES[kind]
    games = [
        play(*tables[index % len(tables)], f"fitting/{seed}/{index}") for index in range(count)
    ]
    fitted.WEIGHTS[kind], error = refit(games, fitted.WEIGHTS[kind])
    return error


def main(rounds=5, count=200):
    for number in range(rounds):
        for kind in GAMES:
            print(f"round {number}, {kind}: off by {fit_once(kind, count, number):.3f}", flush=True)
            write_weights()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
