import signal
import subprocess
import sys
from collections import Counter
from math import comb
from pathlib import Path

import html5lib
import numpy as np
import pytest

from deckcli import api
from deckcli.cards.sources.duel_masters.abilities import derive
from deckcli.decklists.submissions import single
from deckcli.services.workspace import Workspace
from deckcli.simulate import goldfish
from deckcli.simulate.duel_masters.turn import ManaModel
from deckcli.simulate.pile import open_pile
from deckcli.simulate.shuffling import top_cards
from tests.simulate.plain_duel import Duel
from tests.support import EXAMPLES, SHARED

CONTROL = EXAMPLES / "duel-masters" / "water-darkness-control.txt"


@pytest.fixture
def play(run_json):
    def play(deck, *arguments):
        Path("deck.txt").write_text(deck)
        return run_json("goldfish", "deck.txt", "--games", 300, *arguments)

    return play


def column(result, name):
    return [turn[name] for turn in result["turns"]]


@pytest.mark.parametrize("policy", ["curve", "race"])
@pytest.mark.parametrize(
    ("card", "turn"),
    [("Immortal Baron, Vorg", 5), ("Bolshack Dragon", 9), ("La Ura Giga, Sky Guardian", 99)],
)
def test_the_turn_of_the_win(play, card, turn, policy):
    assert column(play(f"40 {card}", "--policy", policy), "won") == [
        float(each >= turn) for each in range(1, 11)
    ]


def test_a_multicoloured_mana_card_enters_tapped(play):
    assert column(play("40 Gonta, the Warrior Savage", "--turns", 3), "spent") == [0, 0, 2]


def test_an_evolution_needs_a_creature(play):
    assert column(play("40 Barkwhip, the Smasher"), "spent") == [0] * 10


def test_charging_stops_when_more_mana_is_no_use(play):
    assert max(column(play("40 Immortal Baron, Vorg"), "mana")) == 4


def test_ramp_and_the_first_draw(play):
    assert column(play("40 Faerie Life", "--turns", 2), "mana") == [1, 3]
    assert [
        column(play("40 Bolshack Dragon", *side), "hand")[0] for side in ([], ["--second"])
    ] == [4, 5]


def test_an_empty_deck_loses_at_once(play):
    result = play("13 Immortal Baron, Vorg", "--turns", 6)
    assert (column(result, "decked"), max(column(result, "won"))) == ([0, 0, 0, 1, 1, 1], 0)


def assert_agrees_with_plain_python(path, games, turns):
    pile, format = open_pile(Workspace().checker, single(str(path)), None)
    deck = [card for card in pile.cards() if card.known]
    for seed, (policy, second) in enumerate([("curve", False), ("race", True)]):
        model = ManaModel(deck, format.game, pile.setup, policy)
        kinds = np.array([model.cards.index(card) for card in deck], np.uint8)
        shuffles = kinds[top_cards(np.random.default_rng(seed), len(deck), len(deck), games)]
        table, duels = (
            model.table(shuffles, second),
            [Duel(model, order, second, policy) for order in shuffles.T.tolist()],
        )
        for turn in range(turns):
            measures = table.play_turn()
            vectorised = list(
                zip(
                    *(measures[name].tolist() for name in ("mana", "spent", "hand", "won")),
                    strict=True,
                )
            )
            assert vectorised == [duel.play_turn() for duel in duels], (path.name, policy, turn + 1)


@pytest.mark.parametrize(
    "path", sorted((EXAMPLES / "duel-masters").iterdir()), ids=lambda path: path.stem
)
def test_the_engine_agrees_game_by_game_on_the_examples(path):
    assert_agrees_with_plain_python(path, 25, 12)


def test_the_engine_agrees_until_the_deck_runs_out():
    assert_agrees_with_plain_python(CONTROL, 10, 32)


def test_the_engine_agrees_game_by_game_on_real_decks(synced):
    for path in sorted((SHARED / "decks" / "duel-masters").iterdir()):
        assert_agrees_with_plain_python(path, 8, 9)


def test_a_multicoloured_card_is_charged_on_a_turn_that_has_no_play(play):
    first, second = play("20 Gonta, the Warrior Savage\n20 Bolshack Dragon", "--turns", 2)["turns"]
    assert first["played"] == 0 and second["played"] > 0.7


def test_card_text_with_other_line_ends_and_markup(run_json, synced):
    (keen,), (aeropica,) = (
        run_json("card", name)["cards"] for name in ("Keen, the Mobile Sage", "Aeropica")
    )
    assert keen["fields"]["ability"] == ["blocker", "cannot attack players"]
    assert "\nTap: " in aeropica["fields"]["text"] and "$" not in aeropica["fields"]["text"]


