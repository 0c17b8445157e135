"""Exact odds against worked answers and brute force, and sampled odds against exact ones."""

import random
from collections import Counter
from fractions import Fraction
from itertools import combinations, permutations
from pathlib import Path

import pytest

from deckcli import api
from deckcli.simulate.odds import conditions
from tests.decks import lines
from tests.support import EXAMPLES, rules

Q1_DECK = "9 Starter\n6 Extender\n12 Handtrap\n2 Brick\n11 Other\n"
Q1 = "(starter or extender>=2) and handtrap and brick=0"
TAGGED = EXAMPLES / "legal" / "ygo-tcg.txt"


@pytest.fixture
def odds(run_json):
    def odds(deck, *arguments):
        Path("deck.txt").write_text(deck)
        return run_json("odds", "deck.txt", *arguments)

    return odds


@pytest.mark.parametrize(
    ("deck", "arguments", "percent"),
    [
        ("3 Target\n37 Other", [], 33.7551),
        ("3 Target\n37 Other", ["--second"], 39.4332),
        ("3 Target\n37 Other", ["--turn", "2"], 39.4332),
        ("3 Target\n37 Other", ["-f", "ygo-goat"], 39.4332),
        ("3 Target\n37 Other", ["-f", "ygo-rush"], 33.7551),
        ("3 Target\n37 Other", ["-f", "ygo-rush", "--turn", "2"], 58.9069),
        ("3 Target\n37 Other", ["-f", "ygo-rush", "--turn", "2", "--plays", "0"], 39.4332),
        ("3 Target\n37 Other\n1 Stardust Dragon\nSide\n3 Target", [], 33.7551),
        ("3 Target\n17 Other", ["-f", "ygo-speed"], 50.8772),
        ("Skill: Heavy Metal Raiders\n3 Target\n17 Other", ["-f", "ygo-speed"], 40.3509),
        ("3 Target\n3 Pot of Desires\n34 Other", ["--effects"], 37.7412),
        ("3 Target\n3 Digger\n34 Other", ["--effect", "Digger=banish 10, draw 2, once"], 37.7412),
        ("3 Target\n3 Pot of Prosperity\n34 Other", ["--effects"], 33.7551),
    ],
)
def test_three_copies(odds, deck, arguments, percent):
    answer = odds(deck, "target", *arguments)
    assert (round(100 * answer["probability"], 4), answer["method"]) == (percent, "exact")


def test_a_starter_a_hand_trap_and_no_brick(odds):
    assert odds(Q1_DECK, Q1)["probability"] == 351_825 / 658_008


def test_twenty_pairs(odds):
    pairs = [*((i, (i + 1) % 15) for i in range(15)), (0, 5), (1, 7), (2, 9), (3, 11), (4, 13)]
    deck = "".join(f"3 Card {i} [g{i}]\n" for i in range(15)) + "15 Other"
    answer = odds(deck, " or ".join(f"g{a} + g{b}" for a, b in pairs), "--second")
    assert (answer["probability"], answer["method"]) == (37_479_395 / 50_063_860, "exact")


@pytest.mark.parametrize(("count", "percent"), [(0, 30.604), (1, 43.720), (2, 21.106), (3, 4.221)])
def test_shield_triggers(odds, count, percent):
    answer = odds("8 Terror Pit\n32 Corile", f"shields({{is:shield-trigger}})={count}")
    assert round(100 * answer["probability"], 3) == percent


def random_condition(dice, places, depth=2):
    """A condition's text, and a plain test of the cards in each place. A card is its name and its tags."""
    place, distinct = dice.choice(places), dice.random() < 0.3

    def cards(deal):
        return list({card[0]: card for card in deal[place]}.values()) if distinct else deal[place]

    def wrapped(text):
        return f"{place}({f'distinct({text})' if distinct else text})"

    kind = dice.choice(["count", "count", "combo", *["and", "or", "not"] * bool(depth)])
    if kind == "count":
        tags, low, span = (
            dice.sample("abc", dice.choice([1, 1, 2])),
            dice.randrange(3),
            dice.choice([0, 1, 9]),
        )
        text = f"{wrapped(' or '.join(tags))}={low}..{low + span}"
        return (
            text,
            lambda deal: (
                low <= sum(bool(set(tags) & card[1]) for card in cards(deal)) <= low + span
            ),
        )
    if kind == "combo":
        tags = dice.choices("abc", k=dice.choice([2, 3]))
        return wrapped(" + ".join(tags)), lambda deal: any(
            all(tag in card[1] for tag, card in zip(tags, chosen, strict=True))
            for chosen in permutations(cards(deal), len(tags))
        )
    (left, is_left), (right, is_right) = (
        random_condition(dice, places, depth - 1) for _ in range(2)
    )
    if kind == "not":
        return f"not ({left})", lambda deal: not is_left(deal)
    return f"({left}) {kind} ({right})", lambda deal: (any if kind == "or" else all)(
        [is_left(deal), is_right(deal)]
    )


