"""A loopback server for an `Upstream`, with ETags, a log of requests and faults to order."""

import hashlib
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple


class Request(NamedTuple):
    address: str
    status: int
    authorization: str | None


class Mirror(ThreadingHTTPServer):
    """`faults` maps the start of an address to a fault, or to a list with one for each request.

    A fault is an HTTP status, `silent`, `stalled`, `cut-off`, `empty`, `half` or `html`. A stalled
    download stops half way and sets `stalled`. It and a silent one go on once `resume` is set.
    `slow-headers` and `slow-body` send a byte at a time, and `endless` sends without end.
    """

    def __init__(self, upstream):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.upstream = upstream
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.faults = {}
        self.log = []
        self.stalled = threading.Event()
        self.resume = threading.Event()

    def fault_for(self, address):
        for start, fault in self.faults.items():
            if not address.startswith(start):
                continue
            if not isinstance(fault, list):
                return fault
            return fault.pop(0) if fault else None
        return None

    def asked(self, start):
        return [request.address for request in self.log if request.address.startswith(start)]

    def downloaded(self):
        return [request.address for request in self.log if request.status == 200]


def _status_and_body(content, fault):
    if isinstance(fault, int):
        return fault, b""
    if content is None:
        return 404, b""
    spoilt = {"empty": b"", "half": content[: len(content) // 2], "html": b"<html>Log in</html>"}
    return 200, spoilt.get(fault, content)


_UNENDING = {
    "slow-headers": (b"HTTP/1.0 200 OK\r\nETag: ", b"x", 0.02),
    "slow-body": (b"HTTP/1.0 200 OK\r\n\r\n[", b" ", 0.02),
    "endless": (b"HTTP/1.0 200 OK\r\n\r\n[", b" " * 65536, 0),
    "endless-redirect": (b"HTTP/1.0 302 Found\r\nLocation: /gone\r\n\r\n", b" " * 1024, 0.02),
}
"""What is sent first, what is sent again and again, and the seconds in between."""


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        mirror = self.server
        address = self.path.removeprefix("/")
        fault = mirror.fault_for(address)
        status, body = _status_and_body(mirror.upstream.files.get(address), fault)
        etag = f'"{hashlib.sha1(body).hexdigest()}"'
        if status == 200 and not fault and self.headers["If-None-Match"] == etag:
            status = 304
            body = b""
        mirror.log.append(Request(address, status, self.headers["Authorization"]))
        with suppress(ConnectionError):
            self._answer(status, etag, body, fault)

    def _answer(self, status, etag, body, fault):
        if fault == "silent":
            self.server.resume.wait(30)
        if fault in _UNENDING:
            self._send_for_ever(*_UNENDING[fault])
            return
        self.send_response(status)
        self.send_header("ETag", etag)
        self.send_header("Content-Type", "application/json")
        self.send_header("Cache-Control", "max-age=600")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[: len(body) // 2])
        if fault == "stalled":
            self.server.stalled.set()
            self.server.resume.wait(30)
        if fault != "cut-off":
            self.wfile.write(body[len(body) // 2 :])

    def _send_for_ever(self, start, piece, pause):
        self.wfile.write(start)
        while not self.server.resume.wait(pause):
            self.wfile.write(piece)

    def log_message(self, *_):
        pass
