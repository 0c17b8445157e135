"""Effects that a user writes in an odds file or a cardset."""

import json
from pathlib import Path

import pytest

from deckcli.base.errors import DeckcliError
from deckcli.effects.declarations import declared_in
from deckcli.effects.language import Effect, Step
from deckcli.effects.library import EffectLibrary
from deckcli.model import DrawEffect
from deckcli.services.workspace import Workspace
from deckcli.simulate.odds.odds_file import load_odds_file, read_odds_file

SEARCH = '{ move = 1, of = "is:monster", from = "deck", to = "hand" }'


def effect_of(name, *steps, when="activated"):
    return f'[[effects."{name}"]]\nwhen = "{when}"\ndo = [{", ".join(steps)}]\n'


def write(path, text):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text, encoding="utf-8")


def effects_of(name, odds_text="", game_id="ygo"):
    write("odds.toml", odds_text)
    catalogue = Workspace().catalogues[game_id]
    declared = declared_in(read_odds_file(Path("odds.toml")).declarations, catalogue)
    return EffectLibrary(catalogue, declared).effects_of(catalogue.card(name)).effects


def drawing(cards):
    return (Effect(when=("activated",), do=(Step(draw=cards),)),)


def test_the_odds_file_beats_a_cardset():
    write("cardsets/ygo/mine.toml", effect_of("Pot of Greed", "{ draw = 3 }"))
    assert effects_of("Pot of Greed") == drawing(3)
    assert effects_of("Pot of Greed", effect_of("pot of greed", "{ draw = 4 }")) == drawing(4)
    assert effects_of("Pot of Greed", '[effects]\n"Pot of Greed" = []') == ()


def test_a_list_of_one_may_be_written_as_its_item():
    text = '[effects."Pot of Greed"]\nwhen = "activated"\ndo = { draw = 5 }'
    assert effects_of("Pot of Greed", text) == drawing(5)


def test_a_game_with_no_reader_can_declare_effects():
    name = Workspace().catalogues["mw"].cards()[0].key
    write("cardsets/mw/mine.toml", effect_of(name, "{ draw = 1 }", when="main phase"))
    assert effects_of(name, game_id="mw")[0].do == (Step(draw=1),)


def test_the_decks_own_file_wins_in_either_form():
    write("deck.txt", "")
    write("odds.toml", effect_of("A", "{ draw = 1 }") + "[effects.B]\ndraw = 1")
    write("deck.odds.toml", effect_of("b", "{ draw = 2 }") + "[effects.A]\ndraw = 2")
    odds_file = load_odds_file(["deck.txt"], None)
    assert (odds_file.effects, list(odds_file.declarations)) == ({"A": DrawEffect(draw=2)}, ["b"])


def test_a_declared_search_makes_a_starter(run_json):
    write("deck.txt", "# format: ygo-tcg\n3 Raigeki\n37 Battle Ox")
    assert run_json("odds", "deck.txt", "starter")["probability"] == 0
    write("deck.odds.toml", effect_of("Raigeki", SEARCH))
    assert run_json("odds", "deck.txt", "starter")["probability"] == pytest.approx(0.33755, 1e-4)


def test_a_search_for_a_role_finds_a_declared_card_whatever_its_text(run_json):
    card = 'cards = [{ name = "Moth Call", type = ["Spell", "Normal"], text = "It glows." }]\n'
    write("cardsets/ygo/mine.toml", card)
    assert run_json("search", "-g", "ygo", "is:searcher Moth Call")["total"] == 0
    write("cardsets/ygo/mine.toml", card + effect_of("Moth Call", SEARCH))
    assert run_json("search", "-g", "ygo", "is:searcher Moth Call")["total"] == 1


def test_an_import_keeps_effects_and_so_does_the_next(run):
    card = 'cards = [{ name = "Moth Call", type = ["Spell", "Normal"] }]\n'
    write("new.toml", card + effect_of("moth call", "{ draw = 1 }"))
    assert "the effects of 1 card" in run("db", "import", "new.toml", "-g", "ygo").stdout
    write("new.toml", effect_of("Raigeki", "{ draw = 2 }"))
    assert run("db", "import", "new.toml", "-g", "ygo").exit_code == 0
    assert (effects_of("Moth Call"), effects_of("Raigeki")) == (drawing(1), drawing(2))

    write("new.toml", effect_of("Raigeki", "{ drew = 2 }"))
    assert (
        "new.toml:3: effects.Raigeki.do.drew" in run("db", "import", "new.toml", "-g", "ygo").stderr
    )


