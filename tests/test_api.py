"""`deckcli.api` gives what the commands give."""

import shutil
from pathlib import Path

import pytest

from deckcli import api, decklists
from tests.decks import lines
from tests.support import DAY, EXAMPLES

LEGAL = EXAMPLES / "legal" / "ygo-tcg.txt"
ILLEGAL = EXAMPLES / "illegal" / "forbidden-card.txt"
CONDITION = "starter and handtrap and brick=0"


def names(deck, zone):
    return {card.name: copies for card, copies in deck.cards(zone).items()}


def test_check():
    verdict = api.check(ILLEGAL, date=DAY)
    assert verdict.verdict == "illegal"
    assert [fault.rule for fault in verdict.faults] == ["banned"]
    assert api.check(api.read_deck(ILLEGAL), api.load_format("ygo-traditional")).legal
    assert api.check(api.read_deck(ILLEGAL, "ygo-traditional")).legal


def test_a_misspelt_format_is_an_error():
    with pytest.raises(api.DeckcliError, match="did you mean"):
        api.load_format("ygo-tgc")


def test_a_deck_is_not_parsed_again(monkeypatch):
    deck = api.read_deck(LEGAL)
    monkeypatch.delattr(decklists, "parse")
    assert api.check(deck, date=DAY).legal
    assert api.check(deck, "ygo-tcg", DAY).legal
    assert api.odds(deck, "starter").probability > 0
    assert api.goldfish(deck, games=5).games == 5


def test_a_deck_in_another_games_format_is_read_as_its_file_is():
    Path("deck.txt").write_text(f"Creatures\n{lines(40, 'dm-open')}")
    deck = api.read_deck("deck.txt", "ygo-tcg")
    assert api.check(deck, "dm-open").legal
    assert api.check("deck.txt", "dm-open").legal


def test_a_deck_that_another_format_cannot_read_is_unverified():
    deck = api.parse_deck('{"zones": {"skill": ["Grit"]}}', "ygo-speed")
    verdict = api.check(deck, "dm-open")
    assert (verdict.verdict, verdict.faults[0].rule) == ("unverified", "unreadable")


def test_search_agrees_with_the_command(run_json):
    found = api.search("is:monster atk>=2500", "ygo-goat", DAY, legal=True, sort="-atk", limit=3)
    options = ["--legal", "ygo-goat", "--date", DAY, "--sort", "-atk", "-n", 3]
    report = run_json("search", "is:monster atk>=2500", *options)
    assert [card.name for card in found.cards] == [card["name"] for card in report["cards"]]
    assert found.total == report["total"] > 3
    assert "starter cards" in found.notes[0]


def test_a_limit_holds_over_all_games():
    assert len(api.search("dragon", limit=2).cards) == 2


def test_convert_agrees_with_the_command(run):
    conversion = api.convert(LEGAL, "ydk")
    assert conversion.text == run("convert", LEGAL, "--to", "ydk").stdout
    assert "tags" in conversion.warnings[0]


def test_edits_keep_the_style_and_change_no_file():
    text = "# mine\nMain\n3x Sangan  # searcher\n1x Kuriboh\n"
    Path("deck.txt").write_text(text)
    deck = api.add("deck.txt", ["2 Dark Hole", "Stardust Dragon"]).deck
    deck = api.move(deck, "Sangan", to_zone="side").deck
    deck = api.remove(deck, "Dark Hole", all_copies=True).deck
    assert names(deck, "main") == {"Sangan": 2, "Kuriboh": 1}
    assert names(deck, "extra") == {"Stardust Dragon": 1}
    assert names(deck, "side") == {"Sangan": 1}
    assert deck.text.startswith("# mine\nMain\n2x Sangan  # searcher\n")
    assert Path("deck.txt").read_text() == text

    api.write_deck(deck, "deck.txt")
    assert names(api.read_deck("deck.txt"), "side") == {"Sangan": 1}


