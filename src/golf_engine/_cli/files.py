"""Reading a table from a file or from standard input."""

from collections.abc import Callable
from typing import TypeVar

from golf_engine import FormatError
from golf_engine._cli.streams import read_bytes

T = TypeVar("T")

_ENOUGH_BYTES = 2**20  # far past any board, and it stops an endless stream


def read_file(name: str, reader: Callable[[bytes], T]) -> T:
    """What `reader` makes of the file, or for "-" of standard input. An error names it."""
    if name == "-":
        name, data = "standard input", read_bytes(_ENOUGH_BYTES)
    else:
        with open(name, "rb") as file:
            data = file.read(_ENOUGH_BYTES)
    try:
        return reader(data)
    except FormatError as error:
        pointer = " (see --level)" * ("layout" in str(error))  # the library's word for it
        raise FormatError(f"{name}: {error}{pointer}") from None
