"""The envelope around a save, and the choice of the oldest version that can hold it."""

from typing import Any

from golf_engine._saves.fields import Field

Data = dict[str, Any]

FORMAT = "golf-engine"
NEWEST = 2


class Draft:
    """A save being written. It stays version 1 until some part of it needs version 2.

    Release 0.1 ignores fields that it does not know, so version 1 must never carry them.
    """

    def __init__(self) -> None:
        self._version = 1
        self._additions: list[tuple[Data, Data]] = []

    def part(self, fields: Data, added: Data, *, is_new: bool) -> Data:
        """An object of `fields`, which gains `added` if the whole save turns out as version 2."""
        if is_new:
            self._version = 2
        self._additions.append((fields, added))
        return fields

    def seal(self, kind: str, body: Data) -> Data:
        """Finish every part, and put `body` in the envelope."""
        if self._version == 2:
            for fields, added in self._additions:
                fields.update(added)
        return {"format": FORMAT, "version": self._version, "kind": kind, **body}


def unseal(data: object, kind: str) -> Field:
    """Check the envelope and return the save's fields."""
    save = Field(data)
    if save["format"].text() != FORMAT:
        raise save["format"].error(f"not a {FORMAT} save")
    version = save["version"].integer()
    if version > NEWEST:
        raise save["version"].error(
            f"this save has the newer version {version}; upgrade golf-engine to open it"
        )
    if version < 1:
        raise save["version"].error(f"there is no version {version}")
    if save["kind"].text() != kind:
        raise save["kind"].error(f"expected {kind!r}, found {save['kind'].text()[:40]!r}")
    return Field(data, version=version)
