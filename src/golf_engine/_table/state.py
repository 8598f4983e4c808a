"""A whole position, and the part of it that a player may know."""

from __future__ import annotations

from collections import Counter
from operator import attrgetter
from random import Random

import attrs

from golf_engine._checks import assemble, instance
from golf_engine._table.cards import Pile
from golf_engine._table.deals import Deal
from golf_engine._table.moves import Move, Play
from golf_engine._table.position import Position
from golf_engine._table.rules import RuleSet, find_moves
from golf_engine._table.shuffles import shuffle

_CARD_ORDER = attrgetter("rank", "suit")  # as cards sort themselves, but much faster


@attrs.frozen(init=False, repr=False)
class GameState(Position):  # type: ignore[override]  # __attrs_init__ takes two more fields
    """A position, with the `deal` and the `moves` that led to it.

    Two states are equal when their rules, columns, waste and stock are.
    """

    deal: Deal = attrs.field(eq=False)
    moves: tuple[Move, ...] = attrs.field(eq=False)

    @staticmethod
    def start(deal: Deal, rules: RuleSet) -> GameState:
        """The position before the first move."""
        instance("deal", deal, Deal)
        instance("rules", rules, RuleSet)
        return _state(rules, deal.columns, deal.waste, deal.stock, deal, ())

    @property
    def stock(self) -> Pile:
        """The face-down cards, next draw first."""
        return self._stock

    @property
    def cards_played(self) -> int:
        """How many cards have left the columns since the deal."""
        return sum(map(len, self.deal.columns)) - self.cards_left

    def apply(self, move: Move) -> GameState:
        """The position after `move`, or IllegalMoveError."""
        if move not in self._legal:
            raise self._refusal(move)
        stock = self._stock
        if isinstance(move, Play):
            columns, waste = self._after_play(move.column)
        else:
            columns, waste, stock = self.columns, self.waste + stock[:1], stock[1:]
        return _state(self.rules, columns, waste, stock, self.deal, self.moves + (move,))

    def view(self) -> PlayerView:
        """What a player may know of this position."""
        unseen = tuple(sorted(self._stock, key=_CARD_ORDER))
        return assemble(PlayerView, self.rules, self.columns, self.waste, unseen, self._legal)


@attrs.frozen(init=False, repr=False)
class PlayerView(Position):
    """A position without the stock's order or the deal's number."""

    @property
    def unseen(self) -> Pile:
        """The stock's cards, sorted."""
        return self._stock

    @property
    def stock_size(self) -> int:
        """How many cards are left to draw."""
        return len(self._stock)

    def after(self, play: Play) -> PlayerView:
        """The view after `play`, or IllegalMoveError. What a draw brings cannot be known."""
        if instance("play", play, Play) not in self._legal:
            raise self._refusal(play)
        columns, waste = self._after_play(play.column)
        legal = find_moves(self.rules, columns, waste, self._stock)
        return assemble(PlayerView, self.rules, columns, waste, self._stock, legal)

    def sample(self, rng: Random) -> GameState:
        """A state that looks like this view, its stock shuffled by `rng`."""
        stock = list(self._stock)
        shuffle(stock, instance("rng", rng, Random))
        decks = max(Counter(sum(self.columns, self.waste + self._stock)).values(), default=1)
        return GameState.start(Deal(self.columns, self.waste, stock, decks=decks), self.rules)


def states_since_deal(state: GameState) -> list[GameState]:
    """Every position from the deal to `state`, both included."""
    states = [GameState.start(state.deal, state.rules)]
    for move in state.moves:
        states.append(states[-1].apply(move))
    return states


def _state(
    rules: RuleSet,
    columns: tuple[Pile, ...],
    waste: Pile,
    stock: Pile,
    deal: Deal,
    moves: tuple[Move, ...],
) -> GameState:
    legal = find_moves(rules, columns, waste, stock)
    return assemble(GameState, rules, columns, waste, stock, legal, deal, moves)
