"""Ruling a win out by counting cards.

Each card on the table must be played on an earlier card of its own. So for any set of ranks, the
cards to come that those ranks may follow must be at least as many as the table's cards of those
ranks (Hall's condition). The surplus is the set's *slack*, and a negative slack rules a win out.

A Slack holds the slack of 64 sets in one int, a byte for each. Adding ZERO puts 128 in every
byte, so that one addition updates them all and a byte's top bit shows that it is not negative.
"""

from itertools import pairwise

from golf_engine._table.cards import Rank
from golf_engine._table.rules import Followers

Slack = int

SETS = 64
ONE_EACH = int.from_bytes(b"\x01" * SETS)
ZERO = 128 * ONE_EACH  # no slack is negative where `slack & ZERO == ZERO`
MOST_SPARE = 18  # any more could overflow a byte, which may already count 109 cards


def rank_sets(followers: Followers) -> list[set[int]]:
    """The sets to count for: first each single rank, then chains of ranks two apart.

    Any sets are sound. Those rule out most whose ranks compete for the same cards.
    """

    def compete(pair: tuple[int, int]) -> bool:
        return any(followers[top].issuperset(pair) for top in Rank)

    chains = (
        [(first + 2 * step) % len(Rank) + 1 for step in range(length)]
        for length in range(1, 8)
        for first in range(len(Rank))
    )
    sets = [set(chain) for chain in chains if all(map(compete, pairwise(chain)))]
    return (sets + [set()] * SETS)[:SETS]


def tight_sets(slack: Slack) -> int:
    """How many sets have no card to spare, where none has too few."""
    return (~(slack - ONE_EACH) & ZERO).bit_count()
