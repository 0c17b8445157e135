"""What blocks, labels, comments and titles mean, and when they leave a verdict open."""

from collections import Counter
from datetime import date
from pathlib import Path

import pytest

from deckcli.decklists import submissions
from deckcli.services.workspace import Workspace
from tests.decks import lines, padding
from tests.support import DAY


def typed(cards, style="{count} {name}"):
    copies = Counter(card.name for card in cards)
    return "".join(style.format(count=copies[name], name=name) + "\n" for name in copies)


class Cards:
    """`{m38}` in a text is 38 monsters that it has not had yet. `s`, `t` and `x` are Spells,
    Traps and Extra Deck cards."""

    def __init__(self):
        self._left = {
            "m": padding(120, where="is:monster"),
            "s": padding(45, where="is:spell"),
            "t": padding(30, where="is:trap"),
            "x": padding(21, zone="extra"),
        }

    def __getitem__(self, key):
        kind = key[0]
        size = int(key[1:])
        cards = self._left[kind][:size]
        self._left[kind] = [card for card in self._left[kind] if card not in cards]
        return typed(cards).rstrip("\n")


def deck_text(sketch):
    return sketch.replace("|", "\n").format_map(Cards()) + "\n"


def verdicts(texts, format_id="ygo-tcg"):
    workspace = Workspace(date.fromisoformat(DAY))
    format = workspace.formats.find(format_id)
    return [workspace.checker.check(submissions.from_text("deck", text), format) for text in texts]


def verdict_of(sketch):
    return verdicts([deck_text(sketch)])[0]


def reading_notes(verdict):
    return [finding for finding in verdict.findings if finding.rule == "reading"]


