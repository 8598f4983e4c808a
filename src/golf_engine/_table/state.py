"""A whole position, and the part of it that a player may know."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import islice
from operator import add, attrgetter
from random import Random

import attrs

from golf_engine._checks import assemble, instance
from golf_engine._errors import InvalidDealError
from golf_engine._table.cards import Card, Pile
from golf_engine._table.deals import Deal
from golf_engine._table.moves import Move, Play
from golf_engine._table.position import Position
from golf_engine._table.rules import RuleSet, find_moves, fitting_on
from golf_engine._table.shapes import Shape, shape_of
from golf_engine._table.shuffles import shuffle

_CARD_ORDER = attrgetter("rank", "suit")  # as cards sort themselves, but much faster


@attrs.frozen(init=False, repr=False)
class GameState(Position):  # type: ignore[override]  # __attrs_init__ takes two more fields
    """A position, with the `deal` and the `moves` that led to it.

    Two states are equal when their rules, shape, columns, waste and stock are.
    """

    deal: Deal = attrs.field(eq=False)
    moves: tuple[Move, ...] = attrs.field(eq=False)

    @staticmethod
    def start(deal: Deal, rules: RuleSet) -> GameState:
        """The position before the first move."""
        instance("deal", deal, Deal)
        instance("rules", rules, RuleSet)
        columns, waste, stock = deal.columns, deal.waste, deal.stock
        shape = shape_of(len(columns), deal.places, deal.face_down)
        exposed = shape.exposed_in(columns)
        legal = find_moves(rules, columns, exposed, waste, stock and exposed)
        return assemble(GameState, rules, columns, waste, stock, shape, exposed, legal, deal, ())

    @property
    def stock(self) -> Pile:
        """The cards left to draw, the next one first."""
        return self._stock

    @property
    def cards_played(self) -> int:
        """How many cards have left the columns since the deal."""
        return sum(map(len, self.deal.columns)) - self.cards_left

    def apply(self, move: Move) -> GameState:
        """The position after `move`, or IllegalMoveError."""
        rules, stock = self.rules, self._stock
        if isinstance(move, Play) and move in self._legal:
            columns, exposed, waste = self._after_play(move.column)
        elif move in self._legal[-1:]:  # a draw is listed last
            columns, exposed = self.columns, self._exposed
            waste, stock = self.waste + stock[:1], stock[1:]
        else:
            raise self._refusal(move)
        legal = find_moves(rules, columns, exposed, waste, stock and exposed)
        shape, moves = self._shape, self.moves + (move,)
        return assemble(
            GameState, rules, columns, waste, stock, shape, exposed, legal, self.deal, moves
        )

    def view(self) -> PlayerView:
        """What a player may know of this position."""
        hidden, unseen = self.hidden, list(self._stock)
        if self._shape.face_down:
            for count, cards in zip(hidden, self.columns, strict=True):
                unseen += cards[:count]
        unseen.sort(key=_CARD_ORDER)
        seen = self.rules, self.face_up, self.waste, tuple(unseen)
        return assemble(PlayerView, *seen, self._shape, self._exposed, self._legal, hidden)


@attrs.frozen(init=False, repr=False)
class PlayerView(Position):  # type: ignore[override]  # __attrs_init__ takes one more field
    """A position without the face-down cards, the stock's order or the deal's number.

    Its `columns` hold only the cards that lie face up.
    """

    _hidden: tuple[int, ...]

    @property
    def hidden(self) -> tuple[int, ...]:
        """For each column, how many of its cards lie face down."""
        return self._hidden

    @property
    def cards_left(self) -> int:
        """How many cards are still in the columns, face up or down."""
        return sum(map(len, self.columns)) + sum(self._hidden)

    @property
    def unseen(self) -> Pile:
        """The stock's cards and the face-down ones together, sorted."""
        return self._stock

    @property
    def stock_size(self) -> int:
        """How many cards are left to draw."""
        return self._stock_size()

    def after(self, play: Play) -> PlayerView:
        """The view after `play`, or IllegalMoveError. What a draw brings cannot be known.

        Nor can a card that the play turns up: it stays hidden, and only the moves that are
        legal whatever it is are listed.
        """
        if instance("play", play, Play) not in self._legal:
            raise self._refusal(play)
        columns, exposed, waste = self._after_play(play.column)
        return _view(self.rules, columns, waste, self._stock, self._shape, exposed, self._hidden)

    def sample(self, rng: Random) -> GameState:
        """A state that looks like this view, with the unseen cards shuffled by `rng`."""
        unseen = list(self._stock)
        shuffle(unseen, instance("rng", rng, Random))
        deal = _deal_unseen(self.columns, self.waste, unseen, self._hidden, self._shape)
        return GameState.start(deal, self.rules)

    def _stock_size(self) -> int:
        return len(self._stock) - sum(self._hidden)

    def _awaits_turn_up(self) -> bool:
        return bool(turning_up(self))


