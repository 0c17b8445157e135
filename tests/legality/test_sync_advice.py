"""A sync is advised only where it can help."""

from datetime import date, timedelta

from deckcli.cards.catalogue import synced_path
from deckcli.cards.catalogue.building import write_store
from deckcli.cards.catalogue.cardsets import read_cardset
from deckcli.cards.catalogue.opening import starter_files
from deckcli.cards.sources.yugioh.ban_lists import SERIES
from deckcli.services.workspace import Workspace
from tests.formats.support import write
from tests.support import DAY

SYNC = "db sync"
UNKNOWN = "3 Zzyzx Qwop\n3 Vvork Plugh\n"


def pretend_to_sync(days_ago):
    """The starter cards stand in for the downloaded ones."""
    day = (date.today() - timedelta(days_ago)).isoformat()
    meta = {"kind": "synced", "as_of": day, "synced": day, "omits": [], "partial": False}
    for game in Workspace().games:
        if game.synced:
            records = read_cardset(starter_files(game)[0], game).records
            write_store(synced_path(game), records, meta)


def outputs_on_unknown_cards(run, format):
    write("deck.txt", UNKNOWN)
    commands = [("check", "--date", DAY), ("convert",), ("goldfish",), ("fmt",)]
    return [run(*command, "deck.txt", "-f", format).output for command in commands]


def test_a_game_without_a_sync(run):
    format = Workspace().games.get("mw").default_format
    for output in outputs_on_unknown_cards(run, format):
        assert SYNC not in output
        assert "db import" in output


def test_unknown_cards_before_and_after_a_sync(run):
    assert all(SYNC in output for output in outputs_on_unknown_cards(run, "dm-01-12"))
    assert SYNC in run("check", "deck.txt").output

    pretend_to_sync(days_ago=0)
    for output in [*outputs_on_unknown_cards(run, "dm-01-12"), run("check", "deck.txt").output]:
        assert SYNC not in output
        assert "db import" in output

    pretend_to_sync(days_ago=20)
    assert all(SYNC in output for output in outputs_on_unknown_cards(run, "dm-01-12"))


def test_ban_lists(check):
    def advises_sync(format, day):
        findings = check("1 Sangan\n", format, day)["findings"]
        fixes = [item["fix"] for item in findings if item["rule"] in ("no-list", "old-data")]
        assert fixes
        return SYNC in str(fixes)

    assert advises_sync("ygo-tcg", "2020-01-01")
    assert advises_sync("ygo-tcg", "2099-01-01")
    assert not advises_sync("ygo-speed", "2001-01-01")
    assert not advises_sync("ygo-speed", "2099-01-01")

    pretend_to_sync(days_ago=0)
    assert not advises_sync("ygo-tcg", "2099-01-01")
    pretend_to_sync(days_ago=1)
    assert advises_sync("ygo-tcg", "2099-01-01")


def test_a_lock_that_lacks_a_ban_list_which_no_source_has(run):
    write("lists/a.txt", "1 Sangan\n")
    write("event.toml", 'name = "Cup"\nformat = "ygo-speed"\ndate = 2001-01-01\n')
    error = run("event", "lock").stderr
    assert "none can be locked" in error
    assert SYNC not in error


def test_the_game_names_the_series_that_are_synced():
    assert set(Workspace().games.get("ygo").synced_lists) == {series.name for series in SERIES}