BLOCKS = {
    "{m20}||{s12}||{t8}": "legal",
    "{m22}||{s17}||{t3}": "legal",
    "{m25}||{m15}": "legal",
    "{m31}||{m12}||{x15}": "legal",
    "{m20}||{x5}||{s12}||{t8}": "legal",
    "{m40}||{x15}||{m15}": "legal",
    "Main Deck (53)|{m38}||{m15}": "legal",
    "Main Deck (42)|{m25}||{m15}": "legal",
    "{m30}||{s20}||{t11}": "illegal",
    "{m20}||{m15}": "illegal",
    "1 Pot of Greed|{m37}||{x15}||{m15}": "illegal",
    "{m38}||{m15}": "unverified",
    "{m38}|-----|{m15}": "unverified",
    "{m38}|Total: 38|{m15}": "unverified",
    "{m38}||{x15}||{m15}": "unverified",
    "{m38}|{x15}|{m15}": "unverified",
    "{m38}||{x15}||{m9}||{s6}": "unverified",
    "{m40}||{x15}||{m16}": "unverified",
    "{m60}||{m15}": "unverified",
    "Main Deck (40)|{m38}||{m15}": "unverified",
    "Main|{m40}||Extra|{x15}||{m15}": "unverified",
    "Main|{m40}||Side|{m15}||{x15}": "unverified",
}
COMMENTS = {
    "{m31}|# hand traps|{m9}": "legal",
    "# Main|{m31}||# Hand traps|{m9}": "legal",
    "# Main|{m40}|# Side|# Trap Cards (3)|{t3}": "legal",
    "{m37}|# maybe cut this|{m3}": "legal",
    "{m38}||# hand traps|{m15}": "legal",
    "## Main|### Engine|{m28}|### Kashtira|{m9}|### Bystial|{m3}|## Extra|{x3}": "legal",
    "## Main|{m40}||## Cut cards|{m3}": "legal",
    "## Main|{m30}||## Cut cards|{m3}": "illegal",
    "## Main|{m37}||## Cut cards|{m3}": "unverified",
    "## Main|{m37}||## Odds and ends|{m3}": "unverified",
    "{m37}||// maybeboard|{m3}": "unverified",
    "{m37}|# my side deck|{m3}": "unverified",
    "## Main|{m40}||## Cut cards|1 Pot of Greed": "unverified",
    "## Main|{m40}|## Side|{m15}|## Wishlist|{m2}": "unverified",
}
LABELS = {
    "Main Deck|Engine (24)|{m24}|Non-Engine (16)|{m16}|Extra Deck|{x1}": "legal",
    "Engine (24 Karten):|{m24}|Staples (16 Karten):|{m16}": "legal",
    "Engine: 37|{m37}|Bricks: 3|{m3}": "legal",
    "24 Engine|{m24}||16 Others|{m16}": "legal",
    "**Engine (30 cards)**|Starters (12)|{m12}|Extenders (18)|{m18}|Staples (10)|{m10}": "legal",
    "Engine|{m31}||Hand Traps|{m9}": "legal",
    "Fire King:|{m31}|Kashtira:|{m9}": "legal",
    "Dark Magician (12)|{m12}|Staples (28)|{m28}": "legal",
    "Engine (24)|{m24}|Non-Engine (15)|{m15}": "illegal",
    "Engine (25)|{m24}|Non-Engine (16)|{m16}": "unverified",
    "Main|{m37}|Maybeboard (3)|{m3}": "unverified",
    "{m37}|Imperm (3)|{m3}": "unverified",
    "{m34}|3 No Such Card|{m3}": "unverified",
    "{m40}|Side|{m15}||Combo:|1 Sangan": "unverified",
}
TITLES_AND_REMARKS = {
    "Dark Magician|Main|3 Dark Magician|{m37}": "legal",
    "Top 4 Dark Magician|{m40}": "legal",
    "1st place deck profile||{m39}|Sangan||Any suggestions?": "legal",
    "{m40}||I really like how it plays.": "legal",
    "My locals list|{m30}||Thanks!": "illegal",
    "Pot of Greed|Main|{m40}": "unverified",
    "Pot of Gred|Main|{m40}": "unverified",
    "Sangan|Main|{m39}": "unverified",
    "Sangan||{m39}": "unverified",
    "Tech: Pot of Greed|{m40}": "unverified",
    "now with 2 Pot of Greed in it|Main|{m40}": "unverified",
    "Deck: 3 Pot of Greed|{m40}": "unverified",
    "{m40}|Made with 1 Pot of Greed": "unverified",
    "{m40}||I also play Pot of Greed now.": "unverified",
    "{m37}|3 Sangan||Edit: I cut Sangan.": "unverified",
    "{m40}|Side Deck (Pot of Greed)": "unverified",
    "8 Axis Blind Second|{m40}": "unverified",
    "4 Axis Synchro|{m60}": "unverified",
}
COUNTS = {
    "Sangan [1]|Sangan [2]|{m38}": "legal",
    "{m37}|3 Sangan (might cut one)": "legal",
    "{m39}|Sangan (might cut one)": "unverified",
    "{m37}|3 Sangan (was Kuriboh before)": "legal",
    "{m39}|1 Sangan (nope)": "unverified",
    "{m38}|Sangan (doubled)": "unverified",
    "Sangan [2]|Sangan [2]|{m37}": "illegal",
    "{m30}|3 Ash Blosom & Joyous Spring": "illegal",
    "1 Pot of Greed|{m37}|Zzyzx times three": "illegal",
    "Sangan [1]|Sangan [2]|Sangan [3]|{m37}": "unverified",
    "I play 3 of everything below.||Sangan|Kuriboh": "unverified",
    "{m30}|Zzyzx times ten": "unverified",
    "{m34}|3 Sangan and Dark Magician": "unverified",
    "Main|{m40}|Extra|{x15}|Zzyzx|{m15}": "unverified",
    "{m39}|1 Sangan [side]": "unverified",
}
NICKNAMES = {
    "PoG|{m40}": "unverified",
    "pog||Main|{m40}": "unverified",
    "Graceful|{m40}": "unverified",
    "Ash|3 Ash Blossom & Joyous Spring|{m37}": "unverified",
    "Ash|{m39}": "unverified",
    "Ash|{m60}": "unverified",
    "And a Duster!||{m39}": "unverified",
    "{m40}||I forgot the Graceful.": "unverified",
    "{m39}||Plus one more card.": "unverified",
    "I run two other cards as well.||{m40}": "unverified",
    "{m40}||Any other cards that I should play?": "legal",
    "Charity|{m40}": "unverified",
    "Ash|{m40}": "legal",
    "Ash|{m30}": "illegal",
    "Blue-Eyes|3 Blue-Eyes White Dragon|{m37}": "legal",
    "Snake-Eye|{m60}": "legal",
    "Goat Control|{m60}": "legal",
    "My deck|{m60}": "legal",
}
NUMBERING = {
    "#1 Pot of Greed|{m40}": "unverified",
    "Main|{m40}|#41. Pot of Gred": "unverified",
    "{m40}|#1 PoG": "unverified",
    "{m39}|#3 Sangan": "unverified",
    "{m37}|#14 Sangan x3": "unverified",
    "{m39}|Side|#1 Sangan": "illegal",
    "{m40}|#3 Sangan": "legal",
    "{m40}|# 1 Pot of Greed": "legal",
    "#1 at my shop|{m40}": "legal",
    "{m36}|1-3. Sangan|40. Raigeki": "unverified",
    "{m40}|Side|1 Sangan|(1)": "legal",
    "Everything is at three except Sangan.||Sangan|Kuriboh": "unverified",
}
SEVERAL_DECKS = {
    "Deck 1|{m40}||Deck 2|{m40}": "unverified",
    "{m40}||{m40}": "unverified",
    "Main|{m40}|Side|{m15}|Main|{m39}": "unverified",
    "Main|1 Pot of Greed|{m39}|Main|{m40}": "unverified",
    "Monsters|{m30}|Spells|{s10}|Monsters|{m30}|Spells|{s10}": "unverified",
    "{m40}|Side|{m15}||{m40}|Side|{m15}": "unverified",
    "Main|{m30}|Extra|{x15}|Main|{m30}": "legal",
    "Monsters|{m40}||Spells|{s40}": "illegal",
    "{m80}": "illegal",
}


