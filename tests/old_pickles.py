"""A value of each public class that can be pickled.

Run under an old release, with a file's name, this wrote data/pickles.
"""

import pickle
import sys
from pathlib import Path

import golf_engine as golf
from golf_engine import experiments, solver, strategies


def values():
    """By the name of their class."""
    store = golf.FileStore("/no-such-folder/golf.json")  # a MemoryStore could not be pickled
    profile = golf.Profile.open(store)
    game = golf.Game(golf.Level.HARD, golf.Deal.numbered(5))
    step = game.play(6)
    game.give_up()
    state, level = game.state, game.level
    rules = [golf.RuleSet.STRICT, golf.RuleSet.WRAP_AROUND]
    results = experiments.run(rules=rules, deals=2)
    found = [
        *(state.top, state.top.rank, state.top.suit, state.deal, state.rules, state.status),
        *(state, state.view(), golf.UndoLog(state), step, golf.Move(), golf.Play(6), golf.Draw()),
        *(level, level.layout, level.scorer, game.score, game.result),
        *(profile, profile.stats(level), store),
        *(golf.Refusal.PAUSED, golf.IllegalMoveError(golf.Refusal.PAUSED, "why")),
        *(golf.GolfError("why"), golf.FormatError("why"), golf.InvalidDealError("why")),
        *(golf.StorageError("why"), golf.ConflictError("why")),
        *(solver.solve(state), solver.Verdict.WINNABLE, strategies.Lookahead(effort=0.5)),
        *(results, results.summaries[0], results.compare(*results.summaries)),
        *(experiments.PERFECT, experiments.ExperimentError("why", results)),
    ]
    if hasattr(golf, "Round"):  # since 0.2, which could also pickle a Game
        found += [
            game,
            golf.Round(level, 7),
            strategies.Casual(),
            strategies.review(state, effort=0.01)[0],
        ]
    return {type(value).__name__: value for value in found}


if __name__ == "__main__":
    pickles = {name: pickle.dumps(value) for name, value in values().items()}
    Path(sys.argv[1]).write_bytes(pickle.dumps(pickles))
