"""Experiments on every shape of table."""

from hashlib import sha256

import attrs
import pytest

from golf_engine import Deal, Layout, RuleSet
from golf_engine.experiments import PERFECT, run
from golf_engine.strategies import first_fit, guide, longest_run, random_move
from tests.helpers import ANYTHING, NOTHING

WRAP_AROUND = RuleSet.WRAP_AROUND


def test_golfs_rows_and_figures_are_those_of_release_0_1():
    results = run(
        players=[PERFECT, random_move, first_fit, longest_run, guide],
        layouts=[Layout(), Layout(columns=5, depth=4, decks=2, turn_first_card=False)],
        deals=12,
        seed="0.1",
    )
    comparison = results.compare(results.summaries[0], results.summaries[4])
    text = f"{results.rows()}{results.summaries}{results}{comparison}"
    assert sha256(text.encode()).hexdigest()[:16] == "21e96a1833761f5c"  # as 0.1 itself gave it


def test_each_table_has_a_label_of_its_own():
    mirrored = [Layout.from_picture(picture) for picture in ("#\n # #", "   #\n# #")]
    layouts = [Layout.TRIPEAKS, Layout.BLACK_HOLE, Layout(jokers=2), Layout(face_down=True)]
    results = run(rules=WRAP_AROUND, players=first_fit, layouts=layouts + mirrored, deals=2)
    labels = [summary.layout for summary in results.summaries]
    assert labels[:4] == ["tripeaks", "black-hole", "7x5+2-jokers", "7x5+face-down"]
    assert len(set(labels)) == 6
    given = run(rules=WRAP_AROUND, players=first_fit, deals=[Deal.numbered(1, layout=layouts[0])])
    assert given.summary().layout == "tripeaks"


def test_the_most_and_the_fewest_strokes_that_108_cards_allow():
    whole_pack = Layout(columns=12, depth=9, decks=2, jokers=2, turn_first_card=False)
    full = Deal.numbered(1, layout=whole_pack)
    cleared = Deal([()], (), sum(full.columns, ()), decks=2)
    results = run(rules=[NOTHING, ANYTHING], players=first_fit, deals=[full, cleared])
    outcomes = [(row["won"], row["strokes"]) for row in results.rows()]
    assert outcomes == [(False, 108), (True, -108)] * 2


def generators_for(*deals):
    seen = []

    def spy(view, rng):
        if len(view.waste) == 1:
            seen.append(rng.getstate())
        return first_fit(view, rng)

    run(rules=WRAP_AROUND, players=spy, deals=deals)
    return seen


@pytest.mark.parametrize("layout", [Layout.TRIPEAKS, Layout(face_down=True)], ids=str)
def test_the_generator_tells_nothing_of_face_down_cards(layout):
    deal = Deal.numbered(5, layout=layout)
    (hidden, *above), *others = deal.columns
    columns, stock = [(deal.stock[0], *above), *others], (*deal.stock[1:], hidden)
    twin = attrs.evolve(deal, columns=columns, stock=stock)
    first, second, other = generators_for(deal, twin, Deal.numbered(6, layout=layout))
    assert first == second != other
