"""From a seed to a deal number, and from a number to a shuffled deck.

Players share these numbers and seeds, so nothing here may ever give another result.
"""

import os
from random import Random
from typing import SupportsIndex

from golf_engine._checks import integer
from golf_engine._table.cards import DECK, JOKERS, Card

FIRST_TWISTER_NUMBER = 32_000
FIRST_RANDOM_NUMBER = 10**16
LAST_NUMBER = 10**20
LAST_KPAT_NUMBER = 2**31 - 1

_DECK_BY_SUIT = tuple(card for suit in "CSHD" for card in DECK if card.suit == suit)


def microsoft_shuffle(number: int, decks: int, jokers: int) -> list[Card]:
    """The cards in dealing order, by the generator of Microsoft's FreeCell."""
    # As in PySolFC, whose decks with jokers start in the same order under both generators.
    cards = list(_DECK_BY_SUIT + JOKERS[:jokers] if jokers else DECK) * decks
    for i in range(len(cards) - 1, 0, -1):
        number = (214013 * number + 2531011) % 2**32
        j = (number >> 16 & 0x7FFF) % (i + 1)
        cards[i], cards[j] = cards[j], cards[i]
    return cards[::-1]


def twister_shuffle(number: int, decks: int, jokers: int) -> list[Card]:
    """The cards in dealing order, by the Mersenne Twister."""
    cards = list(_DECK_BY_SUIT + JOKERS[:jokers]) * decks
    shuffle(cards, Random(number))
    return cards[::-1]


def shuffle(cards: list[Card], rng: Random) -> None:
    """Shuffle in place. Unlike `rng.shuffle`, `rng.random` is the same in every Python."""
    random = rng.random
    for i in range(len(cards) - 1, 0, -1):
        j = int(random() * (i + 1))
        cards[i], cards[j] = cards[j], cards[i]


def seed_text(seed: int | str | None) -> str:
    """The text that stands for `seed`: 5 and "5" are one seed, and None is a fresh one."""
    if seed is None:
        return os.urandom(16).hex()
    if not isinstance(seed, str | SupportsIndex):
        raise TypeError(f"seed must be a str or an int, not {type(seed).__name__}")
    return seed if isinstance(seed, str) else str(integer("seed", seed))


def seeded_number(text: str) -> int:
    """The deal number that a seed's text stands for."""
    from hashlib import sha256  # loads OpenSSL, which would slow `import golf_engine`

    digest = sha256(text.encode("utf-8", "surrogatepass")).digest()
    return FIRST_RANDOM_NUMBER + int.from_bytes(digest) % (LAST_NUMBER - FIRST_RANDOM_NUMBER)
