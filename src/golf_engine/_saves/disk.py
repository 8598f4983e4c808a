"""Locking a file and replacing it so that no crash can damage it, on each platform."""

import os
import stat
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TypeVar

T = TypeVar("T")

# Windows refuses a file for as long as a reader or a virus scanner has it open.
_WAITS = (0.001, 0.01, 0.05, 0.1, 0.3, 0.5, 1.0) if sys.platform == "win32" else ()

if sys.platform == "win32":
    import msvcrt

    @contextmanager
    def _hold(fd: int) -> Iterator[None]:
        _patiently(lambda: msvcrt.locking(fd, msvcrt.LK_NBLCK, 1))
        try:
            yield
        finally:
            msvcrt.locking(fd, msvcrt.LK_UNLCK, 1)

    def _sync_folder(folder: str) -> None:
        """Windows cannot open a folder to flush it; NTFS journals the rename."""

else:
    import fcntl

    @contextmanager
    def _hold(fd: int) -> Iterator[None]:
        fcntl.flock(fd, fcntl.LOCK_EX)
        try:
            yield
        finally:
            fcntl.flock(fd, fcntl.LOCK_UN)

    def _sync_folder(folder: str) -> None:
        # Some file systems cannot flush a folder, and the new file is in place either way.
        with suppress(OSError):
            fd = os.open(folder, os.O_RDONLY)
            try:
                _sync(fd)
            finally:
                os.close(fd)


def read(path: str, most: int) -> bytes | None:
    """Up to `most` bytes of the file, or None if there is none."""
    try:
        with _patiently(lambda: open(path, "rb")) as file:
            return file.read(most)
    except FileNotFoundError:
        return None


@contextmanager
def locked(path: str) -> Iterator[None]:
    """Keep other writers of `path` waiting. The system frees the lock if the process dies."""
    _make_folder(os.path.dirname(path))
    # Not the file itself, which each save replaces. Deleting this one would let two writers in.
    with open(_beside(path, "lock"), "ab") as lock, _hold(lock.fileno()):
        yield


def replace(path: str, data: bytes) -> None:
    """Make `data` the file's content, all or nothing. Call it inside `locked`."""
    draft = _beside(path, "tmp")
    with suppress(FileNotFoundError):
        os.remove(draft)  # left by a writer that was killed
    try:
        with open(draft, "xb") as file:
            with suppress(OSError):  # no old file, or a file system without permissions
                os.chmod(draft, stat.S_IMODE(os.stat(path).st_mode) | stat.S_IWUSR)
            file.write(data)
            file.flush()
            _sync(file.fileno())
        _patiently(lambda: os.replace(draft, path))
    except BaseException:
        with suppress(OSError):
            os.remove(draft)
        raise
    _sync_folder(os.path.dirname(path))


def _beside(path: str, ending: str) -> str:
    folder, name = os.path.split(path)
    return os.path.join(folder, f".{name}.{ending}")


def _make_folder(folder: str) -> None:
    parent = os.path.dirname(folder)
    if parent != folder and not os.path.exists(folder):
        _make_folder(parent)
        os.makedirs(folder, exist_ok=True)
        _sync_folder(parent)


def _sync(fd: int) -> None:
    if sys.platform == "darwin":  # its fsync stops at the drive's cache
        with suppress(OSError):
            fcntl.fcntl(fd, fcntl.F_FULLFSYNC)
            return
    os.fsync(fd)


def _patiently(action: Callable[[], T]) -> T:
    for wait in _WAITS:
        with suppress(PermissionError):
            return action()
        time.sleep(wait)
    return action()
