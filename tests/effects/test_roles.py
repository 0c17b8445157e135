"""Roles that do not depend on the deck. The cards with text are made up."""

import pytest

from deckcli.effects.declarations import Declaration
from deckcli.effects.language import Effect, Step
from deckcli.effects.library import EffectLibrary
from deckcli.effects.roles import CardRoles, listed_roles
from deckcli.effects.yugioh.role_hints import reads_like_breaker, reads_like_hand_trap
from deckcli.model import Card
from deckcli.services.workspace import Workspace


def made_up(types, text, name="Made Up"):
    return Card(key=name, name=name, fields={"type": types.split(), "text": text})


def roles_of(card, *steps):
    catalogue = Workspace().catalogues["ygo"]
    declared = {"Sangan": Declaration("Sangan", None, (Effect(when=("activated",), do=steps),))}
    roles = CardRoles(catalogue.game, lambda: EffectLibrary(catalogue, declared))
    card = card or catalogue.card("Sangan")
    return {
        role for role in ("handtrap", "breaker", "searcher", "draw") if roles.has_role(role, card)
    }


HINDERS = "If your opponent yawns (Quick Effect): You can discard this card; negate the yawn."


@pytest.mark.parametrize(
    ("types", "text", "is_hand_trap", "is_breaker"),
    [
        ("Monster", HINDERS, True, False),
        ("Monster Link", HINDERS, False, False),
        ("Monster", HINDERS.replace("yawns", 'targets a "Moth" card'), False, False),
        ("Monster", "You can discard this card; your opponent yawns.", False, False),
        ("Trap", "Negate a yawn. At dusk you can activate this card from your hand.", True, False),
        (
            "Spell Normal",
            "Pay 100 LP; banish all Moth monsters your opponent controls.",
            False,
            True,
        ),
        ("Spell Normal", "Pay 100 LP; banish all Moth monsters you control.", False, False),
        (
            "Spell Field",
            "Pay 100 LP; banish all Moth monsters your opponent controls.",
            False,
            False,
        ),
        ("Monster", "Summon it to your opponent's field by Tributing their Moth.", False, True),
        ("Spell Normal", "", False, False),
    ],
)
def test_the_guess_from_text(types, text, is_hand_trap, is_breaker):
    card = made_up(types, text)
    assert reads_like_hand_trap(card) == is_hand_trap
    assert reads_like_breaker(card) == is_breaker


def test_the_list_wins_over_the_text():
    assert "handtrap" in roles_of(made_up("Monster", HINDERS))
    assert "handtrap" not in roles_of(made_up("Monster", HINDERS, name="Ankuriboh"))
    assert roles_of(made_up("Monster", HINDERS, name="Lava Golem")) == {"breaker"}


SEARCH = Step(move=1, from_=("deck",), to="hand")


@pytest.mark.parametrize(
    ("steps", "roles"),
    [
        ([SEARCH], {"searcher"}),
        ([Step(move=1, from_=("deck",), to="set")], {"searcher"}),
        ([Step(move=1, from_=("deck",), to="graveyard")], set()),
        ([Step(move=1, from_=("graveyard",), to="hand")], set()),
        ([Step(reveal=1, from_=("deck",), label="x"), Step(move="x", to="hand")], {"searcher"}),
        ([Step(either=((SEARCH,), (Step(draw=1),)))], {"searcher", "draw"}),
        ([Step(at_end_of_turn=(Step(look=3),))], {"draw"}),
    ],
)
def test_roles_from_declared_effects(steps, roles):
    assert roles_of(None, *steps) == roles


@pytest.mark.parametrize(
    ("role", "guess", "least_found"),
    [("handtrap", reads_like_hand_trap, 0.4), ("breaker", reads_like_breaker, 0.45)],
)
def test_the_guess_against_the_list(synced, role, guess, least_found):
    """It also proves that every listed name is a card's."""
    catalogue = Workspace().catalogues["ygo"]
    listed = listed_roles(catalogue.game)
    guessed = {key for key in listed if guess(catalogue.card(key))}
    with_role = {key for key in listed if listed[key] == role}
    assert len(guessed & with_role) >= least_found * len(with_role)
    assert {key for key in guessed - with_role if listed[key] != "neither"} <= {"Red Reboot"}
