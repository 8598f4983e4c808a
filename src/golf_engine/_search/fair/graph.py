"""The stock as a small graph. c/graph.h is the twin of `build_graph`.

A *node* is what is left to draw, and an *edge* is a rank that may come next, with its odds. The
unknown cards are put into *groups* by rank, and a node knows only how many each group has left.
Within a group, ranks come as often as they do at the start. So with one group the draws are
independent, and with a group for each rank the graph is exact. Known draws are a chain of nodes
at its start, and where cards are set aside it ends early.
"""

from collections import Counter
from typing import NamedTuple

from golf_engine._search.encoding import FACE_DOWN, RANKS, Problem
from golf_engine._search.table import Table

ODDS_BITS = 14  # a node's odds add up to 2 ** ODDS_BITS
_FINE_BITS = 16  # more bits while they are added up, so that their sum is rounded only once
_POOL = FACE_DOWN  # the group of the ranks that have no other; the rest are named by a rank


class Node(NamedTuple):
    """The draws made so far, and for each rank that may come, its odds and the next node."""

    drawn: int
    edges: dict[int, tuple[int, int]]


def build_graph(problem: Problem, groups: bytes) -> list[Node]:
    """The nodes, each before those that it leads to. `groups` gives each rank's group."""
    counts = Counter(problem.unknown)
    sizes = tuple(
        problem.unknown.translate(groups.ljust(256)).count(group) for group in range(RANKS)
    )
    whole = 1 << ODDS_BITS + _FINE_BITS
    graph, keys = [], [(0, sizes)]
    numbers = {keys[0]: 0}
    for drawn, left in keys:  # which grows meanwhile
        graph.append(Node(drawn, {}))
        shares = 1 << _FINE_BITS - 1
        for rank in range(RANKS if drawn < problem.draws else 0):
            given, group, after = shares >> _FINE_BITS, groups[rank], list(left)
            if drawn < len(problem.stock):
                shares += whole * (rank == problem.stock[drawn])
            elif counts[rank]:
                shares += whole * left[group] * counts[rank] // (sizes[group] * sum(left))
                after[group] -= 1
            if odds := (shares >> _FINE_BITS) - given:
                if (key := (drawn + 1, tuple(after))) not in numbers:
                    numbers[key] = len(keys)
                    keys.append(key)
                graph[-1].edges[rank] = odds, numbers[key]
    return graph


def exact_groups(table: Table) -> bytes:
    """The fewest groups that lose nothing: ranks that the same cards fit are alike."""
    return bytes(table.fitting.index(cards, 1) if cards else _POOL for cards in table.fitting)


def choose_groups(problem: Problem, table: Table, most_nodes: int) -> bytes:
    """As many of the exact groups as fit, taking first those that scarce table cards depend on."""
    exact, importance = exact_groups(table), Counter[int]()
    for top in problem.unknown:
        for rank in table.followers[top]:
            scarcity = 1000 * problem.cards.count(rank) // table.chances[rank]
            importance[exact[top]] += scarcity**2
    groups = bytes([_POOL] * RANKS)
    for group, _ in importance.most_common():
        more = bytes(new if new == group else old for old, new in zip(groups, exact, strict=True))
        if count_nodes(problem, more) <= most_nodes:
            groups = more
    return groups


def count_nodes(problem: Problem, groups: bytes) -> int:
    """The length of the graph that `build_graph` would give."""
    ways = [1] + [0] * problem.blind_draws  # of sharing each number of draws among the groups
    for size in Counter(groups[rank] for rank in problem.unknown).values():
        ways = [sum(ways[max(0, drawn - size) : drawn + 1]) for drawn in range(len(ways))]
    return len(problem.stock) + sum(ways)
