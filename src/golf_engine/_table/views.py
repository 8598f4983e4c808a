"""The part of a position that a player may know."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import islice
from operator import add, attrgetter
from random import Random
from typing import TYPE_CHECKING

import attrs

from golf_engine._checks import assemble, instance
from golf_engine._errors import IllegalMoveError, InvalidDealError, Refusal
from golf_engine._table.cards import Card, Pile, spell
from golf_engine._table.deals import Deal
from golf_engine._table.moves import Draw, Move, Play
from golf_engine._table.position import Position, Status
from golf_engine._table.rules import RuleSet, find_moves, fitting_on, what_fits
from golf_engine._table.shapes import Shape, shape_of
from golf_engine._table.shuffles import shuffle
from golf_engine._table.text import pile_names, table_lines

if TYPE_CHECKING:
    from golf_engine._table.state import GameState

CARD_ORDER = attrgetter("rank", "suit")  # as cards sort themselves, but much faster

_MAY_FIT = "the card that turns up may fit, and would have to be played"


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
        from golf_engine._table.state import GameState  # which imports this module

        unseen = list(self._stock)
        shuffle(unseen, instance("rng", rng, Random))
        deal = _deal_unseen(self.columns, self.waste, unseen, self._hidden, self._shape)
        return GameState.start(deal, self.rules)

    def _stock_size(self) -> int:
        return len(self._stock) - sum(self._hidden)

    def _awaits_turn_up(self) -> bool:
        return bool(turning_up(self))

    def _refusal(self, move: Move) -> Exception:
        """Explain why `move` is not legal. No message numbers a column: people count from 1."""
        if not isinstance(move, Play | Draw):
            return TypeError(f"move must be a Play or a Draw, not {type(move).__name__}")
        if self.status is Status.WON:
            return IllegalMoveError(Refusal.GAME_OVER, "the game is already won")
        if isinstance(move, Draw):
            if not self._stock_size():
                return IllegalMoveError(Refusal.EMPTY_STOCK, "the stock is empty")
            why = "a card fits, so it must be played"
            return IllegalMoveError(Refusal.MUST_PLAY, why if self._legal else _MAY_FIT)
        if not 0 <= move.column < len(self.columns):
            why = f"there is no such column on a table of {len(self.columns)}"
            return IllegalMoveError(Refusal.NO_SUCH_COLUMN, why)
        card, top = self.exposed[move.column], self.top
        if card is None and (self.columns[move.column] or self.hidden[move.column]):
            return IllegalMoveError(Refusal.COVERED, "that card is not exposed yet")
        if card is None:
            return IllegalMoveError(Refusal.EMPTY_COLUMN, "that column is empty")
        if top is None:
            why = f"{card} does not fit on an empty waste: draw first"
        else:
            why = f"{card} does not fit on {top}: {what_fits(self.rules, top.rank)}"
        return IllegalMoveError(Refusal.DOES_NOT_FIT, why)

    def __str__(self) -> str:
        lines = table_lines(list(map(pile_names, self.hidden, self.face_up)), self.places)
        waste = spell(self.waste) or "-"
        return "\n".join([*lines, f"Waste: {waste}", f"Stock: {self._stock_size()}"])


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
    unseen = tuple(sorted(seen.stock, key=CARD_ORDER))
    return _view(rules, seen.columns, seen.waste, unseen, shape, exposed, tuple(hidden))


def turning_up(view: PlayerView) -> list[int]:
    """The columns whose card `view.after` has uncovered, but cannot know."""
    return _turning_up(view._shape, view.columns, view.hidden)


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
