"""From the words of a board's piles to a Deal."""

from collections import Counter
from typing import NamedTuple

from golf_engine._boards.words import Mark, Word, error_at, has_suit, require_meaning
from golf_engine._table.cards import DECK, Card, Pile, Rank
from golf_engine._table.deals import Deal


class Expected(NamedTuple):
    """What the caller knows of the table."""

    columns: int
    decks: int

    @property
    def deck(self) -> Pile:
        """The cards of a whole game."""
        return DECK * self.decks


class Board(NamedTuple):
    """The piles in a Deal's order. Each word is a card, a rank or an unknown card."""

    columns: list[list[Word]]
    waste: list[Word]
    stock: list[Word]

    @property
    def words(self) -> list[Word]:
        """Every pile's words, as they come in the text."""
        piles = [*self.columns, self.waste, self.stock]
        return sorted((word for pile in piles for word in pile), key=lambda word: word.line)


def deal_from(board: Board, expected: Expected) -> Deal:
    """The deal, with suits supplied if the board has none."""
    require_meaning(board.words)
    refuse_unknown(board.words)
    _refuse_lost_suits(board)
    _refuse_doubles(board, expected.decks)
    spare = _cards_not_named(board, expected.deck)

    def card_for(word: Word) -> Card:
        if isinstance(word.meaning, Card):
            return word.meaning
        card = next((card for card in spare if card.rank == word.meaning), None)
        if card is None:
            raise error_at(word.line, f"this is one {word.text} more than the deck has")
        spare.remove(card)
        return card

    piles = [*board.columns, board.waste, board.stock]
    *columns, waste, stock = (list(map(card_for, pile)) for pile in piles)
    return Deal(columns, waste, stock, decks=expected.decks)


def _cards_not_named(board: Board, deck: Pile) -> list[Card]:
    named = Counter(word.meaning for word in board.words if isinstance(word.meaning, Card))
    return list((Counter(deck) - named).elements())


def refuse_unknown(words: list[Word]) -> None:
    """Refuse a board that hides a card."""
    for word in words:
        if word.meaning is Mark.UNKNOWN:
            what = "is a count of cards" if word.text.isdigit() else "is an unknown card"
            raise error_at(word.line, f"{word.text!r} {what}, but the solver needs every card")


def _refuse_lost_suits(board: Board) -> None:
    """Among whole cards, a bare number is more likely a count or a slip than a rank."""
    bare = [word for word in board.words if isinstance(word.meaning, Rank)]
    if bare and any(map(has_suit, board.words)):
        why = f"{bare[0].text!r} is not a card: give every card its suit, or none"
        raise error_at(bare[0].line, why)


def _refuse_doubles(board: Board, decks: int) -> None:
    lines: dict[object, list[int]] = {}
    for word in filter(has_suit, board.words):
        lines.setdefault(word.meaning, []).append(word.line)
    for card, found in lines.items():
        if len(found) > decks:
            deck = "one deck" if decks == 1 else "two decks"
            why = f"{card} appears {len(found)} times, too often for {deck}"
            raise error_at(found[-1], f"{why}; the first is on line {found[0]}")