@pytest.mark.parametrize(
    "expected",
    [BLOCKS, COMMENTS, LABELS, TITLES_AND_REMARKS, COUNTS, NICKNAMES, NUMBERING, SEVERAL_DECKS],
    ids=["blocks", "comments", "labels", "titles", "counts", "nicknames", "numbering", "decks"],
)
def test_a_verdict_stands_only_on_every_likely_reading(expected):
    outcomes = [verdict.verdict for verdict in verdicts(map(deck_text, expected))]
    assert dict(zip(expected, outcomes, strict=True)) == expected


def test_a_doubt_that_changes_nothing_is_a_note_that_names_both_readings():
    verdict = verdict_of("{m40}||{m15}")
    [note] = reading_notes(verdict)
    assert (verdict.verdict, verdict.counts["main"], note.lines) == ("legal", 55, (16,))
    assert "Main Deck" in note.message
    assert "Side Deck" in note.message


def test_a_doubt_that_decides_gives_the_line_the_fault_and_the_fix():
    [doubt] = verdict_of("{m38}||{m15}").faults
    assert (doubt.rule, doubt.lines) == ("unclear-line", [15])
    assert "38 cards" in doubt.message
    assert 'write "Side"' in doubt.fix


def test_an_illegal_deck_is_told_only_of_the_faults_that_every_reading_has():
    assert [fault.rule for fault in verdict_of("1 Pot of Greed|{m59}||{m15}").faults] == ["banned"]


