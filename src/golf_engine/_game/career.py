"""What a player has played so far, and how each game's result enters it."""

from collections.abc import Mapping

import attrs

from golf_engine._checks import join_surrogates
from golf_engine._game.game import Game
from golf_engine._game.record import FULL_ROUND, Round, Stats, with_result, with_round
from golf_engine._table.position import Status


@attrs.frozen(kw_only=True, eq=False, repr=False)
class Career:
    """All that a profile saves. It is replaced whole, so its parts agree.

    While the round is unfinished, the game is one of its holes.
    """

    game: Game | None = None
    counted: bool = False
    entered: bool = False  # whether the game has ended and its result has been dealt with
    round: Round | None = None
    deals_started: int = 0
    record: Mapping[str, Stats] = attrs.Factory(dict)
    settings: Mapping[str, object] = attrs.Factory(dict)

    def __attrs_post_init__(self) -> None:
        state = self.game and self.game.state
        if state and not state.moves and state.status is Status.STUCK:
            object.__setattr__(self, "counted", False)  # a deal with no first move is no contest

    @property
    def open_round(self) -> Round | None:
        """The round, unless it is finished."""
        return None if self.round is None or self.round.finished else self.round

    def up_to_date(self) -> "Career":
        """This career with the game's result in it. However often it is asked, that is once."""
        if self.entered or self.game is None or (result := self.game.result) is None:
            return self
        name, record, round_ = join_surrogates(self.game.level.name), dict(self.record), self.round
        if self.open_round is not None:
            round_ = self.open_round.after(result)
            if round_.finished and round_.holes == FULL_ROUND:
                record[name] = with_round(record.get(name) or Stats(), round_.total)
        elif self.counted:
            record[name] = with_result(record.get(name) or Stats(), result)
        return attrs.evolve(self, entered=True, round=round_, record=record)

    def without_open_round(self) -> "Career":
        """This career with an unfinished round dropped, so that its hole counts for nothing."""
        career = self.up_to_date()
        return career if career.open_round is None else attrs.evolve(career, round=None)

    def with_game(self, game: Game, *, counted: bool, new_round: Round | None) -> "Career":
        """This career as `game` begins. The game before it must have ended."""
        career = self.up_to_date()
        round_, deals = new_round or career.round, career.deals_started + 1
        return attrs.evolve(
            career, game=game, counted=counted, entered=False, round=round_, deals_started=deals
        )
