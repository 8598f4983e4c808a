import pytest

from golf_engine import MemoryStore, Profile, StorageError


class FlakyStore(MemoryStore):
    fail = None  # "before" or "after" the text is kept

    def write(self, text, previous):
        if self.fail != "before":
            super().write(text, previous)
        if self.fail:
            raise StorageError("the disk is full")


@pytest.fixture
def store():
    return FlakyStore()


@pytest.fixture
def reopen(store, clock):
    return lambda: Profile.open(store, clock=clock)


@pytest.fixture
def profile(reopen):
    return reopen()
