"""A game as plain numbers and moves, on its way to or from a save."""

import attrs

from golf_engine._checks import whole
from golf_engine._game.levels import Level
from golf_engine._table.moves import Play
from golf_engine._table.position import Status
from golf_engine._table.scoring import penalty_cap
from golf_engine._table.undo import UndoLog


@attrs.frozen(kw_only=True)
class Snapshot:
    """All that a game is rebuilt from. Refuses numbers that no play could have led to."""

    level: Level
    log: UndoLog
    move_count: int
    most_played: int
    time_penalty: int
    seconds: float
    saved_at: float
    paused: bool
    gave_up: bool

    def __attrs_post_init__(self) -> None:
        state, undone = self.log.state, self.log.redo_moves
        if undone and not self.level.allow_undo:
            raise ValueError("redo_moves must be empty at a level without undo")
        if self.gave_up and state.status is Status.WON:
            raise ValueError("gave_up must be false in a game that was won")
        whole("move_count", self.move_count, len(state.moves) + 2 * len(undone))
        furthest = state.cards_played + sum(isinstance(move, Play) for move in undone)
        whole("most_played", self.most_played, furthest, state.cards_played + state.cards_left)
        cap = penalty_cap(self.level.scorer, self.most_played)
        whole("time_penalty", self.time_penalty, 0, cap)
