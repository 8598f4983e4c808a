"""A move with its save on the ninth hole, beside the same move in a single game."""

import tempfile
from pathlib import Path

from golf_engine import Level, MemoryStore, Profile
from tests.benchmarks.measure import in_turns, report


def mover(game):
    while moves := game.state.legal_moves():
        game.apply(moves[0])
    return lambda: game.redo() if game.can_redo else game.undo()


def ninth_hole_over_single_game(level, new_store):
    in_round, single = Profile.open(new_store("round")), Profile.open(new_store("single"))
    in_round.new_round(level, seed=1)
    for _ in range(8):
        hole = in_round.next_hole()
    movers = mover(hole), mover(single.new_game(level, hole.state.deal))
    ninth, alone = in_turns(*movers, rounds=1000)
    return f"{ninth / alone:.2f} ({ninth * 1e3:.2f} ms)"


def main(options):
    for level in (Level.HARD, Level.TRIPEAKS):
        with tempfile.TemporaryDirectory(dir=".") as folder:
            in_file = ninth_hole_over_single_game(level, Path(folder).joinpath)
        report(f"a saved move on the ninth hole / in a single game, {level.name}", in_file)
        report("  without a disk", ninth_hole_over_single_game(level, lambda name: MemoryStore()))
