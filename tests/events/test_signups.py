"""Decklists in the rows of a sign-up sheet."""

from pathlib import Path

import pytest

from tests.events.support import ILLEGAL, LEGAL, write_signups
from tests.support import rules

URL = "ydke://!!!"
WITHOUT_SKILL, SKILL = LEGAL.split("Skill\n1 ")
MAIN, SIDE = WITHOUT_SKILL.removeprefix("Main\n").split("Side\n")
LEGAL_SIZES = {"main": 22, "extra": 0, "side": 6, "skill": 1}


@pytest.mark.parametrize(
    ("separator", "encoding"), [(",", "utf-8-sig"), (";", "cp1252"), ("\t", "utf-16")]
)
def test_a_forms_export(decks, separator, encoding):
    titles = [
        "Timestamp",
        "Discord username",
        "What is your full name?",
        "Email Address",
        "Konami ID",
    ]
    write_signups(
        [*titles, "Name of your deck", "Paste your decklist"],
        ["1", "p1", "Plàyer 1", "p1@example.com", "01", "Machines", LEGAL],
        ["2", "p2", "Player 2", "", "02", "", "# player: Player 9\n" + ILLEGAL],
        separator=separator,
        encoding=encoding,
        require=["player", "email"],
    )
    rows = [(source, deck["player"], deck["name"], rules(deck)) for source, deck in decks().items()]
    assert rows == [
        ("form.csv#1", "Plàyer 1", "Machines", []),
        ("form.csv#2", "Player 2", None, ["missing-detail", "shared-limit"]),
    ]


@pytest.mark.parametrize(
    "cell",
    ["", "https://example.com/deck", "will send it later", "ydke://abc", "x\n" * 600_000],
    ids=len,
)
def test_an_answer_that_is_no_list(faults, cell):
    write_signups(["Name", "Deck"], ["Player 1", cell], ["Player 2", LEGAL])
    assert faults() == {"form.csv#1": ["unreadable"], "form.csv#2": []}


def test_one_players_answers_do_not_change_how_the_others_are_read(faults):
    write_signups(
        ["First name", "Last name", "Your deck's strategy", "Decklist", "Comments on your list"],
        ["Player", "1", URL, LEGAL, ""],
        ["Player", "2", "Machines", LEGAL, "a\nb\nc\nd"],
        roster=["Player 1", "Player 2"],
    )
    assert faults() == {"form.csv#1": ["unreadable"], "form.csv#2": []}


def test_a_column_for_each_zone(decks):
    write_signups(
        ["Name", "Skill level", "Main Deck (20-30 cards)", "Extra Deck", "Side Deck", "Skill card"],
        ["Player 1", "High", MAIN, "N/A", SIDE, SKILL],
    )
    (deck,) = decks().values()
    assert deck["verdict"] == "legal"
    assert deck["counts"] == LEGAL_SIZES


def test_a_skill_beside_the_list(faults):
    write_signups(
        ["Name", "Decklist", "Skill"],
        ["A", WITHOUT_SKILL, SKILL],
        ["B", LEGAL, SKILL],
        ["C", URL, SKILL],
    )
    assert list(faults().values()) == [[], [], ["unreadable"]]


@pytest.mark.parametrize(
    "title", ["Which Skill are you using?", "What is your Skill card?", "Name of your Skill"]
)
def test_a_question_that_asks_for_the_skill(decks, title):
    write_signups(["Name", title, "Decklist"], ["A", SKILL, WITHOUT_SKILL])
    (deck,) = decks().values()
    assert (deck["player"], deck["verdict"], deck["counts"]) == ("A", "legal", LEGAL_SIZES)


def test_a_skill_in_its_column_and_among_the_cards_is_one_card(decks):
    write_signups(
        ["Name", "Decklist", "Skill"],
        ["A", f"1 Grit\n{MAIN}", "Grit"],
        ["B", f"{MAIN}Side\n1 Twisted Personality", "Twisted Personality"],
        ["C", f"1 Heavy Metal Raiders\n{MAIN}", "Heavy Metal Raiders"],
    )
    among_the_cards, in_the_side, with_a_namesake = decks().values()
    assert rules(with_a_namesake) == ["unreadable"]
    assert among_the_cards["verdict"] == "legal"
    assert (in_the_side["counts"]["skill"], in_the_side["counts"]["side"]) == (1, 1)


def test_named_columns(run, faults):
    rows = ["Wer", "Was"], ["Player 1", LEGAL]
    write_signups(*rows)
    assert "[columns]" in run("event", "check").stderr
    write_signups(*rows, columns={"player": "Wer", "deck": "Wass"})
    assert 'did you mean "Was"?' in run("event", "check").stderr
    write_signups(*rows, columns={"player": "Wer", "deck": "Was"})
    assert faults() == {"form.csv#1": []}


