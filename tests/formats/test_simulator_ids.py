"""A retro format's deck is written with the ids that its list for EDOPro accepts."""

from datetime import date
from pathlib import Path

import pytest

from deckcli import api
from deckcli.events.lock import rules_digest
from deckcli.formats import lflist
from deckcli.formats.simulator_ids import accepted_ids
from deckcli.services.workspace import Workspace
from tests.support import SHARED, sample, ydk

SANGAN = 26202165
GOAT_SANGAN = 504700178
PRE_ERRATA_SANGAN = 511002631
PRE_ERRATA_SERPENT = 511000818
FEATHER_DUSTER_ARTWORK = 18144507
EDOPRO_FILES = {"ygo-goat": "GOAT", "ygo-edison": "Edison", "ygo-2008": "TeleDAD"}


def written_ids(text):
    return [int(entry.written) for entry in api.parse_deck(text, "ygo-tcg").entries]


@pytest.mark.parametrize("syntax", ["ydk", "ydke"])
@pytest.mark.parametrize(
    ("format_id", "sangan_ids"),
    [
        ("ygo-goat", [GOAT_SANGAN] * 3),
        ("ygo-edison", [SANGAN] * 3),
        ("ygo-tcg", [SANGAN, PRE_ERRATA_SANGAN, GOAT_SANGAN]),
    ],
)
def test_convert_changes_the_version_and_keeps_the_artwork(run, syntax, format_id, sangan_ids):
    cards = f"1 Sangan\n1 {PRE_ERRATA_SANGAN}\n1 {GOAT_SANGAN}\n1 {FEATHER_DUSTER_ARTWORK}\n"
    Path("deck.txt").write_text(cards)
    text = run("convert", "deck.txt", "--to", syntax, "-f", format_id).stdout
    assert written_ids(text) == [*sangan_ids, FEATHER_DUSTER_ARTWORK]


def test_other_syntaxes_keep_the_passcode(run):
    Path("deck.txt").write_text("1 Sangan\n")
    assert str(SANGAN) in run("convert", "deck.txt", "--to", "json", "-f", "ygo-goat").stdout


def test_add_gives_only_the_new_card_its_id(run):
    Path("deck.ydk").write_text(ydk([SANGAN]))
    run("add", "deck.ydk", "Sinister Serpent", "-f", "ygo-goat")
    assert written_ids(Path("deck.ydk").read_text()) == [SANGAN, PRE_ERRATA_SERPENT]


def test_an_unknown_version_is_an_error(run):
    Path("house.toml").write_text('extends = "ygo-goat"\nsimulator_ids.versions = ["gaot"]')
    result = run("formats", "show", "house.toml")
    assert "house.toml:2" in result.stderr
    assert '"goat"?' in result.stderr


def test_the_ids_are_no_rule_that_outdates_a_lock():
    digests = []
    for more in ("", "simulator_ids.skip = [1]"):
        Path("house.toml").write_text(f'extends = "ygo-goat"\n{more}')
        digests.append(rules_digest(Workspace().find_format("house.toml")))
    assert digests[0] == digests[1]


@pytest.mark.parametrize("format_id", ["ygo-goat", *sample(["ygo-edison", "ygo-2008"], 0)])
def test_every_card_gets_an_id_of_edopros_list(run, synced, format_id):
    path = SHARED / "decks" / "lflist" / f"{EDOPRO_FILES[format_id]}.lflist.conf"
    theirs = lflist.parse(path.read_text())[0].entries
    ours = lflist.parse(run("formats", "export", format_id).stdout)[0].entries

    workspace = Workspace(date(2026, 8, 1))
    format = workspace.find_format(format_id)
    catalogue = workspace.catalogues["ygo"]
    cards = {catalogue.card(*catalogue.find_id(card_id).keys) for card_id in ours}
    assert len(cards) > 1500
    for card in cards:
        main_id, *artworks = accepted_ids(card, format)
        assert ours[main_id] == max(theirs[main_id], 0), card.key
        assert ours.keys() & set(card.ids) == {main_id, *artworks}
        for card_id in artworks:
            # EDOPro lets in an artwork that is numbered next to a listed id.
            assert any(card_id - distance in theirs for distance in range(-9, 10)), card.key