@pytest.mark.parametrize("path", ["odds.toml", "cardsets/ygo/mine.toml"])
@pytest.mark.parametrize(
    ("step", "message"),
    [
        ('{ move = 1, form = "deck" }', 'do.form: unknown key; did you mean "from"?'),
        ('{ move = 1, from = "dek" }', 'do.from: "dek" is not known; did you mean "deck"?'),
        ("{ move = 1.5 }", "do.move: should be a whole number from 0 to 100,000 or text"),
        ("{ draw = -1 }", "do.draw: should be a whole number"),
        ('{ of = "is:monster" }', "do: this step needs a verb"),
        ("{ draw = 1, mill = 1 }", "do.mill: a step has one verb, and this has draw and mill"),
        ('{ draw = 1, from = "deck" }', "do.from: this goes with move, "),
        ('{ move = 1, to = "hand" }', "do.move: say where the cards are"),
        ('{ move = 1, from = "deck" }', "do.move: say where the cards go"),
        ('{ move = "x", to = "hand", label = "x" }', 'do.move: no earlier step has the label "x"'),
        ('{ choose = 2, up_to = 1, from = "hand" }', "do.up_to: "),
        (
            '{ choose = 2, from = ["spell zone", "field"] }',
            'do.from: "field" takes in "spell zone"',
        ),
        ('{ move = "self", to = "field", counts_as = "contact" }', "do.counts_as: "),
        ('{ choose = 1, from = "hand", relation = { is = "same" } }', "do.relation: a relation"),
        (
            '{ choose = 1, from = "hand", relation = { is = "same", to = "self", in = "field" } }',
            "do.relation: a relation needs exactly one of `to` and `in`",
        ),
        ('{ summon = "link", host = "self" }', "do.host: with summon, this goes only with"),
        ('{ lock = { no = "summon together", from = "deck" } }', "do.lock.from: "),
        ("{ token = 1 }", "do.token: this needs `gains`"),
        ('{ draw = 1, if = { in = "hand", at_most = 0 } }', "do.if.at_most: this is below"),
        ("{ either = [[{ draw = 1 }], [{ drew = 1 }]] }", "do.either.drew: unknown key"),
        ('{ look = 3, of = "levle=4" }', 'do.of: Yu-Gi-Oh! cards have no field "levle"; did you'),
        ('{ choose = 2, from = "hand", different = "nmae" }', "do.different: Yu-Gi-Oh! cards"),
        ('{ token = 1, gains = { attribute = "FIER" } }', "do.gains.attribute: "),
    ],
)
def test_a_mistake_names_the_file_the_line_the_card_and_the_key(path, step, message):
    text = effect_of("Raigeki", SEARCH) + effect_of("Raigeki", f"\n{SEARCH}", f"\n{step}")
    write(path, text)
    with pytest.raises(DeckcliError) as error:
        effects_of("Raigeki", text if path == "odds.toml" else "")
    assert f"{path}:8: effects.Raigeki.{message}" in str(error.value).replace("\\", "/")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (effect_of("Raigekki", SEARCH), 'no card of this name; did you mean "Raigeki"?'),
        (effect_of("Raigeki", SEARCH, when="always"), 'do.move: an effect that holds "always"'),
        (effect_of("Raigeki", SEARCH) + 'keywords = "tuner"', "keywords: this goes only with"),
        (effect_of("Raigeki", "{ either = " * 200 + SEARCH + " }" * 200), "nested more than 40"),
        (effect_of("Raigeki", "{ at_end_of_turn = " * 2 + SEARCH + " }" * 2), "turn already"),
        (effect_of("Raigeki", when="set") + "turn_it_is_set = true", "turn_it_is_set: this goes"),
        (
            effect_of("Raigeki", when="always") + "materials = { need = {}, stand_in = {} }",
            "stand_in: say what the monsters count as",
        ),
        ("[[effects.Raigeki]]\ndo = []", "effects.Raigeki.when: this key is required"),
        ("[effects]\nRaigeki = 2", "effects.Raigeki: should be a table"),
        ("[effects.Raigeki]\ndrw = 2", 'effects.Raigeki.drw: unknown key; did you mean "draw"?'),
    ],
)
def test_other_mistakes(text, message):
    with pytest.raises(DeckcliError) as error:
        effects_of("Raigeki", text)
    assert message in str(error.value)


@pytest.mark.parametrize("kind", ["effects", "odds", "cardset"])
def test_the_json_schemas_describe_a_step(run, kind):
    step = json.loads(run("formats", "schema", kind).stdout)["$defs"]["Step"]
    assert step["additionalProperties"] is False
    assert "deck" in step["properties"]["from"]["anyOf"][0]["enum"]
    assert step["properties"]["up_to"]["description"].startswith("The most that may be picked")


def test_a_game_of_ones_own_plays_its_declared_effects(run_json):
    fields = '[fields]\ntype = { kind = "list" }\nlevel = { kind = "number" }'
    write("formats/own/game.toml", f'name = "Own"\nplay = "tributes"\n{fields}\n[zones.main]')
    write("formats/own/own.toml", 'name = "Own"\n[zones.main]\nmin = 1')
    cards = '[{ name = "Call", type = "Spell" }, { name = "Imp", type = "Monster", level = 3 }]'
    search = SEARCH.replace("is:monster", "level<=4")
    write("cardsets/own/core.toml", f"cards = {cards}\n{effect_of('Call', search)}")
    write("deck.txt", "3 Call\n37 Imp")
    hands = run_json("combos", "deck.txt", "-f", "own")["hands"]
    assert (hands[0]["cards"], hands[0]["reaches"]) == (["Call"], ["Imp"])


