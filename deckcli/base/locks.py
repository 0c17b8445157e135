"""Makes commands take turns at reading, changing and writing a file, so that no change is lost.

The lock is the system's own, on the file's folder. It outlasts the rename that replaces the file,
leaves nothing behind, needs no writable home, and ends with the process however that ends.
"""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from deckcli.base.errors import DeckcliError

MOST_SECONDS = 120.0
"""How long a command waits for its turn."""
QUIET_SECONDS = 2.0
_SECONDS_BETWEEN_TRIES = 0.02

_HELD_FOLDERS: ContextVar[frozenset[str]] = ContextVar("held_folders", default=frozenset())
_ANNOUNCE: ContextVar[Callable[[str], None] | None] = ContextVar("announce", default=None)


@contextmanager
def announcing_waits(announce: Callable[[str], None]) -> Iterator[None]:
    """Within the block, `announce` is given a message when a wait for a lock turns out long."""
    token = _ANNOUNCE.set(announce)
    try:
        yield
    finally:
        _ANNOUNCE.reset(token)


@contextmanager
def changing(path: str | Path) -> Iterator[None]:
    """Hold this from before a file is read until it is written. It may be nested."""
    folder = os.path.dirname(os.path.realpath(path))
    held_folders = _HELD_FOLDERS.get()
    if folder in held_folders:
        yield
        return

    with _folder_lock(folder) as try_to_lock:
        _wait_for_turn(try_to_lock, path)
        token = _HELD_FOLDERS.set(held_folders | {folder})
        try:
            yield
        finally:
            _HELD_FOLDERS.reset(token)


def _wait_for_turn(try_to_lock: Callable[[], bool], path: str | Path) -> None:
    start = time.monotonic()
    announce = _ANNOUNCE.get()
    while not try_to_lock():
        waited = time.monotonic() - start
        if waited >= MOST_SECONDS:
            raise DeckcliError(
                f"{path} was not changed, as another command is still at work in its folder; "
                "try again when that has finished"
            )
        if announce and waited >= QUIET_SECONDS:
            announce(f"waiting for another command to finish in the folder of {path}")
            announce = None
        time.sleep(_SECONDS_BETWEEN_TRIES)


# `_folder_lock` yields a function that says whether the command may go ahead. Where a folder cannot
# be locked at all, it may: if the folder is missing or closed, reading or writing gives the cause.
if sys.platform == "win32":

    @contextmanager
    def _folder_lock(folder: str) -> Iterator[Callable[[], bool]]:
        """Windows cannot lock a folder, so a temporary file stands for it."""
        import hashlib
        import tempfile

        from filelock import FileLock, Timeout

        digest = hashlib.sha256(os.fsencode(os.path.normcase(folder))).hexdigest()
        lock = FileLock(os.path.join(tempfile.gettempdir(), f"deckcli-{digest}.lock"))

        def try_to_lock() -> bool:
            try:
                lock.acquire(timeout=0)
            except OSError as error:
                return not isinstance(error, Timeout)
            return True

        try:
            yield try_to_lock
        finally:
            lock.release()

else:

    @contextmanager
    def _folder_lock(folder: str) -> Iterator[Callable[[], bool]]:
        import fcntl

        try:
            descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
        except OSError:
            descriptor = None

        def try_to_lock() -> bool:
            if descriptor is None:
                return True
            try:
                fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except OSError as error:
                return not isinstance(error, BlockingIOError)
            return True

        try:
            yield try_to_lock
        finally:
            if descriptor is not None:
                os.close(descriptor)
