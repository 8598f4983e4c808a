"""Win PySolFC's deal 5, with an undo, a redo and a save that another process restores."""

import subprocess
import sys

from golf_engine import Deal, Game, Level, dumps, loads
from golf_engine.solver import solve


def play() -> None:
    game = Game(Level.HARD, Deal.numbered(5))
    print(game.state, end="\n\n")

    first, *rest = solve(game.state).moves
    print("Played", game.apply(first).card)
    print("Took back", game.undo().card)
    print("Played", game.redo().card, "again")
    for move in rest:
        game.apply(move)
    print(f"{game.state.status.title()} in {game.move_count} moves: {game.score.points} points")

    sys.stdout.flush()
    subprocess.run([sys.executable, __file__, "restore"], input=dumps(game), text=True, check=True)


def restore() -> None:
    game = loads(sys.stdin.read(), Game)
    print(f"Restored in another process: {game.score.points} points")


if __name__ == "__main__":
    restore() if sys.argv[1:] == ["restore"] else play()
