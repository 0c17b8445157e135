import os
import threading

import pytest

from deckcli.cards.sources import sync as syncing
from deckcli.cards.sources.download import web
from deckcli.services.workspace import Workspace
from tests.cards.sources.mirror import Mirror
from tests.cards.sources.upstream import Upstream


@pytest.fixture
def upstream(monkeypatch):
    """The made-up files. A sync of them makes no pauses, and adds no starter cards."""
    monkeypatch.setattr(web, "PAUSE_SECONDS", 0)
    monkeypatch.setattr(syncing, "starter_files", lambda game: [])
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)
    return Upstream()


@pytest.fixture
def mirror(upstream, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with Mirror(upstream) as mirror:
        threading.Thread(target=mirror.serve_forever, args=[0.005], daemon=True).start()
        yield mirror
        mirror.resume.set()
        mirror.shutdown()


@pytest.fixture
def sync(upstream, tmp_path_factory):
    """Sync from a folder that has the upstream's files as they now are, and give the problems."""

    def sync(**options):
        return syncing.sync(
            Workspace().games, str(upstream.write(tmp_path_factory.mktemp("copy"))), **options
        ).problems

    return sync


@pytest.fixture
def download(mirror, run):
    """Run `db sync` against the loopback mirror, whose log then has only this run's requests."""

    def download(*options):
        mirror.log.clear()
        return run("db", "sync", "--from", mirror.url, *options)

    return download
