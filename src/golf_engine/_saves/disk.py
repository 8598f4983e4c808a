"""Locking a file and replacing it so that no crash can damage it, on each platform."""

import os
import stat
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from typing import BinaryIO, TypeVar

T = TypeVar("T")

# Windows refuses a file for as long as a reader or a virus scanner has it open.
_WAITS = (0.001, 0.01, 0.05, 0.1, 0.3, 0.5, 1.0) if sys.platform == "win32" else ()
_ALL_MAY_READ = 0o444

if sys.platform == "win32":
    import msvcrt

    def _lock(fd: int) -> None:
        while True:  # LK_LOCK would sleep a second at a time, and give up after ten
            with suppress(PermissionError):
                return msvcrt.locking(fd, msvcrt.LK_NBLCK, 1)
            time.sleep(0.005)

    def _unlock(fd: int) -> None:
        msvcrt.locking(fd, msvcrt.LK_UNLCK, 1)

elif sys.platform == "emscripten":

    def _lock(fd: int) -> None:
        """Pyodide has no locks, and one thread in one process needs none."""

    _unlock = _lock

else:
    import fcntl

    def _lock(fd: int) -> None:
        fcntl.flock(fd, fcntl.LOCK_EX)

    def _unlock(fd: int) -> None:
        fcntl.flock(fd, fcntl.LOCK_UN)


def read(path: str, most: int) -> bytes | None:
    """Up to `most` bytes of the file, or None if there is none."""
    try:
        with _patiently(lambda: open(path, "rb")) as file:
            return file.read(most)
    except FileNotFoundError:
        return None


def while_locked(path: str, action: Callable[[], object]) -> None:
    """Do `action` while other writers of `path` wait. The system frees a dead process's lock.

    It is no context manager, since Ctrl-C inside one can leave the lock held.
    """
    _make_folder(os.path.dirname(path))
    # Not the file itself, which each save replaces. Deleting this one would let two writers in.
    with _open_lock(_beside(path, "lock")) as lock:
        _lock(lock.fileno())
        try:
            action()
        finally:
            _unlock(lock.fileno())  # closing frees it too, but late on Windows or after a fork


def replace(path: str, data: bytes) -> None:
    """Make `data` the file's content, all or nothing. Call it inside `while_locked`."""
    draft = _beside(path, "tmp")
    with suppress(FileNotFoundError):
        os.remove(draft)  # left by a writer that was killed
    try:
        with open(draft, "xb") as file:
            with suppress(FileNotFoundError):
                _copy_access(os.stat(path), file.fileno())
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


def _open_lock(path: str) -> BinaryIO:
    """Open or create a lock file, whichever user made it."""
    with suppress(FileExistsError), open(path, "xb") as new:
        _set_mode(new.fileno(), os.fstat(new.fileno()).st_mode | _ALL_MAY_READ)
    with suppress(PermissionError):
        return open(path, "r+b")  # NFS locks only what is open for writing
    try:
        return open(path, "rb")
    except PermissionError as error:
        raise PermissionError(error.errno, f"its lock file {path} may not be read") from error


def _copy_access(old: os.stat_result, fd: int) -> None:
    """Give a new file the old one's group, owner and permissions, as far as the system allows."""
    if sys.platform != "win32":  # where a file inherits them from its folder
        with suppress(OSError):
            os.fchown(fd, -1, old.st_gid)  # any member of the group may do this,
        with suppress(OSError):
            os.fchown(fd, old.st_uid, -1)  # and only root this
    _set_mode(fd, old.st_mode | stat.S_IWUSR)


def _set_mode(fd: int, mode: int) -> None:
    if sys.platform != "win32":
        with suppress(OSError):  # a file system without permissions
            os.fchmod(fd, stat.S_IMODE(mode))


def _make_folder(folder: str) -> None:
    parent = os.path.dirname(folder)
    if parent != folder and not os.path.exists(folder):
        _make_folder(parent)
        os.makedirs(folder, exist_ok=True)
        _sync_folder(parent)


def _sync_folder(folder: str) -> None:
    # Windows and some file systems cannot flush a folder; the new file is in place either way.
    with suppress(OSError):
        fd = os.open(folder, os.O_RDONLY)
        try:
            _sync(fd)
        finally:
            os.close(fd)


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
