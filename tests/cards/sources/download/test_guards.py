"""Files that have shrunk, servers that never finish, damaged copies, and Windows."""

import json
import os
import time
from contextlib import closing
from pathlib import Path, PurePosixPath, PureWindowsPath

import pytest
import requests_cache

from deckcli.cards.catalogue.store import read_only_uri
from deckcli.cards.sources.download import origins, pacing, sizes, web
from deckcli.cards.sources.download.source import Source, SourceError, read_json
from tests.cards.sources.outcomes import error_lines, lost_sources
from tests.cards.sources.stored import identities, temporary_files
from tests.cards.sources.upstream import CARDS, CDB, DUEL_MASTERS, MAPPINGS, SET_DATES, cdb
from tests.support import sample


def cut_to_a_few_records(upstream):
    upstream.put(CARDS, json.loads(upstream.files[CARDS])[:3])
    upstream.put(SET_DATES, json.loads(upstream.files[SET_DATES])[:1])
    upstream.put(DUEL_MASTERS, {"cards": json.loads(upstream.files[DUEL_MASTERS])["cards"][:2]})
    upstream.files[CDB] = cdb((71000000, "Copper Kettle", 0, 3, 0x11))


@pytest.mark.parametrize("has_state", sample([True, False], 1))
def test_a_shrunken_file_is_refused_until_the_flag_accepts_it(
    upstream, sync, run_sync, home, has_state
):
    sync()
    digests = [stores[0]["digest"] for stores in identities().values()]
    if not has_state:  # 1.0.0 recorded no sizes
        (home / "downloads" / "state.json").unlink()
    cut_to_a_few_records(upstream)
    result = run_sync()
    assert result.exit_code == 1
    assert len(error_lines(result)) == 4
    assert all("--accept-shrinking" in line for line in error_lines(result))
    assert [stores[0]["digest"] for stores in identities().values()] == digests

    assert run_sync("--accept-shrinking").exit_code == 0
    assert identities()["dm"][0]["cards"] == 2


def test_a_first_sync_refuses_a_small_file_among_large_ones(upstream, sync, move_home, monkeypatch):
    monkeypatch.setattr(sizes, "LEAST_SHARE_OF_KNOWN", 0.5)
    problems = sync()
    assert not lost_sources(problems)
    assert "all its files are far smaller" in problems[0].cause

    move_home()
    upstream.files[SET_DATES] += b" " * 200_000
    problems = sync()
    assert [CARDS in source for source in lost_sources(problems)] == [True, False]
    assert "only 15 records, and about 1,150 are expected" in problems[-1].cause


def test_the_files_of_one_game_show_that_those_of_another_are_cut(upstream, sync, monkeypatch):
    monkeypatch.setattr(sizes, "is_far_below", lambda size, known_amount: known_amount == 1150)
    upstream.files[SET_DATES] += b" " * 200_000
    assert lost_sources(sync()) == [f"Duel Masters cards ({DUEL_MASTERS})"]


SERVER_FAULTS = [
    (404, "HTTP 404"),
    (500, "HTTP 500, in 3 attempts"),
    ("cut-off", "cut off"),
    ("slow-headers", "too slow: under 5 KiB a second"),
    ("slow-body", "too slow: under 5 KiB a second"),
    ("endless", "larger than 1 MiB"),
    ("endless-redirect", "HTTP 404"),
]


@pytest.mark.parametrize(("fault", "cause"), SERVER_FAULTS)
def test_a_faulty_server_is_given_up_on(mirror, monkeypatch, fault, cause):
    monkeypatch.setattr(origins, "MAX_FILE_MIB", 1)
    mirror.faults = {MAPPINGS: fault}
    source = Source(title="ids", address=MAPPINGS, read=read_json)
    timeout = 0.5 if "slow" in cause else 30
    with (
        closing(web.WebOrigin(mirror.url, timeout)) as origin,
        pytest.raises(SourceError, match=cause),
    ):
        origin.fetch(source, Path("download"), validators={})


