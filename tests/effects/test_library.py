"""Where a card's effects come from."""

from deckcli.effects.declarations import Declaration
from deckcli.effects.language import Effect, Step
from deckcli.effects.library import EffectLibrary
from deckcli.model import Card
from deckcli.services.workspace import Workspace

DRAW_ONE = Effect(when=("activated",), do=(Step(draw=1),))


def spell(name, text="Draw 2 cards."):
    return Card(key=name, name=name, fields={"type": ["Spell", "Normal"], "text": text})


def test_a_correction_beats_the_text_and_a_declaration_beats_both():
    catalogue = Workspace().catalogues["ygo"]
    card = spell("Small World")
    as_read = EffectLibrary(catalogue, with_corrections=False).effects_of(card)
    assert (as_read.source, as_read.effects[0].do) == ("text", (Step(draw=2),))
    corrected = EffectLibrary(catalogue).effects_of(card)
    assert (corrected.source, corrected.effects[0].do[0].reveal) == ("correction", 1)
    declaration = Declaration("Small World", None, (DRAW_ONE,))
    declared = EffectLibrary(catalogue, {"Small World": declaration}).effects_of(card)
    assert (declared.source, declared.effects) == ("declared", (DRAW_ONE,))


def test_a_game_without_a_reader_reads_no_text():
    understood = EffectLibrary(Workspace().catalogues["mw"]).effects_of(spell("Made Up"))
    assert (understood.effects, understood.unread) == ((), ("Draw 2 cards.",))
    assert understood.is_blocked
