"""Keeps a user's own cards as cardsets in the home folder, where no sync touches them."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from deckcli.base import files, places
from deckcli.base.documents import Document
from deckcli.base.errors import DeckcliError
from deckcli.base.validation import parse_toml
from deckcli.base.words import join_words, quoted
from deckcli.cards.catalogue import Catalogue, imports_folder
from deckcli.cards.catalogue.building import CardRecord
from deckcli.cards.catalogue.cardsets import checked_cardset, read_cardset, write_cardset
from deckcli.model import Game


class Stored(NamedTuple):
    path: Path
    records: list[CardRecord]
    warnings: list[str]


def store_cards(records: Sequence[CardRecord], source: Path, catalogue: Catalogue) -> Stored:
    """Add to the cardset that is named after their file. A card leaves any cardset that an earlier import put it in."""
    game, folder = catalogue.game, imports_folder(catalogue.game)
    path = folder / f"{source.stem}.toml"
    cardsets = {other: read_cardset(other, game).records for other in sorted(folder.glob("*.toml"))}
    earlier = {record.key: record for held in cardsets.values() for record in held}
    clashes = {record.key: clash for record in records if (clash := _id_clash(record, catalogue))}
    new = {record.key: record for record in records if record.key not in clashes}
    if not new:
        raise DeckcliError(f"{source}: {join_words(list(clashes.values()), most=3)}")
    warnings = (
        [f"cards are skipped, as {join_words(list(clashes.values()), most=3)}"] if clashes else []
    )
    known = [card for card in map(catalogue.get, new) if card]
    if replaced := [card.key for card in known if catalogue.store_of(card).meta["kind"] != "own"]:
        warnings.append(f"your facts now stand for {join_words(replaced, most=5)}")
    for record in new.values():
        if record.counts_as and record.counts_as not in new:
            record.counts_as = _counts_as(record, catalogue, source)
    for card in known:
        _inherit(new[card.key], earlier.get(card.key) or CardRecord.of(card))
    for record in new.values():
        record.counts_as = _counts_as_in_the_end(record, new, catalogue)
    _write(
        path, list(({record.key: record for record in cardsets.pop(path, [])} | new).values()), game
    )
    for other, held in cardsets.items():
        if len(rest := [record for record in held if record.key not in new]) == len(held):
            continue
        if files.read_text(other) == write_cardset(held, game=game.id):
            _write(other, rest, game)
        else:  # a file that a person wrote is never rewritten
            warnings.append(f"{places.shown(other)} has some of these cards too; remove them there")
    return Stored(path, list(new.values()), warnings)


def _id_clash(record: CardRecord, catalogue: Catalogue) -> str:
    """Under another name, a banned card's id would pass in any deck."""
    for card_id in record.ids:
        match = catalogue.find_id(card_id)
        if match.keys and match.guessed_from is None and record.key not in match.keys:
            return f"the id {card_id} of {record.key} belongs to {match.keys[0]}"
    return ""


def _inherit(record: CardRecord, old: CardRecord) -> None:
    record.name, record.variant = old.name, old.variant
    record.fields = old.fields | record.fields
    record.ids = list(dict.fromkeys([*record.ids, *old.ids]))
    record.counts_as = record.counts_as or old.counts_as
    record.aliases = record.aliases or old.aliases
    record.printings = record.printings or old.printings


def _counts_as(record: CardRecord, catalogue: Catalogue, source: Path) -> str:
    """The key of the card that it names. A typo must not lift a limit."""
    name = record.counts_as
    keys = [name] if catalogue.get(name) else catalogue.find(name).keys
    keys = [key for key in keys if catalogue.card(key).name == key] or keys
    if len(keys) != 1 and catalogue.complete:
        hint = next(
            (f'; did you mean "{near.key}"?' for near in catalogue.suggester.near(name)), ""
        )
        raise DeckcliError(
            f"{source}: {record.key} counts as {quoted(name)}, which is no one card{hint}"
        )
    return keys[0] if len(keys) == 1 else name


def _counts_as_in_the_end(
    record: CardRecord, new: Mapping[str, CardRecord], catalogue: Catalogue
) -> str:
    chain, name = [record.key], record.counts_as
    while name and name not in chain:
        chain.append(name)
        shared = new.get(name) or catalogue.get(name)
        name = shared.counts_as if shared else ""
    return chain[-1] if len(chain) > 1 else ""


def _write(path: Path, records: Sequence[CardRecord], game: Game) -> None:
    text = write_cardset(records, game=game.id)
    checked_cardset(Document(path, text, parse_toml(path, text)), game)
    files.write(path, text)
