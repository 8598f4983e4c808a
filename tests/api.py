"""Lists the public names and signatures. `python -m tests.api > tests/data/api.txt` pins them."""

import inspect
from enum import Enum

import golf_engine
from golf_engine import experiments, formats, solver, strategies

MODULES = [golf_engine, solver, strategies, formats, experiments]


def signature(function):
    """Without annotations, whose spelling varies between Pythons."""
    full = inspect.signature(function)
    bare = [each.replace(annotation=each.empty) for each in full.parameters.values()]
    return str(inspect.Signature(bare))


def members(cls):
    for name in sorted(dir(cls)):
        owner = next((base for base in cls.__mro__ if name in vars(base)), object)
        if not name.startswith("_") and owner.__module__.startswith("golf_engine"):
            yield name, getattr(cls, name)


def describe(name, value):
    if not isinstance(value, type):
        yield name + (signature(value) if inspect.isfunction(value) else "")
        return
    bases = [base.__name__ for base in value.__mro__[1:] if base.__name__ in vars(golf_engine)]
    if issubclass(value, Exception):
        yield f"{name}: {', '.join(base.__name__ for base in value.__bases__)}"
    elif issubclass(value, Enum):
        yield from (f"{name}.{member.name} = {member.value!r}" for member in value)
    elif name in ("Results", "Store"):  # never built by a user
        yield name
    else:
        yield name + signature(value) + "".join(f": {base}" for base in bases)
    if issubclass(value, Enum):
        found = [(key, member) for key, member in vars(value).items() if type(member) is property]
    else:
        found = members(value)
    for key, member in found:
        yield f"{name}.{key}" + (signature(member) if inspect.isfunction(member) else "")


def listing():
    return [
        f"{module.__name__}.{line}"
        for module in MODULES
        for name in sorted(module.__all__)
        for line in describe(name, getattr(module, name))
    ]


if __name__ == "__main__":
    print(*listing(), sep="\n")
