"""Reading JSON data that may be damaged, so that every error names its field."""

from collections.abc import Callable, Mapping
from typing import Any, ParamSpec, TypeVar

from golf_engine._checks import LARGEST
from golf_engine._errors import FormatError

P = ParamSpec("P")
T = TypeVar("T")

_JSON_NAMES: dict[type, str] = {
    type(None): "null",
    bool: "true or false",
    int: "a number",
    float: "a number",
    str: "a string",
    list: "a list",
    dict: "an object",
}


class Field:
    """A JSON value and the path to it, such as "deal.columns[2]", in a save of some `version`."""

    __slots__ = ("path", "value", "version")

    def __init__(self, value: object, path: str = "", version: int = 1) -> None:
        self.value = value
        self.path = path
        self.version = version

    def error(self, why: str) -> FormatError:
        """An error that blames this field."""
        return FormatError(f"{self.path}: {why}" if self.path else why)

    def build(self, make: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Call into the engine, and blame this field for whatever it refuses."""
        try:
            return make(*args, **kwargs)
        except (TypeError, ValueError) as error:
            raise self.error(str(error)) from None

    def at(self, key: str) -> "Field":
        """A field of an object, whose value is None if it is missing."""
        path = f"{self.path}.{key}" if self.path else key
        return Field(self.expect(dict, Mapping).get(key), path, self.version)

    def __getitem__(self, key: str) -> "Field":
        field = self.at(key)
        if field.value is None and key not in self.expect(dict, Mapping):
            raise field.error("this field is missing")
        return field

    def members(self) -> dict[str, "Field"]:
        """The fields of an object."""
        return {key: self[Field(key, self.path).expect(str)] for key in self.expect(dict, Mapping)}

    def items(self) -> list["Field"]:
        """The items of a list."""
        items = enumerate(self.expect(list, tuple))
        return [Field(item, f"{self.path}[{i}]", self.version) for i, item in items]

    def expect(self, kind: type, alike: type | tuple[()] = ()) -> Any:
        """The value, if it is of a `kind` that JSON has, or of one `alike`."""
        if not isinstance(self.value, (kind, alike)):
            raise self._expected(kind)
        return self.value

    def integer(self) -> int:
        """A whole number, which a database may have written as 3.0."""
        number = self._number()
        if not number.is_integer():
            raise self.error(f"expected a whole number, found {number}")
        return int(number)

    def seconds(self) -> float:
        """A time."""
        number = self._number()
        if number < 0:
            raise self.error(f"a time cannot be negative, found {number}")
        return number

    def _number(self) -> float:
        if isinstance(self.value, bool) or not isinstance(self.value, int | float):
            raise self._expected(float)
        if not -LARGEST <= self.value <= LARGEST:
            raise self.error("the number is NaN, infinite or too large")
        return float(self.value)

    def _expected(self, kind: type) -> FormatError:
        found = _JSON_NAMES.get(type(self.value), type(self.value).__name__)
        return self.error(f"expected {_JSON_NAMES[kind]}, found {found}")
