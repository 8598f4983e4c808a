"""A Profile against a simple model, and against a twin that is restored for every call."""

from collections import Counter

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from golf_engine import Deal, IllegalMoveError, Level, MemoryStore, Profile, RuleSet, Status
from tests.helpers import FakeClock, deal

LEVELS = [Level.EASY, Level.NORMAL, Level.HARD, Level("once", RuleSet.STRICT, allow_undo=False)]
DEALS = [Deal.numbered(5), deal("7H 6C / 5C | 4S | 8D 4D"), deal("3D 2C | AS | KD")]
in_play = precondition(lambda self: self.level is not None)


class Machine(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.millis = 1_700_000_000_000
        self.clock = FakeClock(self.millis / 1000)
        self.store, self.twin_store = MemoryStore(), MemoryStore()
        self.profile = Profile.open(self.store, clock=self.clock)
        self.level, self.over, self.paused, self.counted = None, True, False, False
        self.record = Counter()

    def twin(self):
        return Profile.open(self.twin_store, clock=self.clock, keep_running=True)

    def both(self, action):
        action(self.twin())
        action(self.profile)

    def end(self, won):
        if not self.over and self.counted:
            self.record[self.level.name, won] += 1
        self.over, self.paused = True, False

    @rule(level=st.sampled_from(LEVELS), cards=st.sampled_from(DEALS), counted=st.booleans())
    def new_game(self, level, cards, counted):
        self.both(lambda profile: profile.new_game(level, cards, counted=counted))
        self.end(won=False)
        self.level, self.counted, self.over = level, counted, False
        self.elapsed = self.charged = self.most = self.moves = 0

    def step(self, action, allowed):
        allowed = allowed and not self.paused and not self.over
        for profile in (self.twin(), self.profile):
            try:
                action(profile.game)
            except IllegalMoveError:
                assert not allowed
            else:
                assert allowed
        state = self.profile.game.state
        self.moves += allowed
        self.most = max(self.most, state.cards_played)
        if state.status is Status.WON or (
            state.status is Status.STUCK and not self.level.allow_undo
        ):
            self.end(won=state.status is Status.WON)

    @in_play
    @rule(picks=st.lists(st.integers(0, 2), max_size=4))
    def move(self, picks):
        for pick in picks:
            if moves := self.profile.game.state.legal_moves():
                move = moves[pick % len(moves)]
                self.step(lambda game: game.apply(move), allowed=True)  # noqa: B023

    @in_play
    @rule()
    def undo(self):
        possible = self.level.allow_undo and bool(self.profile.game.state.moves)
        self.step(lambda game: game.undo(), possible)

    @in_play
    @rule()
    def redo(self):
        self.step(lambda game: game.redo(), self.profile.game.can_redo)

    @in_play
    @rule(pause=st.booleans())
    def pause_or_resume(self, pause):
        self.both(lambda profile: profile.game.pause() if pause else profile.game.resume())
        self.paused = pause and not self.over

    @in_play
    @rule()
    def give_up(self):
        self.both(lambda profile: profile.game.give_up())
        self.end(won=False)

    @rule(millis=st.sampled_from([100, 29_900, 30_000]) | st.integers(0, 100_000))
    def wait(self, millis):
        self.millis += millis
        self.clock.now = self.millis / 1000
        if not self.over and not self.paused:
            for _ in range((self.elapsed + millis) // 30_000 - self.elapsed // 30_000):
                self.charged = min(self.charged + 30, 10 * self.most)
            self.elapsed += millis

    @rule()
    def save(self):
        self.both(Profile.save)

    @in_play
    @rule(closed_for=st.integers(0, 100_000))
    def close_and_reopen(self, closed_for):
        self.profile.save()
        self.twin().game.pause()
        self.paused = not self.over
        self.wait(closed_for)
        self.profile = Profile.open(self.store, clock=self.clock)

    @invariant()
    def matches_the_model(self):
        for profile in (self.profile, self.twin()):
            for level in LEVELS:
                stats = profile.stats(level)
                assert stats.wins == self.record[level.name, True]
                assert stats.losses == self.record[level.name, False]
            assert profile.can_continue == (not self.over)
            if game := profile.game:
                assert (game.paused, game.move_count) == (self.paused, self.moves)
                assert game.seconds == self.elapsed / 1000
                bonus = 0 if game.state.cards_left else 600_000 // max(1, self.elapsed // 1000)
                earned = max(0, 10 * game.state.cards_played - self.charged)
                assert game.score.points == earned + bonus
                assert (game.state, game.can_redo) == (
                    self.twin().game.state,
                    self.twin().game.can_redo,
                )


TestMachine = Machine.TestCase
TestMachine.settings = settings(max_examples=150, stateful_step_count=40)
