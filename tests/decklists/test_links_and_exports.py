"""Decks as other programs hand them over: links, XML files, and a `.ydk` with extras."""

import base64
import struct
from pathlib import Path

import pytest

from deckcli import api
from deckcli.base.errors import DeckcliError
from tests.decklists.support import SAMPLE_DECK, read
from tests.support import notes

SANGAN, NIBIRU, STARDUST, RAIGEKI = 26202165, 27204311, 44508094, 12580477
PLAIN_QUERY = f"main={SANGAN}*3_{NIBIRU}&extra={STARDUST}*2&side={RAIGEKI}"
SHARE_LINK = "http://deck.example.org/?ygotype=deck"

COCKATRICE = """<?xml version="1.0" encoding="UTF-8"?>
<cockatrice_deck version="1">
  <deckname>Sample</deckname>
  <bannerCard providerId="">Sangan</bannerCard>
  <comments>For Friday</comments>
  <zone name="main">
    <card number="3" name="Sangan" collectorNumber="7"/>
    <card number="1" name="Nibiru, the Primal Being"/>
    <card number="2" name="Stardust Dragon"/>
  </zone>
  <zone name="side"><card number="1" name="Raigeki"/></zone>
  <zone name="tokens"><card number="1" name="Sheep Token"/></zone>
</cockatrice_deck>
"""
OCTGN = """<?xml version="1.0" encoding="utf-8" standalone="yes"?>
<deck game="0000">
  <section name="Main" shared="False">
    <card qty="3" id="0001">Sangan</card>
    <card qty="1" id="0002">Nibiru, the Primal Being</card>
  </section>
  <section name="Side Deck"><card qty="1" id="0003">Raigeki</card></section>
  <section name="Extra"><card qty="2" id="0004">Stardust Dragon</card></section>
  <section name="Tokens" />
  <notes><![CDATA[]]></notes>
</deck>
"""


def packed_code():
    bits = f"{2:08b}{1:04b}{1:04b}"
    for count, card_id in [(3, SANGAN), (1, NIBIRU), (2, STARDUST), (1, RAIGEKI)]:
        bits += f"{count:02b}{card_id:027b}"
    bits += "0" * (-len(bits) % 8)
    return base64.urlsafe_b64encode(int(bits, 2).to_bytes(len(bits) // 8)).decode().rstrip("=")


def ydke_url():
    zones = [[SANGAN] * 3 + [NIBIRU], [STARDUST] * 2, [RAIGEKI]]
    parts = [base64.b64encode(struct.pack(f"<{len(ids)}I", *ids)).decode() for ids in zones]
    return f"ydke://{'!'.join(parts)}!"


@pytest.mark.parametrize(
    "text",
    [
        f"ygo://deck?{PLAIN_QUERY}",
        f"ygo://deck?name=Mine&{PLAIN_QUERY.replace('&', '_&').replace('*', '%2A')}_",
        f"ygo://deck?{PLAIN_QUERY[:20]}\n{PLAIN_QUERY[20:]}",
        f"My deck is ygo://deck?{PLAIN_QUERY}.",
        f"{SHARE_LINK}&v=0&{PLAIN_QUERY}",
        f"{SHARE_LINK}&v=1&d={packed_code()}&name=A%20deck",
        f"Here is my deck: {ydke_url()} see you there!",
        f"Hello,\nmy list is [here]({ydke_url()}).\nThanks, Ana",
        COCKATRICE,
        OCTGN,
        f"#main\n{SANGAN}\n{SANGAN}\n{SANGAN}\n{NIBIRU}\n#extra\n{STARDUST}\n{STARDUST}\n"
        f"!side\n{RAIGEKI}\n#pickup\n{SANGAN}#\n#case\n1080001#\n",
    ],
)
def test_links_and_exports_are_read(text):
    assert read(text) == SAMPLE_DECK


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"{SHARE_LINK}&v=1&d={packed_code()[:-4]}", "cut off"),
        (f"{SHARE_LINK}&v=2&d={packed_code()}", "not known"),
        (f"ygo://deck?main={SANGAN}*", "cut off"),
        (f"ygo://deck?{PLAIN_QUERY}\nygo://deck?{PLAIN_QUERY}", "one deck"),
        (f"Mine is {ydke_url()[:30]}", "cut off"),
        (f"Mine is {ydke_url()} plus Pot of Greed", "one deck"),
        (f"Mine is {ydke_url()} or {ydke_url()}", "one deck"),
        (COCKATRICE.replace('"3"', '"-3"'), "not a possible count"),
        (OCTGN.replace("Extra", "Binder"), "not a zone"),
        (OCTGN.replace("qty", "copies"), "copies"),
        ("<?xml version='1.0'?><svg/>", "not a deck from DuelingBook, Cockatrice or OCTGN"),
    ],
)
def test_what_is_not_one_whole_deck_is_refused(text, cause):
    with pytest.raises(DeckcliError, match=cause):
        api.parse_deck(text, "ygo-tcg")


