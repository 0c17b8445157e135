"""The sizes of zones, whatever the unknown cards are."""

from tests.decks import ids, lines
from tests.legality.support import speed_deck
from tests.support import notes, rules, ydk


def test_nothing_is_cut_off_a_long_deck(check):
    deck = check(lines(61), "ygo-tcg")
    assert (rules(deck), deck["counts"]["main"]) == (["zone-size"], 61)


def test_an_extra_deck_card_is_sorted_when_there_is_no_heading_for_it(check):
    deck = check(f"Main\n1 Stardust Dragon\n{lines(40)}", "ygo-tcg")
    assert (deck["verdict"], deck["counts"]["extra"]) == ("legal", 1)
    assert "placed in the Extra Deck" in notes(deck)[0]


def test_a_strange_line_may_be_a_side_heading(check):
    assert rules(check(f"{lines(60)}\nMaybe later\n3 Sangan\n", "ygo-tcg")) == ["unknown-card"]
    assert rules(check(f"{lines(61)}\nMaybe later\n3 Sangan\n", "ygo-tcg")) == [
        "unknown-card",
        "zone-size",
    ]


def test_a_count_before_a_type_is_a_heading_only_over_that_many_cards(check):
    assert check("9 Starter\n20 Monsters\n11 Other", "ygo-tcg")["counts"]["main"] == 40
    assert check(f"40 Monsters\n{lines(40)}", "ygo-tcg")["verdict"] == "legal"


def test_an_unknown_card_must_fit_somewhere(check):
    deck = check(lines(60) + lines(15, zone="extra") + "1 No Such Card Anywhere\n", "ygo-tcg")
    assert rules(deck) == ["unknown-card", "zone-size"]


def test_an_unknown_card_cannot_fill_two_zones(check):
    text = "1 No Such Card Anywhere\n"
    assert rules(check(lines(20, "ygo-speed") + text, "ygo-speed")) == ["unknown-card"]
    assert rules(check(lines(19, "ygo-speed") + text, "ygo-speed")) == ["unknown-card", "zone-size"]


def test_a_skill_among_the_main_ids_is_no_main_deck_card(check):
    deck = check(ydk([*ids(19, "ygo-speed"), *ids(1, "ygo-speed", "skill")]))
    assert (deck["format"], rules(deck), deck["counts"]["main"]) == ("ygo-speed", ["zone-size"], 19)


def test_the_speed_extra_deck(check):
    text = speed_deck("Extra\n" + lines(6, "ygo-speed", "extra"))
    assert (rules(check(text, "ygo-speed")), rules(check(text, "ygo-speed-starter"))) == (
        [],
        ["zone-size"],
    )


def test_a_zone_that_the_format_lacks(check):
    assert rules(check(lines(40, "dm-open") + "Sideboard\n1 Corile\n", "dm-open")) == ["zone-size"]
