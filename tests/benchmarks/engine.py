"""Moves, saves and start-up."""

import os
import sys
import tempfile
from pathlib import Path
from random import Random

from golf_engine import (
    Deal,
    Game,
    GameState,
    Layout,
    Level,
    MemoryStore,
    Profile,
    RuleSet,
    dumps,
    loads,
)
from tests.benchmarks.measure import in_turns, process, report
from tests.helpers import GOLF, WIN_5


def play_with_engine(deals):
    rng, played = Random(0), 0
    for deal in deals:
        state = GameState.start(deal, RuleSet.QUEEN_ON_KING)
        while moves := state.legal_moves():
            state = state.apply(rng.choice(moves))
        played += len(state.waste)
    return played


def play_with_lists(tables):
    rng, played = Random(0), 0
    for columns, waste, stock in tables:
        columns, waste, stock = [list(column) for column in columns], list(waste), list(stock)
        while any(columns):
            top = waste[-1]
            moves = [column for column in columns if column and abs(column[-1] - top) == 1]
            if stock:
                moves.append(stock)
            if not moves:
                break
            waste.append(rng.choice(moves).pop())
        played += len(waste)
    return played


def random_play():
    def ranks(pile):
        return [int(card.rank) for card in pile]

    deals = [Deal.numbered(number) for number in range(1, 301)]
    tables = [(list(map(ranks, d.columns)), ranks(d.waste), ranks(d.stock[::-1])) for d in deals]
    assert play_with_engine(deals) == play_with_lists(tables)
    ours, bare = in_turns(
        lambda: play_with_engine(deals), lambda: play_with_lists(tables), rounds=21
    )
    report(
        "random play / a bare list loop", f"{ours / bare:.2f} ({ours / 300 * 1e6:.0f} us a game)"
    )


def tripeaks_moves():
    golf, peaks = (
        [Deal.numbered(n, layout=layout) for n in range(1, 301)]
        for layout in (GOLF, Layout.TRIPEAKS)
    )
    times = in_turns(lambda: play_with_engine(golf), lambda: play_with_engine(peaks), rounds=21)
    moves = (play_with_engine(deals) - len(deals) for deals in (golf, peaks))
    one, other = (time / count for time, count in zip(times, moves, strict=True))
    report("a TriPeaks move / a Golf move", f"{other / one:.2f} ({other * 1e6:.1f} us)")


def saves():
    game = Game(Level.HARD, Deal.numbered(5))
    for move in WIN_5:
        game.apply(move)
    [both] = in_turns(lambda: loads(dumps(game), Game), rounds=500)
    report("a whole game saved and loaded", f"{both * 1e3:.2f} ms, {len(dumps(game))} bytes")


def write_durably(path, data):
    with open(f"{path}.new", "wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    os.replace(f"{path}.new", path)
    if os.name == "posix":
        folder = os.open(path.parent, os.O_RDONLY)
        os.fsync(folder)
        os.close(folder)


def mover(path, games):
    store = MemoryStore()
    profile = Profile.open(store)
    for _ in range(games):
        game = profile.new_game(Level.HARD, Deal.numbered(5))
    for move in WIN_5[:-1]:
        game.apply(move)
    path.write_text(store.read())
    game = Profile.open(path, keep_running=True).game
    return lambda: game.redo() if game.can_redo else game.undo()


def saved_moves():
    with tempfile.TemporaryDirectory(dir=".") as folder:
        new, old, bare = (Path(folder, name) for name in ("new", "old", "bare"))
        movers = mover(new, 2), mover(old, 10_002)
        data = new.read_bytes()
        growth = old.stat().st_size - len(data)
        first, later, write = in_turns(*movers, lambda: write_durably(bare, data), rounds=500)
    report("a move with its save, over a bare durable write", f"+{(first - write) * 1e3:.2f} ms")
    report("  the bare write", f"{write * 1e3:.2f} ms")
    report("  after 10,000 games", f"{later / first:.2f} of the time, {growth:+} bytes")


def start_up():
    command = Path(sys.executable).with_name("golf-engine")
    attrs, package, solve = in_turns(
        process("-c", "import attrs"),
        process("-c", "import golf_engine"),
        process(*([command] if command.exists() else ["-m", "golf_engine"]), "solve", "5"),
        rounds=41,
    )
    report("import golf_engine / import attrs", f"{package / attrs:.2f} ({package * 1e3:.0f} ms)")
    report("golf-engine solve 5 / import attrs", f"{solve / attrs:.2f} ({solve * 1e3:.0f} ms)")


def main(options):
    random_play()
    tripeaks_moves()
    saves()
    saved_moves()
    start_up()
