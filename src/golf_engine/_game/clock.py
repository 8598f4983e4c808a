"""A game's stopwatch."""

import time
from collections.abc import Callable

from golf_engine._checks import LARGEST, function, real

Clock = Callable[[], float]

# Whole microseconds add up exactly, so no time depends on how often it was read or saved.
_TICKS = 1_000_000


class Stopwatch:
    """Counts the seconds that pass while it runs, and never counts backward."""

    def __init__(self, clock: Clock | None, seconds: float = 0) -> None:
        if clock is not None:
            function("clock", clock)
        self.running = False
        self._clock = clock
        self._ticks = round(seconds * _TICKS)
        self._last_reading = 0

    def start(self, since: float | None = None) -> None:
        """Run from now, or from an earlier `stamp`."""
        self._last_reading = self._now()
        self.running = True
        if since is not None:
            self._ticks += max(0, round(self.stamp() * _TICKS) - round(since * _TICKS))

    def read(self) -> float:
        """The seconds counted so far."""
        if self.running:
            now = self._now()
            self._ticks += max(0, now - self._last_reading)
            self._last_reading = now
        return min(self._ticks / _TICKS, LARGEST)

    def stamp(self) -> float:
        """The moment of the last reading, in terms that another process understands."""
        return max(0.0, time.time() if self._clock is None else self._last_reading / _TICKS)

    def _now(self) -> int:
        reading = time.monotonic() if self._clock is None else self._clock()
        return round(real("the clock's reading", reading, -LARGEST) * _TICKS)
