"""Who saves a game's changes, and tells the front end of them in order."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from golf_engine._game.subscribers import Call, Subscribers, call_each

_MOST_ENDINGS_IN_A_ROW = 100


class News(NamedTuple):
    """An event, and who is to hear of it."""

    subscribers: Subscribers[Any]
    event: object
    dealt_over: bool = False  # of an ending: whether a new game was the cause


def _save_nothing() -> None:
    pass


class Keeper:
    """A profile has one keeper for all its games. A game on its own has one that saves nothing."""

    def __init__(self, save: Callable[[], None] = _save_nothing) -> None:
        self.save = save
        self.endings: Subscribers[Any] = Subscribers()
        self._waiting: deque[News] = deque()  # the first is being told
        self._endings_told = 0  # since the front end last had control

    def check_may_deal(self) -> None:
        """Refuse a new game to a callback for endings that would never stop starting them."""
        if not self._waiting or self._waiting[0].subscribers is not self.endings:
            return
        if self._waiting[0].dealt_over:
            raise ValueError(
                "this game was dealt over, and profile.game is already the next;"
                " starting another from on_end would never end"
            )
        if self._endings_told > _MOST_ENDINGS_IN_A_ROW:
            raise ValueError(
                f"on_end has started {_MOST_ENDINGS_IN_A_ROW} games in a row that ended at once;"
                " start them from a loop of your own"
            )

    def report(self, news: list[News]) -> None:
        """Save, and then tell `news`. A change stands if its save fails, so it is told even so."""
        call_each([self.save, partial(self._announce, news)])

    def save_after(self, interrupt: BaseException) -> None:
        """Make the save that `interrupt` may have cut off, since no other may follow."""
        from traceback import clear_frames  # few programs come here

        # A frame that was cut off may keep a generator alive, and with it the store's lock.
        clear_frames(interrupt.__traceback__)
        with suppress(Exception):
            self.save()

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
        self._endings_told = 0
        while self._waiting:
            news = self._waiting[0]
            self._endings_told += news.subscribers is self.endings
            yield partial(news.subscribers.tell, news.event)
            self._waiting.popleft()
