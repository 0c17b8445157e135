"""`is:handtrap` and the other roles, in queries."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from deckcli.cards import query
from deckcli.effects.roles import CardRoles
from deckcli.services.workspace import Workspace


def names(result):
    return {card["name"] for card in result["cards"]}


def test_search_finds_roles_among_the_starter_cards(run_json):
    hand_traps = names(run_json("search", "is:handtrap", "--limit", 500))
    assert {"Effect Veiler", "Infinite Impermanence"} <= hand_traps
    assert "Called by the Grave" not in hand_traps
    assert "Raigeki" in names(run_json("search", "is:breaker is:spell", "--limit", 500))
    assert names(run_json("search", 'is:draw "Pot of Greed"')) == {"Pot of Greed"}


def test_search_finds_searchers_in_synced_cards(synced, run_json):
    found = names(run_json("search", "is:searcher (name=Terraforming or name=Raigeki)"))
    assert found == {"Terraforming"}


def test_a_second_search_reads_no_card_unless_the_cards_change(run_json, home, monkeypatch):
    first = run_json("search", "is:handtrap is:tuner")
    with monkeypatch.context() as patch:
        patch.setattr(CardRoles, "has_role", lambda *_: pytest.fail("a card was read"))
        assert run_json("search", "is:handtrap is:tuner") == first

    (home / "cache" / "ygo-is-handtrap.json").write_text("[damaged")
    assert run_json("search", "is:handtrap is:tuner") == first

    cardset = Path("cardsets/ygo/mine.toml")
    cardset.parent.mkdir(parents=True)
    card = 'version = 1\n[[cards]]\nname = "Moth"\ntype = ["Monster"]\ntext = "{}"\n'
    cardset.write_text(card.format("It sleeps."))
    assert not names(run_json("search", "is:handtrap name=Moth"))
    cardset.write_text(card.format("(Quick Effect): You can discard this card; negate a yawn."))
    assert names(run_json("search", "is:handtrap name=Moth")) == {"Moth"}


def test_a_role_is_tested_only_on_the_cards_that_other_terms_leave():
    catalogue = Workspace().catalogues["ygo"]
    tested = []
    parsed = query.parse(
        "(is:draw is:monster) name=Sangan",
        catalogue.game,
        lambda _, key: tested.append(key) or True,
    )
    assert catalogue.matching_keys(parsed) == tested == ["Sangan"]


QUERIES = st.recursive(
    st.sampled_from(["is:draw", "is:handtrap", "is:spell", "level<=4"]),
    lambda parts: st.one_of(
        st.builds("-({})".format, parts),
        st.builds("({} {})".format, parts, parts),
        st.builds("({} or {})".format, parts, parts),
    ),
    max_leaves=5,
)


def test_picking_from_the_catalogue_agrees_with_testing_each_card():
    catalogue = Workspace().catalogues["ygo"]
    cards = catalogue.cards()

    @given(QUERIES)
    def check(text):
        parsed = query.parse(text, catalogue.game, lambda role, key: len(role + key) % 3 == 0)
        assert catalogue.matching_keys(parsed) == [
            card.key for card in cards if parsed.matches(card)
        ]

    check()


def test_a_games_own_group_replaces_a_role():
    catalogue = Workspace().catalogues["ygo"]
    game = catalogue.game._replace(groups={"handtrap": "name=Sangan"})
    assert catalogue.matching_keys(query.parse("is:handtrap", game)) == ["Sangan"]
    assert "handtrap" not in query.role_names(game)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["search", "is:starter"], "starters depend on the deck"),
        (["search", "is:handtarp"], 'did you mean "handtrap"'),
        (["search", "is:handtrap", "-g", "dm"], 'has no group "handtrap"'),
        (["formats", "new", "x", "--extends", "ygo-tcg", "--pool=-is:handtrap"], "is a role"),
    ],
)
def test_where_a_role_has_no_meaning(run, arguments, message):
    result = run(*arguments)
    assert result.exit_code == 2
    assert message in result.stderr
