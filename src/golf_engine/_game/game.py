"""One game in progress, with its clock, score and result."""

from __future__ import annotations

from collections.abc import Callable
from copy import copy

import attrs

from golf_engine._checks import assemble, instance
from golf_engine._errors import IllegalMoveError, Refusal
from golf_engine._game.clock import Clock, Stopwatch
from golf_engine._game.levels import Level, admit
from golf_engine._game.record import GameResult
from golf_engine._game.snapshot import Snapshot
from golf_engine._game.subscribers import Subscriber, Subscribers
from golf_engine._table.deals import Deal
from golf_engine._table.moves import DRAW, Move, Play
from golf_engine._table.position import Status
from golf_engine._table.scoring import Score
from golf_engine._table.state import GameState
from golf_engine._table.undo import Step, UndoLog


def _do_nothing() -> None:
    pass


@attrs.define(init=False, eq=False, repr=False, slots=False, match_args=False)
class Game:
    """A deal being played at a level. Its clock starts at once.

    Without a `deal` the level supplies one. `clock` returns seconds, and stands in for real
    time. A move that is refused raises IllegalMoveError and changes nothing.
    """

    _level: Level
    _log: UndoLog
    _move_count: int
    _last_score: Score
    _gave_up: bool
    _watch: Stopwatch
    _subscribers: Subscribers = attrs.Factory(Subscribers)
    _save: Callable[[], None] = _do_nothing

    def __init__(self, level: Level, deal: Deal | None = None, *, clock: Clock | None = None):
        instance("level", level, Level)
        deal = level.new_deal() if deal is None else admit(level, deal)
        state = GameState.start(deal, level.rules)
        score = level.scorer.score(state, 0.0)
        self.__attrs_init__(level, UndoLog(state), 0, score, False, Stopwatch(clock))
        self.resume()

    @property
    def level(self) -> Level:
        """The level being played."""
        return self._level

    @property
    def state(self) -> GameState:
        """The position now."""
        return self._log.state

    @property
    def move_count(self) -> int:
        """How many plays, draws, undos and redos have been made."""
        return self._move_count

    @property
    def seconds(self) -> float:
        """The time played, without pauses."""
        return self._watch.read()

    @property
    def score(self) -> Score:
        """The score now."""
        return self._score_at(self.seconds)

    @property
    def paused(self) -> bool:
        """Whether the game waits for `resume`. One that has ended is not paused."""
        return not self._watch.running and not self._over

    @property
    def can_undo(self) -> bool:
        """Whether `undo` would succeed now."""
        return self._log.can_undo and self._obstacle(undoing=True) is None

    @property
    def can_redo(self) -> bool:
        """Whether `redo` would succeed now."""
        return self._log.can_redo and self._obstacle(undoing=True) is None

    @property
    def result(self) -> GameResult | None:
        """None until the game is won, given up, or stuck at a level without undo."""
        if not self._over:
            return None
        return GameResult(
            won=self.state.status is Status.WON,
            score=self.score,
            move_count=self._move_count,
            stock_left=len(self.state.stock),
        )

    def play(self, column: int) -> Step:
        """Play the exposed card of `column`, counted from 0."""
        return self.apply(Play(column))

    def draw(self) -> Step:
        """Turn the next stock card."""
        return self.apply(DRAW)

    def apply(self, move: Move) -> Step:
        """Make a Play or a Draw."""
        instance("move", move, Move)
        return self._step(lambda: self._log.apply(move), undoing=False)

    def undo(self) -> Step:
        """Take the last move back. The time it took stays spent."""
        return self._step(self._log.undo, undoing=True)

    def redo(self) -> Step:
        """Make the last undone move again."""
        return self._step(self._log.redo, undoing=True)

    def pause(self) -> None:
        """Stop the clock, if it runs. A paused game takes no move."""
        if self._watch.running:
            self._watch.stop()
            self._save()

    def resume(self) -> None:
        """Start the clock again, if the game is paused."""
        if self.paused:
            self._watch.start()
            self._save()

    def give_up(self) -> None:
        """End the game as a loss, unless it has already ended."""
        if not self._over:
            self._watch.stop()
            self._gave_up = True
            self._save()

    def subscribe(self, callback: Subscriber) -> Callable[[], None]:
        """Call `callback(step)` after each move, undo and redo. Returns a way to unsubscribe.

        If a callback raises, the move stands, the others are called, and then the error
        reaches whoever made the move.
        """
        return self._subscribers.add(callback)

    @property
    def _over(self) -> bool:
        status = self.state.status
        lost = status is Status.STUCK and not self._level.allow_undo
        return status is Status.WON or lost or self._gave_up

    def _obstacle(self, *, undoing: bool) -> IllegalMoveError | None:
        if self._over:
            return IllegalMoveError(Refusal.GAME_OVER, "the game is over")
        if self.paused:
            return IllegalMoveError(Refusal.PAUSED, "the game is paused")
        if undoing and not self._level.allow_undo:
            return IllegalMoveError(Refusal.UNDO_DISABLED, "this level has no undo")
        return None

    def _step(self, make: Callable[[], Step], *, undoing: bool) -> Step:
        if obstacle := self._obstacle(undoing=undoing):
            raise obstacle
        seconds = self.seconds
        step = make()
        self._move_count += 1
        self._last_score = self._score_at(seconds)
        self._watch.running = not self._over
        failure = None
        try:
            self._save()
        except Exception as error:  # the move stands, so the front end must still hear of it
            failure = error
        self._subscribers.announce(step, failure)
        return step

    def _score_at(self, seconds: float) -> Score:
        return self._level.scorer.score(self.state, seconds, previous=self._last_score)

    def __getstate__(self) -> dict[str, object]:
        """A copy or a pickle is a game of its own, with no profile and no subscribers."""
        own = {"_log": copy(self._log), "_watch": copy(self._watch)}
        return {**vars(self), **own, "_subscribers": Subscribers(), "_save": _do_nothing}

    def __repr__(self) -> str:
        phase = "over" if self._over else "paused" if self.paused else "running"
        return f"<Game {self._level.name}, {phase}: {self.state.cards_left} left>"


# The ways in for saves and profiles.


def snapshot_of(game: Game) -> Snapshot:
    """All that a save must hold of `game`."""
    score = game.score
    return Snapshot(
        level=game.level,
        log=game._log,
        move_count=game.move_count,
        most_played=score.most_played,
        time_penalty=score.time_penalty,
        seconds=score.seconds,
        saved_at=game._watch.stamp(),
        paused=game.paused,
        gave_up=game._gave_up,
    )


def restore(snapshot: Snapshot, clock: Clock | None, *, keep_running: bool) -> Game:
    """The game in `snapshot`. Its deal is not proved winnable again."""
    level, log, watch = snapshot.level, snapshot.log, Stopwatch(clock, snapshot.seconds)
    score = attrs.evolve(
        level.scorer.score(log.state, watch.read()),
        time_penalty=snapshot.time_penalty,
        most_played=snapshot.most_played,
    )
    game = assemble(Game, level, log, snapshot.move_count, score, snapshot.gave_up, watch)
    if keep_running and not snapshot.paused and not game._over:
        game._watch = Stopwatch(clock, snapshot.seconds, since=snapshot.saved_at)
    return game


def attach(game: Game, save: Callable[[], None]) -> None:
    """Have `game` call `save` after each change, before any subscriber."""
    game._save = save
