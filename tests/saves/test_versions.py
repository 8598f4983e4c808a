"""A save is written in the oldest version that can hold it."""

import json
import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from golf_engine import (
    Card,
    Deal,
    FormatError,
    Game,
    GameState,
    Layout,
    Level,
    MemoryStore,
    Play,
    PlayerView,
    Profile,
    Round,
    RuleSet,
    Scorer,
    Stats,
    Status,
    dumps,
    from_dict,
    loads,
    to_dict,
)
from tests import generate
from tests.helpers import PEAK, FakeClock, cards, deal, line, numbered, position
from tests.saves.generate import evenings, saves
from tests.saves.samples import essence, samples

THIRTEEN_COLUMNS = "AC/2C/3C/4C/5C/6C/7C/8C/9C/TC/JC/QC/KC | |"
NEW_TABLES = [
    deal("XS | 4S | 2D"),
    deal("5C | XH | 2D"),
    deal("5C | 4S | XS"),
    deal(THIRTEEN_COLUMNS),
    deal("5C | 4S |", face_down=True),
    deal("5C / 6C | 4S |", places=[(0, 0), (3, 0)]),
]
NEW_LAYOUTS = [
    Layout(columns=13, depth=1),
    Layout(columns=3, depth=1, places=PEAK),
    Layout(face_down=True),
    Layout(jokers=1),
    Layout(last_card=Card.parse("AS")),
]
ONE_THING_NEW = [
    *NEW_TABLES,
    *(GameState.start(table, RuleSet.STRICT).view() for table in NEW_TABLES),
    *(Level("mine", RuleSet.STRICT, layout=layout) for layout in NEW_LAYOUTS),
    Deal.numbered(1, layout=NEW_LAYOUTS[-1]),
    numbered(5, RuleSet.STRICT.with_free_start()),
    Scorer(run_points=1),
    Scorer(peak_points=[0]),
    Scorer(draw_penalty=1),
    Scorer(stock_points=1),
    Stats(rounds=1),
    Stats(best_round=0),
    Round(Level.HARD, 1),
]


@pytest.mark.parametrize("value", ONE_THING_NEW)
def test_anything_new_makes_version_2_and_is_never_read_from_version_1(value):
    data = to_dict(value)
    assert (data["version"], data) == (2, json.loads(dumps(value)))
    assert dumps(from_dict(data, type(value))) == dumps(value)
    try:
        as_version_1 = from_dict({**data, "version": 1}, type(value))
    except FormatError:
        return
    assert to_dict(as_version_1)["version"] == 1


@pytest.mark.parametrize(
    ("value", "words"),
    [
        (deal("5C | 4S | XS"), "stock: a joker"),
        (position("5C | XH |").view(), "waste: a joker"),
        (deal(THIRTEEN_COLUMNS), "columns: a table of more than 12 columns"),
        (Level.BLACK_HOLE, "layout.columns: a table of more than 12 columns"),
    ],
)
def test_what_version_1_cannot_hold_is_named(value, words):
    with pytest.raises(FormatError, match=f"{words} needs a save of version 2"):
        from_dict({**to_dict(value), "version": 1}, type(value))


def test_version_1_ignores_the_new_fields_as_its_release_does():
    data = {**to_dict(Scorer()), "run_points": 5, "peak_points": "junk"}
    assert from_dict(data, Scorer) == Scorer()


def tried_again(table, first, second):
    game = Game(Level.NORMAL, table, clock=FakeClock())
    for move in line(first):
        game.apply(move)
    while game.can_undo:
        game.undo()
    for move in line(second):
        game.apply(move)
    return game


BLIND = deal("9H 5C / KD | 4S | 2D 8C", face_down=True)
SHORT = deal("5C | 4S | 2D", aside=cards("8C"))


