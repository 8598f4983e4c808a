"""Calling a front end's own store, so that one which cannot work says so."""

import inspect

from golf_engine._saves.stores import Store


def check_not_async(store: Store) -> None:
    """Refuse a store with an `async def`, before anything is played that it would lose."""
    for method in ("read", "write"):
        if inspect.iscoroutinefunction(getattr(store, method)):
            raise _misfit(store, f"{method} is async")


def read_from(store: Store) -> str | None:
    """What `store` holds. Encoded text passes too, as it does in `loads`."""
    text = store.read()
    _check_done(store, "read", text)
    if not isinstance(text, str | bytes | bytearray | None):
        raise _misfit(store, f"read returned {type(text).__name__}, not text or None")
    return text


def write_to(store: Store, text: str, previous: str | None) -> None:
    """Have `store` replace `previous` by `text`."""
    _check_done(store, "write", store.write(text, previous))  # type: ignore[func-returns-value]


def _check_done(store: Store, method: str, result: object) -> None:
    # A task or a future is already on its way; anything else would wait for ever to be awaited.
    if (
        result is not None
        and inspect.isawaitable(result)
        and not hasattr(result, "add_done_callback")
    ):
        if inspect.iscoroutine(result):
            result.close()
        raise _misfit(store, f"{method} is async")


def _misfit(store: Store, fault: str) -> TypeError:
    return TypeError(
        f"{type(store).__name__}.{fault}. A store reads and writes text before it returns;"
        ' for storage that cannot, see "An async server" in docs/recipes.md'
    )
