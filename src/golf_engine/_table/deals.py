"""Deals: the cards at the start of a game."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

import attrs

from golf_engine._checks import instance, validator, whole
from golf_engine._errors import InvalidDealError
from golf_engine._table import shuffles
from golf_engine._table.cards import Card, Pile, spell
from golf_engine._table.layouts import MOST_COLUMNS, MOST_DECKS, Layout


def _pile(cards: Iterable[Card]) -> Pile:
    try:
        return tuple(cards)
    except TypeError as error:
        raise TypeError(f"a pile must be a sequence of Card, not {type(cards).__name__}") from error


def _piles(columns: Iterable[Iterable[Card]]) -> tuple[Pile, ...]:
    return tuple(map(_pile, columns))


@attrs.frozen(repr=False)
class Deal:
    """The cards at the start of a game, which may be any position.

    A column's exposed card and the waste's top card come last; the next draw comes first.
    `number` and `layout` are set where `Deal.numbered` gives these cards from them.
    """

    columns: tuple[Pile, ...] = attrs.field(converter=_piles)
    waste: Pile = attrs.field(converter=_pile)
    stock: Pile = attrs.field(converter=_pile)
    decks: int = attrs.field(default=1, kw_only=True, validator=validator(whole, 1, MOST_DECKS))
    number: int | None = attrs.field(default=None, init=False, eq=False)
    layout: Layout | None = attrs.field(default=None, init=False, eq=False)

    def __attrs_post_init__(self) -> None:
        if not 1 <= len(self.columns) <= MOST_COLUMNS:
            raise InvalidDealError(
                f"a deal has 1 to {MOST_COLUMNS} columns, not {len(self.columns)}"
            )
        cards = sum(self.columns, self.waste + self.stock)
        for card, count in Counter(instance("a card", card, Card) for card in cards).items():
            if count > self.decks:
                decks = "one deck" if self.decks == 1 else "two decks"
                raise InvalidDealError(f"{card} appears {count} times, too often for {decks}")

    @staticmethod
    def numbered(number: int, *, layout: Layout = Layout()) -> Deal:
        """PySolFC's game `number`, from 1 to 10**20."""
        number = whole("a deal number", number, 1, shuffles.LAST_NUMBER)
        instance("layout", layout, Layout)
        if number < shuffles.FIRST_TWISTER_NUMBER:
            return _lay_out(shuffles.microsoft_shuffle(number, layout.decks), layout, number)
        return _lay_out(shuffles.twister_shuffle(number, layout.decks), layout, number)

    @staticmethod
    def random(seed: int | str | None = None, *, layout: Layout = Layout()) -> Deal:
        """A numbered deal chosen at random. A seed chooses the same one in every release."""
        return Deal.numbered(shuffles.seeded_number(shuffles.seed_text(seed)), layout=layout)

    @staticmethod
    def kpat(number: int) -> Deal:
        """KPat's game `number`, from 1 to 2**31 - 1. Below 32,000 it is PySolFC's too."""
        number = whole("a KPat deal number", number, 1, shuffles.LAST_KPAT_NUMBER)
        shared = number if number < shuffles.FIRST_TWISTER_NUMBER else None
        return _lay_out(shuffles.microsoft_shuffle(number, 1), Layout(), shared)

    def __repr__(self) -> str:
        if self.number is not None:
            return f"<Deal {self.number}, {self.layout}>"
        columns = " / ".join(map(spell, self.columns))
        return f"<Deal {columns} | {spell(self.waste[-1:])} | {len(self.stock)} in stock>"


def _lay_out(shuffled: list[Card], layout: Layout, number: int | None) -> Deal:
    cards = tuple(shuffled)
    width = layout.columns
    waste_at = width * layout.depth
    stock_at = waste_at + layout.turn_first_card
    # Whole decks need no checking, which would take longer than the shuffle.
    deal = object.__new__(Deal)
    put = object.__setattr__
    put(deal, "columns", tuple([cards[column:waste_at:width] for column in range(width)]))
    put(deal, "waste", cards[waste_at:stock_at])
    put(deal, "stock", cards[stock_at:])
    put(deal, "decks", layout.decks)
    put(deal, "number", number)
    put(deal, "layout", None if number is None else layout)
    return deal