def search_for(query):
    return f"{{ move = 1, of = '{query}', from = 'deck', to = 'hand' }}"


@pytest.mark.parametrize(
    ("name", "when", "query", "message"),
    [
        ("Raigeki", "main phase", "", "when: this is used on the field, where this Spell does not"),
        ("Raigeki", "normal summoned", "", 'when: a Spell is never "normal summoned"; did you'),
        ("Sangan", "activated", "", 'did you mean "main phase"?'),
        ("Sangan", "xyz summoned", "", "when: only Xyz Monsters are"),
        ("Gem-Knight Pearl", "normal summoned", "", "when: Xyz Monsters are never"),
        ("Raigeki", "activated", "race=Beast Warrior level<=4", 'mean race="Beast Warrior"?'),
        ("Raigeki", "activated", "(-name=Battle Ox)", 'did you mean name="Battle Ox"?'),
    ],
)
def test_what_can_never_be_meant_is_an_error_in_use_and_at_import(run, name, when, query, message):
    text = effect_of(name, search_for(query), when=when)
    with pytest.raises(DeckcliError, match=rf"odds.toml:\d: effects.{name}") as error:
        effects_of(name, text)
    assert message in str(error.value)
    assert message in run("db", "import", "odds.toml", "-g", "ygo").stderr


def test_a_misspelt_value_is_an_error_once_every_card_is_known(synced):
    with pytest.raises(DeckcliError, match='no card has the race "Pyrro"; did you mean "Pyro"'):
        effects_of("Raigeki", effect_of("Raigeki", search_for("race=Pyrro")))


def test_an_import_knows_the_cards_that_it_brings(run, synced):
    card = 'cards = [{ name = "Moth", type = "Monster", race = "Pyrro" }]\n'
    write("new.toml", card + effect_of("Moth", search_for("race=Pyrro"), when="main phase"))
    result = run("db", "import", "new.toml", "-g", "ygo")
    assert (result.exit_code, "effects.Moth" in result.stderr) == (0, False)


def test_one_card_under_two_spellings_is_an_error():
    with pytest.raises(DeckcliError, match='the same card as "Raigeki"'):
        effects_of("Raigeki", effect_of("Raigeki", SEARCH) + effect_of("raigeki", SEARCH))


@pytest.mark.parametrize(
    ("query", "note"),
    [
        ("named=Oxx", 'matches named="Oxx"; did you mean "Ox"?'),
        ('name="Battle Oxx"', 'did you mean "Battle Ox"?'),
        ("-race=Fiendd", 'matches race="Fiendd"; did you mean "Fiend"?'),
        ("monster level<=4", '"monster" is looked for in names; did you mean is:monster?'),
        ("is:spell level=4 -state=face-up", "matches `is:spell level=4 -state=face-up`"),
        ("is:monster race=BeastWarrior level<=4", None),
        ("is:token level=11", None),
        ('named=Ox or mentions="Battle Ox" state=face-up', None),
        ("race=Beast-Warrior Ox", None),
    ],
)
def test_a_query_that_may_be_a_mistake_gets_a_note(run, query, note):
    write("odds.toml", effect_of("Raigeki", search_for(query)))
    notes = run("card", "Raigeki", "--questions", "odds.toml").stderr.splitlines()
    found = [
        each for each in notes if each.startswith("note: odds.toml:3: effects.Raigeki.do.of: ")
    ]
    assert [note in each for each in found] == ([True] if note else [])


@pytest.mark.parametrize(
    ("name", "when", "note"),
    [
        ("Raigeki", "end of turn", "where this Spell does not stay"),
        ("Call of the Haunted", "main phase", "the card cannot be played there"),
        ("Gem-Knight Pearl", "main phase", "no effect gives its `materials`"),
    ],
)
def test_an_import_warns_of_what_was_likely_forgotten(run, name, when, note):
    write("new.toml", effect_of(name, SEARCH, when=when))
    result = run("db", "import", "new.toml", "-g", "ygo")
    assert (result.exit_code, note in result.stderr) == (0, True)


@pytest.mark.parametrize(
    "arguments",
    [
        ["odds"],
        ["odds", "starter"],
        ["odds", '"Battle Ox"', "--effects"],
        ["tune", "starter"],
        ["combos"],
        ["combos", "--goal", '"Battle Ox"'],
    ],
)
def test_each_figure_that_rests_on_a_doubtful_effect_has_the_note(run, arguments):
    write("deck.txt", "# format: ygo-tcg\n3 Raigeki\n37 Battle Ox")
    write("deck.odds.toml", effect_of("Raigeki", search_for("named=Oxx")))
    for report in ("text", "json"):
        result = run(arguments[0], "deck.txt", *arguments[1:], "--report", report)
        assert result.stdout.count("deck.odds.toml:3:") == 1


def test_an_empty_group_of_the_odds_file_is_named(run):
    write("deck.txt", "# format: ygo-tcg\n40 Battle Ox")
    write("odds.toml", '[groups]\noxen = ""')
    assert 'the group "oxen" is empty' in run("odds", "deck.txt").stderr
