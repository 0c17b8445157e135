import os
import shutil
import threading

import pytest

from deckcli.cards.sources import sync as syncing
from deckcli.cards.sources.download import sizes, web
from deckcli.cards.sources.yugioh import ban_list_vetting, ban_lists, known_cards
from deckcli.services.workspace import Workspace
from tests.cards.sources.mirror import Mirror
from tests.cards.sources.upstream import Upstream


@pytest.fixture
def upstream(monkeypatch, bundle):
    """The made-up files. A sync of them makes no pauses, and adds no starter cards.

    It does not expect them to be as large as the real ones, or like the bundled ones.
    """
    monkeypatch.setattr(web, "PAUSE_SECONDS", 0)
    monkeypatch.setattr(syncing, "starter_files", lambda game: [])
    monkeypatch.setattr(sizes, "LEAST_SHARE_OF_KNOWN", 0)
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)
    return Upstream()


@pytest.fixture
def bundle(monkeypatch, tmp_path_factory):
    """Say which cards and ban lists deckcli was released with. At first there are none."""
    path = tmp_path_factory.mktemp("bundled") / "konami-ids.json"
    monkeypatch.setattr(known_cards, "bundled_path", lambda: path)

    def bundle(cards=(), **lists_by_series):
        known_cards.write_known_cards(path, cards)
        monkeypatch.setattr(
            ban_list_vetting, "bundled_lists", lambda series: lists_by_series.get(series.name, {})
        )

    bundle()
    return bundle


@pytest.fixture
def mirror(upstream, monkeypatch):
    """A loopback server. Requests are slow, so only two of the series of ban lists are synced."""
    two_series = [series for series in ban_lists.SERIES if series.name in ("tcg", "genesys")]
    monkeypatch.setattr(ban_lists, "SERIES", two_series)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with Mirror(upstream) as mirror:
        threading.Thread(
            target=mirror.serve_forever, kwargs={"poll_interval": 0.02}, daemon=True
        ).start()
        yield mirror
        mirror.resume.set()
        mirror.shutdown()


@pytest.fixture
def sync(upstream, tmp_path_factory):
    """Sync from a folder that has the upstream's files as they now are, and give the problems."""

    def sync(save_to=None):
        folder = upstream.write(tmp_path_factory.mktemp("copy"))
        return syncing.sync(Workspace().games, str(folder), save_to=save_to).problems

    return sync


@pytest.fixture
def run_sync(upstream, run, tmp_path_factory):
    """Run `db sync` on a folder that has the upstream's files as they now are."""

    def run_sync(*options):
        folder = upstream.write(tmp_path_factory.mktemp("copy"))
        return run("db", "sync", "--from", folder, *options)

    return run_sync


@pytest.fixture
def download(mirror, run):
    """Run `db sync` against the loopback mirror, whose log then has only this run's requests."""

    def download(*options):
        mirror.log.clear()
        return run("db", "sync", "--from", mirror.url, *options)

    return download


@pytest.fixture
def move_home(monkeypatch, tmp_path_factory, warm_home):
    """Go on with a home that has never synced, as on another machine."""

    def move_home():
        other_home = tmp_path_factory.mktemp("other")
        shutil.copytree(warm_home / "cache", other_home / "cache")
        monkeypatch.setenv("DECKCLI_HOME", str(other_home))

    return move_home


@pytest.fixture(scope="session")
def made_up_catalogues(tmp_path_factory):
    """By game id, after a sync of the made-up files that adds the starter cards."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DECKCLI_HOME", str(tmp_path_factory.mktemp("made-up")))
        folder = Upstream().write(tmp_path_factory.mktemp("copy"))
        syncing.sync(Workspace().games, str(folder))
        workspace = Workspace()
        return {game_id: workspace.catalogues[game_id] for game_id in ("ygo", "dm")}
