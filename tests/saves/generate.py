"""Hypothesis strategies for everything that can be saved."""

from contextlib import suppress

from hypothesis import strategies as st

from golf_engine import (
    Game,
    IllegalMoveError,
    Level,
    MemoryStore,
    Profile,
    Round,
    Scorer,
    UndoLog,
    dumps,
)
from tests import generate
from tests.helpers import FakeClock


def points(most):
    return st.integers(1, 50) | st.just(most)


OLD_SETTINGS = dict.fromkeys(
    ["points_per_card", "penalty", "penalty_seconds", "win_bonus"], points(10**12)
)
NEW_SETTINGS = dict.fromkeys(["run_points", "draw_penalty", "stock_points"], points(10**9))
NEW_SETTINGS["peak_points"] = st.lists(points(10**9), max_size=4)


@st.composite
def levels(draw, *, family):
    settings = OLD_SETTINGS | NEW_SETTINGS if family else OLD_SETTINGS
    return Level(
        draw(st.sampled_from(["mine", "XS", "Café ♥", "x" * 200])),
        draw(generate.any_rule_sets() if family else generate.rule_sets()),
        layout=draw(generate.any_layouts() if family else generate.layouts()),
        allow_undo=draw(st.booleans()),
        scorer=Scorer(**draw(st.fixed_dictionaries({}, optional=settings))),
    )


def play_a_while(game, clock, rng):
    for _ in range(rng.randrange(40)):
        clock.now += rng.uniform(0, 20)
        moves = game.state.legal_moves()
        with suppress(IllegalMoveError):
            game.apply(rng.choice(moves)) if moves and rng.random() < 0.8 else game.undo()


@st.composite
def saves(draw, *, family):
    """A save of each kind from one player's evening. Without `family`, 0.1 could hold them all."""
    rng, store, clock = draw(st.randoms(use_true_random=True)), MemoryStore(), FakeClock()
    profile, level = Profile.open(store, clock=clock), draw(levels(family=family))
    profile.set("window", {"size": [800, 600]})
    in_rounds = family and draw(st.booleans())
    if in_rounds:
        profile.new_round(level, seed=rng.randrange(10**30))
        for _ in range(rng.choice([0, 3, 8, 8])):
            profile.next_hole()
        profile.game.give_up()
    if not in_rounds or rng.random() < 0.5:
        deal = draw(generate.any_deals() if family else generate.deals())
        profile.new_game(draw(levels(family=family)), deal)
    game = profile.game
    play_a_while(game, clock, rng)
    rng.choice([game.pause, game.give_up, profile.save])()
    ended = Game(level, game.state.deal, clock=clock)
    play_a_while(ended, clock, rng)
    ended.give_up()
    state, log = game.state, UndoLog(game.state)
    if log.can_undo:
        log.undo()
    values = [state.deal, state.rules, state, state.view(), log, level.scorer, game.score, level]
    values += [game, ended.result, profile.stats(level)]
    if family:
        values.append(profile.round or Round(level, "friday", holes=18))
    return [*map(dumps, values), store.read()]
