"""Ranks, suits and cards."""

from __future__ import annotations

from enum import IntEnum, StrEnum

import attrs

from golf_engine._checks import instance, validator
from golf_engine._errors import FormatError


class Rank(IntEnum):
    """A card's rank, from Ace (1) to King (13)."""

    ACE = 1
    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13

    @property
    def symbol(self) -> str:
        """What a card's corner shows: A, 2 to 10, J, Q or K."""
        return LETTERS[self].replace("T", "10")


class Suit(StrEnum):
    """A card's suit. Its value is its letter. Suits never matter to the rules."""

    CLUBS = "C"
    DIAMONDS = "D"
    HEARTS = "H"
    SPADES = "S"

    @property
    def is_red(self) -> bool:
        """True for diamonds and hearts."""
        return self in (Suit.DIAMONDS, Suit.HEARTS)

    @property
    def symbol(self) -> str:
        """One of ♣ ♦ ♥ ♠."""
        return "♣♦♥♠"["CDHS".index(self)]


LETTERS = dict(zip(Rank, "A23456789TJQK", strict=True))

# The last two are the invisible marks that follow a symbol typed on a phone.
_SYMBOLS = str.maketrans("♣♦♥♠♧♢♡♤", "CDHSCDHS", "\ufe0e\ufe0f")


@attrs.frozen(order=True, repr=False, cache_hash=True)
class Card:
    """A playing card. Cards sort by rank, then suit; `str(card)` is like "TH"."""

    rank: Rank = attrs.field(validator=validator(instance, Rank))
    suit: Suit = attrs.field(validator=validator(instance, Suit))

    @staticmethod
    def parse(text: str) -> Card:
        """Read a card such as "TH", "10h" or "10♥", or raise FormatError."""
        name = instance("text", text, str).strip().upper().translate(_SYMBOLS).replace("10", "T")
        if name not in _BY_NAME:
            raise FormatError(f"{text[:20]!r} is not a card; write one like AS, 7H or TD")
        return _BY_NAME[name]

    def __str__(self) -> str:
        return LETTERS[self.rank] + self.suit

    def __repr__(self) -> str:
        return f"<Card {self}>"


Pile = tuple[Card, ...]

DECK: Pile = tuple(Card(rank, suit) for rank in Rank for suit in Suit)
_BY_NAME = {str(card): card for card in DECK}


def spell(cards: Pile) -> str:
    """The cards' names with spaces between them."""
    return " ".join(map(str, cards))
