"""What an experiment is to play, checked and labelled."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import Enum
from itertools import product
from typing import Any, Final, NamedTuple, TypeAlias, TypeVar

from golf_engine._checks import function, instance, label, whole
from golf_engine._search.fair.lookahead import Lookahead
from golf_engine._search.fair.strategies import Strategy
from golf_engine._table.deals import Deal
from golf_engine._table.layouts import Layout
from golf_engine._table.rules import RuleSet
from golf_engine._table.shuffles import LAST_NUMBER

T = TypeVar("T")


class Perfect(Enum):
    """The type of PERFECT."""

    PERFECT = "perfect"

    def __repr__(self) -> str:
        return "PERFECT"


PERFECT: Final = Perfect.PERFECT
Player = Strategy | Perfect

Several: TypeAlias = Sequence[T] | Mapping[str, T] | T


class Cell(NamedTuple):
    """The labels of one line of results."""

    rules: str
    layout: str
    player: str


class Plan(NamedTuple):
    """Everything to be played on each deal, by label."""

    layouts: dict[str, Layout]
    rules: dict[str, RuleSet]
    players: dict[str, Player]
    seed: str

    def cells(self) -> tuple[Cell, ...]:
        """In the order in which a deal's games are played."""
        labels = product(self.layouts, self.rules, self.players)
        return tuple(Cell(rules, layout, player) for layout, rules, player in labels)


def label_rules(rules: Several[RuleSet]) -> dict[str, RuleSet]:
    """Rule sets by label."""
    return _label("rules", rules, lambda each: instance("each of rules", each, RuleSet).name)


def label_players(players: Several[Player]) -> dict[str, Player]:
    """Players by label."""
    return _label("players", players, _name_player)


def label_layouts(
    layouts: Several[Layout] | None, deals: Iterable[int | Deal]
) -> dict[str, Layout]:
    """Layouts by label. Deal objects are played as they are, so they bring their own."""
    standard = Layout()
    own = {deal.layout if isinstance(deal, Deal) else standard for deal in deals}
    if layouts is None:
        only = next(iter(own), standard)
        return {str(only) if only and len(own) < 2 else "as dealt": standard}
    labelled = _label("layouts", layouts, lambda each: str(instance("a layout", each, Layout)))
    other_layouts = len(labelled) > 1 or own - {*labelled.values()}
    if other_layouts and any(isinstance(deal, Deal) for deal in deals):
        raise ValueError("a Deal is already laid out: give deal numbers, or no layouts")
    return labelled


def list_deals(deals: Iterable[int | str | Deal]) -> list[int | Deal]:
    """The given deals, checked."""
    if isinstance(deals, str | bytes):
        raise TypeError("deals must be a count, or deal numbers or Deals, not text")
    listed = [deal if isinstance(deal, Deal) else _number(deal) for deal in deals]
    if not listed:
        raise ValueError("deals is empty: give at least one")
    return listed


def _number(given: int | str) -> int:
    as_in_a_row = isinstance(given, str) and given.isdecimal()
    return whole("a deal number", int(given) if as_in_a_row else given, 1, LAST_NUMBER)


def _name_player(player: Player) -> str:
    if isinstance(player, Perfect):
        return player.value
    if isinstance(player, Lookahead) and player != Lookahead():
        return repr(player)
    function("a player", player)
    return str(getattr(player, "__name__", type(player).__name__))


def _label(what: str, given: Several[T], name: Callable[[T], str]) -> dict[str, T]:
    pairs: list[tuple[str, T]]
    if isinstance(given, Mapping):
        pairs = [(label(f"a label in {what}", key), value) for key, value in given.items()]
        for _, value in pairs:
            name(value)  # refuses a wrong type
    else:
        values: Iterable[Any] = given if isinstance(given, Iterable) else [given]
        pairs = [(name(value), value) for value in values]
    labelled: dict[str, T] = {}
    for key, value in pairs:
        if labelled.setdefault(key, value) != value:
            raise ValueError(
                f"two different {what} have the label {key!r}; pass a dict to label each"
            )
    if not labelled:
        raise ValueError(f"{what} is empty: give at least one")
    return labelled