def test_an_edit_keeps_a_chosen_format_and_guesses_a_guessed_one_afresh():
    chosen = api.parse_deck("1 Sangan", "ygo-goat")
    assert api.check(api.add(chosen, "Kuriboh").deck).format == "ygo-goat"
    guessed = api.parse_deck("1 Sangan")
    assert api.check(api.add(guessed, "Grit (Skill)").deck).format == "ygo-speed"


def test_an_edit_warns_of_tags_that_are_lost():
    edit = api.add(api.parse_deck("#main\n26202165\n"), "Kuriboh [small]")
    assert "cannot hold tags" in edit.warnings[0]


@pytest.mark.parametrize(
    ("arguments", "options"),
    [({}, []), ({"vary": {"starter": (9, 12)}}, ["--vary", "starter=9-12"])],
)
def test_tune_agrees_with_the_command(run_json, arguments, options):
    tuning = api.tune(LEGAL, CONDITION, date=DAY, **arguments)
    report = run_json("tune", LEGAL, CONDITION, "--date", DAY, *options)
    assert tuning.probability == report["probability"]
    assert tuning.proposals
    gains = [proposal.gain for proposal in tuning.proposals]
    assert gains == [proposal["gain"] for proposal in report["proposals"]]


def test_check_event_agrees_with_the_command(run_json):
    shutil.copytree(EXAMPLES / "tournament", "event")
    verdicts = api.check_event("event").verdicts
    decks = run_json("event", "check", "--event", "event")["decks"]
    assert [(verdict.source, verdict.verdict) for verdict in verdicts] == [
        (deck["source"], deck["verdict"]) for deck in decks
    ]
    first = verdicts[0].source
    assert [verdict.source for verdict in api.check_event("event", [first]).verdicts] == [first]


@pytest.mark.parametrize(
    "call",
    [
        lambda: api.search("level:high", game="ygo"),
        lambda: api.search(limit=-1),
        lambda: api.convert(LEGAL, "pdf"),
        lambda: api.add(LEGAL, "No Such Card Anywhere"),
        lambda: api.remove(LEGAL, "9 Sangan"),
        lambda: api.move(LEGAL, "Sangan", to_zone="attic"),
        lambda: api.tune(LEGAL, "starter", vary={"starter": (9, 3)}),
        lambda: api.tune(LEGAL, "starter", top=0),
        lambda: api.check_event("nowhere"),
        lambda: api.check(LEGAL, date="soon"),
        lambda: api.write_deck(api.read_deck(LEGAL), "/dev/null/deck.txt"),
    ],
)
def test_a_mistake_is_a_deckcli_error(call):
    with pytest.raises(api.DeckcliError):
        call()


def test_odds_takes_the_questions_of_the_odds_file():
    Path("deck.txt").write_text("3 Sangan [searcher]\n37 Other")
    questions = '[questions]\nlate = { condition = "searcher", second = true, turn = 2 }'
    Path("odds.toml").write_text(questions)
    assert api.odds("deck.txt", "late") == api.odds("deck.txt", "searcher", second=True, turn=2)
    assert api.odds("deck.txt", "not late") == api.odds("deck.txt", "searcher=0")


def test_an_argument_that_equals_its_default_still_overrides_a_question():
    Path("deck.txt").write_text("# format: dm-open\n3 Aqua Hulcus [draw]\n37 Crimson Hammer")
    questions = '[questions]\nlate = { condition = "draw", second = true, turn = 2 }'
    Path("odds.toml").write_text(questions)
    assert api.odds("deck.txt", "late", second=False) == api.odds("deck.txt", "draw", turn=2)
    assert api.odds("deck.txt", "late", turn=1) == api.odds("deck.txt", "draw", second=True)

    def turns_of(goal, **arguments):
        return api.goldfish("deck.txt", goal=goal, games=200, **arguments).turns

    assert turns_of("late", second=False) == turns_of("draw", turns=2)
    assert turns_of("late") == turns_of("draw", turns=2, second=True)
