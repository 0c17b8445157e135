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
from deckcli.formats import BanListLookup, FormatOnDate
from deckcli.formats.ban_lists import GRACE_DAYS
from deckcli.model import BanList, Card, Deck, Entry, Format, Restrictions

SCHEMA = "deckcli.events.schema:LockFile"
KIND = "locked"


class Lock(NamedTuple):
    ban_list_lookup: BanListLookup | None
    rules_changed: bool


def apply_lock(event: Event, format: Format, catalogues: dict[str, Catalogue]) -> Lock:
    """Put the lock's cards over the game's catalogue."""
    locked = documents.load(event.lock_path, SCHEMA).data["event"]
    if changed := [
        key
        for key, value in _subject(event, format).items()
        if locked.get(key) != (value and str(value))
    ]:
        subject = "series of lists" if changed[0] == "lists" else changed[0]
        raise DeckcliError(
            f"{places.shown(event.lock_path)} was made for another {subject}; run `deckcli event lock`"
        )
    game = format.game
    stores = [compiled_store(game, KIND, [event.lock_path])]
    with suppress(DamagedError):  # the lock still serves, and a card that it lacks is then unknown
        stores += catalogues[game.id].stores
    catalogues[game.id] = Catalogue(game, stores)
    ban_list_lookup = None
    if table := dict(locked.get("list", {})):
        effective, until = (
            date.fromisoformat(table.pop("effective")),
            date.fromisoformat(table.pop("until")),
        )
        ban_list = BanList(
            format.ban_list_series,
            effective,
            until,
            table.pop("source"),
            Restrictions.from_table(table),
        )
        ban_list_lookup = BanListLookup(ban_list, stale=(event.day - until).days > GRACE_DAYS)
    return Lock(ban_list_lookup, locked["rules"] != _rules_digest(format))


def write_lock(event: Event, format_on_date: FormatOnDate, decks: Iterable[Deck]) -> int:
    """Returns how many cards were locked."""
    import tomli_w

    from deckcli.cards.catalogue.building import CardRecord, list_table
    from deckcli.cards.catalogue.cardsets import write_cardset

    card_pool, catalogue = format_on_date.card_pool, format_on_date.card_pool.catalogue
    locked = {key: value for key, value in _subject(event, format_on_date.format).items() if value}
    locked["rules"] = _rules_digest(format_on_date.format)
    if format_on_date.ban_list_lookup:
        if not format_on_date.ban_list:
            raise DeckcliError(
                f"no {format_on_date.format.id} list is known for the event, so none can be locked; run `deckcli db sync`"
            )
        locked["list"] = {
            "effective": format_on_date.ban_list.effective,
            "until": format_on_date.ban_list.until,
            "source": format_on_date.ban_list.source,
        }
        locked["list"] |= list_table(
            _by_key(format_on_date.ban_list.restrictions or Restrictions(), format_on_date)
        )
    entries = {entry for deck in decks for entry in deck.entries}
    spellings = _spellings(entries)
    # Only the card that it is near keeps a misspelt first line from being taken for a title.
    for text in {entry.written for entry in entries if entry.may_be_no_card}:
        for near in catalogue.suggester.near(text):
            if near.score >= CLOSE:
                spellings.setdefault(catalogue.card(near.key), set())
    # The format's own list may name a card in words that only the full catalogue knows.
    for name in (name for layer in format_on_date.format.own_lists for name in layer.names()):
        for card in filter(spellings.__contains__, map(catalogue.card, catalogue.find(name).keys)):
            spellings[card].add(name)
    omits = {
        field.name for field in card_pool.game.fields.values() if field.bulky
    } - card_pool.needed_fields
    omits |= {field for card in spellings for field in catalogue.omitted_fields(card)}
    records = [CardRecord.of(card, omits) for card in spellings]
    for record, written in zip(records, spellings.values(), strict=True):
        others = sorted(
            text for text in written if fold(text) not in (fold(record.name), fold(record.key))
        )
        record.ids = list(
            dict.fromkeys([*record.ids, *(int(text) for text in others if text.isdecimal())])
        )
        record.printings = " ".join(
            text.upper() for text in others if catalogue.find(text).printing
        )
        record.aliases = [text for text in others if catalogue.find_name(text).keys]
    about: dict[str, Any] = {"game": card_pool.game.id, "omits": sorted(omits)}
    about |= {"as_of": catalogue.as_of} if catalogue.as_of else {}
    cards = write_cardset(sorted(records, key=lambda record: record.key), **about)
    files.write(
        event.lock_path,
        f"# Written by `deckcli event lock`.\n{cards}\n{tomli_w.dumps({'event': locked})}",
    )
    return len(records)


def unlocked(cards: Iterable[Card], catalogue: Catalogue) -> Sequence[str]:
    """The names of the cards that came from the catalogue."""
    return [
        card.name for card in cards if card.known and catalogue.store_of(card).meta["kind"] != KIND
    ]


def _by_key(written: Restrictions, format_on_date: FormatOnDate) -> Restrictions:
    """A dated list with catalogue keys in place of whatever its file calls the cards."""
    document = written.document

    def key(name: str) -> str:
        return (
            format_on_date.card_pool.catalogue.name_of(
                format_on_date.card_pool.key_of(name, document, ())
            )
            if document
            else name
        )

    return Restrictions(
        banned=list(map(key, written.banned)),
        limits={key(name): copies for name, copies in written.limits.items()},
        points={key(name): points for name, points in written.points.items()},
        shared={
            name: pool._replace(cards=list(map(key, pool.cards)))
            for name, pool in written.shared.items()
        },
    )


def _spellings(entries: Iterable[Entry]) -> dict[Card, set[str]]:
    """Every card that a line was, or might have been, taken for, with the ways that it was written."""
    spellings: dict[Card, set[str]] = {}
    for entry in entries:
        for card in (
            entry.card,
            *entry.candidates,
            *([entry.alternative.card] if entry.alternative else []),
        ):
            if card.known:
                spellings.setdefault(card, set()).add(entry.written)
    return spellings


def _subject(event: Event, format: Format) -> dict[str, Any]:
    return {
        "format": format.id,
        "date": event.day,
        "lists": format.ban_list_series or None,
        "list_date": format.list_date,
    }


def _rules_digest(format: Format) -> str:
    rules = json.dumps([document.data for document in format.documents], sort_keys=True)
    return f"{zlib.crc32(rules.encode()):08x}"
