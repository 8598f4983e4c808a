"""What a class gains by being public: its public module's name, and pickles that are checked."""

import inspect
import sys
from typing import Any

import attrs

_STAMP = "__release__"


class Release(str):
    """The stamp on a pickle. Releases before 0.3 lack this class, so they cannot load one."""


def publish(module_name: str) -> None:
    """Make the classes that a module holds its own, in tracebacks, `help()` and pickles.

    `typing.get_type_hints` then looks for quoted names there, so a file that declares public
    fields does without `from __future__ import annotations`.
    """
    module, release = sys.modules[module_name], Release(sys.modules["golf_engine"].__version__)
    for _, kind in inspect.getmembers(module, inspect.isclass):
        kind.__module__ = module_name
        if attrs.has(kind):  # enums, errors and stores hold only what they were made from
            _stamp_pickles(kind, release)


def _stamp_pickles(kind: Any, release: Release) -> None:
    """A pickle holds private fields, to which another release may give another meaning."""
    get_fields = kind.__getstate__
    set_fields = getattr(kind, "__setstate__", lambda self, fields: self.__dict__.update(fields))

    def get_state(self: object) -> dict[str, object]:
        return {**get_fields(self), _STAMP: release}

    def set_state(self: object, state: dict[str, object]) -> None:
        fields = dict(state)
        stamp = fields.pop(_STAMP, None)
        if stamp != release and type(self).__getstate__ is get_state:  # a subclass may omit it
            from pickle import UnpicklingError  # would slow `import golf_engine`

            raise UnpicklingError(
                f"this {kind.__name__} was pickled by another release than golf-engine {release};"
                " load it with that release, and keep it with golf_engine.dumps"
            )
        set_fields(self, fields)

    kind.__getstate__, kind.__setstate__ = get_state, set_state