def test_a_typed_decklist_may_give_its_link_too():
    assert read(f"2 Sangan\n{SHARE_LINK}&v=0&{PLAIN_QUERY}") == {"main": {"Sangan": 2}}


def test_extra_deck_cards_in_cockatrices_side_may_be_the_extra_deck():
    card = '<card number="2" name="Stardust Dragon"/>'
    text = COCKATRICE.replace(card, "").replace('"side">', f'"side">\n{card}\n')
    [doubt] = api.parse_deck(text, "ygo-tcg").doubts
    assert "may be the Extra Deck" in doubt.message
    assert not api.parse_deck(COCKATRICE, "ygo-tcg").doubts


def test_a_comment_in_a_ydk_may_set_cards_aside():
    assert api.parse_deck(f"#main\n{SANGAN}\n#bench\n{RAIGEKI}\n").doubts
    assert not api.parse_deck(f"#main\n# Trade-In\n{SANGAN}\n# hand traps\n{NIBIRU}\n").doubts


def test_a_skill_has_its_own_section(check):
    deck = check(OCTGN.replace('"Tokens" />', '"Skill"><card qty="1">Grit</card></section>'))
    assert (deck["format"], deck["counts"]["skill"], notes(deck)) == ("ygo-speed", 1, [])


def test_a_link_is_an_argument_that_a_public_report_hides(run_json):
    arguments = [f"ygo://deck?{PLAIN_QUERY}", f"{SHARE_LINK}&v=1&d={packed_code()}"]
    decks = run_json("check", *arguments, "--public")["decks"]
    assert [deck["source"] for deck in decks] == ["<URL 1>", "<URL 2>"]
    assert [deck["verdict"] for deck in decks] == ["illegal", "illegal"]


@pytest.mark.parametrize("link", [ydke_url(), f"{SHARE_LINK}&v=1&d={packed_code()}"])
def test_an_edit_keeps_the_words_around_a_link(run, link):
    Path("deck.txt").write_text(f"Mine is {link} for now\n")
    run("add", "deck.txt", "Raigeki")
    text = Path("deck.txt").read_text()
    assert text.startswith("Mine is ")
    assert text.endswith(" for now\n")
    assert read(text)["main"]["Raigeki"] == 1


def test_an_edit_of_a_file_that_is_only_read_advises_converting(run):
    Path("deck.cod").write_text(COCKATRICE)
    assert "deckcli convert" in run("add", "deck.cod", "Raigeki").stderr
    assert read(run("convert", "deck.cod", "--to", "text").stdout) == SAMPLE_DECK
    assert Path("deck.cod").read_text() == COCKATRICE


@pytest.mark.parametrize("comment", ["#s", "# S", "#s\n"])
def test_an_initial_in_a_ydk_may_be_a_heading(comment):
    [doubt] = api.parse_deck(f"#main\n{SANGAN}\n{comment}\n{RAIGEKI}\n#extra\n").doubts
    assert list(doubt.other_readings[0].zones.values()) == ["side"]


def test_an_initial_among_names_may_be_a_heading():
    [doubt] = api.parse_deck(f"#main\nSangan\n#s\n{RAIGEKI}\n", "ygo-tcg").doubts
    assert "may be a heading" in doubt.message