def test_a_deck_with_too_many_doubts_keeps_only_its_certain_faults():
    cuts = "|## Cut cards|{m1}" * 8
    assert verdict_of("{m40}" + cuts).verdict == "unverified"
    assert verdict_of("1 Pot of Greed|{m40}" + cuts).verdict == "illegal"


def test_an_archetype_is_no_nickname(synced):
    titles = ["Snake-Eye", "Blue-Eyes", "Tenpai", "Dragons", "Graceful", "Pot"]
    outcomes = [verdict.verdict for verdict in verdicts(f"{t}\n{lines(60)}" for t in titles)]
    assert outcomes == ["legal"] * 4 + ["unverified"] * 2


def test_a_nickname_that_changes_nothing_is_a_plain_title():
    verdict = verdict_of("Ash|{m40}")
    [note] = reading_notes(verdict)
    assert note.message == '"Ash" is read as a title, and skipped'
    assert not verdict.deck.doubt_notes()


def test_a_comment_with_a_number_straight_after_the_mark_has_a_note():
    assert reading_notes(verdict_of("{m40}|#1 at my shop"))


def test_ranges_number_the_copies():
    text = "1-3. Sangan|4. Raigeki|5-6. Kuriboh|7. Dark Hole|Side|1-2) Uraby|3) Battle Ox"
    assert [entry.count for entry in verdict_of(text).deck.entries] == [3, 1, 2, 1, 2, 1]


def test_a_numbered_line_may_be_commented_out():
    rows = [f"{number}. {card.name}" for number, card in enumerate(padding(40), start=1)]
    assert verdict_of("|".join([*rows, "#41. Pot of Greed"])).verdict == "unverified"


def test_two_decks_of_ids_are_told_apart():
    deck = "#main\n" + "".join(f"{card.ids[0]}\n" for card in padding(40)) + "#extra\n!side\n"
    [verdict] = verdicts([deck + deck])
    [doubt] = verdict.faults
    assert (verdict.verdict, doubt.fix) == ("unverified", "put each deck in a file of its own")


@pytest.mark.parametrize("sketch", ["1 Sangan|{m37}||{m15}", "PoG|1 Sangan|{m39}"])
def test_tune_says_that_it_cannot_verify_a_doubtful_deck(run_json, sketch):
    Path("deck.txt").write_text(deck_text(sketch))
    notes = run_json("tune", "deck.txt", "Sangan", "-f", "ygo-tcg")["notes"]
    assert any("cannot verify" in note for note in notes)


def test_a_name_that_begins_like_a_unit_is_read_whole_before_a_remark(synced):
    [entry] = verdict_of("1x Card Destruction - MVP").deck.entries
    assert entry.card.name == "Card Destruction"


@pytest.mark.parametrize("heading", ["15 SD:", "# 15 SD", "== 15 SD =="])
def test_a_size_may_stand_before_a_zone_s_initials(heading):
    assert verdict_of("{m40}|" + heading + "|{m15}").counts["side"] == 15


def test_double_spacing_divides_no_blocks():
    [verdict] = verdicts([deck_text("{m42}").replace("\n", "\n\n")])
    assert not reading_notes(verdict)


def test_a_heading_may_count_the_groups_under_it():
    first, second = lines(36, "dm-open"), "4 Corile\n"
    right, wrong = verdicts(
        [f"Creatures ({size}):\nWater (36):\n{first}Fire (4):\n{second}" for size in (40, 41)],
        "dm-open",
    )
    assert not reading_notes(right)
    assert "its lines hold 40" in str(wrong.findings)


def test_a_count_on_its_own_line_belongs_to_the_card_above():
    deck = verdict_of("Raigeki|Sangan (side)|x3").deck
    entries = [(entry.card.name, entry.count, entry.zone) for entry in deck.entries]
    assert entries == [("Raigeki", 1, "main"), ("Sangan", 3, "side")]


def test_a_card_may_be_named_by_one_digit(check, synced):
    assert check(lines(39) + "7\n")["verdict"] == "legal"