def random_deck(dice):
    tags = [set(tag) for tag in "abc"] + [
        set(dice.sample("abc", dice.randrange(3))) for _ in range(3)
    ]
    cards = [
        (f"Card {letter}", its)
        for letter, its in zip("ABCDEF", tags, strict=True)
        for _ in range(dice.choice([1, 1, 2]))
    ]
    return cards, "".join(f"1 {name} [{', '.join(its)}]\n" for name, its in cards)


@pytest.mark.parametrize("seed", range(40))
def test_exact_odds_equal_brute_force(seed):
    dice = random.Random(seed)
    Path("small.toml").write_text('extends = "dm-open"\nsetup = { hand = 3, shields = 2 }')
    (cards, text), (condition, holds) = (
        random_deck(dice),
        random_condition(dice, ["hand", "hand", "deck", "shields"]),
    )
    results = []
    for hand in combinations(range(len(cards)), 3):
        rest = [index for index in range(len(cards)) if index not in hand]
        for shields in combinations(rest, 2):
            deal = {
                "hand": hand,
                "shields": shields,
                "deck": [index for index in rest if index not in shields],
            }
            results.append(
                holds(
                    {place: [cards[index] for index in indexes] for place, indexes in deal.items()}
                )
            )
    deck = api.parse_deck(text, "small.toml")
    exact = api.odds(deck, condition, "small.toml")
    assert exact.probability == float(Fraction(sum(results), len(results))), condition
    assert_covered(exact, api.odds(deck, condition, "small.toml", sample=20_000, seed=seed))


def assert_covered(exact, sampled):
    """The interval is widened to about 99.99%, as this is asked many times."""
    low, high = sampled.interval
    assert (exact.method, sampled.method) == ("exact", "sampled")
    assert abs(exact.probability - (low + high) / 2) <= high - low


def test_the_interval_covers_the_exact_odds_about_19_times_in_20():
    deck = api.parse_deck(Q1_DECK, "ygo-tcg")
    intervals = [
        api.odds(deck, Q1, "ygo-tcg", sample=2000, seed=seed).interval for seed in range(100)
    ]
    assert 88 <= sum(low <= 351_825 / 658_008 <= high for low, high in intervals) < 100


def test_draw_cards_equal_playing_out_every_order(odds):
    Path("two.toml").write_text('extends = "ygo-tcg"\nsetup.hand = 2')
    cards, wins = ["A", "B", "Greed", "Duality", "Upstart", "x", "x"], 0
    orders = set(permutations(cards))
    for order in orders:
        hand, deck = list(order[:2]), list(order[2:])
        while not {"A", "B"} <= set(hand):
            sizes = {"Greed": 2, "Upstart": 1, "Duality": 3}
            if not (
                played := next(
                    (name for name, size in sizes.items() if name in hand and size <= len(deck)),
                    None,
                )
            ):
                break
            shown, deck = deck[: sizes[played]], deck[sizes[played] :]
            hand.remove(played)
            if played == "Duality":
                winning = [card for card in shown if {"A", "B"} <= {*hand, card}]
                playable = [
                    name
                    for name in ("Greed", "Upstart")
                    if name in shown and sizes[name] <= len(deck)
                ]
                shown = (
                    winning or playable or sorted(shown, key=lambda card: (card not in "AB", card))
                )[:1]
            hand += shown
        wins += {"A", "B"} <= set(hand)
    deck = "1 Aaa\n1 Bbb\n1 Pot of Greed\n1 Pot of Duality\n1 Upstart Goblin\n2 Xxx"
    answer = odds(deck, "aaa and bbb", "--effects", "-f", "two.toml")
    assert answer["probability"] == pytest.approx(wins / len(orders))
    assert len(answer["effects"]) == 3


