"""Saving and loading values of every kind."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from golf_engine._checks import function, instance
from golf_engine._game.clock import Clock
from golf_engine._game.game import Game
from golf_engine._game.levels import Level
from golf_engine._game.record import GameResult, Stats
from golf_engine._game.rounds import Round
from golf_engine._saves import game_format as games
from golf_engine._saves import table_format as tables
from golf_engine._saves.text import SAVE_LIMIT, decode, parse_json, to_json
from golf_engine._saves.versions import Data, Draft, unseal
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


class _Form(NamedTuple):
    kind: str
    write: Callable[[Any, Draft], Data]
    read: Callable[..., Any]


_FORMS: dict[type, _Form] = {
    Deal: _Form("deal", tables.write_deal, tables.read_deal),
    RuleSet: _Form("rule-set", tables.write_rules, tables.read_rules),
    GameState: _Form("game-state", tables.write_state, tables.read_state),
    PlayerView: _Form("player-view", tables.write_view, tables.read_view),
    UndoLog: _Form("undo-log", tables.write_log, tables.read_log),
    Scorer: _Form("scorer", games.write_scorer, games.read_scorer),
    Score: _Form("score", games.write_plain, games.read_score),
    Level: _Form("level", games.write_level, games.read_level),
    Game: _Form("game", games.write_game, games.read_game),
    GameResult: _Form("game-result", games.write_plain, games.read_result),
    Stats: _Form("stats", games.write_stats, games.read_stats),
    Round: _Form("round", games.write_round, games.read_round),
}


def dumps(value: Savable) -> str:
    """Save `value` as JSON."""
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
    form, draft = _form_of(type(value)), Draft()
    return draft.seal(form.kind, form.write(value, draft))


def from_dict(
    data: object, kind: type[S], *, clock: Clock | None = None, keep_running: bool = False
) -> S:
    """As `loads`, from what `to_dict` gave."""
    form = _form_of(kind)
    check_clock_options(clock, keep_running)
    field = unseal(data, form.kind)
    value: S = form.read(field, clock, keep_running) if kind is Game else form.read(field)
    return value


def check_clock_options(clock: Clock | None, keep_running: bool) -> None:
    """Refuse bad options before a save can be blamed for them."""
    instance("keep_running", keep_running, bool)
    if clock is not None:
        function("clock", clock)


def _form_of(kind: object) -> _Form:
    if not isinstance(kind, type) or kind not in _FORMS:
        names = ", ".join(savable.__name__ for savable in _FORMS)
        raise TypeError(f"a save holds one of {names}; not {getattr(kind, '__name__', kind)!r}")
    return _FORMS[kind]