def test_the_abilities_found_in_the_english_cards(synced):
    checker = Workspace().checker
    card_pool = checker.formats.card_pool(checker.formats.find("dm-01-12"))
    cards = list(filter(card_pool.contains, card_pool.catalogue.cards()))
    found = Counter(ability for card in cards for ability in card.values("ability"))
    expected = {
        "shield trigger": 77,
        "blocker": 92,
        "charger": 15,
        "speed attacker": 11,
        "double breaker": 109,
        "triple breaker": 12,
    }
    assert (len(cards), {ability: found[ability] for ability in expected}) == (890, expected)
    evolutions = [card for card in cards if "Evolution" in card.values("type")]
    needs = Counter(
        "both" if "vortex" in c.values("ability") else min(3, len(c.values("evolves_from")))
        for c in evolutions
    )
    assert needs == {1: 53, 2: 5, "both": 5, 3: 3}
    races = {race for card in card_pool.catalogue.cards() for race in card.values("race")}
    assert {race for card in evolutions for race in card.values("evolves_from")} <= races


def test_text_that_is_not_played_is_named_and_drawbacks_are_marked(play):
    result = play("20 Corile\n10 Bombazar, Dragon of Destiny\n10 Aqua Hulcus")
    assert {card["name"][:6]: card["unmodelled"] for card in result["cards"]} == {
        "Corile": "text",
        "Bombaz": "drawback",
        "Aqua H": None,
    }
    assert any("Bombazar" in note and "flatters" in note for note in result["notes"])


def test_own_cards_can_have_abilities(run, play):
    Path("own.csv").write_text(
        "name,type,civilization,cost,ability\nTin Rocket,Creature,Fire,1,speed attacker/triple breaker\n"
    )
    run("db", "import", "own.csv")
    assert column(play("40 Tin Rocket", "--turns", 2), "won") == [0, 1]


def test_normal_summons_match_the_exact_odds(play):
    [first] = play("10 Sangan\n10 Dark Magician\n20 Raigeki", "--games", 40_000, "--turns", 1)[
        "turns"
    ]
    none, only_big = comb(20, 5) / comb(40, 5), (comb(30, 5) - comb(20, 5)) / comb(40, 5)
    assert [first[name] for name in ("no_monster", "only_tribute", "summoned")] == pytest.approx(
        [none, only_big, 1 - none - only_big], abs=0.008
    )
    assert "won" not in first


def test_tributes_zones_and_plays_come_from_the_format(play):
    assert column(play("40 Sangan", "--turns", 7), "atk") == [
        1000,
        2000,
        3000,
        4000,
        5000,
        5000,
        5000,
    ]
    assert column(play("20 Sangan", "-f", "ygo-speed", "--turns", 4), "monsters") == [1, 2, 3, 3]
    assert column(play("40 Dark Magician", "--turns", 3), "summoned") == [0, 0, 0]
    assert column(play("40 Fusion", "-f", "mw-standard", "--turns", 3), "hand_magic") == [5, 5, 5]
    assert column(play("3 Sangan\n2 Dark Magician", "-f", "ygo-tcg", "--turns", 2), "decked") == [
        0,
        1,
    ]
    Path("big.toml").write_text('extends = "ygo-tcg"\nsetup = { hand = 4, draw = 0 }')
    assert column(
        play("2 Sangan\n1 Dark Magician\n1 Summoned Skull", "-f", "big.toml", "--turns", 4), "atk"
    ) == [
        1000,
        2500,
        3500,
        3500,
    ]


def test_rush_duel_summons_freely(run_json):
    assert (
        run_json("goldfish", EXAMPLES / "legal" / "ygo-rush.txt", "--games", 500)["turns"][0][
            "monsters"
        ]
        > 1.5
    )


def test_the_same_seed_gives_the_same_numbers():
    first, again, other = (api.goldfish(CONTROL, games=500, seed=seed).turns for seed in (1, 1, 2))
    assert first == again != other


def test_two_decks_share_their_shuffles(run_json):
    Path("reordered.txt").write_text("\n".join(reversed(CONTROL.read_text().splitlines())))
    Path("longer.txt").write_text(CONTROL.read_text() + "1 Corile\n")
    same = run_json("goldfish", CONTROL, "reordered.txt", "--games", 500)
    assert {turn["spent"] for turn in same["difference"]} == {0}
    near = run_json("goldfish", CONTROL, "longer.txt", "--games", 500)
    paired, alone = (
        turns[4]["intervals"]["spent"] for turns in (near["difference"], near["decks"][0]["turns"])
    )
    assert paired[1] - paired[0] < alone[1] - alone[0]


