"""A player: the game in progress, the record and the settings, saved as one document."""

from __future__ import annotations

import os
from collections.abc import Callable
from copy import copy
from typing import TypeVar, overload

import attrs

from golf_engine._checks import assemble, instance
from golf_engine._errors import FormatError, StorageError
from golf_engine._game.career import Career
from golf_engine._game.clock import Clock
from golf_engine._game.game import Game, abandon, attach
from golf_engine._game.keeper import Keeper
from golf_engine._game.levels import Level
from golf_engine._game.names import as_saved
from golf_engine._game.record import Stats
from golf_engine._game.subscribers import Subscribers
from golf_engine._saves.fields import Field
from golf_engine._saves.game_format import read_career, write_career
from golf_engine._saves.saves import check_clock_options
from golf_engine._saves.settings import json_copy, shaped_like
from golf_engine._saves.store_calls import check_not_async, read_from, write_to
from golf_engine._saves.stores import FileStore, Store
from golf_engine._saves.text import SAVE_LIMIT, decode, parse_json, to_json
from golf_engine._saves.versions import Draft, unseal
from golf_engine._table.deals import Deal
from golf_engine._table.undo import Step

T = TypeVar("T")

_DEALS_WITH_HELP = 2
_ROOM_TO_PLAY = 20_000  # bytes that settings must leave free for games and records


@attrs.define(init=False, eq=False, repr=False, slots=False, match_args=False)
class Profile:
    """A player's game, record and settings, saved after every change.

    When a save raises StorageError, the change stands in memory and the next save catches up.
    """

    _store: Store
    _clock: Clock | None
    _stored: str | None  # what the store held when last seen
    _in_doubt: str | None = None  # a write that raised, and may have gone through all the same
    _career: Career = attrs.Factory(Career)
    _settings: dict[str, object] = attrs.Factory(dict)
    _subscribers: Subscribers[Step] = attrs.Factory(Subscribers)
    _keeper: Keeper = attrs.Factory(lambda self: Keeper(self.save), takes_self=True)

    def __init__(self) -> None:
        raise TypeError("call Profile.open(path), or Profile.open(MemoryStore())")

    @staticmethod
    def open(
        store: str | os.PathLike[str] | Store,
        *,
        clock: Clock | None = None,
        keep_running: bool = False,
    ) -> Profile:
        """Open the profile at a path or in a Store. With nothing there, it is a new player.

        `clock` and `keep_running` are as for `loads`. A damaged profile raises FormatError.
        """
        check_clock_options(clock, keep_running)
        if isinstance(store, str | os.PathLike):
            store = FileStore(store)
        elif not isinstance(store, Store):
            raise TypeError(f"store must be a path or a Store, not {type(store).__name__}")
        check_not_async(store)
        profile = assemble(Profile, store, clock, read_from(store))
        if profile._stored is not None:
            try:
                save = unseal(parse_json(decode(profile._stored, SAVE_LIMIT)), "profile")
                profile._load(save, keep_running)
            except FormatError as error:
                where = store.path if isinstance(store, FileStore) else type(store).__name__
                raise FormatError(f"{where}: {error}") from None
        return profile

    @property
    def game(self) -> Game | None:
        """The latest game, finished or not."""
        return self._career.game

    @property
    def can_continue(self) -> bool:
        """Whether there is an unfinished game."""
        return self.game is not None and self.game.result is None

    @property
    def show_help(self) -> bool:
        """Whether to remind the player of the rule: until the third deal begins."""
        return self._career.deals_started <= _DEALS_WITH_HELP

    def new_game(self, level: Level, deal: Deal | None = None, *, counted: bool = True) -> Game:
        """Start a game. An unfinished one is given up, as a loss at its own level.

        With `counted=False` the new game is practice, and stays out of the record.
        """
        instance("counted", counted, bool)
        game = Game(level, deal, clock=self._clock)
        if self.game is not None and self.can_continue:
            abandon(self.game)  # one save will do for both games
        self._adopt(self._career.with_game(game, counted=counted))
        self.save()
        return game

    def stats(self, level: Level | str) -> Stats:
        """The record at a level, or under a level's name."""
        name = level if isinstance(level, str) else instance("level", level, Level).name
        return self._up_to_date().stats(name)

    @overload
    def get(self, key: str, default: None = None) -> object: ...
    @overload
    def get(self, key: str, default: T) -> T: ...
    def get(self, key: str, default: object = None) -> object:
        """A copy of a setting. Gives `default` if it is unset, or not of the default's type."""
        key = as_saved(instance("key", key, str))
        if key not in self._settings:
            return default
        return shaped_like(json_copy(self._settings[key]), default)

    def set(self, key: str, value: object) -> None:
        """Keep a setting, which must be a JSON value and fit in the save."""
        settings = {**self._settings, as_saved(instance("key", key, str)): json_copy(value)}
        growth = len(to_json(settings)) - len(to_json(self._settings))
        if growth > 0 and len(self._dump()) + growth > SAVE_LIMIT - _ROOM_TO_PLAY:
            raise ValueError(
                f"setting {key[:40]!r} is too large: a profile's limit is {SAVE_LIMIT:,} bytes"
            )
        self._settings = settings
        self.save()

    def subscribe(self, callback: Callable[[Step], object]) -> Callable[[], None]:
        """As `Game.subscribe`, for this game and every later one."""
        return self._subscribers.add(callback)

    def save(self) -> None:
        """Write to the store now. Every change does so by itself."""
        text = self._dump()
        if len(text) > SAVE_LIMIT:
            raise StorageError(f"the profile has outgrown its limit of {SAVE_LIMIT:,} bytes")
        if self._in_doubt is not None and read_from(self._store) == self._in_doubt:
            self._stored = self._in_doubt
        self._in_doubt = text
        write_to(self._store, text, self._stored)
        self._stored, self._in_doubt = text, None

    def _adopt(self, career: Career) -> None:
        if career.game is not None:
            attach(career.game, self._keeper)
            career.game.subscribe(self._subscribers.tell)
        self._career = career

    def _up_to_date(self) -> Career:
        # A result enters when it is first needed, so nothing can come between a win and its count.
        self._career = self._career.up_to_date()
        return self._career

    def _dump(self) -> str:
        draft = Draft()
        body = write_career(self._up_to_date(), draft)
        body["settings"] = self._settings
        return to_json(draft.seal("profile", body))

    def _load(self, save: Field, keep_running: bool) -> None:
        self._adopt(read_career(save, self._clock, keep_running))
        self._settings = {
            key: setting.build(json_copy, setting.value)
            for key, setting in save["settings"].members().items()
        }

    def __getstate__(self) -> dict[str, object]:
        """A copy is like a second window on the store, with a game and subscribers of its own."""
        career = attrs.evolve(self._career, game=copy(self.game))
        return {**vars(self), "_career": career, "_subscribers": Subscribers(), "_keeper": None}

    def __setstate__(self, state: dict[str, object]) -> None:
        vars(self).update(state, _keeper=Keeper(self.save))
        self._adopt(self._career)

    def __repr__(self) -> str:
        return f"<Profile in {self._store!r}>"
