"""`event.lock`: the list in force and the facts of the submitted cards, so that verdicts hold with no catalogue."""

import json
import zlib
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import date
from typing import Any, NamedTuple

from deckcli.base import documents, files, places
from deckcli.base.errors import DeckcliError
from deckcli.base.words import fold
from deckcli.cards.catalogue import Catalogue
from deckcli.cards.catalogue.opening import compiled_store
from deckcli.cards.catalogue.store import DamagedError
from deckcli.cards.catalogue.suggestions import CLOSE
from deckcli.events.event import Event
from deckcli.formats import InForce, Rulebook
from deckcli.formats.ban_lists import GRACE_DAYS
from deckcli.model import Card, DatedList, Deck, Entry, Restrictions, Ruleset
from deckcli.services.workspace import Library

SCHEMA = "deckcli.events.schema:LockFile"
KIND = "locked"


class Lock(NamedTuple):
    in_force: InForce | None
    rules_changed: bool


def apply_lock(event: Event, ruleset: Ruleset, library: Library) -> Lock:
    """Put the lock's cards over the library's catalogue."""
    locked = documents.load(event.lock_path, SCHEMA).data["event"]
    if changed := [key for key, value in _subject(event, ruleset).items() if locked.get(key) != (value and str(value))]:
        subject = "series of lists" if changed[0] == "lists" else changed[0]
        raise DeckcliError(f"{places.shown(event.lock_path)} was made for another {subject}; run `deckcli event lock`")
    game = ruleset.game
    stores = [compiled_store(game, KIND, [event.lock_path])]
    with suppress(DamagedError):  # the lock still serves, and a card that it lacks is then unknown
        stores += library.catalogues[game.id].stores
    library.catalogues[game.id] = Catalogue(game, stores)
    in_force = None
    if table := dict(locked.get("list", {})):
        effective, until = date.fromisoformat(table.pop("effective")), date.fromisoformat(table.pop("until"))
        dated = DatedList(ruleset.lists, effective, until, table.pop("source"), Restrictions.of(table))
        in_force = InForce(dated, stale=(event.day - until).days > GRACE_DAYS)
    return Lock(in_force, locked["rules"] != _rules_digest(ruleset))


def write_lock(event: Event, book: Rulebook, decks: Iterable[Deck]) -> int:
    """Returns how many cards were locked."""
    import tomli_w

    from deckcli.cards.catalogue.building import Record, list_table
    from deckcli.cards.catalogue.cardsets import write_cardset

    layout, catalogue = book.layout, book.layout.catalogue
    locked = {key: value for key, value in _subject(event, book.ruleset).items() if value}
    locked["rules"] = _rules_digest(book.ruleset)
    if book.in_force:
        if not book.dated:
            raise DeckcliError(
                f"no {book.ruleset.id} list is known for the event, so none can be locked; run `deckcli db sync`"
            )
        locked["list"] = {"effective": book.dated.effective, "until": book.dated.until, "source": book.dated.source}
        locked["list"] |= list_table(_by_key(book.dated.restrictions or Restrictions(), book))
    entries = {entry for deck in decks for entry in deck.entries}
    spellings = _spellings(entries)
    # Only the card that it is near keeps a misspelt first line from being taken for a title.
    for text in {entry.written for entry in entries if entry.optional}:
        for near in catalogue.suggester.near(text):
            if near.score >= CLOSE:
                spellings.setdefault(catalogue.card(near.key), set())
    # The format's own list may name a card in words that only the full catalogue knows.
    for name in (name for layer in book.ruleset.layers for name in layer.names()):
        for card in filter(spellings.__contains__, map(catalogue.card, catalogue.find(name).keys)):
            spellings[card].add(name)
    omits = {field.name for field in layout.game.fields.values() if field.bulky} - layout.needed_fields
    omits |= {field for card in spellings for field in catalogue.omitted(card)}
    records = [Record.of(card, omits) for card in spellings]
    for record, written in zip(records, spellings.values(), strict=True):
        others = sorted(text for text in written if fold(text) not in (fold(record.name), fold(record.key)))
        record.ids = list(dict.fromkeys([*record.ids, *(int(text) for text in others if text.isdecimal())]))
        record.printings = " ".join(text.upper() for text in others if catalogue.find(text).printing)
        record.aliases = [text for text in others if catalogue.named(text).keys]
    about: dict[str, Any] = {"game": layout.game.id, "omits": sorted(omits)}
    about |= {"as_of": catalogue.as_of} if catalogue.as_of else {}
    cards = write_cardset(sorted(records, key=lambda record: record.key), **about)
    files.write(event.lock_path, f"# Written by `deckcli event lock`.\n{cards}\n{tomli_w.dumps({'event': locked})}")
    return len(records)


def unlocked(cards: Iterable[Card], catalogue: Catalogue) -> Sequence[str]:
    """The names of the cards that came from the catalogue."""
    return [card.name for card in cards if card.known and catalogue.store_of(card).meta["kind"] != KIND]


def _by_key(written: Restrictions, book: Rulebook) -> Restrictions:
    """A dated list with catalogue keys in place of whatever its file calls the cards."""
    document = written.document

    def key(name: str) -> str:
        return book.layout.catalogue.name_of(book.layout.key_of(name, document, ())) if document else name

    return Restrictions(
        banned=list(map(key, written.banned)),
        limits={key(name): copies for name, copies in written.limits.items()},
        points={key(name): points for name, points in written.points.items()},
        shared={name: pool._replace(cards=list(map(key, pool.cards))) for name, pool in written.shared.items()},
    )


def _spellings(entries: Iterable[Entry]) -> dict[Card, set[str]]:
    """Every card that a line was, or might have been, taken for, with the ways that it was written."""
    spellings: dict[Card, set[str]] = {}
    for entry in entries:
        for card in (entry.card, *entry.candidates, *([entry.alternative.card] if entry.alternative else [])):
            if card.known:
                spellings.setdefault(card, set()).add(entry.written)
    return spellings


def _subject(event: Event, ruleset: Ruleset) -> dict[str, Any]:
    return {"format": ruleset.id, "date": event.day, "lists": ruleset.lists or None, "list_date": ruleset.list_date}


def _rules_digest(ruleset: Ruleset) -> str:
    rules = json.dumps([document.data for document in ruleset.documents], sort_keys=True)
    return f"{zlib.crc32(rules.encode()):08x}"
