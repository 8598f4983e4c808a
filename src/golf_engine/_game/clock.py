"""A game's stopwatch."""

import time
from collections.abc import Callable
from copy import copy

from golf_engine._checks import LARGEST, function, real

Clock = Callable[[], float]

# Whole microseconds add up exactly, so no time depends on how often it was read or saved.
_TICKS = 1_000_000


class Stopwatch:
    """Counts the seconds that pass while it runs, and never counts backward."""

    def __init__(self, clock: Clock | None, seconds: float = 0, since: float | None = None):
        if clock is not None:
            function("clock", clock)
        self.running = False
        self.clock = clock
        self._ticks = round(seconds * _TICKS)
        self._last_reading = 0
        if since is not None:
            self.start(since)

    def start(self, since: float | None = None) -> None:
        """Run from now, or from an earlier `stamp`."""
        self._last_reading = self._now()
        self.running = True
        if since is not None:
            self._ticks += max(0, round(self.stamp() * _TICKS) - round(since * _TICKS))

    def stop(self) -> None:
        """Count up to now, and no further."""
        self.read()
        self.running = False

    def read(self) -> float:
        """The seconds counted so far."""
        if self.running:
            now = self._now()
            self._ticks, self._last_reading = self._ticks + max(0, now - self._last_reading), now
        return min(self._ticks / _TICKS, LARGEST)

    def stamp(self) -> float:
        """The moment of the last reading, in terms that another process understands."""
        return max(0.0, time.time() if self.clock is None else self._last_reading / _TICKS)

    def _now(self) -> int:
        reading = time.monotonic() if self.clock is None else self.clock()
        return round(real("the clock's reading", reading, -LARGEST) * _TICKS)

    def __reduce__(self) -> tuple[object, ...]:
        # A reading of the monotonic clock would mean nothing on another machine.
        return Stopwatch, (self.clock, self.read(), self.stamp() if self.running else None)

    def __deepcopy__(self, memo: object) -> "Stopwatch":
        return copy(self)  # with the same clock: a copy of that might stand still
