"""What an experiment is to play, checked and labelled."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import Enum
from itertools import product
from typing import Any, Final, NamedTuple, SupportsFloat, TypeAlias, TypedDict, TypeVar

from golf_engine._checks import function, instance, label
from golf_engine._search.fair.lookahead import Lookahead, hint
from golf_engine._search.fair.strategies import Casual, Strategy
from golf_engine._table.layouts import Layout
from golf_engine._table.rules import RuleSet
from golf_engine._table.state import GameState

T = TypeVar("T")


class Perfect(Enum):
    """The type of PERFECT."""

    PERFECT = "perfect"

    def __repr__(self) -> str:
        return "PERFECT"


PERFECT: Final = Perfect.PERFECT
Player = Strategy | Perfect
Measure = Callable[[GameState], SupportsFloat]
Progress = Callable[[int, int], object]

Several: TypeAlias = Sequence[T] | Mapping[str, T] | T


class Cell(NamedTuple):
    """The labels of one line of results."""

    rules: str
    layout: str
    player: str


class Row(TypedDict):
    """One game. `won` is None where the solver could not tell.

    A row may also hold `repeat` and the measures. They are not declared, since a typed program
    that spells out this shape would then no longer match it.
    """

    rules: str
    layout: str
    player: str
    deal: str
    won: bool | None
    strokes: int | None


class Plan(NamedTuple):
    """Everything to be played on each deal, by label."""

    layouts: dict[str, Layout]
    rules: dict[str, RuleSet]
    players: dict[str, Player]
    measures: dict[str, Measure]
    seed: str
    best: bool
    max_nodes: int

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


def label_layouts(layouts: Several[Layout] | None, own: set[Layout | None]) -> dict[str, Layout]:
    """Layouts by label. Deal objects are played as they are, so they bring their `own`."""
    if layouts is None:
        only = next(iter(own), Layout())
        return {str(only) if only and len(own) < 2 else "as dealt": Layout()}
    labelled = _label("layouts", layouts, lambda each: str(instance("a layout", each, Layout)))
    if own and (len(labelled) > 1 or own != {*labelled.values()}):
        raise ValueError("a Deal is already laid out: give deal numbers, or no layouts")
    return labelled


def check_measures(measures: Mapping[str, Measure] | None) -> dict[str, Measure]:
    """Measures by name."""
    if measures is None:
        return {}
    if not isinstance(measures, Mapping):
        kind = type(measures).__name__
        raise TypeError(f"measures must be a dict from name to function, not {kind}")
    for name, measure in measures.items():
        if label("a measure's name", name) in (*Row.__annotations__, "repeat"):
            raise ValueError(f"a measure cannot be named {name!r}: rows have that key already")
        function(f"measure {name!r}", measure)
    return dict(measures)


def _name_player(player: Player) -> str:
    if isinstance(player, Perfect):
        return player.value
    given: object = player  # an untyped program may pass anything
    if given is hint:
        raise TypeError("hint is not a strategy; pass Lookahead(), which makes the same moves")
    for kind in (Lookahead, Casual):
        if given is kind:
            raise TypeError(f"a player must be {kind.__name__}(), not the class itself")
        if isinstance(player, kind) and player != kind():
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
