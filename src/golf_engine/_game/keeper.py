"""Who saves a game's changes, and tells the front end of them in order."""

from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

from golf_engine._game.subscribers import Call, Subscribers, call_each


class News(NamedTuple):
    """An event, and who is to hear of it."""

    subscribers: Subscribers[Any]
    event: object


def _save_nothing() -> None:
    pass


class Keeper:
    """A profile has one keeper for all its games. A game on its own has one that saves nothing."""

    def __init__(self, save: Callable[[], None] = _save_nothing) -> None:
        self.save = save
        self._waiting: deque[News] = deque()  # the first is being told

    def report(self, news: list[News]) -> None:
        """Save, and then tell `news`. A change stands if its save fails, so it is told even so."""
        call_each([self.save, partial(self._announce, news)])

    def _announce(self, news: list[News]) -> None:
        if self._waiting:  # what a callback causes waits until all have heard what came before
            self._waiting.extend(news)
            return
        try:
            self._waiting.extend(news)
            call_each(self._turns())
        finally:
            self._waiting.clear()

    def _turns(self) -> Iterator[Call]:
        while self._waiting:
            news = self._waiting[0]
            yield partial(news.subscribers.tell, news.event)
            self._waiting.popleft()
