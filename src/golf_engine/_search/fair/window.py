"""Counting a table's positions, and choosing a *window* of a table that has too many to sweep."""

from collections import Counter

from golf_engine._search.encoding import Problem
from golf_engine._search.table import CardSet, Table, TableCard


def count_positions(table: Table) -> int:
    """How many sets of its cards can be left, where none goes before those that lie on it."""
    ways = Counter[CardSet]({0: 1})  # by the cards yet to be decided that must stay
    for card in _from_the_top(table):
        under, before, ways = sum(lower.bit for lower in card.lies_on), ways, Counter()
        for must_stay, count in before.items():
            ways[must_stay & ~card.bit | under] += count
            if not must_stay & card.bit:
                ways[must_stay] += count
    return ways.total()


def without_deepest_card(problem: Problem, table: Table) -> Problem | None:
    """`problem` less the card with the most cards over it; None if all are exposed."""
    over: dict[TableCard, CardSet] = dict.fromkeys(table.cards, 0)
    for card in _from_the_top(table):
        for lower in card.lies_on:
            over[lower] |= over[card] | card.bit
    deepest = max(table.cards, key=lambda card: over[card].bit_count())
    if not over[deepest]:
        return None
    heights, cards = bytearray(problem.heights), bytearray(problem.cards)
    heights[deepest.column] -= 1
    del cards[deepest.number]
    return problem._replace(heights=bytes(heights), cards=bytes(cards))


def _from_the_top(table: Table) -> list[TableCard]:
    """Each card soon after those that lie on it, which keeps few undecided at a time."""
    lying_on: dict[TableCard, list[TableCard]] = {card: [] for card in table.cards}
    for card in table.cards:
        for lower in card.lies_on:
            lying_on[lower].append(card)
    order: dict[TableCard, None] = {}

    def add(card: TableCard) -> None:
        if card not in order:
            for upper in lying_on[card]:
                add(upper)
            order[card] = None

    for card in table.cards:
        add(card)
    return list(order)


def choose_window(problem: Problem, most_cells: int) -> Problem | None:
    """The upper cards of the table, with their share of the draws; None if not even those fit."""
    window: Problem | None = problem
    while window:
        table = Table(window)
        draws = -(-problem.draws * len(window.cards) // len(problem.cards))
        if count_positions(table) * (draws + 1) <= most_cells:
            known = problem.stock[:draws]
            return window._replace(stock=known, blind_draws=draws - len(known))
        window = without_deepest_card(window, table)
    return None
