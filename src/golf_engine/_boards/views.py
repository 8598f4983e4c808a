"""From the piles of a table as a player sees it to a PlayerView."""

from golf_engine._boards.piles import Board, Expected, cards_not_named, deal_from
from golf_engine._boards.words import Mark, Word, error_at
from golf_engine._table.cards import Card, spell
from golf_engine._table.rules import RuleSet
from golf_engine._table.state import GameState
from golf_engine._table.views import PlayerView

_MOST_LISTED = 8
_WHOLE_WASTE = "list the whole waste after Waste:, top card last, and the count after Stock:"


def view_of(board: Board, expected: Expected, rules: RuleSet) -> PlayerView:
    """The view of a board that has its suits."""
    _refuse_strangers(board, expected)
    _require_whole_waste(board, expected)
    # Wherever the unseen cards are dealt, the view is the same.
    state = GameState.start(deal_from(board, expected), rules)
    for words, hidden in zip(board.columns, state.hidden, strict=True):
        for word in _unknown(words[hidden:]):
            if not expected.layout.face_down:
                raise error_at(word.line, f"no card lies face down in the {expected.layout} layout")
            raise error_at(word.line, f"nothing covers this {word.text}, so it lies face up")
    return state.view()


def _refuse_strangers(board: Board, expected: Expected) -> None:
    pack = set(expected.pack)
    for word in board.words:
        if isinstance(word.meaning, Card) and word.meaning not in pack:
            why = f"{word.meaning} is a joker, which the {expected.layout} layout does not deal"
            raise error_at(word.line, why)


def _require_whole_waste(board: Board, expected: Expected) -> None:
    """The cards that are not shown must be just enough for the stock and the face-down places."""
    for word in _unknown(board.waste):
        raise error_at(word.line, f"the waste lies face up; {_WHOLE_WASTE}")
    unseen, room = cards_not_named(board, expected), len(_unknown(board.words))
    if len(unseen) != room:
        listed = f" ({spell(tuple(unseen))})" if 0 < len(unseen) <= _MOST_LISTED else ""
        why = (
            f"the board leaves out {len(unseen)} of the {len(expected.pack)} cards{listed},"
            f" but has {room} in the stock or face down"
        )
        advice = _WHOLE_WASTE
        if len(unseen) < room:  # a longer waste would only make it worse
            advice += f"; or the table is not of the {expected.layout} layout"
        blamed = board.waste or board.words
        raise error_at(blamed[-1].line if blamed else 1, f"{why}; {advice}")


def _unknown(words: list[Word]) -> list[Word]:
    return [word for word in words if word.meaning is Mark.UNKNOWN]
