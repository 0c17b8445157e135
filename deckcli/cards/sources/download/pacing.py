"""Gives up on a server that is too slow.

A socket's time-out starts again with every byte, even among the headers. So a thread does the
reading, and the sync waits for it by the clock.
"""

import queue
import threading
import time
from collections.abc import Generator, Iterable
from contextlib import closing, suppress

from deckcli.cards.sources.download.source import SourceError

PIECE_BYTES = 16 * 1024
_LEAST_BYTES_PER_SECOND = 5 * 1024
_MOST_SECONDS = 3600
_HEAD_START_SECONDS = 0.5
"""Lets the socket's own time-out come first, which tells a silent server from a slow one."""
_MOST_PIECES_WAITING = 64
_POLL_SECONDS = 0.1

_Message = bytes | BaseException | None
"""A piece, the error that ended the download, or None at its end."""


class TooSlowError(SourceError):
    """The server keeps sending, too slowly to finish."""


def paced(pieces: Generator[bytes, None, None], timeout: float) -> Generator[bytes, None, None]:
    """The same pieces, as long as each comes within `timeout` and their average rate holds up."""
    reader = _Reader(pieces)
    reader.start()
    try:
        yield from _receive(reader.messages, timeout)
    finally:
        reader.is_abandoned.set()


def _receive(messages: queue.Queue[_Message], timeout: float) -> Iterable[bytes]:
    start = time.monotonic()
    patience = timeout + _HEAD_START_SECONDS
    received = 0
    while True:
        elapsed = time.monotonic() - start
        if elapsed > _MOST_SECONDS:
            raise TooSlowError("too slow: not finished after an hour")
        seconds_left = patience + received / _LEAST_BYTES_PER_SECOND - elapsed
        try:
            message = messages.get(timeout=max(0, min(patience, seconds_left)))
        except queue.Empty:
            raise TooSlowError(_slowness(timeout, is_behind=seconds_left <= patience)) from None
        if message is None:
            return
        if isinstance(message, BaseException):
            raise message
        received += len(message)
        yield message


def _slowness(timeout: float, is_behind: bool) -> str:
    if is_behind:
        return f"too slow: under {_LEAST_BYTES_PER_SECOND // 1024} KiB a second"
    return f"too slow: under {PIECE_BYTES // 1024} KiB in {timeout:g} seconds"


class _Reader(threading.Thread):
    def __init__(self, pieces: Generator[bytes, None, None]) -> None:
        super().__init__(daemon=True)  # one that waits for a server must not keep deckcli running
        self.messages: queue.Queue[_Message] = queue.Queue(_MOST_PIECES_WAITING)
        self.is_abandoned = threading.Event()
        self._pieces = pieces

    def run(self) -> None:
        try:
            with closing(self._pieces):
                for piece in self._pieces:
                    self._send(piece)
                    if self.is_abandoned.is_set():
                        return
        except BaseException as error:
            self._send(error)
        else:
            self._send(None)

    def _send(self, message: _Message) -> None:
        while not self.is_abandoned.is_set():
            with suppress(queue.Full):
                self.messages.put(message, timeout=_POLL_SECONDS)
                return
