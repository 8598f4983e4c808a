"""Loading the C extension. `.ci/packages` also runs this file on the newest Python."""

import importlib.machinery
import os
import shutil
from pathlib import Path

import pytest

import golf_engine
from tests.helpers import run_python


@pytest.mark.parametrize(
    ("extension", "why"),
    [(None, "installed without C"), (b"no machine code", "the C extension did not load: ")],
    ids=["missing", "damaged"],
)
def test_python_stands_in_for_the_c_and_asking_for_it_says_why(tmp_path, extension, why):
    copy = tmp_path / "golf_engine"
    without_c = shutil.ignore_patterns("*.so", "*.pyd")
    shutil.copytree(Path(golf_engine.__file__).parent, copy, ignore=without_c)
    if extension:
        name = "_native" + importlib.machinery.EXTENSION_SUFFIXES[-1]
        (copy / "_search" / name).write_bytes(extension)
    code = """
        import os
        from golf_engine.solver import backend
        print(backend())
        os.environ["GOLF_ENGINE_BACKEND"] = "c"
        try:
            backend()
        except ValueError as error:
            print(error)
    """
    unasked = {**os.environ, "GOLF_ENGINE_BACKEND": "", "PYTHONPATH": str(tmp_path)}
    chosen, message = run_python(code, env=unasked).split("\n", 1)
    assert chosen == "python"
    assert why in message


def test_a_sub_interpreter_searches_in_c(needs_c):
    pytest.importorskip("_interpreters", reason="needs Python 3.13")
    inside = (
        "from golf_engine import Deal, GameState, RuleSet, solver\n"
        "state = GameState.start(Deal.numbered(5), RuleSet.STRICT)\n"
        "print(solver.backend(), solver.solve(state).verdict.value, flush=True)"
    )
    code = """
        import _interpreters, sys
        interpreter = _interpreters.create("isolated")
        assert (failure := _interpreters.exec(interpreter, sys.argv[1])) is None, failure
        _interpreters.destroy(interpreter)
    """
    assert run_python(code, inside) == "c winnable\n"
