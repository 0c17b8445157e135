"""Each kind of fault that other deck tools have shipped, with its right answer."""

from pathlib import Path

import pytest

from tests.decks import ids, lines
from tests.support import EXAMPLES, notes, rules, ydk


def only_fault(deck):
    [fault] = [finding for finding in deck["findings"] if finding["severity"] != "note"]
    return fault


def speed(text, size=20):
    return f"Skill\n1 Grit\nMain\n{lines(size, 'ygo-speed')}{text}"


def test_copies_on_two_lines_add_up(check):
    fault = only_fault(check("2 Sangan\n2 Sangan\n" + lines(36), "ygo-tcg"))
    assert (fault["rule"], fault["lines"], fault["fix"]) == ("copy-limit", [1, 2], "remove 1 copy")


def test_copies_in_main_and_side_add_up(check):
    fault = only_fault(check(f"Side\n1 Sangan\nMain\n3 Sangan\n{lines(37)}", "ygo-tcg"))
    assert fault["message"] == "4 copies of Sangan (1 in Side, 3 in Main); the limit is 3"
    assert fault["lines"] == [2, 4]


def test_artworks_are_one_card(check):
    fault = only_fault(check(ydk([18144506, 18144507, *ids(38)]), "ygo-tcg"))
    assert (fault["rule"], fault["cards"]) == ("copy-limit", ["Harpie's Feather Duster"])


@pytest.mark.parametrize(
    ("text", "size", "expected"),
    [
        ("2 Polymerization\n2 Fusion Substitute\n", 36, ["copy-limit"]),
        ("3 Dark Magician\n3 Dark Magician Girl\n", 34, []),
        ("1 Ritual Sanctuary\n", 39, []),
        ("1 Pot of Greed\n", 39, ["banned"]),
        ("", 39, ["zone-size"]),
        ("", 60, []),
        ("4 No Such Card Anywhere\n", 36, ["copy-limit", "unknown-card"]),
        ("1 No Such Card Anywhere\n", 60, ["unknown-card"]),
        ("Extra\nMain\n1 No Such Card Anywhere\n", 60, ["unknown-card", "zone-size"]),
        ("1 No Such Card Anywhere\n", 38, ["unknown-card", "zone-size"]),
        ("7 Colred Fish\n", 39, ["unknown-card"]),
        ("Extra\nMain\n1 Stardust Dragon\n", 39, ["wrong-zone"]),
        ("Extra\n1 Sangan\nMain\n", 40, ["wrong-zone"]),
        ("Side\n1 Sangan\n1 Stardust Dragon\nMain\n", 40, []),
    ],
)
def test_tcg(check, text, size, expected):
    assert rules(check(text + lines(size), "ygo-tcg")) == expected


def test_nothing_is_cut_off_a_long_deck(check):
    deck = check(lines(61), "ygo-tcg")
    assert (rules(deck), deck["counts"]["main"]) == (["zone-size"], 61)


def test_every_fault_is_reported(check):
    deck = check("Extra\n1 Sangan\nMain\n1 Pot of Greed\n4 Dark Magician\n", "ygo-tcg")
    assert rules(deck) == ["banned", "copy-limit", "wrong-zone", "zone-size"]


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


def test_a_near_name_is_suggested_and_not_accepted(check):
    deck = check("3 Ash Blosom & Joyous Spring\n" + lines(37), "ygo-tcg")
    assert deck["verdict"] == "unverified"
    assert only_fault(deck)["suggestions"] == ["Ash Blossom & Joyous Spring"]


def test_cards_that_the_starter_cards_lack_get_one_message(check):
    fault = only_fault(check(ydk([0, 11111111, 22222222, *ids(37)]), "ygo-tcg"))
    assert (fault["rule"], len(fault["cards"])) == ("unknown-card", 3)
    assert "deckcli db sync" in fault["fix"]


def test_a_token_is_never_the_card_below_it(check, synced):
    fault = only_fault(check(ydk([73915052, *ids(39)]), "ygo-tcg"))
    assert (fault["rule"], fault["cards"]) == ("not-in-pool", ["Sheep Token"])


