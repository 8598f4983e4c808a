"""What the tests of boards share."""

import re

import attrs
from hypothesis import strategies as st

from golf_engine import Deal, Layout
from tests import generate
from tests.helpers import ROOT

PEAKS = Layout.from_picture("""
      # #
     # # #
    # # # #
""")


@st.composite
def whole_packs(draw):
    """Numbered deals, a third of them with cards set aside."""
    number, layout = draw(st.integers(1, 40_000)), draw(generate.any_layouts())
    deal = Deal.numbered(number, layout=layout)
    if number % 3:
        return deal
    shorter = attrs.evolve(layout, stock=draw(st.integers(0, len(deal.stock))))
    return Deal.numbered(number, layout=shorter)


def ranks(table):
    piles = [*table.columns, table.waste, table.stock]
    return [[card.rank for card in pile] for pile in piles]


def without_suits(text):
    return re.sub(r"\b(10|[2-9ATJQK])[CDHScdhs]\b", r"\1", text)


def as_written(state):
    """The deal that a board of `state` holds."""
    return attrs.evolve(
        state.deal, columns=state.columns, waste=state.waste[-1:], stock=state.stock
    )


def layout_of(deal):
    shape = {"decks": deal.decks, "places": deal.places, "face_down": deal.face_down}
    return deal.layout or Layout(columns=len(deal.columns), depth=1, **shape)


def sample(name):
    return (ROOT / "tests" / "data" / "boards" / name).read_text("utf-8")
