"""Hypothesis strategies for everything that can be saved, and the cases of long sweeps."""

import attrs
import pytest
from hypothesis import strategies as st

from golf_engine import (
    Deal,
    Game,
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
def layouts(draw, version):
    layout = attrs.evolve(
        draw(generate.layouts() if version == 1 else generate.any_layouts()), stock=None
    )
    if version >= 3 and draw(st.booleans()):
        most = len(Deal.numbered(1, layout=layout).stock)
        return attrs.evolve(layout, stock=draw(st.integers(0, most)))
    return layout


@st.composite
def deals(draw, version):
    if draw(st.booleans()):
        return Deal.numbered(draw(st.integers(1, 10**20)), layout=draw(layouts(version)))
    deal = draw(generate.small_deals() if version == 1 else generate.any_small_deals())
    rest = deal.stock + deal.aside
    size = draw(st.integers(0, len(rest))) if version >= 3 and draw(st.booleans()) else len(rest)
    return attrs.evolve(deal, stock=rest[:size], aside=rest[size:])


@st.composite
def levels(draw, version):
    settings = OLD_SETTINGS if version == 1 else OLD_SETTINGS | NEW_SETTINGS
    return Level(
        draw(st.sampled_from(["mine", "XS", "Café ♥", "x" * 200])),
        draw(generate.rule_sets() if version == 1 else generate.any_rule_sets()),
        layout=draw(layouts(version)),
        allow_undo=draw(st.sampled_from([True, True, False])),
        scorer=Scorer(**draw(st.fixed_dictionaries({}, optional=settings))),
    )


def play_a_while(game, clock, rng, version):
    """Moves, and then some undos. A second try may leave seen cards behind: that is version 3."""
    for _ in range(1 if version < 3 else 3):
        for _ in range(rng.randrange(20)):
            clock.now += rng.uniform(0, 20)
            if game.result is None and game.state.legal_moves():
                game.apply(rng.choice(game.state.legal_moves()))
        for _ in range(rng.choice([0, 1, 5, 20])):
            if game.can_undo:
                game.undo()


@st.composite
def evenings(draw, version):
    """A value of each kind from one player's evening, and the profile's text.

    They use nothing that came after `version`.
    """
    rng, store, clock = draw(st.randoms(use_true_random=True)), MemoryStore(), FakeClock()
    profile, level = Profile.open(store, clock=clock), draw(levels(version))
    profile.set("window", {"size": [800, 600]})
    in_rounds = version >= 2 and draw(st.booleans())
    if in_rounds:
        profile.new_round(level, seed=rng.randrange(10**30))
        for _ in range(rng.choice([0, 3, 8, 8])):
            profile.next_hole()
    if not in_rounds or rng.random() < 0.5:
        if in_rounds:
            profile.game.give_up()
        profile.new_game(draw(levels(version)), draw(deals(version)))
    game = profile.game
    play_a_while(game, clock, rng, version)
    rng.choice([game.pause, game.give_up, profile.save])()
    ended = Game(level, game.state.deal, clock=clock)
    play_a_while(ended, clock, rng, version)
    ended.give_up()
    state, log = game.state, UndoLog(game.state)
    if log.can_undo:
        log.undo()
    view = game.view() if version >= 3 else state.view()
    values = [state.deal, state.rules, state, view, log, level.scorer, game.score, level]
    values += [game, ended.result, profile.stats(level)]
    if version >= 2:
        values.append(profile.round or Round(level, "friday", holes=18))
    return values, store.read()


def saves(version):
    return evenings(version).map(lambda evening: [*map(dumps, evening[0]), evening[1]])


def heavy_but(cases, *quick):
    """The `cases` of a long sweep, of which the quick tests run only those named."""
    return [
        case if case in quick else pytest.param(case, marks=pytest.mark.heavy) for case in cases
    ]
