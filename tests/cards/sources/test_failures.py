"""Downloads that fail, syncs that are stopped or overlap, and stored state that is damaged."""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event

import pytest

from deckcli.cards.catalogue import building
from deckcli.cards.sources import sync as syncing
from deckcli.cards.sources.download import web
from deckcli.services.workspace import Workspace
from tests.cards.sources.stored import catalogue, identities
from tests.cards.sources.upstream import (
    CARDS,
    CDB,
    DUEL_MASTERS,
    IGNIS,
    LISTS,
    MAPPINGS,
    RUSH,
    SET_DATES,
    TAKEN,
    card,
    deck,
)
from tests.support import rules

NEW_CARD = card("Fresh Fork", 990, 73000000)


def errors(result):
    return [line for line in result.stderr.splitlines() if line.startswith("error")]


def leftovers(home):
    return list(home.rglob("*.tmp"))


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        (500, "HTTP 500"),
        (404, "HTTP 404"),
        ("silent", "no answer in 0.2 seconds"),
        ("stalled", "no answer in 0.2 seconds"),
        ("cut-off", "cut off"),
        ("empty", "empty"),
        ("half", "malformed"),
        ("html", "malformed"),
    ],
)
def test_a_failed_download_leaves_the_previous_data(
    sync, download, mirror, home, monkeypatch, fault, cause
):
    monkeypatch.setattr(web, "ATTEMPTS", 1)
    sync()
    before = identities()
    mirror.faults = {
        CARDS: fault,
        DUEL_MASTERS: fault,
    }  # one is streamed, and the other goes through the cache
    result = download(*(["--timeout", 0.2] if "no answer" in cause else []))
    assert result.exit_code == 1
    for address in (CARDS, DUEL_MASTERS):
        [error] = [error for error in errors(result) if address in error]
        assert cause in error
        assert f"the copy of {TAKEN} is kept" in error
    assert identities() == before
    assert not leftovers(home)


@pytest.mark.parametrize(
    "content", [b"[]", b"{}", b"null", b'[{"name": 7}]', b"\x1f\x8bnot gzip", b"\xff\xfe\x00"]
)
def test_no_file_of_the_wrong_shape_replaces_a_good_one(upstream, sync, content):
    sync()
    before = identities()
    upstream.files = dict.fromkeys(upstream.files, content)
    failed = " ".join(problem.source for problem in sync() if problem.needed)
    assert all(address in failed for address in (CARDS, RUSH, CDB, SET_DATES, DUEL_MASTERS))
    assert identities() == before


def test_one_odd_record_does_not_cost_the_file(upstream, sync):
    for number in range(30):
        upstream.add_card(card(f"Spare No{number}", 1000 + number))
    upstream.add_card({"name": {"en": None}})
    assert not any(problem.needed for problem in sync())


def test_a_bad_download_is_not_remembered(download, mirror):
    mirror.faults = {CARDS: ["half"], DUEL_MASTERS: ["half"]}
    assert download().exit_code == 1
    assert download().exit_code == 0


def test_only_a_failure_that_may_pass_is_retried(download, mirror):
    mirror.faults = {CARDS: [503, "cut-off"], RUSH: 500, SET_DATES: 403}
    result = download()
    assert [len(mirror.asked(address)) for address in (CARDS, RUSH, SET_DATES)] == [
        3,
        web.ATTEMPTS,
        1,
    ]
    assert len(errors(result)) == 2


def test_a_failing_site_is_not_asked_for_every_file(download, mirror):
    mirror.faults = {LISTS: 500}
    assert download().exit_code == 1
    assert len(mirror.asked(LISTS)) == 3 * web.ATTEMPTS


@pytest.mark.parametrize(
    ("failing", "built", "cost"),
    [
        (CARDS, ["dm"], "the Yu-Gi-Oh! catalogue is not built"),
        (DUEL_MASTERS, ["ygo"], "the Duel Masters catalogue is not built"),
        (
            IGNIS,
            ["ygo", "dm"],
            "most other artworks stay unknown",
        ),  # on the same host as the Duel Masters cards
    ],
)
def test_one_games_failure_does_not_cost_the_other(download, mirror, failing, built, cost):
    mirror.faults = {failing: 500}
    result = download("--report", "json")
    report = json.loads(result.stdout)
    assert (result.exit_code, report["built"]) == (1, built)
    assert cost in errors(result)[0]
    assert [row["game"] for row in report["card_data"] if row["kind"] == "synced"] == sorted(built)


def test_an_optional_source_is_only_a_warning(download, mirror):
    mirror.faults = {MAPPINGS: 404}
    result = download()
    assert result.exit_code == 0
    assert (
        f"warning: prerelease ids ({MAPPINGS}): HTTP 404; prerelease ids stay unknown"
        in result.stderr
    )


@pytest.mark.parametrize("moment", ["downloading", "building"])
def test_an_interrupted_sync_leaves_the_previous_data(
    upstream, download, mirror, home, monkeypatch, moment
):
    def interrupt(*_):
        raise KeyboardInterrupt

    def keep_a_little(chunks, target, compress):
        target.write_bytes(next(chunks)[:99])
        interrupt()

    download()
    before = identities()
    upstream.add_card(NEW_CARD)
    with monkeypatch.context() as patch:
        patch.setattr(
            *(
                (web, "write_download", keep_a_little)
                if moment == "downloading"
                else (building, "_index", interrupt)
            )
        )
        result = download()
    assert (result.exit_code, errors(result)) == (130, ["error: interrupted"])
    assert identities() == before
    assert not leftovers(home)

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
    (home / "catalogue" / ".ygo.sqlite.0badf00d.tmp").write_text(
        "as a kill while building leaves it"
    )
    sync()
    assert catalogue().find("Fresh Fork").keys
    assert not leftovers(home)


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
            syncing.sync, Workspace().games, mirror.url, announce=lambda _: waiting.set()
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


DAMAGE = {
    "emptied": lambda content: b"",
    "overwritten": lambda content: b"junk" * 999,
    "second half lost": lambda content: content[: len(content) // 2].ljust(len(content), b"\xff"),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_damaged_state_gives_a_clear_error_and_a_sync_mends_it(download, run, home, damage):
    download()
    before = identities()
    for path in (
        *home.glob("catalogue/*"),
        *home.glob("downloads/**/*"),
        home / "cache" / "http.sqlite",
    ):
        if path.is_file():
            path.write_bytes(DAMAGE[damage](path.read_bytes()))
    Path("deck.txt").write_text(deck())
    for result in (run("check", "deck.txt", "-f", "ygo-tcg"), run("db", "status")):
        assert result.exit_code == 2
        assert "is damaged" in result.stderr
        assert "deckcli db sync" in result.stderr
    assert download().exit_code == 0
    assert identities() == before


def test_damaged_downloads_are_fetched_again_though_unchanged(download, mirror, home):
    download()
    (home / "downloads" / CARDS).write_text("junk")
    assert download().exit_code == 0
    assert mirror.downloaded() == [CARDS]


def test_a_record_of_downloads_in_the_wrong_shape_is_ignored(sync, home):
    sync()
    (home / "downloads" / "state.json").write_text(json.dumps({CARDS: 7, RUSH: {"as_of": "soon"}}))
    assert not any(problem.needed for problem in sync())


def test_a_mirror_that_cannot_be_saved_is_an_error_after_the_sync(download):
    Path("file").touch()
    result = download("--save", "file/stick")
    assert result.exit_code == 2
    assert "cannot write" in result.stderr
    assert catalogue().synced
