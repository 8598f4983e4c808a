"""Telling a front end what has happened."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Generic, TypeVar

from golf_engine._checks import function

Event = TypeVar("Event")
Call = Callable[[], object]


def call_each(calls: Iterable[Call]) -> None:
    """Make every call, whatever the others do, and then raise the first error."""
    errors = []
    for call in calls:
        try:
            call()
        except Exception as error:
            errors.append(error)
    if errors:
        for other in errors[1:]:
            errors[0].add_note(f"A subscriber also raised {other!r}")
        raise errors[0]


class Subscribers(Generic[Event]):
    """The callbacks that want to hear of one kind of event."""

    def __init__(self) -> None:
        self._callbacks: dict[object, Callable[[Event], object]] = {}

    def add(self, callback: Callable[[Event], object]) -> Callable[[], None]:
        """Add `callback`, and return a function that removes it."""
        function("callback", callback)
        token = object()
        self._callbacks[token] = callback

        def unsubscribe() -> None:
            self._callbacks.pop(token, None)

        return unsubscribe

    def tell(self, event: Event) -> None:
        """Call each callback that is still subscribed when its turn comes."""
        call_each(
            partial(callback, event)
            for token, callback in list(self._callbacks.items())
            if token in self._callbacks
        )
