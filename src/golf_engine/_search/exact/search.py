"""The exact search in Python. c/search.c is its twin: both visit the same nodes in order.

A node is reached by a play. It tries every further play at once, and waits in the queue
of the next stock card that it can use. The search sweeps the queues from the first stock
card to the last, again and again, taking from each the nodes with the fewest cards left.
So a promising line reaches the end of the stock early, and no line is ever dropped.
"""

from collections import defaultdict
from contextlib import suppress
from itertools import accumulate

from golf_engine._search.encoding import (
    COLUMN_BITS,
    DRAW_CODE,
    FITTING_AT,
    GUARD,
    PLACE_AT,
    Table,
    Tables,
)

_NODES_PER_WIDENING = 256  # a long search takes more from each queue, which suits the cache
_MOST_FLAT_BYTES = 4 << 20

Node = tuple[int, int, int, "Node | None"]  # packed heights, column played, cards drawn, parent


class _Stop(Exception):
    """The goal is reached, or the budget spent."""


def search(
    tables: Tables, columns: tuple[bytes, ...], top: int, stock: bytes, spare: int, max_nodes: int
) -> tuple[bytes, int, bool]:
    """Look for a line that leaves at most `spare` cards.

    Returns the line seen to leave the fewest, the nodes visited, and whether they ran out.
    """
    run = _Search(Table(tables, columns), stock, spare, max_nodes)
    with suppress(_Stop):
        run.sweep(top)
    return _line_to(run.best), run.nodes, run.ran_out


class _Search:
    def __init__(self, table: Table, stock: bytes, spare: int, max_nodes: int) -> None:
        self.table, self.stock, self.spare, self.max_nodes = table, stock, spare, max_nodes
        gives = (table.gives[rank] for rank in reversed(stock))
        self.stock_tally = list(accumulate(gives, initial=GUARD + spare * (GUARD >> 7)))[::-1]
        flat = table.places <= _MOST_FLAT_BYTES and not table.forced_play
        self.memo = bytearray(table.places) if flat else defaultdict[int, int](int)
        self.queues: list[defaultdict[int, list[Node]]] = [defaultdict(list) for _ in stock]
        self.best: Node = (table.heights, 0, 0, None)
        self.fewest = table.cards_left
        self.nodes, self.ran_out = 0, False

    def sweep(self, top: int) -> None:
        if self.fewest <= self.spare:
            return
        self.count_node()
        tally = self.table.tally(self.table.heights, self.stock_tally[0])
        self.visit(self.best, top, self.fewest, tally)
        while any(self.queues):
            for index, queue in enumerate(self.queues):
                for _ in range(1 + self.nodes // _NODES_PER_WIDENING):
                    if not queue:
                        break
                    left = min(queue)
                    node = queue[left].pop()
                    if not queue[left]:
                        del queue[left]
                    self.draw(node, index, left)

    def visit(self, node: Node, top: int, left: int, tally: int) -> None:
        drawn = node[2]
        if left < self.fewest:
            self.best, self.fewest = node, left
            if left <= self.spare:
                raise _Stop
        fitting = tally >> FITTING_AT[top] & COLUMN_BITS
        if self.table.may_draw(tally, fitting) and self.is_new(tally, 0, drawn):
            self.wait_for_card(node, drawn, left, tally)
        if fitting:
            self.play_on(node, drawn, fitting, left, tally)

    def draw(self, node: Node, index: int, left: int) -> None:
        self.count_node()
        tally = self.table.tally(node[0], self.stock_tally[index + 1])
        fitting = tally >> FITTING_AT[self.stock[index]] & COLUMN_BITS
        if self.table.may_draw(tally, fitting):
            self.wait_for_card(node, index + 1, left, tally)
        self.play_on(node, index + 1, fitting, left, tally)

    def play_on(self, node: Node, drawn: int, fitting: int, left: int, tally: int) -> None:
        table, heights = self.table, node[0]
        while fitting:
            column = (fitting & -fitting).bit_length() - 1
            fitting &= fitting - 1
            shift, mask, rungs = table.columns[column]
            _, step, rank = rungs[heights >> shift & mask]
            if tally + table.needs[rank] & GUARD != GUARD:
                continue
            if self.is_new(after := tally + step, column + 1, drawn):
                self.count_node()
                self.visit((heights - (1 << shift), column, drawn, node), rank, left - 1, after)

    def wait_for_card(self, node: Node, start: int, left: int, tally: int) -> None:
        """Queue `node` at the first stock card from `start` that an exposed card fits."""
        for index in range(start, len(self.stock)):
            if tally >> FITTING_AT[self.stock[index]] & COLUMN_BITS:
                self.queues[index][left].append(node)
                return

    def is_new(self, tally: int, mark: int, drawn: int) -> bool:
        """Remember a position, unless it was reached before with no more draws.

        Its mark is the column just played plus one, or 0 before a draw. Who has drawn less can
        copy any line by skipping cards, but not under forced play.
        """
        key = (tally >> PLACE_AT) + mark
        if self.table.forced_play:
            key = key << 7 | drawn
        if self.memo[key] >= 255 - drawn:
            return False
        self.memo[key] = 255 - drawn
        return True

    def count_node(self) -> None:
        if self.nodes == self.max_nodes:
            self.ran_out = True
            raise _Stop
        self.nodes += 1


def _line_to(node: Node) -> bytes:
    line: list[int] = []
    while (parent := node[3]) is not None:
        line += [node[1]] + [DRAW_CODE] * (node[2] - parent[2])
        node = parent
    return bytes(reversed(line))
