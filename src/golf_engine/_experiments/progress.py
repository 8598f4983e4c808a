"""Showing how far an experiment has come."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from typing import Literal

from golf_engine._checks import function

Progress = Callable[[int, int], object]


@contextmanager
def reporter(progress: Progress | Literal[False] | None, total: int) -> Iterator[Progress]:
    """The callback to use: the caller's, one that draws a bar, or one that does nothing."""
    if progress is not None and progress is not False:
        function("progress, unless None or False,", progress)
        yield progress
    elif progress is None and _someone_is_watching() and find_spec("tqdm"):
        from tqdm import tqdm  # tqdm.auto warns in a notebook that lacks ipywidgets

        with tqdm(total=total, unit=" games", leave=False) as bar:
            yield lambda done, total: bar.update(done - bar.n)
    else:
        yield lambda done, total: None


def _someone_is_watching() -> bool:
    return "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
