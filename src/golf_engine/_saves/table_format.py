"""The saved form of deals, rules, positions and undo logs. See docs/save-format.md."""

from collections.abc import Iterable
from typing import Any

from golf_engine._saves.fields import Field
from golf_engine._table.cards import LETTERS, Card, Rank
from golf_engine._table.deals import Deal
from golf_engine._table.layouts import MOST_DECKS, Layout
from golf_engine._table.moves import Move
from golf_engine._table.rules import RuleSet, from_table, table_of
from golf_engine._table.state import GameState, PlayerView
from golf_engine._table.undo import UndoLog

Data = dict[str, Any]

_RANKS = {letter: rank for rank, letter in LETTERS.items()}


def _names(values: Iterable[Card | Move]) -> list[str]:
    return list(map(str, values))


def read_card(field: Field) -> Card:
    """A card from its name."""
    return field.build(Card.parse, field.text())


def _read_pile(field: Field) -> list[Card]:
    return list(map(read_card, field.items()))


def _read_move(field: Field) -> Move:
    return field.build(Move.parse, field.text())


def _read_rank(field: Field) -> Rank:
    if field.text() not in _RANKS:
        raise field.error(f"{field.text()[:20]!r} is not one of {' '.join(_RANKS)}")
    return _RANKS[field.text()]


def _read_cards(field: Field, stock: Field, decks: int) -> Deal:
    columns = list(map(_read_pile, field["columns"].items()))
    return field.build(Deal, columns, _read_pile(field["waste"]), _read_pile(stock), decks=decks)


def write_layout(layout: Layout) -> Data:
    return {
        "columns": layout.columns,
        "depth": layout.depth,
        "decks": layout.decks,
        "turn_first_card": layout.turn_first_card,
    }


def read_layout(field: Field) -> Layout:
    return field.build(
        Layout,
        columns=field["columns"].integer(),
        depth=field["depth"].integer(),
        decks=field["decks"].integer(),
        turn_first_card=field["turn_first_card"].flag(),
    )


def write_deal(deal: Deal) -> Data:
    return {
        "columns": list(map(_names, deal.columns)),
        "waste": _names(deal.waste),
        "stock": _names(deal.stock),
        "decks": deal.decks,
        "number": None if deal.number is None else str(deal.number),
        "layout": None if deal.layout is None else write_layout(deal.layout),
    }


def read_deal(field: Field) -> Deal:
    deal = _read_cards(field, field["stock"], field["decks"].integer())
    number, layout = field["number"], field["layout"]
    if number.value is None and layout.value is None:
        return deal
    if not number.text().isdecimal():
        raise number.error("expected a string of digits")
    numbered = number.build(
        Deal.numbered, number.build(int, number.text()), layout=read_layout(layout)
    )
    if numbered != deal:
        raise number.error(
            f"deal {numbered.number} on {numbered.layout} has other cards than these;"
            " for cards of your own, set number and layout to null"
        )
    return numbered


def write_rules(rules: RuleSet) -> Data:
    table = table_of(rules)
    return {
        "name": rules.name,
        "table": {LETTERS[top]: [LETTERS[card] for card in table[top]] for top in table},
        "forced_play": rules.forced_play,
    }


def read_rules(field: Field) -> RuleSet:
    rows = field["table"]
    table = {top: list(map(_read_rank, rows[letter].items())) for top, letter in LETTERS.items()}
    forced_play = field["forced_play"].flag()
    return field.build(from_table, field["name"].text(), table, forced_play=forced_play)


def write_state(state: GameState) -> Data:
    return {"rules": write_rules(state.rules), **_write_line(state)}


def read_state(field: Field) -> GameState:
    return _replay(field, read_rules(field["rules"])).state


def write_log(log: UndoLog) -> Data:
    return {"rules": write_rules(log.state.rules), **write_history(log)}


def read_log(field: Field) -> UndoLog:
    return read_history(field, read_rules(field["rules"]))


def write_history(log: UndoLog) -> Data:
    """An undo log without its rules, which a game keeps in its level."""
    return {**_write_line(log.state), "redo_moves": _names(log.redo_moves)}


def read_history(field: Field, rules: RuleSet) -> UndoLog:
    log = _replay(field, rules)
    undone = field["redo_moves"].items()
    for move in undone:
        _apply(log, move)
    for _ in undone:
        log.undo()
    return log


def _write_line(state: GameState) -> Data:
    return {"deal": write_deal(state.deal), "moves": _names(state.moves)}


def _replay(field: Field, rules: RuleSet) -> UndoLog:
    log = UndoLog(GameState.start(read_deal(field["deal"]), rules))
    for move in field["moves"].items():
        _apply(log, move)
    return log


def _apply(log: UndoLog, field: Field) -> None:
    field.build(log.apply, _read_move(field))


def write_view(view: PlayerView) -> Data:
    return {
        "rules": write_rules(view.rules),
        "columns": list(map(_names, view.columns)),
        "waste": _names(view.waste),
        "unseen": _names(view.unseen),
        "stock_size": view.stock_size,
        "status": view.status.value,
        "legal_moves": _names(view.legal_moves()),
    }


def read_view(field: Field) -> PlayerView:
    cards = _read_cards(field, field["unseen"], MOST_DECKS)
    view = GameState.start(cards, read_rules(field["rules"])).view()
    for name, saved, true in (
        ("stock_size", field["stock_size"].integer(), view.stock_size),
        ("status", field["status"].text(), view.status),
        ("legal_moves", tuple(map(_read_move, field["legal_moves"].items())), view.legal_moves()),
    ):
        if saved != true:
            raise field[name].error(f"the cards give {true}")
    return view
