"""Rows as CSV. Before Python 3.12 the csv module cannot both quote text and leave None blank."""

from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator, Sequence


def csv_lines(
    keys: Sequence[str], rows: Iterable[Iterable[object]], labels: Iterable[str]
) -> Iterator[bytes]:
    """The file, line by line. `labels` are the users' texts that occur in the rows."""
    if not all(text.isascii() for text in (*keys, *labels)):
        yield BOM_UTF8  # Excel needs the mark to read other characters than ASCII
    yield _line(keys)
    yield from map(_line, rows)


def _line(values: Iterable[object]) -> bytes:
    return (",".join(map(_field, values)) + "\r\n").encode()


def _field(value: object) -> str:
    if isinstance(value, str):
        return '"' + _inert(value).replace('"', '""') + '"'
    return "" if value is None else str(value)


def _inert(text: str) -> str:
    """`text` in a form that no spreadsheet takes for a formula."""
    risky = text.lstrip().startswith(("=", "+", "-", "@")) or text.startswith(("\t", "\r"))
    return "'" + text if risky else text
