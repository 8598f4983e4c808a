"""One value of each kind. The files in data/saves/v1 were saved from these."""

from golf_engine import Deal, Game, Layout, Level, MemoryStore, Profile, Scorer, UndoLog
from tests.helpers import TWO_STEP, WIN_5, FakeClock, numbered, replay

OWN_LEVEL = Level(
    "Café",
    TWO_STEP.with_forced_play(),
    layout=Layout(columns=8, depth=6, decks=2, turn_first_card=False),
    allow_undo=False,
    scorer=Scorer(points_per_card=5, penalty=1, penalty_seconds=10, win_bonus=1000),
)


def profile_in_mid_game(store, clock):
    """One win, one loss, and a game that stands at 6 cards with two moves to redo."""
    profile = Profile.open(store, clock=clock)
    profile.set("window", {"size": [800, 600], "zoom": 1.5})
    results = []
    for level, moves in ((Level.HARD, WIN_5), (Level.EASY, []), (Level.HARD, WIN_5[:12])):
        game = profile.new_game(level, Deal.numbered(5))
        for move in moves:
            clock.now += 2.75
            game.apply(move)
        results.append(game.result)
    game.undo()
    game.undo()
    return profile, results[0]


def samples():
    profile, win = profile_in_mid_game(MemoryStore(), FakeClock())
    state = replay(numbered(5), WIN_5[:12])
    log = UndoLog(state)
    log.undo()
    return {
        "deal": Deal.numbered(10**20),
        "rule-set": OWN_LEVEL.rules,
        "game-state": state,
        "player-view": state.view(),
        "undo-log": log,
        "scorer": OWN_LEVEL.scorer,
        "score": win.score,
        "level": OWN_LEVEL,
        "game": profile.game,
        "game-result": win,
        "stats": profile.stats(Level.HARD),
    }


def essence(value):
    """What a save must keep, in a form that can be compared."""
    if isinstance(value, Game):
        state = value.state
        return value.level, state, state.moves, value.score, value.move_count, value.result
    return value
