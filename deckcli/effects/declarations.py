"""The effects that a user declares, in cardsets and odds files."""

from collections.abc import Mapping
from pathlib import Path

from deckcli.base import documents
from deckcli.base.documents import Document
from deckcli.base.words import join_words, quoted
from deckcli.cards.catalogue import Catalogue
from deckcli.effects.checking import faults_in_game
from deckcli.effects.language import Effect
from deckcli.effects.tables import effects_from_tables
from deckcli.model import Game

SCHEMA = "deckcli.effects.schema:EffectsOfFile"

EffectsByKey = dict[str, tuple[Effect, ...]]


def declared_in_cardsets(catalogue: Catalogue) -> EffectsByKey:
    """Where two cardsets declare one card, the one whose cards would win does."""
    declared: EffectsByKey = {}
    for store in reversed(catalogue.stores):
        for path in store.meta.get("files_with_effects", ()):
            document = documents.load(Path(path), SCHEMA)
            files_by_name = dict.fromkeys(document.data["effects"], document)
            declared.update(declared_in(files_by_name, catalogue))
    return declared


def declared_in(files_by_name: Mapping[str, Document], catalogue: Catalogue) -> EffectsByKey:
    """Each name is that of a card under `effects`, in a validated file."""
    declared = {}
    for name, document in files_by_name.items():
        declared[card_key(name, document, catalogue)] = effects_in(name, document, catalogue.game)
    return declared


def effects_in(name: str, document: Document, game: Game) -> tuple[Effect, ...]:
    effects = effects_from_tables(document.data["effects"][name])
    for index, effect in enumerate(effects):
        for keys, fault in faults_in_game(effect, game):
            raise document.error(["effects", name, index, *keys], fault)
    return effects


def card_key(name: str, document: Document, catalogue: Catalogue) -> str:
    """Of cards that share a name, the bare name means the one that has no variant."""
    keys = catalogue.find_loosely(name).keys
    without_variant = [key for key in keys if catalogue.card(key).name == key]
    candidates = without_variant or keys
    if len(candidates) == 1:
        return candidates[0]

    if candidates:
        problem = f"this could be {join_words([quoted(key) for key in candidates], 'or')}"
    else:
        problem = f"{catalogue.game.name} has no card of this name{_advice(name, catalogue)}"
    raise document.error(["effects", name], problem)


def _advice(name: str, catalogue: Catalogue) -> str:
    suggestions = catalogue.suggester.near(name)
    if not suggestions:
        return f"; {catalogue.missing_card_advice}"
    hint = f"; did you mean {quoted(suggestions[0].key)}?"
    if catalogue.complete:
        return hint
    return f"{hint} If not, {catalogue.missing_card_advice}"
