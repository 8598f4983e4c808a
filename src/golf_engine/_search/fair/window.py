"""Choosing the part of the table that gets prospects, and numbering its positions.

The *window* is cut into *chains*, in which each card lies on the one before it. In Golf these
are the columns. A position of the window is then told by how many cards each chain has left.
"""

from math import prod
from typing import NamedTuple

from golf_engine._search.table import Table, TableCard


class Window(NamedTuple):
    """The chains' lengths, and the numbers of their cards, each chain's lowest card first."""

    lengths: bytes
    cards: bytes


def choose_window(table: Table, most_positions: float) -> Window:
    """The whole table, less as many of its deepest cards as it takes to fit."""
    chains = _cut_into_chains(table)
    inside = set(table.cards)
    while prod(len(chain) + 1 for chain in chains) > max(most_positions, 1):
        # A card that lies on one inside must stay, or that one would seem to be exposed.
        free = (chain for chain in chains if chain and inside.isdisjoint(chain[0].lies_on))
        inside.remove(max(free, key=len).pop(0))
    lengths = bytes(len(chain) for chain in chains if chain)
    return Window(lengths, bytes(card.number for chain in chains for card in chain))


def strides_of(window: Window) -> list[int]:
    """What one card of each chain adds to a position's index."""
    sizes = [length + 1 for length in window.lengths]
    return [prod(sizes[chain + 1 :]) for chain in range(len(sizes))]


def chains_of(window: Window, table: Table) -> list[list[TableCard]]:
    """Each chain's cards, the lowest first."""
    numbers = iter(window.cards)
    return [[table.cards[next(numbers)] for _ in range(length)] for length in window.lengths]


def _cut_into_chains(table: Table) -> list[list[TableCard]]:
    chains: list[list[TableCard]] = []
    placed: set[TableCard] = set()
    while len(placed) < len(table.cards):
        for card in table.cards:
            if card in placed or not placed.issuperset(card.lies_on):
                continue
            placed.add(card)
            under = [chain for chain in chains if chain[-1] in card.lies_on]
            if under:
                max(under, key=len).append(card)
            else:
                chains.append([card])
    return chains
