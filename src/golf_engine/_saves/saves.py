"""Saving and loading values of every kind, and profiles, inside the envelope that they share."""

from typing import Any, TypeVar

from golf_engine._checks import function, instance
from golf_engine._game.career import Round, Stats
from golf_engine._game.game import Clock, Game, GameResult, set_clock
from golf_engine._game.levels import Level
from golf_engine._saves.forms import Cache, Data, Draft, Table
from golf_engine._saves.tables import NEWEST, VALUES
from golf_engine._saves.text import SAVE_LIMIT, Field, decode, parse_json, to_json
from golf_engine._table.deals import Deal
from golf_engine._table.rules import RuleSet
from golf_engine._table.scoring import Score, Scorer
from golf_engine._table.state import GameState
from golf_engine._table.undo import UndoLog
from golf_engine._table.views import PlayerView

Savable = (
    Deal
    | RuleSet
    | GameState
    | PlayerView
    | UndoLog
    | Scorer
    | Score
    | Level
    | Game
    | GameResult
    | Stats
    | Round
)
S = TypeVar("S", bound=Savable)

FORMAT = "golf-engine"
_TABLES = {table.cls: table for table in VALUES}


def dumps(value: Savable) -> str:
    """Save `value` as JSON. A subclass is saved as its base, with a warning if code is lost."""
    return to_json(to_dict(value))


def loads(
    text: str | bytes, kind: type[S], *, clock: Clock | None = None, keep_running: bool = False
) -> S:
    """Load what `dumps` saved as a `kind`, or raise FormatError.

    An unfinished Game comes back paused. With `keep_running` it is paused only if it was
    when saved; otherwise the time since then counts. Other kinds have no use for a `clock`.
    """
    data = parse_json(decode(text, SAVE_LIMIT))
    return from_dict(data, kind, clock=clock, keep_running=keep_running)


def to_dict(value: Savable) -> dict[str, Any]:
    """What `dumps` would write, as plain data."""
    kind = next((cls for cls in type(value).__mro__ if cls in _TABLES), type(value))
    return write(_table_of(kind), value, {})


def from_dict(
    data: object, kind: type[S], *, clock: Clock | None = None, keep_running: bool = False
) -> S:
    """As `loads`, from what `to_dict` gave."""
    table = _table_of(kind)
    check_clock_options(clock, keep_running)
    value: S = read(table, data)
    if isinstance(value, Game):
        set_clock(value, clock, keep_running=keep_running)
    return value


def check_clock_options(clock: Clock | None, keep_running: bool) -> None:
    """Refuse bad options before a save can be blamed for them."""
    instance("keep_running", keep_running, bool)
    if clock is not None:
        function("clock", clock)


def _table_of(kind: object) -> Table:
    if not isinstance(kind, type) or kind not in _TABLES:
        names = ", ".join(cls.__name__ for cls in _TABLES)
        raise TypeError(f"a save holds one of {names}; not {getattr(kind, '__name__', kind)!r}")
    return _TABLES[kind]


def write(table: Table, value: object, cache: Cache) -> Data:
    """A save of `value`, in the oldest version that can hold it."""
    draft = Draft(cache)
    fields = table.write(value, draft)
    draft.finish()
    return {"format": FORMAT, "version": draft.version, "kind": table.name, **fields}


def read(table: Table, data: object) -> Any:
    """The value in a save of any version."""
    save = Field(data)
    if save["format"].expect(str) != FORMAT:
        raise save["format"].error(f"not a {FORMAT} save")
    version = save["version"].integer()
    if version > NEWEST:
        raise save["version"].error(
            f"this save has the newer version {version}; upgrade golf-engine to open it"
        )
    if version < 1:
        raise save["version"].error(f"there is no version {version}")
    if (kind := save["kind"].expect(str)) != table.name:
        raise save["kind"].error(f"expected {table.name!r}, found {kind[:40]!r}")
    return table.read(Field(data, version=version))
