"""Telling a front end about steps."""

from collections import deque
from collections.abc import Callable

from golf_engine._checks import function
from golf_engine._table.undo import Step

Subscriber = Callable[[Step], object]


class Subscribers:
    """Callbacks that each hear every step, in order, whatever the others do."""

    def __init__(self) -> None:
        self._callbacks: dict[object, Subscriber] = {}
        self._waiting: deque[Step] = deque()

    def add(self, callback: Subscriber) -> Callable[[], None]:
        """Add `callback`, and return a function that removes it."""
        function("callback", callback)
        token = object()
        self._callbacks[token] = callback

        def unsubscribe() -> None:
            self._callbacks.pop(token, None)

        return unsubscribe

    def announce(self, step: Step, error: Exception | None = None) -> None:
        """Call every callback, then raise `error`, or else the first that a callback raised."""
        errors = [] if error is None else [error]
        self._waiting.append(step)
        # A step that a callback makes waits until everyone has heard the one before it.
        if len(self._waiting) == 1:
            try:
                while self._waiting:
                    errors += self._deliver(self._waiting[0])
                    self._waiting.popleft()
            finally:
                self._waiting.clear()
        if errors:
            for other in errors[1:]:
                errors[0].add_note(f"A subscriber also raised {other!r}")
            raise errors[0]

    def _deliver(self, step: Step) -> list[Exception]:
        errors = []
        for token, callback in list(self._callbacks.items()):
            try:
                if token in self._callbacks:
                    callback(step)
            except Exception as error:
                errors.append(error)
        return errors
