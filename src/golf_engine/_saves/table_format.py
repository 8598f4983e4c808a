"""The saved form of deals, rules, positions and undo logs. See docs/save-format.md."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import chain

from golf_engine._saves.fields import Field
from golf_engine._saves.versions import Data, Draft
from golf_engine._table.cards import JOKERS, LETTERS, Card, Rank
from golf_engine._table.deals import Deal
from golf_engine._table.layouts import MOST_DECKS, Layout
from golf_engine._table.moves import DRAW, PLAYS, Move
from golf_engine._table.position import shape_in
from golf_engine._table.rules import RuleSet, from_table, table_of
from golf_engine._table.shapes import Places, plain_row
from golf_engine._table.state import GameState
from golf_engine._table.undo import UndoLog
from golf_engine._table.views import PlayerView, view_from

_RANKS = {letter: rank for rank, letter in LETTERS.items()}
_MOVES = {str(move): move for move in (*PLAYS, DRAW)}  # a lookup is faster than parsing
_JOKER_NAMES = frozenset(map(str, JOKERS))
_MOST_COLUMNS_IN_VERSION_1 = 12


def _names(values: Iterable[Card | Move]) -> list[str]:
    return list(map(str, values))


def read_card(field: Field) -> Card:
    """A card from its name."""
    card = field.build(Card.parse, field.text())
    if card.is_joker:
        field.check_new("a joker")
    return card


def _read_pile(field: Field) -> list[Card]:
    return list(map(read_card, field.items()))


def _read_move(field: Field) -> Move:
    return _MOVES.get(field.text()) or field.build(Move.parse, field.text())


def _read_rank(field: Field) -> Rank:
    if field.text() not in _RANKS:
        raise field.error(f"{field.text()[:20]!r} is not one of {' '.join(_RANKS)}")
    return _RANKS[field.text()]


def _check_width(field: Field, columns: int) -> None:
    if columns > _MOST_COLUMNS_IN_VERSION_1:
        field.check_new(f"a table of more than {_MOST_COLUMNS_IN_VERSION_1} columns")


def _write_shape(places: Places | None, face_down: bool) -> Data:
    return {"places": places and list(map(list, places)), "face_down": face_down}


def _read_places(field: Field) -> list[list[int]]:
    return [[number.integer() for number in place.items()] for place in field.items()]


def _has_new_cards(columns: list[list[str]], *piles: list[str]) -> bool:
    too_wide = len(columns) > _MOST_COLUMNS_IN_VERSION_1
    return too_wide or not _JOKER_NAMES.isdisjoint(chain(*columns, *piles))


def _read_cards(field: Field, stock: Field, decks: int) -> Deal:
    columns = list(map(_read_pile, field["columns"].items()))
    _check_width(field["columns"], len(columns))
    return field.build(
        Deal,
        columns,
        _read_pile(field["waste"]),
        _read_pile(stock),
        decks=decks,
        places=field.added("places", None).optional(_read_places),
        face_down=field.added("face_down", False).flag(),
    )


def write_layout(layout: Layout, draft: Draft) -> Data:
    fields = {
        "columns": layout.columns,
        "depth": layout.depth,
        "decks": layout.decks,
        "turn_first_card": layout.turn_first_card,
    }
    added = {
        **_write_shape(layout.places, layout.face_down),
        "jokers": layout.jokers,
        "last_card": layout.last_card and str(layout.last_card),
    }
    too_wide = layout.columns > _MOST_COLUMNS_IN_VERSION_1
    return draft.part(fields, added, is_new=too_wide or any(added.values()))


def read_layout(field: Field) -> Layout:
    _check_width(field["columns"], field["columns"].integer())
    return field.build(
        Layout,
        columns=field["columns"].integer(),
        depth=field["depth"].integer(),
        decks=field["decks"].integer(),
        turn_first_card=field["turn_first_card"].flag(),
        places=field.added("places", None).optional(_read_places),
        face_down=field.added("face_down", False).flag(),
        jokers=field.added("jokers", 0).integer(),
        last_card=field.added("last_card", None).optional(read_card),
    )


def write_deal(deal: Deal, draft: Draft) -> Data:
    columns, waste, stock = list(map(_names, deal.columns)), _names(deal.waste), _names(deal.stock)
    fields = {
        "columns": columns,
        "waste": waste,
        "stock": stock,
        "decks": deal.decks,
        "number": None if deal.number is None else str(deal.number),
        "layout": None if deal.layout is None else write_layout(deal.layout, draft),
    }
    shape = _write_shape(deal.places, deal.face_down)
    is_new = any(shape.values()) or _has_new_cards(columns, waste, stock)
    return draft.part(fields, shape, is_new=is_new)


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


@lru_cache(maxsize=32)  # a profile writes the same rules after every move
def _table_in_letters(rules: RuleSet) -> dict[str, list[str]]:
    table = table_of(rules)
    return {LETTERS[top]: [LETTERS[card] for card in table[top]] for top in table}


def write_rules(rules: RuleSet, draft: Draft) -> Data:
    fields = {
        "name": rules.name,
        "table": {top: cards.copy() for top, cards in _table_in_letters(rules).items()},
        "forced_play": rules.forced_play,
    }
    return draft.part(fields, {"free_start": rules.free_start}, is_new=rules.free_start)


def read_rules(field: Field) -> RuleSet:
    rows = field["table"]
    table = {top: list(map(_read_rank, rows[letter].items())) for top, letter in LETTERS.items()}
    return field.build(
        from_table,
        field["name"].text(),
        table,
        forced_play=field["forced_play"].flag(),
        free_start=field.added("free_start", False).flag(),
    )


def write_state(state: GameState, draft: Draft) -> Data:
    return {"rules": write_rules(state.rules, draft), **_write_line(state, draft)}


def read_state(field: Field) -> GameState:
    return _replay(field, read_rules(field["rules"])).state


def write_log(log: UndoLog, draft: Draft) -> Data:
    return {"rules": write_rules(log.state.rules, draft), **write_history(log, draft)}


def read_log(field: Field) -> UndoLog:
    return read_history(field, read_rules(field["rules"]))


def write_history(log: UndoLog, draft: Draft) -> Data:
    """An undo log without its rules, which a game keeps in its level."""
    return {**_write_line(log.state, draft), "redo_moves": _names(log.redo_moves)}


def read_history(field: Field, rules: RuleSet) -> UndoLog:
    log = _replay(field, rules)
    undone = field["redo_moves"].items()
    for move in undone:
        _apply(log, move)
    for _ in undone:
        log.undo()
    return log


def _write_line(state: GameState, draft: Draft) -> Data:
    return {"deal": write_deal(state.deal, draft), "moves": _names(state.moves)}


def _replay(field: Field, rules: RuleSet) -> UndoLog:
    log = UndoLog(GameState.start(read_deal(field["deal"]), rules))
    for move in field["moves"].items():
        _apply(log, move)
    return log


def _apply(log: UndoLog, field: Field) -> None:
    field.build(log.apply, _read_move(field))


def write_view(view: PlayerView, draft: Draft) -> Data:
    columns = list(map(_names, view.columns))
    waste, unseen = _names(view.waste), _names(view.unseen)
    fields = {
        "rules": write_rules(view.rules, draft),
        "columns": columns,
        "waste": waste,
        "unseen": unseen,
        "stock_size": view.stock_size,
        "status": view.status.value,
        "legal_moves": _names(view.legal_moves()),
    }
    places = None if view.places == plain_row(len(view.columns)) else view.places
    shape = _write_shape(places, shape_in(view).face_down)
    is_new = any(shape.values()) or _has_new_cards(columns, waste, unseen)
    return draft.part(fields, {**shape, "hidden": list(view.hidden)}, is_new=is_new)


def read_view(field: Field) -> PlayerView:
    cards = _read_cards(field, field["unseen"], MOST_DECKS)
    hidden = field.added("hidden", [0] * len(cards.columns))
    counts = [count.integer() for count in hidden.items()]
    view = hidden.build(view_from, cards, counts, read_rules(field["rules"]))
    for name, saved, true in (
        ("stock_size", field["stock_size"].integer(), view.stock_size),
        ("status", field["status"].text(), view.status),
        ("legal_moves", tuple(map(_read_move, field["legal_moves"].items())), view.legal_moves()),
    ):
        if saved != true:
            raise field[name].error(f"the cards give {true}")
    return view
