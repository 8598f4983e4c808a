"""What a player has played so far, and how each game's result enters it."""

from __future__ import annotations

from collections.abc import Mapping

import attrs

from golf_engine._game.game import Game
from golf_engine._game.names import as_saved
from golf_engine._game.record import Stats, with_result


@attrs.frozen(kw_only=True)
class Career:
    """The latest game and the record. It is replaced whole, so that its parts always agree."""

    game: Game | None = None
    counted: bool = False
    entered: bool = False  # whether the game has ended and its result has been dealt with
    deals_started: int = 0
    record: Mapping[str, Stats] = attrs.Factory(dict)

    def stats(self, name: str) -> Stats:
        """The record under a level's name."""
        return self.record.get(as_saved(name)) or Stats()

    def up_to_date(self) -> Career:
        """This career with the game's result in it. However often it is asked, that is once."""
        if self.entered or self.game is None or (result := self.game.result) is None:
            return self
        name, record = as_saved(self.game.level.name), dict(self.record)
        if self.counted:
            record[name] = with_result(self.stats(name), result)
        return attrs.evolve(self, entered=True, record=record)

    def with_game(self, game: Game, *, counted: bool) -> Career:
        """This career as `game` begins. The one before it must have ended."""
        return attrs.evolve(
            self.up_to_date(),
            game=game,
            counted=counted,
            entered=False,
            deals_started=self.deals_started + 1,
        )
