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
    """`faults` maps the start of an address to a fault, or to a list of them that is used up one request at a time.

    A fault is an HTTP status, `silent`, `stalled`, `cut-off`, `empty`, `half` or `html`. A stalled download stops
    half way and sets `stalled`; it and a silent one go on once `resume` is set.
    """

    def __init__(self, upstream):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.upstream = upstream
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.faults = {}
        self.log = []
        self.stalled, self.resume = threading.Event(), threading.Event()

    def fault_for(self, address):
        fault = next(
            (fault for start, fault in self.faults.items() if address.startswith(start)), None
        )
        return (fault.pop(0) if fault else None) if isinstance(fault, list) else fault

    def asked(self, start):
        return [request.address for request in self.log if request.address.startswith(start)]

    def downloaded(self):
        return [request.address for request in self.log if request.status == 200]


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        mirror, address = self.server, self.path[1:]
        body, fault = mirror.upstream.files.get(address), mirror.fault_for(address)
        status = fault if isinstance(fault, int) else 404 if body is None else 200
        body = body if status == 200 else b""
        body = {"empty": b"", "half": body[: len(body) // 2], "html": b"<html>Log in</html>"}.get(
            fault, body
        )
        etag = f'"{hashlib.sha1(body).hexdigest()}"'
        if status == 200 and not fault and self.headers["If-None-Match"] == etag:
            status, body = 304, b""
        mirror.log.append(Request(address, status, self.headers["Authorization"]))
        with suppress(ConnectionError):
            self._answer(status, etag, body, fault)

    def _answer(self, status, etag, body, fault):
        if fault == "silent":
            self.server.resume.wait(30)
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

    def log_message(self, *_):
        pass
