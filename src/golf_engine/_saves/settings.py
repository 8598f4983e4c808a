"""A front end's settings, which may be any JSON values."""

import math

from golf_engine._checks import LARGEST, instance, join_surrogates, whole

_DEEPEST = 32
_KINDS = (bool, int | float, str, list | tuple, dict)


def json_copy(value: object, depth: int = 0) -> object:
    """A copy of `value` as JSON would give it back. Refuses what JSON cannot hold."""
    if depth > _DEEPEST:
        raise ValueError(f"a setting cannot be nested more than {_DEEPEST} deep")
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, str):
        return join_surrogates(value)  # an enum member becomes its value
    if isinstance(value, int):
        return whole("an integer in a setting", value, -LARGEST)
    if isinstance(value, float):
        if not math.isfinite(value):
            raise ValueError(f"a setting must be JSON, which has no {value}")
        return float(value)
    if isinstance(value, list | tuple):
        return [json_copy(item, depth + 1) for item in value]
    if isinstance(value, dict):
        members = {
            join_surrogates(instance("a key in a setting", key, str)): json_copy(item, depth + 1)
            for key, item in value.items()
        }
        if len(members) < len(value):
            raise ValueError("a setting has two keys that are the same text once they are saved")
        return members
    raise TypeError(f"a setting must be JSON, which has no {type(value).__name__}")


def shaped_like(value: object, default: object) -> object:
    """`value` in the type of `default`, or `default` where it is another kind of JSON value."""
    if _kind(default) not in (None, _kind(value)):
        return default
    # JavaScript and databases do not tell 3 from 3.0.
    if isinstance(default, float) and isinstance(value, int):
        return float(value)
    if isinstance(default, int) and isinstance(value, float) and value.is_integer():
        return int(value)
    if isinstance(default, tuple) and isinstance(value, list):
        return tuple(value)
    return value


def _kind(value: object) -> object:
    return next((kind for kind in _KINDS if isinstance(value, kind)), None)
