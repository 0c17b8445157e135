"""The HTTP cache of the small files, which spares downloading those that have not changed.

requests-cache holds a whole body in memory, several times over, so bulk files do not come this way.
"""

import hashlib
import io
import sqlite3
from collections.abc import Generator
from contextlib import closing
from http import HTTPStatus
from pathlib import Path
from typing import Any

import requests
import requests_cache
from requests.adapters import HTTPAdapter
from urllib3 import HTTPResponse

from deckcli.base import places
from deckcli.cards.sources.download.origins import limit_size
from deckcli.cards.sources.download.pacing import PIECE_BYTES, paced

_HEADERS_OF_THE_ENCODED_BODY = ("content-encoding", "content-length", "transfer-encoding")
_CHECKSUM_HEADER = "X-Deckcli-Checksum"
"""Added to a response as it arrives, so that it is cached along with the body."""


def open_cached_session(timeout: float) -> requests_cache.CachedSession:
    """Every use asks the server whether the file has changed. A damaged cache is thrown away."""
    path = places.cache_folder() / "http.sqlite"
    if path.exists() and _is_damaged(path):
        path.unlink()
    session = requests_cache.CachedSession(
        path, serializer="json", expire_after=requests_cache.EXPIRE_IMMEDIATELY
    )
    adapter = _BoundedAdapter(timeout)
    session.mount("https://", adapter)
    session.mount("http://", adapter)
    return session


def is_intact(response: requests.Response) -> bool:
    """Whether a body is still as the server sent it, though it may have come from the cache."""
    return response.headers.get(_CHECKSUM_HEADER) == hashlib.sha256(response.content).hexdigest()


class _BoundedAdapter(HTTPAdapter):
    """Reads a body within the limits of time and size. The cache would read it with none."""

    def __init__(self, timeout: float) -> None:
        super().__init__()
        self._timeout = timeout

    def send(
        self, request: requests.PreparedRequest, *arguments: Any, **options: Any
    ) -> requests.Response:
        responses = []
        send_to_server = super().send

        def pieces() -> Generator[bytes, None, None]:
            with send_to_server(request, *arguments, **options) as response:
                responses.append(response)
                if response.ok and not response.is_redirect:
                    yield from response.iter_content(PIECE_BYTES)

        with closing(paced(pieces(), self._timeout)) as timely_pieces:
            body = b"".join(limit_size(timely_pieces, bulk=False))
        return self.build_response(request, _with_body(responses[0], body))


def _with_body(response: requests.Response, body: bytes) -> HTTPResponse:
    """The same response, to be read from memory."""
    headers = {}
    for name, value in response.headers.items():
        if name.lower() not in _HEADERS_OF_THE_ENCODED_BODY:
            headers[name] = value
    if response.status_code == HTTPStatus.OK:
        headers[_CHECKSUM_HEADER] = hashlib.sha256(body).hexdigest()
    return HTTPResponse(
        body=io.BytesIO(body),
        headers=headers,
        status=response.status_code,
        reason=response.reason,
        preload_content=False,
    )


def _is_damaged(database: Path) -> bool:
    try:
        with closing(sqlite3.connect(database)) as connection:
            return connection.execute("PRAGMA quick_check").fetchall() != [("ok",)]
    except sqlite3.DatabaseError:
        return True
