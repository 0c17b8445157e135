"""What holds for any run of edits. The cases are seeded."""

from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from deckcli import decklists
from deckcli.builder.draft import Draft, copies_by_zone
from deckcli.decklists.contents import deck_contents
from deckcli.services.workspace import Workspace
from tests.support import EXAMPLES

CARD_NAMES = ("Sangan", "Effect Veiler", "Stardust Dragon", "7 Colored Fish")
EDITABLE_SYNTAXES = (*decklists.WRITABLE_SYNTAXES, "duelingbook", "omega")


def test_any_edits_in_any_syntax_do_just_what_they_say():
    checker = Workspace().checker
    start = Draft.open(EXAMPLES / "legal" / "ygo-tcg.txt", checker)
    contents = deck_contents(start.deck, start.card_pool)
    cards = [start.card_pool.catalogue.card(name) for name in CARD_NAMES]
    edit = st.tuples(
        st.sampled_from(cards), st.integers(1, 3), st.sampled_from(["add", "remove", "move"])
    )

    @given(syntax_name=st.sampled_from(EDITABLE_SYNTAXES), edits=st.lists(edit, max_size=5))
    def holds(syntax_name, edits):
        text = decklists.load_syntax(syntax_name).write(contents)
        draft = Draft.from_text(Path("deck.txt"), text, checker, start.format)
        expected = copies_by_zone(start.deck)
        for card, count, verb in edits:
            own_zone = start.card_pool.zone_for(card)
            if verb == "add" or expected[own_zone, card] < count:
                draft = draft.with_added(card, count)
                expected[own_zone, card] += count
            elif verb == "move":
                draft = draft.with_moved(card, count, to="side")
                expected[own_zone, card] -= count
                expected["side", card] += count
            else:
                draft = draft.with_removed(card, count)
                expected[own_zone, card] -= count
        assert copies_by_zone(draft.deck) == +expected
        assert draft.deck.decklist.syntax == syntax_name

    holds()