def test_a_token_is_not_guessed_at_with_the_starter_cards(check):
    assert rules(check(ydk([73915052, *ids(39)]), "ygo-tcg")) == ["unknown-card"]


@pytest.mark.parametrize("date", ["2012-06-01", "2004-01-01", "2025-01-01"])
def test_an_older_list_never_stands_in(check, date):
    deck = check(lines(40, where="released<=2003"), "ygo-tcg", date)
    assert (deck["verdict"], rules(deck), deck["list_date"]) == ("unverified", ["no-list"], None)


def test_a_refusal_says_which_list_applied(check):
    deck = check("1 Monster Reborn\n" + lines(39, "ygo-edison"), "ygo-tcg", "2010-06-01")
    assert only_fault(deck)["message"].endswith("banned on the list of 2010-03-01")


def test_a_list_long_unconfirmed_gets_a_note(check):
    def noted(date):
        return "old-data" in [
            finding["rule"] for finding in check(lines(40), "ygo-tcg", date)["findings"]
        ]

    assert (noted("2026-08-01"), noted("2036-01-01")) == (False, True)


def test_an_announced_list_gets_a_note(check):
    Path("formats/ygo/lists/tcg").mkdir(parents=True)
    listed = 'effective = 2099-01-01\nuntil = 2099-01-01\nsource = "test"\nbanned = ["Sangan"]\n'
    Path("formats/ygo/lists/tcg/2099-01-01.toml").write_text(listed)
    deck = check("1 Sangan\n" + lines(39), "ygo-tcg")
    assert deck["verdict"] == "legal"
    assert [f["cards"] for f in deck["findings"] if f["rule"] == "upcoming-list"] == [["Sangan"]]


@pytest.mark.parametrize(("copies", "expected"), [(1, []), (2, ["copy-limit"])])
def test_traditional_limits_forbidden_cards(check, copies, expected):
    assert rules(check(f"{copies} Pot of Greed\n" + lines(39), "ygo-traditional")) == expected


def test_a_retro_pool_gives_the_release_date(check):
    fault = only_fault(
        check("1 Ash Blossom & Joyous Spring\n" + lines(39, "ygo-edison"), "ygo-edison")
    )
    assert fault["rule"] == "not-in-pool"
    assert "2017-05-04" in fault["message"]


def test_a_speed_tier_is_one_pool(check):
    assert rules(check(speed("2 Book of Moon\n1 Cosmic Cyclone\n"), "ygo-speed")) == []
    assert rules(check(speed("2 Book of Moon\n2 Cosmic Cyclone\n"), "ygo-speed")) == [
        "shared-limit"
    ]


def test_an_unconfirmed_rule_says_so_and_can_be_turned_off(check):
    text = f"Skill\nTwisted Personality\nMain\n1 Golden Ladybug\n{lines(20, 'ygo-speed')}"
    assert "unconfirmed" in only_fault(check(text, "ygo-speed"))["message"]
    Path("lenient.toml").write_text('extends = "ygo-speed"\nshared_exempt = "is:skill"\n')
    assert rules(check(text, "lenient.toml")) == []


def test_a_skill_among_the_main_ids_is_no_main_deck_card(check):
    deck = check(ydk([*ids(19, "ygo-speed"), *ids(1, "ygo-speed", "skill")]))
    assert (deck["format"], rules(deck), deck["counts"]["main"]) == ("ygo-speed", ["zone-size"], 19)


def test_a_skill_with_an_ordinary_namesake(check):
    main = lines(20, "ygo-speed")
    assert rules(check(f"Skill: Heavy Metal Raiders\n{main}", "ygo-speed")) == []
    assert rules(check(f"1 Cocoon of Ultra Evolution (Skill)\n{main}", "ygo-speed")) == []


def test_a_namesake_that_decides_the_verdict_leaves_it_open(check, synced):
    Path("any.toml").write_text('extends = "ygo-speed"\ndrop = ["pool"]')
    main = lines(20, "ygo-speed")
    assert rules(check(f"1 Power Bond\n{main}", "ygo-speed")) == []
    assert rules(check(f"1 Power Bond\n{main}", "any.toml")) == ["unknown-card"]
    assert rules(check(f"Skill: Grit\n1 Power Bond\n{main}", "any.toml")) == []
    assert check("1 Power Bond\n", "any.toml")["verdict"] == "illegal"