def test_a_fast_start_does_not_excuse_a_slow_end(monkeypatch):
    monkeypatch.setattr(pacing, "_HEAD_START_SECONDS", 0)

    def pieces():
        yield bytes(10**6)
        time.sleep(30)

    with pytest.raises(pacing.TooSlowError, match="under 16 KiB in"):
        list(pacing.paced(pieces(), timeout=0.3))


def test_a_copy_with_one_letter_changed_is_fetched_again(download, mirror, home):
    download()
    copy = home / "downloads" / DUEL_MASTERS
    copy.write_bytes(copy.read_bytes().replace(b"Pebble No3", b"Pebble No4"))
    assert download().exit_code == 0
    assert copy.read_bytes() == mirror.upstream.files[DUEL_MASTERS]


def test_a_cached_answer_with_one_letter_changed_is_fetched_again(mirror, download, home):
    download()
    with closing(
        requests_cache.SQLiteCache(home / "cache" / "http.sqlite", serializer="json")
    ) as cache:
        [response] = [cached for cached in cache.filter() if cached.url.endswith(DUEL_MASTERS)]
        response._content = response.content.replace(b"Pebble", b"Rebble", 1)
        cache.responses[response.cache_key] = response
    assert download().exit_code == 0
    assert mirror.downloaded() == [DUEL_MASTERS]
    assert b"Rebble" not in (home / "downloads" / DUEL_MASTERS).read_bytes()


def test_a_damaged_copy_is_left_out_of_a_saved_mirror(sync, home):
    stray = home / "downloads" / "example.invalid" / "old.json"
    stray.parent.mkdir(parents=True)
    stray.touch()
    problems = sync(save_to=Path("stick"))
    assert problems[-1].cause == "the stored download is damaged"
    assert not Path("stick/example.invalid/old.json").exists()
    assert Path("stick", DUEL_MASTERS).exists()


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath(r"\\server\my share\ygo.sqlite"), "file:////server/my%20share/ygo.sqlite"),
        (PureWindowsPath(r"C:\Ana #1\ygo.sqlite"), "file:///C:/Ana%20%231/ygo.sqlite"),
        (PurePosixPath("/home/a?b/ygo.sqlite"), "file:///home/a%3Fb/ygo.sqlite"),
    ],
)
def test_sqlite_gets_a_uri_with_no_host(path, uri):
    assert read_only_uri(path) == f"{uri}?mode=ro&immutable=1"


@pytest.mark.parametrize(
    ("url", "folder"),
    [
        ("file:///C:/x", r"C:\x"),
        ("FILE://localhost/C:/my%20cards", r"C:\my cards"),
        (r"file://C:\x", r"C:\x"),
        ("file:/C:/x", r"C:\x"),
        ("file://server/share/x", r"\\server\share\x"),
        ("file:////server/share/x", r"\\server\share\x"),
        (r"D:\100%20", r"D:\100%20"),
    ],
)
def test_a_file_url_on_windows(url, folder):
    assert PureWindowsPath(origins.folder_of(url, on_windows=True)) == PureWindowsPath(folder)


def test_a_file_url_elsewhere():
    assert origins.folder_of("file:///media/my%20cards", on_windows=False) == "/media/my cards"


def test_a_catalogue_that_windows_holds_open_gives_the_true_cause(run_sync, monkeypatch, home):
    replace = os.replace

    def replace_unless_open(source, target):
        if Path(target).name != "ygo.sqlite":
            return replace(source, target)
        error = PermissionError(13, "Access is denied", str(source), None, str(target))
        error.winerror = 5
        raise error

    monkeypatch.setattr(os, "replace", replace_unless_open)
    result = run_sync()
    assert result.exit_code == 1
    [error] = error_lines(result)
    assert "close `deckcli edit`" in error
    assert identities()["dm"][0]["kind"] == "synced"
    assert not temporary_files(home)
