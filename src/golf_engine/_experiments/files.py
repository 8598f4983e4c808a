"""Writing a file that the user names, so that a failure leaves the earlier one whole."""

import errno
import os
import stat
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress

Content = Callable[[], Iterable[bytes]]  # gives the same bytes each time it is called

# A file may be writable though its folder is not, it is another user's, or it is mounted by itself.
_CANNOT_REPLACE = (errno.EACCES, errno.EPERM, errno.EROFS, errno.EBUSY, errno.EXDEV)


def write_whole(path: str, content: Content) -> None:
    """Write to anything that `open(path, "w")` can. An OSError names `path`."""
    try:
        if os.path.isfile(path) and not _is_a_descriptor(path):
            _rewrite(_followed(path), content)
        elif _is_new(path):
            _replace(_followed(path), content)
        else:  # a pipe or a device has nothing to keep, and for a bad path `open` says why
            with open(path, "wb") as stream:
                stream.writelines(content())
    except OSError as error:
        raise OSError(error.errno, error.strerror, path) from None


def _is_a_descriptor(path: str) -> bool:
    """Whether `path` is like /dev/stdout: a new file in its place would not be the open one."""
    folder = os.path.realpath(os.path.dirname(path))
    if folder.startswith(("/dev/", "/proc/")) and folder.endswith("/fd"):
        return True
    return os.path.islink(path) and _is_a_descriptor(os.path.join(folder, os.readlink(path)))


def _followed(path: str) -> str:
    return os.path.realpath(path) if os.path.islink(path) else path


def _is_new(path: str) -> bool:
    try:
        os.stat(path)
    except OSError as error:
        return isinstance(error, FileNotFoundError) and bool(os.path.basename(path))
    return False


def _rewrite(path: str, content: Content) -> None:
    open(path, "ab").close()  # renaming would get round a file's being read-only
    earlier = os.stat(path)
    if earlier.st_nlink == 1:  # other names would keep the old content
        try:
            return _replace(path, content, earlier)
        except OSError as error:
            if error.errno not in _CANNOT_REPLACE:
                raise
    with open(path, "rb") as file:
        backup = file.read()
    try:
        _overwrite(path, content())
    except BaseException:
        with suppress(OSError):  # it stops where the failed write did, with all before it mended
            _overwrite(path, [backup])
        raise


def _replace(path: str, content: Content, earlier: os.stat_result | None = None) -> None:
    draft = os.path.join(os.path.dirname(path), f".{os.urandom(8).hex()}.tmp")
    try:
        with open(draft, "xb") as file:
            if earlier is not None:
                _copy_access(earlier, draft)
            file.writelines(content())
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, path)
    except BaseException:
        with suppress(OSError):
            os.remove(draft)
        raise


def _copy_access(earlier: os.stat_result, draft: str) -> None:
    new = os.stat(draft)
    if sys.platform != "win32" and (new.st_uid, new.st_gid) != (earlier.st_uid, earlier.st_gid):
        os.chown(draft, earlier.st_uid, earlier.st_gid)
    if new.st_mode != earlier.st_mode:
        os.chmod(draft, stat.S_IMODE(earlier.st_mode))


def _overwrite(path: str, blocks: Iterable[bytes]) -> None:
    with open(path, "r+b") as file:  # not emptied first, so that the old content keeps its room
        file.writelines(blocks)
        file.truncate()
