"""Downloads with time-outs, bounded retries and revalidation."""

import os
import re
import sqlite3
import time
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import requests
import requests_cache

from deckcli import __version__
from deckcli.base import places
from deckcli.cards.sources.download.origins import CHUNK, Validators, keep
from deckcli.cards.sources.download.source import MissingError, Source, SourceError

ATTEMPTS = 3
PAUSE_SECONDS = 0.5
_FAILURES_IN_A_ROW = 3
"""After this many files fail, a site is not asked for its other hundred."""
_GITHUB = "api.github.com"
_LOGIN = re.compile(r"(?<=://)([^/:]*):?([^/]*)@")
_CONDITIONS = {"ETag": "If-None-Match", "Last-Modified": "If-Modified-Since"}


class _PassingError(SourceError):
    """A failure that another attempt may not meet."""


class Web:
    def __init__(self, mirror: str | None, timeout: float) -> None:
        self._base = _LOGIN.sub("", mirror, count=1).rstrip("/") + "/" if mirror else "https://"
        self.live = not mirror
        self.name = self._base if mirror else "the upstream sources"
        self._timeout = timeout
        self._failures: Counter[str] = Counter()
        self._cached = _cached_session()
        # requests-cache holds a whole body in memory, several times over, so the bulk files go past it.
        self._plain = requests.Session()
        for session in (self._cached, self._plain):
            session.headers["User-Agent"] = f"deckcli/{__version__}"
            # Out of the URL, a mirror's password reaches neither the cache nor a report.
            if login := _LOGIN.search(mirror or ""):
                session.auth = (unquote(login[1]), unquote(login[2]))

    def close(self) -> None:
        self._cached.close()
        self._plain.close()

    def forget(self, source: Source[Any]) -> None:
        self._cached.cache.delete(urls=self._urls(source))

    def fetch(self, source: Source[Any], target: Path, validators: Validators) -> Validators | None:
        site = "/".join(source.address.split("/")[:2])  # unrelated projects share a host
        if self._failures[site] >= _FAILURES_IN_A_ROW:
            raise SourceError(f"not tried, as {site} keeps failing")
        problem = ""
        for attempt in range(ATTEMPTS):
            time.sleep(PAUSE_SECONDS * attempt)
            try:
                result = self._first_found(source, target, validators)
            except _PassingError as error:
                problem = str(error)
            else:
                self._failures[site] = 0
                return result
        self._failures[site] += 1
        raise SourceError(f"{problem}, in {ATTEMPTS} attempts")

    def _urls(self, source: Source[Any]) -> list[str]:
        url = self._base + source.address
        return [url + source.query] if self.live else [url, f"{url}.gz"]

    def _first_found(
        self, source: Source[Any], target: Path, validators: Validators
    ) -> Validators | None:
        *others, last = self._urls(source)
        for url in others:
            with suppress(MissingError):
                return self._download(url, source, target, validators)
        return self._download(last, source, target, validators)

    def _download(
        self, url: str, source: Source[Any], target: Path, validators: Validators
    ) -> Validators | None:
        headers = {}
        if source.bulk and validators.get("url") == url:
            headers = {
                condition: validators[name]
                for name, condition in _CONDITIONS.items()
                if name in validators
            }
        if url.startswith(f"https://{_GITHUB}/") and (
            token := os.environ.get("GITHUB_TOKEN", "").strip()
        ):
            headers["Authorization"] = f"Bearer {token}"
        session = self._plain if source.bulk else self._cached
        try:
            with session.get(
                url, headers=headers, timeout=self._timeout, stream=source.bulk
            ) as response:
                if response.status_code == 304 and source.bulk and headers:
                    return None
                _check_status(response)
                keep(response.iter_content(CHUNK), target, source.bulk)
                fresh = {
                    name: response.headers[name] for name in _CONDITIONS if name in response.headers
                }
                return {"url": url, **fresh}
        except requests.exceptions.ChunkedEncodingError:
            raise _PassingError("the download was cut off") from None
        except (requests.Timeout, requests.ConnectionError) as error:
            # requests reports a time-out in the middle of a body as a failure to connect.
            silent = isinstance(error, requests.Timeout) or "timed out" in str(error)
            raise _PassingError(
                f"no answer in {self._timeout:g} seconds" if silent else "no connection"
            ) from None
        except (requests.RequestException, ValueError) as error:
            raise SourceError(f"the request failed ({type(error).__name__})") from None


def _check_status(response: requests.Response) -> None:
    status = response.status_code
    if status in (404, 410):
        raise MissingError(f"HTTP {status}")
    if status != 200:
        raise (_PassingError if status >= 500 or status in (408, 429) else SourceError)(
            f"HTTP {status}"
        )


def _cached_session() -> requests_cache.CachedSession:
    """Every use asks the server whether the file has changed. A damaged cache is thrown away."""
    path = places.home() / "cache" / "http.sqlite"
    if path.exists() and not _is_sound(path):
        path.unlink()
    return requests_cache.CachedSession(
        path, serializer="json", expire_after=requests_cache.EXPIRE_IMMEDIATELY
    )


def _is_sound(database: Path) -> bool:
    with suppress(sqlite3.DatabaseError), closing(sqlite3.connect(database)) as connection:
        return connection.execute("PRAGMA quick_check").fetchall() == [("ok",)]
    return False
