"""Downloads that fail, and earlier downloads that are damaged."""

import json
from pathlib import Path

import pytest

from deckcli.cards.sources.download import web
from tests.cards.sources.outcomes import error_lines, lost_sources
from tests.cards.sources.stored import (
    catalogue,
    identities,
    temporary_files,
)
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
)
from tests.support import sample

FAULTS = [
    (404, "HTTP 404"),
    ("silent", "no answer in 0.2 seconds"),
    ("stalled", "no answer in 0.2 seconds"),
    ("cut-off", "cut off"),
    ("empty", "empty"),
    ("html", "malformed"),
    ("half", "malformed"),
    (500, "HTTP 500"),
]
WRONG_SHAPES = [b"[]", b"{}", b"null", b'[{"name": 7}]', b"\x1f\x8bnot gzip", b"\xff\xfe\x00"]


@pytest.mark.parametrize(("fault", "cause"), sample(FAULTS, 2))
def test_a_failed_download_leaves_the_previous_data(
    sync, download, mirror, home, monkeypatch, fault, cause
):
    monkeypatch.setattr(web, "ATTEMPTS", 1)
    sync()
    before = identities()
    # One is streamed, and the other goes through the cache.
    mirror.faults = {CARDS: fault, DUEL_MASTERS: fault}
    timeout = 0.2 if "no answer" in cause else 30
    result = download("--timeout", timeout)
    assert result.exit_code == 1
    for address in (CARDS, DUEL_MASTERS):
        [error] = [line for line in error_lines(result) if address in line]
        assert cause in error
        assert f"the copy of {TAKEN} is kept" in error
    assert identities() == before
    assert not temporary_files(home)


@pytest.mark.parametrize("content", sample(WRONG_SHAPES, 2))
def test_no_file_of_the_wrong_shape_replaces_a_good_one(upstream, sync, content):
    sync()
    before = identities()
    upstream.files = dict.fromkeys(upstream.files, content)
    lost = " ".join(lost_sources(sync()))
    for address in (CARDS, RUSH, CDB, SET_DATES, DUEL_MASTERS):
        assert address in lost
    assert identities() == before


def test_one_odd_record_does_not_cost_the_file(upstream, sync):
    for number in range(30):
        upstream.add_card(card(f"Spare No{number}", 1000 + number))
    upstream.add_card({"name": {"en": None}})
    assert not lost_sources(sync())


def test_a_bad_download_is_not_remembered(download, mirror):
    mirror.faults = {CARDS: ["half"], DUEL_MASTERS: ["half"]}
    assert download().exit_code == 1
    assert download().exit_code == 0


def test_only_a_failure_that_may_pass_is_retried(download, mirror):
    mirror.faults = {CARDS: [503, "cut-off"], RUSH: 500, SET_DATES: 403}
    result = download()
    assert len(mirror.asked(CARDS)) == 3
    assert len(mirror.asked(RUSH)) == web.ATTEMPTS
    assert len(mirror.asked(SET_DATES)) == 1
    assert len(error_lines(result)) == 2


def test_a_failing_site_is_not_asked_for_every_file(download, mirror):
    mirror.faults = {LISTS: 500}
    assert download().exit_code == 1
    assert len(mirror.asked(LISTS)) == 3 * web.ATTEMPTS


FAILING_SITES = [
    (CARDS, ["dm"], "the Yu-Gi-Oh! catalogue is not built"),
    (DUEL_MASTERS, ["ygo"], "the Duel Masters catalogue is not built"),
    # This one shares its host with the Duel Masters cards.
    (IGNIS, ["ygo", "dm"], "most other artworks stay unknown"),
]


@pytest.mark.parametrize(("failing", "built", "cost"), sample(FAILING_SITES, 1))
def test_one_games_failure_does_not_cost_the_other(download, mirror, failing, built, cost):
    mirror.faults = {failing: 500}
    result = download("--report", "json")
    report = json.loads(result.stdout)
    assert result.exit_code == 1
    assert report["built"] == built
    assert cost in error_lines(result)[0]
    synced_games = [store["game"] for store in report["card_data"] if store["kind"] == "synced"]
    assert synced_games == sorted(built)


def test_an_optional_source_is_only_a_warning(download, mirror):
    mirror.faults = {MAPPINGS: 404}
    result = download()
    assert result.exit_code == 0
    warning = f"warning: prerelease ids ({MAPPINGS}): HTTP 404; prerelease ids stay unknown"
    assert warning in result.stderr


def test_damaged_downloads_are_fetched_again_though_unchanged(download, mirror, home):
    download()
    (home / "downloads" / CARDS).write_text("junk")
    assert download().exit_code == 0
    assert mirror.downloaded() == [CARDS]


def test_a_record_of_downloads_in_the_wrong_shape_is_ignored(sync, home):
    sync()
    (home / "downloads" / "state.json").write_text(json.dumps({CARDS: 7, RUSH: {"as_of": "soon"}}))
    assert not lost_sources(sync())


def test_a_mirror_that_cannot_be_saved_is_an_error_after_the_sync(run_sync):
    Path("file").touch()
    result = run_sync("--save", "file/stick")
    assert result.exit_code == 2
    assert "cannot write" in result.stderr
    assert catalogue().synced
