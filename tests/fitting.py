"""Fits the weights and calibrations of Lookahead, and writes them to the package.

python -m tests.fitting [ROUNDS [GAMES]]

In each round Lookahead plays with the weights so far. Wherever it could have stopped a run, its
search has found a chance that is better founded than the guess, and near the end exact. A logistic
regression then moves the guesses toward those chances, so the truth works its way back from the
end of the game, a few draws a round.

The worths of the play-outs are changed one at a time, for as long as that wins more of them.

Last, it plays whole games by its hints, and fits the calibration to which of them were won.
It needs the C extension, and takes about a quarter of an hour on two cores.
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path
from random import Random

import numpy as np

from golf_engine import Deal, Draw, GameState, Layout, RuleSet
from golf_engine._search import backends
from golf_engine._search.encoding import CODES, encode_view
from golf_engine._search.fair import estimates
from golf_engine._search.fair import weights as fitted
from golf_engine._search.fair.estimates import estimate, window_for
from golf_engine._search.fair.futures import Futures
from golf_engine._search.fair.guesses import DOUBLING, EARLY, FEATURES, Guesser, Weights, scoring_of
from golf_engine._search.slack import ZERO
from golf_engine._search.table import Table
from tests.helpers import GOLF, OPEN_TRIPEAKS, PRESETS, PYRAMID, THIEVES

STRICT, QUEEN, WRAP = PRESETS
# What is played for each kind of table.
GAMES = {
    "plain": [(STRICT, GOLF), (QUEEN, GOLF), (WRAP, GOLF), (QUEEN, THIEVES)] * 3
    + [(STRICT, Layout(columns=6, depth=4)), (WRAP.with_forced_play(), GOLF)],
    "covering": [(WRAP, OPEN_TRIPEAKS)] * 4 + [(QUEEN, OPEN_TRIPEAKS), (WRAP, PYRAMID)],
    "face-down": [(WRAP, Layout.TRIPEAKS)] * 5 + [(QUEEN, Layout.TRIPEAKS)],
}
STRAYING = 0.08  # the share of random moves, since the search looks at poor lines too
MOVES_APART, MOVES_AHEAD = 5, 11  # of the views whose futures are sampled
SMALL_WINDOW = 0.05  # an effort at which some cards lie outside the window
SHUFFLES = 100  # of each deal that the worths are tuned on
NATS = np.log(2) / DOUBLING  # from a score to the natural log of the odds
OUTSIDE = FEATURES.index("cards outside the window")


def play(rules: RuleSet, layout: Layout, seed: str, straying: float):
    """Each state of a game with its Estimate and the move made, until no chance is left."""
    rng, state, game = Random(seed), GameState.start(Deal.random(seed, layout=layout), rules), []
    while state.legal_moves():
        found = estimate(state.view(), 1.0)
        move = max(found.chances, key=found.chances.get)
        if rng.random() < straying:
            move = rng.choice(state.legal_moves())
        game.append((state, found, move))
        if not found.chances[move]:
            break
        state = state.apply(move)
    return game


def features(guesser, stop):
    """What the weights are multiplied by: those for always, and then the late ones."""
    values = np.array(guesser.features(stop))
    return np.concatenate([values, values / (min(stop.draws, EARLY) + 1) ** 0.5])


def stops_along(guesser, steps):
    """The features and the searched chance of each stop on the way through `steps`."""
    futures, future = guesser.futures, guesser.futures.start
    for state, found, move in steps:
        if Draw() in found.chances and future.slack & ZERO == ZERO:  # no other stop is guessed
            yield features(guesser, future), found.chances[Draw()]
        if move == Draw():
            future = futures.after_draw(future, state.stock[0].rank)
        else:
            cards = (card for card in futures.table.cards if card.column == move.column)
            future = futures.after_play(future, next(c for c in cards if c.bit & future.exposed))


def samples(games, weights, effort):
    """Stops as the search meets them: a few moves after the view that the prospects are from."""
    rows = []
    for game in games:
        for first in range(0, len(game), MOVES_APART):
            problem = encode_view(game[first][0].view())
            window = window_for(problem, Table(problem), effort)
            prospects = backends.native.find_prospects(problem, window, weights.discount)
            guesser = Guesser(Futures(problem, window), prospects, scoring_of(weights))
            rows += stops_along(guesser, game[first : first + MOVES_AHEAD])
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
    # A small window makes all guesses rougher, so it may set only the weights that concern it.
    x, y = samples(games, old, SMALL_WINDOW)
    outside = [OUTSIDE, len(FEATURES) + OUTSIDE]
    weights[outside] = 0
    weights[outside], _ = regress(x[:, outside], y, x @ weights)
    always, late = np.round(weights / NATS).astype(int).reshape(2, -1).tolist()
    return Weights(old.discount, tuple(always), tuple(late)), error


def play_outs_won(starts, worths):
    """The share won from `starts`, on shuffles that are the same for any `worths`."""
    wins = [backends.native.count_wins(each, worths, move, SHUFFLES) for each, move in starts]
    return np.mean(wins) / SHUFFLES


def tune(worths, count):
    """Better worths for the play-outs of `count` deals, and the share that they win."""
    rules, layout = GAMES["face-down"][0]
    deals = [Deal.random(f"fitting/worths/{index}", layout=layout) for index in range(count)]
    views = [GameState.start(deal, rules).view() for deal in deals]
    starts = [(encode_view(view), bytes([CODES[view.legal_moves()[0]]])) for view in views]
    won = cache(partial(play_outs_won, starts))
    for step in (120, 60, 30):
        for name in worths._fields:
            for change in (step, -step):
                while won(tried := changed(worths, name, change)) > won(worths):
                    worths = tried
    return worths, won(worths)


def changed(worths, name, change):
    return worths._replace(**{name: getattr(worths, name) + change})


def calibrate(games, kind):
    """The stretch and the shift of the log odds that fit the results of `games` best."""
    rows = []
    for game in filter(None, games):
        last_state, _, last_move = game[-1]
        won = not last_state.apply(last_move).cards_left
        for _, found, move in game:
            if found.kind == kind and 0 < found.chances[move] < 1:
                rows.append((found.chances[move], found.distance, won))
    chance, distance, won = np.array(rows).T
    log_odds = np.log(chance / (1 - chance))
    (stretch, shift), _ = regress(np.c_[distance * log_odds, distance], won, log_odds)
    return round(float(stretch), 2), round(float(shift), 2)


def write_weights():
    path = Path(fitted.__file__)
    lines = [path.read_text("utf-8").partition("WEIGHTS =")[0] + "WEIGHTS = {"]
    for kind, weights in fitted.WEIGHTS.items():
        lines += [f'    "{kind}": _weights(', f"        {weights.discount},"]
        rows = zip(weights.always, weights.late, FEATURES, strict=True)
        lines += [f"        ({always}, {late}),  # {name}" for always, late, name in rows]
        lines += ["    ),"]
    lines += ["}", "", "WORTHS = Worths("]
    lines += [f"    {name}={worth}," for name, worth in estimates.WORTHS._asdict().items()]
    lines += [")", "", "CALIBRATIONS = {  # a stretch and a shift; see estimates.calibrated"]
    lines += [f'    "{kind}": {numbers},' for kind, numbers in fitted.CALIBRATIONS.items()]
    path.write_text("\n".join([*lines, "}\n"]), "utf-8")


def play_with(weights, worths, kind, seed, straying, index):
    estimates.WEIGHTS, estimates.WORTHS = weights, worths  # where Lookahead looks them up
    return play(*GAMES[kind][index % len(GAMES[kind])], f"fitting/{seed}/{index}", straying)


def play_all(kind, count, seed, straying):
    with ProcessPoolExecutor() as pool:
        one = partial(play_with, fitted.WEIGHTS, estimates.WORTHS, kind, seed, straying)
        return list(pool.map(one, range(count), chunksize=10))


def main(rounds=3, count=400):
    weights = fitted.WEIGHTS
    for kind in weights:
        for number in range(rounds):
            weights[kind], error = refit(play_all(kind, count, number, STRAYING), weights[kind])
            print(f"{kind}, round {number}: the guesses are off by {error:.3f}", flush=True)
    estimates.WORTHS, share = tune(estimates.WORTHS, 5 * count)
    print(f"the play-outs win {share:.1%}", flush=True)
    for kind in GAMES:
        fitted.CALIBRATIONS[kind] = calibrate(play_all(kind, 3 * count, "last", 0), kind)
    write_weights()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