def test_a_trace_is_the_engines_own_game(run_json):
    [story] = run_json("goldfish", CONTROL, "--trace", "--seed", 3, "--turns", 30)["traces"]
    won = column(run_json("goldfish", CONTROL, "--games", 1, "--seed", 3, "--turns", 30), "won")
    assert [step["turn"] for step in story if "wins" in step["action"]] == [won.index(1) + 1]


def test_unknown_cards_are_refused_by_name(run):
    result = run("goldfish", "-", "-f", "dm-open", input="36 Corile\n4 Made Up")
    assert (result.exit_code, "Made Up" in result.stderr) == (2, True)


@pytest.mark.parametrize("deck", ["dm-open", "ygo-tcg", "mw-standard"])
def test_the_page_is_self_contained(run, deck):
    html = run(
        "goldfish", EXAMPLES / "legal" / f"{deck}.txt", "--games", 200, "--report", "html"
    ).stdout
    elements = list(html5lib.HTMLParser(strict=True).parse(html).iter())
    assert sum(str(element.tag).endswith("}svg") for element in elements) >= 3
    assert not any({"src", "href"} & element.attrib.keys() for element in elements)


def test_an_interrupt_reports_the_finished_games():
    script = f"""
import os, signal
from deckcli.cli import goldfish, main
def tracked(batches, label):
    yield batches[0]
    os.kill(os.getpid(), {signal.SIGINT.value})
    yield from batches[1:]
signal.signal(signal.SIGINT, signal.default_int_handler)
goldfish.tracked = tracked
main()
"""
    result = subprocess.run(
        [sys.executable, "-c", script, "goldfish", CONTROL, "--turns", "2"],
        capture_output=True,
        text=True,
        check=False,
    )
    assert (result.returncode, f"{goldfish.BATCH:,} games" in result.stdout) == (130, True)


@pytest.mark.parametrize(
    ("text", "mark", "removal"),
    [
        ("Destroy 1 of your opponent's dancing creatures.", "text", True),
        ("Choose a sleepy creature in the battle zone and return it to the toy box.", "text", True),
        ("At noon, return all your other creatures to the toy box.", "drawback", False),
        ("At noon, you may return all your other creatures to the toy box.", "text", False),
        ("At noon, destroy all creatures that snore.", "drawback", True),
        (
            "When this creature is destroyed at noon, destroy all creatures that snore.",
            "text",
            True,
        ),
        ("$tap Move a pebble from your mana zone to your pocket.", "text", False),
        ("At noon, move a pebble from your mana zone to your pocket.", "drawback", False),
        ("At noon, tap this creature.", "drawback", False),
        ("The wind can't tap this creature.", "text", False),
        ("Power attacker +50", None, False),
    ],
)
def test_a_drawback_is_a_cost_that_cannot_be_avoided(text, mark, removal):
    fields = derive(text, "Creature", ())
    assert (fields.get("unmodelled"), "removal" in fields.get("ability", ())) == (mark, removal)


def test_part_of_a_race_is_a_whole_word():
    fields = derive(
        "Evolution: put on anything that has Kite in its race",
        "Creature",
        {"Paper Kite", "Kiteling"},
    )
    assert fields == {"evolves_from": ["Paper Kite"]}


@pytest.mark.parametrize(
    "path", sorted((EXAMPLES / "duel-masters").iterdir()), ids=lambda path: path.stem
)
def test_racing_wins_sooner(path):
    curve, race = (
        api.goldfish(path, games=2000, policy=policy).turns for policy in ("curve", "race")
    )
    assert sum(turn["won"].mean for turn in race) > sum(turn["won"].mean for turn in curve)


@pytest.mark.parametrize("policy", ["curve", "race"])
def test_the_player_sees_no_hidden_card(policy):
    pile, format = open_pile(Workspace().checker, single(str(CONTROL)), None)
    model, generator = (
        ManaModel(pile.cards(), format.game, pile.setup, policy),
        np.random.default_rng(0),
    )
    decks = np.array(list(map(model.cards.index, pile.cards())), np.uint8)[
        top_cards(generator, 40, 40, 200)
    ]
    table, other = model.table(decks, False), decks.copy()
    played = [table.play_turn()["spent"].tolist() for _ in range(6)]
    for game, reached in enumerate(table.position):
        hidden = [*range(5), *range(reached, 40)]
        other[hidden, game] = generator.permutation(decks[hidden, game])
    again = model.table(other, False)
    assert [again.play_turn()["spent"].tolist() for _ in range(6)] == played
    assert (again.hand == table.hand).all()


def test_a_format_without_tributes_has_no_such_measure(play):
    assert "only_tribute" not in play("40 Fusion", "-f", "mw-standard")["turns"][0]
    Path("free.toml").write_text('extends = "ygo-tcg"\nsetup.tribute_levels = []')
    assert column(play("40 Dark Magician", "-f", "free.toml", "--turns", 2), "atk") == [2500, 5000]