@pytest.mark.parametrize("condition", ["aaa + bbb and brick=0", "aaa and deck(brick)>=2"])
@pytest.mark.parametrize(
    "pots",
    [
        "2 Pot of Desires\n2 Upstart Goblin",
        "2 Pot of Prosperity\n2 Pot of Duality\n1 Pot of Extravagance",
    ],
)
def test_sampled_effects_cover_the_exact_odds(pots, condition):
    deck = api.parse_deck(f"3 Aaa\n4 Bbb\n2 Brick\n{pots}\n12 Other\n6 Stardust Dragon", "ygo-tcg")
    assert_covered(
        api.odds(deck, condition, effects=True),
        api.odds(deck, condition, effects=True, sample=100_000),
    )


def test_a_hard_question_is_sampled_and_says_so(odds):
    dice = random.Random(1)
    deck = "".join(
        f"2 Card {i} [{', '.join(f't{tag}' for tag in dice.sample(range(12), 4))}]\n"
        for i in range(30)
    )
    condition = " and ".join(f"t{tag}=2..7" for tag in range(12))
    answer = odds(deck, condition, "--turn", "9")
    assert answer["interval"][0] < answer["probability"] < answer["interval"][1]
    assert any("sampled" in note for note in answer["notes"])
    assert odds(deck, condition, "--turn", "9") == answer


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["strater"], 'did you mean "starter"?'),
        (['"Ash Blosom & Joyous Spring"'], 'did you mean "Ash Blossom'),
        (['"Exodia the Forbidden One"'], "is not in the Main Deck"),
        (["{atck>1}"], 'did you mean "atk"'),
        (["{text:draw}"], "db sync"),
        (["starter handtrap"], 'needs "and"'),
        (["starter=1 + brick"], 'only ">="'),
        (["shields(starter)"], "deals none"),
        (["starter", "--turn", "40"], "cannot draw 44 cards from a deck of 40"),
        (["{ }"], "empty"),
        (["strng"], 'did you mean "strong"?'),
        (["starter", "brick"], "put quotes"),
        (["hand(brick and deck(starter))"], "cannot be nested"),
        (["(" * 999], "nested"),
    ],
)
def test_a_mistake_is_an_error_and_never_0_percent(run, arguments, message):
    result = run("odds", TAGGED, *arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_the_ways_to_write_a_range_agree():
    assert (
        len({conditions.parse(text)[1:] for text in ("a=1..2", "a=1-2", "1<=a<=2", "0 < a < 3")})
        == 1
    )


def test_groups_and_questions_beside_a_deck(run, odds):
    Path("deck.odds.toml").write_text(
        'groups.key = ["Sangan"]\nquestions.open = { condition = "key", min = "35%" }'
    )
    assert round(odds("3 Sangan\n" + lines(37), "open")["probability"], 4) == 0.3376
    assert [
        run("odds", "deck.txt", *more).exit_code
        for more in ([], ["--second"], ["key", "--min", "33%"])
    ] == [
        1,
        0,
        0,
    ]


def test_the_overview(odds):
    [cheap] = odds("8 Terror Pit\n32 Corile", "--group", "big=cost>=6")["groups"]
    assert [round(100 * share, 1) for share in cheap["odds"]] == [30.6, 43.7, 21.1, 4.6]
    assert {"creature", "shield-trigger"} <= {
        group["name"] for group in odds("8 Terror Pit\n32 Corile")["groups"]
    }


def test_two_decks_are_compared(run, run_json):
    Path("a.txt").write_text("40 Other")
    Path("b.txt").write_text("3 Target\n37 Other")
    assert round(run_json("odds", "a.txt", "b.txt", "target")["difference"], 6) == 0.337551
    assert run("odds", "a.txt", "b.txt", "target").stdout.startswith("+33.76 points")


def test_hands_repeat_with_a_seed(run_json):
    first, again, other = (
        run_json("hand", EXAMPLES / "legal" / "dm-open.txt", "-n", 2, "--seed", seed)
        for seed in (1, 1, 2)
    )
    hand = first["hands"][0]
    assert (len(hand["hand"]), len(hand["shields"]), [len(cards) for cards in hand["draws"]]) == (
        5,
        5,
        [0, 1, 1],
    )
    assert first == again
    assert first["hands"] != other["hands"]


def applied(text, changes):
    deck = api.parse_deck(text, "ygo-tcg")
    tags = {entry.card.name: entry.tags for entry in deck.entries}
    copies = {card.name: count for card, count in deck.cards("main").items()}
    changed = Counter(copies) + Counter(changes["in"]) - Counter(changes["out"])
    assert (sum(copies.values()), changed.total()) == (changes["before"], changes["after"])
    return "".join(
        f"{count} {name} [{', '.join(tags.get(name, ()))}]\n" for name, count in changed.items()
    )


@pytest.mark.parametrize("ranges", [[], ["--vary", "key=1-12", "--vary", "brick=1-3"]])
def test_tuning_proposes_only_legal_lists_with_their_true_odds(run_json, check, odds, ranges):
    text = "1 Harpie's Feather Duster [key]\n2 Polymerization [key]\n1 Fusion Substitute [key]\n1 Sangan [key]\n"
    text += "3 Dark Magician [brick]\n" + lines(32)
    Path("tuned.txt").write_text(text)
    condition = "key and brick=0 and deck(key)>=2"
    tuned = run_json("tune", "tuned.txt", condition, "--top", 4, *ranges)
    assert tuned["proposals"][0]["gain"] > 0
    for proposal in tuned["proposals"]:
        changed = applied(text, proposal["changes"]["main"])
        assert rules(check(changed, "ygo-tcg")) == []
        assert odds(changed, condition)["probability"] == pytest.approx(proposal["probability"])


def test_the_best_ratio_is_the_best(run_json):
    Path("deck.txt").write_text(Q1_DECK)
    [best] = run_json(
        "tune",
        "deck.txt",
        Q1,
        "--vary",
        "starter=5-16",
        "--vary",
        "handtrap=5-20",
        "--size",
        40,
        "--top",
        1,
    )["proposals"]

    def chance(starters):
        deck = api.parse_deck(
            f"{starters} Starter\n6 Extender\n{32 - starters} Handtrap\n2 Brick", "ygo-tcg"
        )
        return api.odds(deck, Q1, "ygo-tcg").probability

    assert best["counts"]["starter"] == max(range(12, 17), key=chance)
    assert best["probability"] == pytest.approx(chance(best["counts"]["starter"]))


@pytest.mark.parametrize(
    ("arguments", "note"),
    [
        (["odds", "--group", "giant=atk>9000"], "matches no card"),
        (["odds", "starter", "--effect", "Sangan=draw 2"], "Sangan is not played"),
        (["odds", TAGGED, "starter", "--sample", 100], "95% interval"),
        (["tune", "starter", "--with", "Pot of Greed [starter]"], "Pot of Greed cannot come in"),
        (
            ["tune", "starter", "--with", "Stardust Dragon [starter]"],
            "Stardust Dragon cannot come in",
        ),
        (["tune", "starter", "--with", "Sangan"], "does not ask about Sangan"),
        (["tune", "starter", "--with", "Raigeki [starter]"], "keeps the tags"),
    ],
)
def test_what_has_no_effect_or_is_not_exact_is_said(run, arguments, note):
    assert note in run(arguments[0], TAGGED, *arguments[1:]).stdout


def test_an_offered_card_from_the_side_deck_has_the_offered_tags(run_json):
    Path("deck.txt").write_text(f"{TAGGED.read_text()}1 Sangan\n")
    [best] = run_json("tune", "deck.txt", "starter", "--with", "Sangan [starter]")["proposals"]
    assert best["changes"]["main"]["in"] == {"Sangan": 1}


def test_a_list_of_real_cards_is_offered_no_card_that_its_game_lacks(run, synced):
    result = run("tune", TAGGED, "starter", "--with", "Aqua Hulcus [starter]")
    assert (result.exit_code, "no card is named" in result.stderr) == (2, True)