@pytest.mark.parametrize(
    "rows",
    [
        [["Player ID", "Decklist"], ["1", "# name: Machines\n" + ILLEGAL]],
        [["Who are you?", "Deck"], ["Player 1", "https://example.com"]],
        [["Who are you?", "Deck"], ["A", LEGAL], ["Duelist B", "later"]],
        [["Player 1", "# player name: A\n" + LEGAL]],
        [["Player 1", "ydke://" + "ozIxAaMyMQGjMjEB" + "!!!"]],
    ],
)
def test_an_answer_is_never_taken_for_the_titles(run, rows):
    write_signups(*rows, ["Player 2", LEGAL])
    result = run("event", "check")
    assert result.exit_code == 2
    assert "[columns]" in result.stderr


@pytest.mark.parametrize(
    "top",
    [
        [["Q1", "Q2"], ["What is your full name?", "Decklist"]],
        [
            [
                "Name on your badge",
                "Paste a ydke:// URL, or a list such as:\n3 Jinzo\n2 Sangan\n1 Kuriboh",
            ]
        ],
    ],
)
def test_titles_that_look_like_answers(faults, top):
    write_signups(*top, ["Player 1", LEGAL])
    assert faults() == {"form.csv#1": []}


@pytest.mark.parametrize(
    ("whole", "side"),
    [("Main\n3 Sangan\n1 Raigeki\n1 Kuriboh", 3), ("1 Raigeki\nSide\n3 Sangan", 3)],
)
def test_a_side_deck_cell_counts_unless_the_whole_list_has_that_side_deck(run_json, whole, side):
    Path("event.toml").write_text(
        'name = "E"\nformat = "ygo-tcg"\ndate = 2026-08-01\nlists = "a.csv"'
    )
    Path("a.csv").write_text(f'Player,Decklist,Side Deck\nPlayer 1,"{whole}",3 Sangan\n')
    counts = run_json("event", "check")["decks"][0]["counts"]
    assert counts["main"] > 0
    assert counts["side"] == side


@pytest.mark.parametrize(
    "titles", [["Monsters", "Spells & Traps"], ["Main Deck (Monsters)", "Main Deck (others)"]]
)
def test_several_columns_of_one_zone_are_joined(decks, titles):
    first, _, rest = MAIN.partition("\n")
    write_signups(["Name", *titles, "Sideboard", "Skill"], ["A", rest, first, SIDE, SKILL])
    (deck,) = decks().values()
    assert deck["verdict"] == "legal"
    assert deck["counts"] == LEGAL_SIZES


@pytest.mark.parametrize("title", ["Main Deck", "Was"])
def test_naming_the_deck_column_keeps_the_zone_columns(decks, title):
    write_signups(
        ["Name", title, "Side Deck", "Skill"], ["A", MAIN, SIDE, SKILL], columns={"deck": title}
    )
    (deck,) = decks().values()
    assert deck["verdict"] == "legal"
    assert deck["counts"]["side"] == 6


@pytest.mark.parametrize(
    ("title", "cell", "expected"),
    [
        ("Side/Extra", "Jinzo", ["unreadable"]),
        ("Side and Extra Deck", SIDE, ["unreadable"]),
        ("Side monsters", "1 Jinzo", ["unreadable"]),
        ("Side/Extra", "none", []),
        ("Side Deck", "6", []),
        ("Main reason for coming", "Fun", []),
        ("Link", "https://example.com/deck", []),
    ],
)
def test_cards_in_a_column_of_no_single_zone_are_never_passed_over(faults, title, cell, expected):
    write_signups(["Name", "Decklist", title], ["A", LEGAL, cell])
    assert faults() == {"form.csv#1": expected}


@pytest.mark.parametrize("words", ["My skill is {}", "I went with {} as my skill", "I play {}"])
def test_a_skill_in_a_sentence_is_not_taken_for_a_title(decks, words):
    write_signups(["Name", "Decklist"], ["A", f"{words.format(SKILL.strip())}\n{WITHOUT_SKILL}"])
    (deck,) = decks().values()
    assert deck["verdict"] == "unverified"


def test_resolve_offers_the_skill_that_a_sentence_names(run, faults):
    write_signups(["Name", "Decklist"], ["A", f"My skill is Grit\n{WITHOUT_SKILL}"])
    assert "1  Grit" in run("event", "resolve", input="1\n").stderr
    assert faults() == {"form.csv#1": []}


def test_a_skill_under_a_strange_title_is_a_doubt_and_not_a_fault(faults):
    write_signups(
        ["Name", "Decklist", "Character card?"],
        ["A", WITHOUT_SKILL, SKILL.strip()],
        ["B", WITHOUT_SKILL, "Jinzo"],
        ["C", LEGAL, "Grit"],
        ["D", "Main\n1 Jinzo\n1 Sangan\n1 Kuriboh\n", SKILL.strip()],
    )
    expected = [["stray-list"], ["zone-size"], [], ["stray-list", "zone-size"]]
    assert list(faults().values()) == expected
