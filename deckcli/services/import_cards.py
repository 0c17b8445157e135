"""Adds a user's own cards to the catalogue."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from deckcli.base import locks, places
from deckcli.base.errors import DeckcliError
from deckcli.base.validation import validate_data
from deckcli.base.words import join_words
from deckcli.cards.catalogue import Catalogue
from deckcli.cards.sources.importing import store_cards
from deckcli.cards.sources.own_cards import OwnCards, read_own_cards
from deckcli.effects.declarations import Declarations, declared_in, doubts_about
from deckcli.effects.schema import EffectsOfFile
from deckcli.effects.tables import tables_of
from deckcli.model import Card, Game
from deckcli.services.workspace import Workspace


class ImportedCards(NamedTuple):
    game: Game
    keys: Sequence[str]
    cardset_path: Path
    """The file in the home folder that now holds them."""
    warnings: Sequence[str]
    keys_with_effects: Sequence[str]


def import_cards(
    workspace: Workspace, path: Path, *, game_id: str | None = None, format_name: str | None = None
) -> ImportedCards:
    """Import a file's cards. Unless a game or a format is named, their fields decide the game.

    A workspace keeps the catalogues that it has opened, so make a new one afterwards.
    """
    # An import reads and may rewrite any of the earlier ones, so all of them share one lock.
    cardsets_folder = places.home() / "cardsets"
    with suppress(OSError):  # writing the cards reports it
        places.home().mkdir(parents=True, exist_ok=True)
    with locks.changing(cardsets_folder):
        return _import_cards(workspace, path, game_id, format_name)


def _import_cards(
    workspace: Workspace, path: Path, game_id: str | None, format_name: str | None
) -> ImportedCards:
    games = workspace.find_games(game_id, format_name)
    own_cards = read_own_cards(path, games, workspace.catalogues)
    game = own_cards.game
    declared = _checked_effects(own_cards, workspace.catalogues[game.id])
    effects = {key: tables_of(declaration.effects) for key, declaration in declared.items()}
    if not own_cards.records and not effects:
        raise DeckcliError(f"{path} holds no cards")
    stored = store_cards(own_cards.records, path, workspace.catalogues[game.id], effects)

    keys = [record.key for record in stored.records]
    warnings = [*own_cards.warnings, *stored.warnings]
    with_new_cards = Workspace(workspace.day)
    warnings.extend(doubts_about(declared, declared, with_new_cards.catalogues[game.id]))
    pool_warning = _pool_warning(with_new_cards, game, keys)
    if pool_warning:
        warnings.append(pool_warning)
    return ImportedCards(game, keys, stored.cardset_path, warnings, keys_with_effects=list(effects))


def _checked_effects(own_cards: OwnCards, catalogue: Catalogue) -> Declarations:
    """The file's effects. They may be for cards that it does not hold."""
    if own_cards.cardset is None or not own_cards.cardset.data.get("effects"):
        return {}
    document = validate_data(own_cards.cardset, EffectsOfFile)
    new_cards = [Card(each.key, each.name, fields=each.fields) for each in own_cards.records]
    return declared_in(dict.fromkeys(document.data["effects"], document), catalogue, new_cards)


def _pool_warning(workspace: Workspace, game: Game, keys: Sequence[str]) -> str | None:
    """Names the cards that are outside the pool of the game's default format."""
    format = workspace.formats.default(game)
    card_pool = workspace.formats.card_pool(format)
    outside = [key for key in keys if not card_pool.contains(card_pool.catalogue.card(key))]
    if not outside:
        return None
    names = join_words(outside, most=3)
    return (
        f"the card pool of {format.id} does not include {names}; "
        'to allow every card, use a format with drop = ["pool"]'
    )
