"""Saving and loading values of every kind, and profiles, inside the envelope that they share."""

from types import SimpleNamespace
from typing import Any, TypeVar, cast

import attrs

from golf_engine._checks import function, instance
from golf_engine._game.career import Career
from golf_engine._game.clock import Clock
from golf_engine._game.game import Game, restore
from golf_engine._game.levels import Level
from golf_engine._game.record import GameResult, Stats
from golf_engine._game.rounds import Round
from golf_engine._saves.fields import Field
from golf_engine._saves.forms import Cache, Data, Draft, Table
from golf_engine._saves.tables import NEWEST, PROFILE, VALUES
from golf_engine._saves.text import SAVE_LIMIT, decode, parse_json, to_json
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
    return _write(_table_of(kind), value, {})


def from_dict(
    data: object, kind: type[S], *, clock: Clock | None = None, keep_running: bool = False
) -> S:
    """As `loads`, from what `to_dict` gave."""
    table = _table_of(kind)
    check_clock_options(clock, keep_running)
    value = table.read(_open_envelope(data, table))
    return cast(S, restore(value, clock, keep_running=keep_running) if kind is Game else value)


def check_clock_options(clock: Clock | None, keep_running: bool) -> None:
    """Refuse bad options before a save can be blamed for them."""
    instance("keep_running", keep_running, bool)
    if clock is not None:
        function("clock", clock)


def write_profile(career: Career, settings: Data, cache: Cache) -> str:
    fields = _fields_of(career, settings=settings)
    if career.round is not None:
        shared = career.game is not None and career.round.level is career.game.level
        fields.round = _fields_of(career.round, level=None if shared else career.round.level)
    return to_json(_write(PROFILE, fields, cache))


def read_profile(text: str, clock: Clock | None, keep_running: bool) -> tuple[Career, Data]:
    save = _open_envelope(parse_json(decode(text, SAVE_LIMIT)), PROFILE)
    fields = PROFILE.read(save)
    game = fields.game = fields.game and restore(fields.game, clock, keep_running=keep_running)
    fields.counted &= game is not None
    if fields.round is not None:
        fields.round.level = fields.round.level or (game and game.level)
        fields.round = save["round"].build(Round, **vars(fields.round))
    settings = vars(fields).pop("settings")
    career = Career(**vars(fields), entered=game is not None and game.result is not None)
    _check_hole(career, save.at("round"))
    return career, settings


def _fields_of(value: Career | Round, **changes: object) -> SimpleNamespace:
    return SimpleNamespace(**attrs.asdict(value, recurse=False) | changes)


def _check_hole(career: Career, field: Field) -> None:
    game, round_ = career.game, career.open_round
    if round_ is None:
        return
    if game is None or game.level != round_.level or career.counted:
        raise field.error("it is unfinished, so game must be one of its holes, with counted false")
    if game.result and round_.strokes[-1:] != (game.result.score.strokes,):
        raise field["strokes"].error("the hole that has just ended is not the last on the card")


def _table_of(kind: object) -> Table:
    if not isinstance(kind, type) or kind not in _TABLES:
        names = ", ".join(cls.__name__ for cls in _TABLES)
        raise TypeError(f"a save holds one of {names}; not {getattr(kind, '__name__', kind)!r}")
    return _TABLES[kind]


def _write(table: Table, value: object, cache: Cache) -> Data:
    draft = Draft(cache)
    fields = table.write(value, draft)
    draft.finish()
    return {"format": FORMAT, "version": draft.version, "kind": table.name, **fields}


def _open_envelope(data: object, table: Table) -> Field:
    save = Field(data)
    if save["format"].text() != FORMAT:
        raise save["format"].error(f"not a {FORMAT} save")
    version = save["version"].integer()
    if version > NEWEST:
        raise save["version"].error(
            f"this save has the newer version {version}; upgrade golf-engine to open it"
        )
    if version < 1:
        raise save["version"].error(f"there is no version {version}")
    if (kind := save["kind"].text()) != table.name:
        raise save["kind"].error(f"expected {table.name!r}, found {kind[:40]!r}")
    return Field(data, version=version)