@pytest.mark.parametrize(
    ("value", "version"),
    [
        (SHORT, 3),
        (GameState.start(SHORT, RuleSet.STRICT).view(), 3),
        (Level("mine", RuleSet.STRICT, layout=Layout(stock=0)), 3),
        (Level("mine", RuleSet.STRICT, layout=Layout(stock=16)), 1),
        (tried_again(Deal.numbered(5), "dd", "d"), 3),
        (tried_again(Deal.numbered(5), "dd", ""), 1),
        (tried_again(Deal.numbered(5), "dd", "").view(), 3),
        (tried_again(Deal.numbered(5), "dd", "6dd"), 1),
        (tried_again(Deal.numbered(5), "66", "d"), 1),
        (tried_again(BLIND, "0", "d"), 3),
        (tried_again(BLIND, "0", ""), 2),
        (tried_again(BLIND, "0", "").view(), 3),
        (tried_again(BLIND, "0", "0").view(), 2),
    ],
)
def test_version_3_is_for_cards_set_aside_or_remembered_beyond_the_moves(value, version):
    assert to_dict(value)["version"] == version
    assert essence(loads(dumps(value), type(value))) == essence(value)


@settings(max_examples=25)
@given(st.data())
@pytest.mark.parametrize(
    ("version", "newer"),
    [(1, "places|face_down|jokers|hidden|free_start|run_points|round|"), (2, "")],
)
def test_what_uses_nothing_new_has_no_new_version_or_field(version, newer, data):
    for text in data.draw(saves(version)):
        assert json.loads(text)["version"] <= version
        assert not re.search(f'"({newer}aside|known_|memory|stock":null)', text)


@settings(max_examples=50)
@given(evenings(3))
def test_a_value_loads_whole_and_no_older_version_could_hold_it(evening):
    for value in evening[0]:
        data = to_dict(value)
        assert essence(from_dict(data, type(value))) == essence(value)
        with suppress(FormatError):
            older = from_dict({**data, "version": data["version"] - 1}, type(value))
            assert origins(older) != origins(value)


def origins(value):
    """The essence, with the deal and its layout, which equality may leave out."""
    state = getattr(value, "state", value)
    table = getattr(state, "deal", state)
    return essence(value), table, getattr(table, "layout", None)


KINDS = {kind: type(value) for kind, value in samples().items()} | {"round": Round}


@settings(max_examples=50)
@given(saves(3))
def test_whatever_is_saved_loads_and_is_saved_again_the_same(texts):
    for text in texts:
        data = json.loads(text)
        options = {"clock": FakeClock(0), "keep_running": True}
        if data["kind"] == "profile":
            store = MemoryStore(text)
            Profile.open(store, **options).save()
            again = store.read()
        else:
            again = dumps(loads(text, KINDS[data["kind"]], **options))
        assert without_stamp(again) == without_stamp(text)


def without_stamp(text):
    return re.sub(r'"saved_at":[^,]+', "", text)


@given(generate.any_states(), st.randoms(use_true_random=True))
def test_every_view_is_restored_even_with_cards_still_to_be_turned(state, rng):
    view = state.view()
    while True:
        restored = loads(dumps(view), PlayerView)
        assert restored == view
        assert (restored.hidden, restored.exposed) == (view.hidden, view.exposed)
        assert (restored.status, restored.legal_moves()) == (view.status, view.legal_moves())
        plays = [move for move in view.legal_moves() if isinstance(move, Play)]
        if not plays:
            break
        view = view.after(rng.choice(plays))


def test_a_view_that_waits_for_a_card_to_turn():
    data = to_dict(position("9H 5C | 4S |", face_down=True).view().after(Play(0)))
    assert (data["columns"], data["hidden"], data["unseen"]) == ([[]], [1], ["9H"])
    assert (data["status"], data["legal_moves"], data["stock_size"]) == ("playing", [], 0)
    assert from_dict(data, PlayerView).status is Status.PLAYING


@given(generate.twins())
def test_a_saved_view_tells_nothing_of_the_unseen_cards(twins):
    assert dumps(twins[0].view()) == dumps(twins[1].view())
