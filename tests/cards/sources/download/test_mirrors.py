"""Syncs that succeed: from a folder, a mirror or the sources, and into a mirror."""

import io
import json
from datetime import date
from pathlib import Path

import pytest
import requests
from urllib3 import HTTPResponse

from tests.cards.sources.stored import (
    catalogue,
    files_containing,
    identities,
    periods,
)
from tests.cards.sources.upstream import (
    CARDS,
    CDB_INDEX,
    INDEX,
    KETTLE,
    LISTS,
    SET_DATES,
    TAKEN,
    card,
    list_address,
)
from tests.support import sample

MANIFEST = "deckcli-mirror.json"


@pytest.fixture
def live(upstream, monkeypatch):
    """Answers in place of every host, so that nothing leaves the process. Gives the requests.

    A file whose content is a string redirects to that URL.
    """
    sent = []

    def send(adapter, request, **options):
        sent.append(request)
        address, _, _ = request.url.removeprefix("https://").partition("?")
        content = upstream.files.get(address)
        if content is None:
            answer = {"status": 404, "body": io.BytesIO()}
        elif isinstance(content, str):
            answer = {"status": 302, "body": io.BytesIO(), "headers": {"Location": content}}
        else:
            answer = {"status": 200, "body": io.BytesIO(content), "headers": {"ETag": '"1"'}}
        response = HTTPResponse(**answer, preload_content=False, request_url=request.url)
        return adapter.build_response(request, response)

    monkeypatch.setattr(requests.adapters.HTTPAdapter, "send", send)
    return sent


@pytest.mark.parametrize("compressed", sample([False, True], 1))
def test_a_folder_and_a_url_give_the_same_data(
    upstream, sync, download, mirror, move_home, compressed
):
    if compressed:
        upstream.compress()
    sync()
    from_folder = identities()
    move_home()
    assert download().exit_code == 0
    assert identities() == from_folder

    assert download().exit_code == 0
    assert mirror.downloaded() == []
    assert not mirror.asked(f"{LISTS}/tcg/20"), "the index shows that these are unchanged"
    assert identities() == from_folder


def test_only_what_changed_is_downloaded(upstream, download, mirror):
    download()
    upstream.add_card(card("Fresh Fork", 990, 73000000))
    upstream.publish("tcg", "2025-03-10", {990: 1})
    download()
    assert mirror.downloaded() == [CARDS, INDEX, list_address("tcg", "current")]
    assert catalogue().find("Fresh Fork").keys
    assert periods("tcg")["2025-01-06"] == "2025-03-09"


def test_a_mirrors_password_is_neither_shown_nor_kept(mirror, run, home):
    url = mirror.url.replace("//", "//judge:opensesame@")
    result = run("db", "sync", "--from", url, "--report", "json")
    assert result.exit_code == 0
    assert all(request.authorization for request in mirror.log)
    assert "opensesame" not in result.output
    assert not files_containing(home, b"opensesame")


def test_a_folder_that_is_not_there_is_a_usage_error(run):
    result = run("db", "sync", "--from", "nowhere")
    assert result.exit_code == 2
    assert "no folder nowhere" in result.stderr


def test_a_saved_mirror_keeps_the_data_and_its_dates(upstream, sync, run, move_home):
    dates = dict.fromkeys(upstream.files, "2025-04-04")
    dates[CARDS] = "2025-04-01"
    upstream.put(MANIFEST, {"as_of": dates})
    sync(save_to=Path("stick"))
    before = identities(), periods("tcg"), periods("genesys")
    assert str(catalogue().as_of) == "2025-04-01"
    assert periods("tcg")["2025-01-06"] == "2025-04-04"
    assert Path("stick", f"{CARDS}.gz").is_file()
    move_home()
    assert run("db", "sync", "--from", "stick", "--save", "stick").exit_code == 0
    assert (identities(), periods("tcg"), periods("genesys")) == before


def test_saving_over_an_older_mirror_leaves_nothing_stale(upstream, sync, run, move_home):
    upstream.publish("tcg", "2025-04-07", {KETTLE: 1}, "upcoming")
    upstream.write(Path("stick"))
    sync()
    del upstream.files[list_address("tcg", "upcoming")]
    del upstream.files[list_address("tcg", "2025-04-07")]
    upstream.reindex()
    upstream.add_card(card("Fresh Fork", 990, 73000000))
    sync(save_to=Path("stick"))
    move_home()
    run("db", "sync", "--from", "stick")
    assert catalogue().find("Fresh Fork").keys
    assert "2025-04-07" not in periods("tcg")


def test_an_announced_list_does_not_make_a_mirror_look_newer(upstream, sync):
    upstream.publish("tcg", "2025-04-07", {KETTLE: 1}, "upcoming")
    sync()
    assert str(catalogue().as_of) == TAKEN


def test_the_sources_themselves_give_todays_data(live, run):
    result = run("db", "sync", "--report", "json", "--save", "stick")
    assert result.exit_code == 0
    assert json.loads(result.stdout)["built"] == ["ygo", "dm"]
    assert catalogue().as_of == date.today()
    manifest = json.loads(Path("stick", MANIFEST).read_text())
    assert manifest["as_of"][SET_DATES] == date.today().isoformat()
    assert f"https://{INDEX}?recursive=1" in [request.url for request in live]
    assert not any("Authorization" in request.headers for request in live)


def test_the_github_token_goes_only_to_githubs_api(upstream, live, run, monkeypatch, home):
    monkeypatch.setenv("GITHUB_TOKEN", "made-up-token")
    upstream.files["moved.invalid/index"] = upstream.files[INDEX]
    upstream.files[INDEX] = "https://moved.invalid/index"
    assert run("db", "sync").exit_code == 0
    assert "https://moved.invalid/index" in [request.url for request in live]
    tokens = {
        request.url: request.headers["Authorization"]
        for request in live
        if "Authorization" in request.headers
    }
    urls = [f"https://{INDEX}?recursive=1", f"https://{CDB_INDEX}"]
    assert tokens == dict.fromkeys(urls, "Bearer made-up-token")
    assert not files_containing(home, b"made-up-token")


def test_a_mirror_from_the_environment_is_used_and_gets_no_github_token(mirror, run, monkeypatch):
    monkeypatch.setenv("DECKCLI_MIRROR", mirror.url + "/")
    monkeypatch.setenv("GITHUB_TOKEN", "made-up-token")
    assert run("db", "sync").exit_code == 0
    assert CARDS in mirror.downloaded()
    assert mirror.asked(INDEX)
    assert not any(request.authorization for request in mirror.log)