def test_the_speed_extra_deck(check):
    text = speed("Extra\n" + lines(6, "ygo-speed", "extra"))
    assert (rules(check(text, "ygo-speed")), rules(check(text, "ygo-speed-starter"))) == (
        [],
        ["zone-size"],
    )


def test_a_set_number_without_the_watermark_gets_a_note(check, synced):
    assert "watermark" in notes(check(speed("1 LOB-005\n"), "ygo-speed"))[0]
    assert notes(check(speed("1 SS01-ENA01\n"), "ygo-speed")) == []


def test_points_count_in_the_side_deck(check):
    main = f"Main\n1 El Shaddoll Winda\n{lines(40, 'ygo-genesys')}"
    assert rules(check(main, "ygo-genesys", "2026-08-20")) == []
    assert rules(check(f"{main}Side\n1 D.D. Crow\n", "ygo-genesys", "2026-08-20")) == ["point-cap"]


def test_one_legend_of_each_kind(check):
    text = "1 Dark Magician\n1 Pot of Greed\n1 Mirror Force\n" + lines(39, "ygo-rush")
    assert rules(check(text, "ygo-rush")) == []
    assert rules(check(text + "1 Blue-Eyes White Dragon\n", "ygo-rush")) == ["count-limit"]


def test_a_later_duel_masters_set(check):
    text = "1 Admiral Queen\n" + lines(39, "dm-01-12")
    assert (rules(check(text, "dm-01-12")), rules(check(text, "dm-open"))) == (["not-in-pool"], [])


def test_a_multicoloured_card_counts_for_each_civilization(check):
    Path("two.toml").write_text(
        'extends = "dm-open"\nrules.c = { kind = "distinct", field = "civilization", max = 2 }'
    )
    fault = only_fault(check("2 Gonta, the Warrior Savage\n" + lines(38, "dm-open"), "two.toml"))
    assert (fault["rule"], fault["lines"]) == ("distinct-limit", [1])
    assert fault["message"].startswith("3 different civilizations")


def test_a_cap_on_the_cards_of_one_civilization(check):
    Path("cap.toml").write_text(
        'extends = "dm-open"\nrules.c = { kind = "count", per = "civilization", max = 38 }'
    )
    assert rules(check("2 Bolshack Dragon\n" + lines(38, "dm-open"), "cap.toml")) == []
    assert rules(check("1 Bolshack Dragon\n" + lines(39, "dm-open"), "cap.toml")) == ["count-limit"]


def test_a_zone_that_the_format_lacks(check):
    assert rules(check(lines(40, "dm-open") + "Sideboard\n1 Corile\n", "dm-open")) == ["zone-size"]


def test_a_guessed_format_names_those_that_the_deck_is_legal_in(check):
    deck = check("1 Pot of Greed\n" + lines(39))
    assert (deck["format"], deck["format_from"]) == ("ygo-tcg", "guess")
    assert "ygo-traditional" in deck["legal_in"]


def test_a_pool_on_a_field_that_the_starter_cards_omit_is_unverified(check):
    Path("lob.toml").write_text('extends = "ygo-tcg"\npool = "set:lob"')
    assert rules(check(lines(40), "lob.toml")) == ["unknown-card"]


@pytest.mark.parametrize("folder", ["legal", "starters", "yugioh", "duel-masters"])
def test_the_examples_are_legal_offline(run_json, folder):
    decks = run_json("check", EXAMPLES / folder, "--date", "2026-08-20")["decks"]
    assert {deck["verdict"] for deck in decks} == {"legal"}


def test_each_illegal_example_shows_one_fault(run_json):
    decks = run_json("check", EXAMPLES / "illegal", "--date", "2026-08-20")["decks"]
    assert {only_fault(deck)["severity"] for deck in decks} == {"error"}


def test_every_format_has_a_legal_example(run_json):
    assert {found["id"] for found in run_json("formats")["formats"]} == {
        p.stem for p in (EXAMPLES / "legal").glob("*.txt")
    }