def view_from(seen: Deal, hidden: Sequence[int], rules: RuleSet) -> PlayerView:
    """The view with `seen.columns` face up on `hidden` cards, and `seen.stock` unseen.

    Raises InvalidDealError where no game can look like that.
    """
    shape = shape_of(len(seen.columns), seen.places, seen.face_down)
    if len(hidden) != len(seen.columns) or min(hidden) < 0 or sum(hidden) > len(seen.stock):
        raise InvalidDealError("the face-down cards do not match the columns and the unseen cards")
    if any(hidden) and not seen.face_down:
        raise InvalidDealError("no card lies face down on this table")
    whole_table = _deal_unseen(seen.columns, seen.waste, seen.stock, hidden, shape).columns
    for cards, count, least in zip(seen.columns, hidden, shape.hidden_in(whole_table), strict=True):
        if count < least:
            raise InvalidDealError(f"{cards[0]} is not exposed, so it should lie face down")
    exposed = tuple(column for column in shape.exposed_in(whole_table) if seen.columns[column])
    unseen = tuple(sorted(seen.stock, key=_CARD_ORDER))
    return _view(rules, seen.columns, seen.waste, unseen, shape, exposed, tuple(hidden))


def turning_up(view: PlayerView) -> list[int]:
    """The columns whose card `view.after` has uncovered, but cannot know."""
    return _turning_up(view._shape, view.columns, view.hidden)


def states_since_deal(state: GameState) -> list[GameState]:
    """Every position from the deal to `state`, both included."""
    states = [GameState.start(state.deal, state.rules)]
    for move in state.moves:
        states.append(states[-1].apply(move))
    return states


def _view(
    rules: RuleSet,
    face_up: tuple[Pile, ...],
    waste: Pile,
    unseen: Pile,
    shape: Shape,
    exposed: tuple[int, ...],
    hidden: tuple[int, ...],
) -> PlayerView:
    """A view with the moves that are certain to be legal."""
    face_down = sum(hidden)
    draws = len(unseen) > face_down and (exposed or face_down)
    if rules.forced_play and _turning_up(shape, face_up, hidden):
        draws = draws and fitting_on(rules, waste).isdisjoint(card.rank for card in unseen)
    legal = find_moves(rules, face_up, exposed, waste, draws)
    return assemble(PlayerView, rules, face_up, waste, unseen, shape, exposed, legal, hidden)


def _turning_up(shape: Shape, face_up: tuple[Pile, ...], hidden: tuple[int, ...]) -> list[int]:
    if not shape.face_down:
        return []
    heights = list(map(add, hidden, map(len, face_up)))
    return [column for column in shape.exposed_in(heights) if not face_up[column]]


def _deal_unseen(
    face_up: tuple[Pile, ...],
    waste: Pile,
    unseen: Sequence[Card],
    hidden: Sequence[int],
    shape: Shape,
) -> Deal:
    """Deal `unseen` in order to the face-down places, and the rest to the stock."""
    cards = iter(unseen)
    columns = [
        (*islice(cards, count), *shown) for count, shown in zip(hidden, face_up, strict=True)
    ]
    decks = max(Counter(sum(face_up, (*waste, *unseen))).values(), default=1)
    return Deal(columns, waste, cards, decks=decks, places=shape.places, face_down=shape.face_down)
