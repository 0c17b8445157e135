"""Keeps a user's own cards as cardsets in the home folder, where no sync touches them."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from deckcli.base import files, places
from deckcli.base.documents import Document
from deckcli.base.errors import DeckcliError
from deckcli.base.validation import parse_toml
from deckcli.base.words import join_words, quoted
from deckcli.cards.catalogue import Catalogue, imports_folder
from deckcli.cards.catalogue.building import CardRecord
from deckcli.cards.catalogue.cardsets import checked_cardset, read_cardset, write_cardset
from deckcli.model import Game

_Cardsets = Mapping[Path, Sequence[CardRecord]]
_RecordsByKey = Mapping[str, CardRecord]


class StoredCards(NamedTuple):
    cardset_path: Path
    records: list[CardRecord]
    warnings: list[str]


def store_cards(
    records: Sequence[CardRecord],
    imported_file: Path,
    catalogue: Catalogue,
    effects: Mapping[str, Any] | None = None,
) -> StoredCards:
    """Add cards, and checked `effects` tables, to the cardset that is named after their file.

    A card leaves any other cardset that an earlier import put it in.
    """
    game = catalogue.game
    folder = imports_folder(game)
    cardsets = {path: read_cardset(path, game).records for path in sorted(folder.glob("*.toml"))}

    warnings = []
    clashes = _id_clashes(records, catalogue)
    imported = {record.key: record for record in records if record.key not in clashes}
    clashes_text = join_words(list(clashes.values()), most=3)
    if clashes and not imported:
        raise DeckcliError(f"{imported_file}: {clashes_text}")
    if clashes:
        warnings.append(f"some cards are skipped, because {clashes_text}")

    overridden = _overridden_keys(imported, catalogue)
    if overridden:
        names = join_words(overridden, most=5)
        warnings.append(f"your file overrides deckcli's own data for {names}")

    for record in imported.values():
        if record.counts_as and record.counts_as not in imported:
            record.counts_as = _find_counts_as_key(record, catalogue, imported_file)
    _inherit_from_known_cards(imported, cardsets, catalogue)
    for record in imported.values():
        record.counts_as = _follow_counts_as(record, imported, catalogue)

    cardset_path = folder / f"{imported_file.stem}.toml"
    cardset = {record.key: record for record in cardsets.pop(cardset_path, [])}
    cardset.update(imported)
    all_effects = {**_effects_in(cardset_path, game), **(effects or {})}
    _write_checked(cardset_path, list(cardset.values()), game, all_effects)
    warnings.extend(_remove_from_cardsets(imported, cardsets, game))
    return StoredCards(
        cardset_path=cardset_path, records=list(imported.values()), warnings=warnings
    )


def _id_clashes(records: Sequence[CardRecord], catalogue: Catalogue) -> dict[str, str]:
    """A message, by key, for each card that has another card's id.

    Such a card is refused: under a new name, a banned card's id would pass in any deck.
    """
    clashes = {}
    for record in records:
        for card_id in record.ids:
            match = catalogue.find_id(card_id)
            is_taken = bool(match.keys) and match.guessed_from is None
            if is_taken and record.key not in match.keys:
                clashes[record.key] = f"the id {card_id} of {record.key} belongs to {match.keys[0]}"
                break
    return clashes


def _overridden_keys(imported: _RecordsByKey, catalogue: Catalogue) -> list[str]:
    """The synced or starter cards whose facts the imported ones change."""
    keys = []
    for key, record in imported.items():
        card = catalogue.get(key)
        if card and record.fields and catalogue.store_of(card).meta["kind"] != "own":
            keys.append(key)
    return keys


def _inherit_from_known_cards(
    imported: _RecordsByKey, cardsets: _Cardsets, catalogue: Catalogue
) -> None:
    """A card that is known already keeps whatever the imported file does not say."""
    imported_earlier = {}
    for records in cardsets.values():
        for record in records:
            imported_earlier[record.key] = record

    for key, record in imported.items():
        card = catalogue.get(key)
        if card is None:
            continue
        old = imported_earlier.get(key) or CardRecord.from_card(card)
        record.name = old.name
        record.variant = old.variant
        record.fields = _inherited_fields(old, record, catalogue.game) | record.fields
        record.ids = list(dict.fromkeys(record.ids + old.ids))
        record.counts_as = record.counts_as or old.counts_as
        record.aliases = record.aliases or old.aliases
        record.printings = record.printings or old.printings


def _inherited_fields(old: CardRecord, new: CardRecord, game: Game) -> dict[str, Any]:
    """A value that the user gives is no longer credited to the source of the old one."""
    fields = dict(old.fields)
    for name in new.fields.keys() & game.fields.keys():
        fields.pop(game.fields[name].source_field, None)
    return fields


def _find_counts_as_key(record: CardRecord, catalogue: Catalogue, imported_file: Path) -> str:
    """The key of the card that `counts_as` names. A typo is refused, as it would lift a limit."""
    name = record.counts_as
    if catalogue.get(name):
        return name
    keys = catalogue.find(name).keys
    keys_without_variant = [key for key in keys if catalogue.card(key).name == key]
    candidates = keys_without_variant or keys
    if len(candidates) == 1:
        return candidates[0]
    if not catalogue.complete:
        return name  # a sync may yet bring the card

    message = (
        f"{imported_file}: {record.key} counts as {quoted(name)}, "
        "which is not the name of exactly one card"
    )
    suggestions = catalogue.suggester.near(name)
    if suggestions:
        message += f'; did you mean "{suggestions[0].key}"?'
    raise DeckcliError(message)


def _follow_counts_as(record: CardRecord, imported: _RecordsByKey, catalogue: Catalogue) -> str:
    """The last key of a chain in which each card counts as the next, or "" if there is no chain."""
    visited = {record.key}
    last_key = ""
    next_key = record.counts_as
    while next_key and next_key not in visited:
        visited.add(next_key)
        last_key = next_key
        card = imported.get(next_key) or catalogue.get(next_key)
        next_key = card.counts_as if card else ""
    return last_key


def _remove_from_cardsets(imported: _RecordsByKey, cardsets: _Cardsets, game: Game) -> list[str]:
    """Returns a warning for each cardset that a person has edited, which is never rewritten."""
    warnings = []
    for path, records in cardsets.items():
        remaining = [record for record in records if record.key not in imported]
        if len(remaining) == len(records):
            continue
        effects = _effects_in(path, game)
        is_as_imported = files.read_text(path) == write_cardset(records, effects, game=game.id)
        if is_as_imported:
            _write_checked(path, remaining, game, effects)
        else:
            warnings.append(
                f"{places.short_path(path)} has some of these cards too; remove them there"
            )
    return warnings


def _effects_in(path: Path, game: Game) -> dict[str, Any]:
    if not path.is_file():
        return {}
    return dict(read_cardset(path, game).file_data.get("effects", {}))


def _write_checked(
    path: Path, records: Sequence[CardRecord], game: Game, effects: Mapping[str, Any]
) -> None:
    """Write a cardset only if it can be read back, as a bad one would stop every command."""
    text = write_cardset(records, effects, game=game.id)
    checked_cardset(Document(path=path, text=text, data=parse_toml(path, text)), game)
    files.write(path, text)
