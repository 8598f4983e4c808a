import gc
import os

import pytest
from hypothesis import HealthCheck, settings

from golf_engine.solver import backend as current_backend
from tests.helpers import FakeClock

settings.register_profile(
    "golf",
    deadline=None,
    derandomize=bool(os.environ.get("CI")),
    database=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("golf")


def pytest_collection_finish():
    gc.freeze()  # or each full collection would walk through every test and module again


@pytest.fixture
def needs_c():
    """With GOLF_ENGINE_BACKEND=c, as in CI, a missing extension fails here and is not skipped."""
    if current_backend() != "c":
        pytest.skip("the C extension is not in use")


@pytest.fixture(params=["c", "python"])
def backend(request, monkeypatch):
    """Runs a test once with each search."""
    if request.param == "c":
        request.getfixturevalue("needs_c")
    monkeypatch.setenv("GOLF_ENGINE_BACKEND", request.param)
    return request.param


@pytest.fixture
def clock():
    return FakeClock()
