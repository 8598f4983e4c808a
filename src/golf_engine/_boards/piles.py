"""From the words of a board's piles to a Deal."""

from collections import Counter
from typing import NamedTuple

from golf_engine._boards.words import Mark, Word, error_at, has_suit, is_joker, require_meaning
from golf_engine._errors import InvalidDealError
from golf_engine._table.cards import DECK, JOKERS, Card, Pile, Rank
from golf_engine._table.deals import Deal
from golf_engine._table.layouts import Layout


class Expected(NamedTuple):
    """What the caller knows of the table."""

    layout: Layout
    has_layout: bool = True  # if not, only the layout's columns and decks were given
    as_seen: bool = False  # the table as a player sees it, so some cards may be unknown

    @property
    def pack(self) -> Pile:
        """Every card that the game may hold."""
        jokers = JOKERS[: self.layout.jokers] if self.has_layout else JOKERS
        return (DECK + jokers) * self.layout.decks


class Board(NamedTuple):
    """The piles in a Deal's order. Each word is a card, a rank or an unknown card."""

    columns: list[list[Word]]
    waste: list[Word]
    stock: list[Word]

    @property
    def piles(self) -> list[list[Word]]:
        """The columns, then the waste and the stock."""
        return [*self.columns, self.waste, self.stock]

    @property
    def words(self) -> list[Word]:
        """Every pile's words, line by line."""
        return sorted((word for pile in self.piles for word in pile), key=lambda word: word.line)


def with_suits(board: Board, expected: Expected) -> Board:
    """The board, checked, with a card of the pack in place of each bare rank."""
    require_meaning(board.words)
    _refuse_lost_suits(board)
    _refuse_doubles(board, expected.layout.decks)
    spare = cards_not_named(board, expected)

    def with_suit(word: Word) -> Word:
        if not isinstance(word.meaning, Rank):
            return word
        card = next((card for card in spare if card.rank is word.meaning), None)
        if card is None:
            raise error_at(word.line, f"this is one {word.text} more than the deck has")
        spare.remove(card)
        return word._replace(meaning=card)

    *columns, waste, stock = (list(map(with_suit, pile)) for pile in board.piles)
    return Board(columns, waste, stock)


def deal_from(board: Board, expected: Expected) -> Deal:
    """The deal of a board that has its suits. Unknown cards are taken from those not named."""
    layout, spare = expected.layout, cards_not_named(board, expected)
    *columns, waste, stock = (
        [word.meaning if isinstance(word.meaning, Card) else spare.pop() for word in pile]
        for pile in board.piles
    )
    places, face_down = layout.places, layout.face_down
    try:
        return Deal(columns, waste, stock, decks=layout.decks, places=places, face_down=face_down)
    except InvalidDealError as error:
        longest = max(board.columns, key=len)
        raise error_at(longest[-1].line, error) from None


def cards_not_named(board: Board, expected: Expected) -> list[Card]:
    """The rest of the pack."""
    named = Counter(word.meaning for word in board.words if isinstance(word.meaning, Card))
    return list((Counter(expected.pack) - named).elements())


def refuse_unknown(words: list[Word]) -> None:
    """Refuse a board that hides a card."""
    for word in words:
        if word.meaning is Mark.UNKNOWN:
            what = "is a count of cards" if word.text.isdigit() else "is an unknown card"
            raise error_at(word.line, f"{word.text!r} {what}, but the solver needs every card")


def _refuse_lost_suits(board: Board) -> None:
    """Among whole cards, a bare number is more likely a count or a slip than a rank."""
    bare = [word for word in board.words if isinstance(word.meaning, Rank) and not is_joker(word)]
    if bare and any(map(has_suit, board.words)):
        why = f"{bare[0].text!r} is not a card: give every card its suit, or none"
        raise error_at(bare[0].line, why)


def _refuse_doubles(board: Board, decks: int) -> None:
    lines: dict[Card, list[int]] = {}
    for word in board.words:
        if isinstance(word.meaning, Card):
            lines.setdefault(word.meaning, []).append(word.line)
    for card, found in lines.items():
        if len(found) > decks:
            deck = "one deck" if decks == 1 else "two decks"
            why = f"{card} appears {len(found)} times, too often for {deck}"
            raise error_at(found[-1], f"{why}; the first is on line {found[0]}")
