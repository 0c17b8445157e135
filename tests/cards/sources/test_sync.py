"""A sync as a whole: what it reports, and syncs that are stopped, overlap or mend damage."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event

import pytest

from deckcli.cards.catalogue import building
from deckcli.cards.sources import sync as syncing
from deckcli.cards.sources.download import web
from deckcli.cards.sources.game_sources import find_game_sources
from deckcli.services.workspace import Workspace
from tests.cards.sources.outcomes import error_lines
from tests.cards.sources.stored import catalogue, identities, temporary_files
from tests.cards.sources.upstream import (
    CARDS,
    RUSH,
    TAKEN,
    card,
    deck,
)
from tests.support import rules, sample

NEW_CARD = card("Fresh Fork", 990, 73000000)


def test_the_games_folders_are_found_and_the_one_that_dates_a_mirror_is_first():
    game_ids = [sources.game_id for sources in find_game_sources()]
    assert game_ids[0] == "ygo"
    assert sorted(game_ids) == sorted(game.id for game in Workspace().games if game.synced)


def test_a_sync_reports_progress_and_what_it_stored(run_sync, run, run_json):
    result = run_sync()
    assert result.exit_code == 0
    assert "Yu-Gi-Oh! cards..." in result.stderr
    assert result.stderr.splitlines().count("tcg lists...") == 1
    assert result.stdout == run("db", "status").stdout
    assert TAKEN in result.stdout

    stored = {}
    for store in run_json("db", "status")["card_data"]:
        stored[store["game"]] = (store["kind"], store["cards"], store["as_of"])
    assert stored["ygo"] == ("synced", 52, TAKEN)
    assert stored["dm"] == ("synced", 15, TAKEN)


def test_status_before_a_sync_says_what_to_do(run):
    result = run("db", "status")
    assert result.exit_code == 0
    assert "starter" in result.stdout
    assert "deckcli db sync" in result.stdout


def interrupt(*arguments, **options):
    raise KeyboardInterrupt


def interrupt_download(chunks, target, bulk):
    target.write_bytes(next(chunks)[:99])
    interrupt()


@pytest.mark.parametrize("moment", sample(["downloading", "building"], 1))
def test_an_interrupted_sync_leaves_the_previous_data(
    upstream, download, mirror, home, monkeypatch, moment
):
    download()
    before = identities()
    upstream.add_card(NEW_CARD)
    with monkeypatch.context() as patch:
        if moment == "downloading":
            patch.setattr(web, "write_download", interrupt_download)
        else:
            patch.setattr(building, "_index", interrupt)
        result = download()
    assert result.exit_code == 130
    assert error_lines(result) == ["error: interrupted"]
    assert identities() == before
    assert not temporary_files(home)

    assert download().exit_code == 0
    assert mirror.downloaded() == ([CARDS] if moment == "downloading" else [])
    assert catalogue().find("Fresh Fork").keys


def test_a_killed_sync_leaves_the_previous_data_and_no_lock(upstream, sync, mirror, home):
    sync()
    before = identities()
    upstream.add_card(NEW_CARD)
    mirror.faults = {RUSH: "stalled"}
    command = [sys.executable, "-m", "deckcli", "db", "sync", "--from", mirror.url]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        stalled = mirror.stalled.wait(30)
        process.kill()
    assert stalled
    assert identities() == before

    half_built = home / "catalogue" / ".ygo.sqlite.0badf00d.tmp"
    half_built.write_text("as a kill while building leaves it")
    sync()
    assert catalogue().find("Fresh Fork").keys
    assert not temporary_files(home)


def test_a_check_and_a_second_sync_during_a_sync(upstream, sync, mirror, check):
    sync()
    opened_before = catalogue()
    upstream.add_card(NEW_CARD)
    mirror.faults = {RUSH: ["stalled"]}
    waiting = Event()
    with ThreadPoolExecutor() as pool:
        first = pool.submit(syncing.sync, Workspace().games, mirror.url)
        assert mirror.stalled.wait(30)
        second = pool.submit(
            syncing.sync, Workspace().games, mirror.url, announce=lambda step: waiting.set()
        )
        assert waiting.wait(30)
        during = check(deck("1 Copper Kettle", "1 Fresh Fork"), "ygo-tcg", TAKEN)
        mirror.resume.set()
    assert rules(during) == ["banned", "unknown-card"]
    assert first.result().built == second.result().built == ["ygo", "dm"]
    assert mirror.downloaded().count(CARDS) == 1
    assert check(deck("1 Fresh Fork"), "ygo-tcg", TAKEN)["verdict"] == "legal"
    assert opened_before.find("Whisk").keys
    assert not opened_before.find("Fresh Fork").keys


def emptied(content):
    return b""


def overwritten(content):
    return b"junk" * 999


def second_half_lost(content):
    return content[: len(content) // 2].ljust(len(content), b"\xff")


@pytest.mark.parametrize("damage", sample([emptied, overwritten, second_half_lost], 1))
def test_damaged_state_gives_a_clear_error_and_a_sync_mends_it(download, run, home, damage):
    download()
    before = identities()
    for pattern in ("catalogue/*", "downloads/**/*", "cache/http.sqlite"):
        for path in home.glob(pattern):
            if path.is_file():
                path.write_bytes(damage(path.read_bytes()))

    Path("deck.txt").write_text(deck())
    for result in (run("check", "deck.txt", "-f", "ygo-tcg"), run("db", "status")):
        assert result.exit_code == 2
        assert "is damaged" in result.stderr
        assert "deckcli db sync" in result.stderr

    assert download().exit_code == 0
    assert identities() == before
