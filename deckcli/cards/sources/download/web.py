"""Downloads with time-outs, bounded retries and revalidation."""

import os
import re
import time
from collections import Counter
from collections.abc import Generator
from contextlib import closing, suppress
from http import HTTPStatus
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import requests

from deckcli import __version__
from deckcli.cards.sources.download.http_cache import is_intact, open_cached_session
from deckcli.cards.sources.download.origins import Validators, write_download
from deckcli.cards.sources.download.pacing import PIECE_BYTES, TooSlowError, paced
from deckcli.cards.sources.download.source import MissingFileError, Source, SourceError

ATTEMPTS = 3
PAUSE_SECONDS = 0.5
_MAX_FAILURES_IN_A_ROW = 3
"""After this many files fail, a site is not asked for its other hundred."""
_GITHUB_API = "https://api.github.com/"
_LOGIN = re.compile(r"(?<=://)(?P<user>[^/:]*):?(?P<password>[^/]*)@")
"""The `user:password@` of a URL."""
_CONDITIONAL_HEADERS = {"ETag": "If-None-Match", "Last-Modified": "If-Modified-Since"}
"""For a header of a response, the header that asks whether the file has changed since."""


class _TemporaryError(SourceError):
    """A failure that another attempt may not meet."""


class _NotModifiedError(Exception):
    """The server's file is the one that the validators describe."""


class WebOrigin:
    """A mirror's server, or the sources themselves if there is no mirror."""

    def __init__(self, mirror: str | None, timeout: float) -> None:
        self.is_live = not mirror
        self._timeout = timeout
        self._failures_by_site: Counter[str] = Counter()
        if mirror:
            # Out of the URL, a mirror's password reaches neither the cache nor a report.
            self._base_url = _LOGIN.sub("", mirror, count=1).rstrip("/") + "/"
            self.name = self._base_url
        else:
            self._base_url = "https://"
            self.name = "the upstream sources"

        self._cached_session = open_cached_session(timeout)
        self._bulk_session = requests.Session()
        self._bulk_session.hooks["response"].append(_skip_body_of_redirect)
        login = _LOGIN.search(mirror or "")
        for session in (self._cached_session, self._bulk_session):
            session.headers["User-Agent"] = f"deckcli/{__version__}"
            if login:
                session.auth = (unquote(login["user"]), unquote(login["password"]))

    def fetch(self, source: Source[Any], target: Path, validators: Validators) -> Validators | None:
        site = _site_of(source)
        if self._failures_by_site[site] >= _MAX_FAILURES_IN_A_ROW:
            raise SourceError(f"not tried, as {site} keeps failing")
        last_cause = ""
        for attempt in range(ATTEMPTS):
            time.sleep(PAUSE_SECONDS * attempt)
            try:
                new_validators = self._download_from_any_url(source, target, validators)
            except _TemporaryError as error:
                last_cause = str(error)
                continue
            except TooSlowError:  # another attempt would take as long
                self._failures_by_site[site] += 1
                raise
            self._failures_by_site[site] = 0
            return new_validators
        self._failures_by_site[site] += 1
        raise SourceError(f"{last_cause}, in {ATTEMPTS} attempts")

    def forget(self, source: Source[Any]) -> None:
        self._cached_session.cache.delete(urls=self._urls(source))

    def close(self) -> None:
        self._cached_session.close()
        self._bulk_session.close()

    def _urls(self, source: Source[Any]) -> list[str]:
        url = self._base_url + source.address
        if self.is_live:
            return [url + source.query_string]
        return [url, f"{url}.gz"]

    def _download_from_any_url(
        self, source: Source[Any], target: Path, validators: Validators
    ) -> Validators | None:
        urls = self._urls(source)
        for url in urls[:-1]:
            with suppress(MissingFileError):
                return self._download(url, source, target, validators)
        return self._download(urls[-1], source, target, validators)

    def _download(
        self, url: str, source: Source[Any], target: Path, validators: Validators
    ) -> Validators | None:
        try:
            if source.bulk:
                return self._download_bulk(url, target, validators)
            return self._download_through_cache(url, target)
        except (requests.RequestException, ValueError) as error:
            raise self._as_source_error(error) from None

    def _download_through_cache(self, url: str, target: Path) -> Validators:
        """The cache keeps the validators, and gives its own copy of a file that is unchanged."""
        headers = _request_headers(url, validators={})
        response = self._cached_session.get(url, headers=headers, timeout=self._timeout)
        _check_status(response.status_code)
        if not is_intact(response):
            self._cached_session.cache.delete(urls=[url])
            raise _TemporaryError("the cached copy is damaged")
        write_download([response.content], target, bulk=False)
        return {}

    def _download_bulk(self, url: str, target: Path, validators: Validators) -> Validators | None:
        new_validators: Validators = {}
        pieces = self._request(url, validators, new_validators)
        try:
            with closing(paced(pieces, self._timeout)) as timely_pieces:
                write_download(timely_pieces, target, bulk=True)
        except _NotModifiedError:
            return None
        return new_validators

    def _request(
        self, url: str, validators: Validators, new_validators: Validators
    ) -> Generator[bytes, None, None]:
        """The pieces of a file. Fills `new_validators` before the first."""
        headers = _request_headers(url, validators)
        is_conditional = any(header in headers for header in _CONDITIONAL_HEADERS.values())
        response = self._bulk_session.get(url, headers=headers, timeout=self._timeout, stream=True)
        with response:
            if is_conditional and response.status_code == HTTPStatus.NOT_MODIFIED:
                raise _NotModifiedError
            _check_status(response.status_code)
            new_validators.update(_validators_of(url, response))
            yield from response.iter_content(PIECE_BYTES)

    def _as_source_error(self, error: Exception) -> SourceError:
        if isinstance(error, requests.exceptions.ChunkedEncodingError):
            return _TemporaryError("the download was cut off")
        if not isinstance(error, requests.Timeout | requests.ConnectionError):
            return SourceError(f"the request failed ({type(error).__name__})")
        # requests reports a time-out in the middle of a body as a failure to connect.
        if isinstance(error, requests.Timeout) or "timed out" in str(error):
            return _TemporaryError(f"no answer in {self._timeout:g} seconds")
        return _TemporaryError("no connection")


def _site_of(source: Source[Any]) -> str:
    """The host and the first folder, as unrelated projects share a host."""
    return "/".join(source.address.split("/")[:2])


def _request_headers(url: str, validators: Validators) -> dict[str, str]:
    headers = {}
    if validators.get("url") == url:
        for response_header, request_header in _CONDITIONAL_HEADERS.items():
            if response_header in validators:
                headers[request_header] = validators[response_header]
    if url.startswith(_GITHUB_API):
        token = os.environ.get("GITHUB_TOKEN", "").strip()
        if token:
            headers["Authorization"] = f"Bearer {token}"
    return headers


def _validators_of(url: str, response: requests.Response) -> Validators:
    validators = {"url": url}
    for header in _CONDITIONAL_HEADERS:
        if header in response.headers:
            validators[header] = response.headers[header]
    return validators


def _check_status(status: int) -> None:
    if status == HTTPStatus.OK:
        return
    cause = f"HTTP {status}"
    if status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
        raise MissingFileError(cause)
    is_server_error = status >= HTTPStatus.INTERNAL_SERVER_ERROR
    if is_server_error or status in (HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_MANY_REQUESTS):
        raise _TemporaryError(cause)
    raise SourceError(cause)


def _skip_body_of_redirect(response: requests.Response, **options: Any) -> None:
    """requests would read it into memory, however long it is."""
    if response.is_redirect:
        response.close()
