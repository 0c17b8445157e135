"""Cardset files: cards written down in TOML, checked against their game's fields."""

import re
from collections.abc import Iterable, Mapping
from datetime import date
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import tomli_w
from pydantic import BaseModel, ConfigDict, Field, StrictInt, StringConstraints

from deckcli import model
from deckcli.base import files
from deckcli.base.documents import Document
from deckcli.base.validation import FILE_VERSION, File, parse_toml, validate_data
from deckcli.base.words import did_you_mean, fold, join_words, quoted
from deckcli.cards.catalogue.building import CardRecord

CardId = Annotated[StrictInt, Field(ge=0, lt=10**15)]


class CardTable(BaseModel):
    """A card. Its other keys are the fields that its game declares."""

    model_config = ConfigDict(extra="allow", use_attribute_docstrings=True)

    name: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]
    variant: str = ""
    """Tells apart cards of one name."""
    id: CardId | None = None
    ids: list[CardId] = []
    """Its number, then those of its other artworks."""
    counts_as: str = ""
    """The card whose copies it shares."""
    aliases: list[str] = []
    """Other names that lists may use."""
    printings: list[str] = []
    """Set numbers that lists may use."""


class CardsetFile(File):
    name: str = ""
    game: str = ""
    source: str = ""
    as_of: date | None = None
    """The day that its facts were true."""
    omits: list[str] = []
    """Fields that the cards have and this file leaves out. A format that needs one cannot verify these cards."""
    cards: list[CardTable] = []
    event: dict[str, Any] = {}
    """In an event's lock: what it was made for."""


class Cardset(NamedTuple):
    records: list[CardRecord]
    about: Mapping[str, Any]


def read_cardset(path: Path, game: model.Game) -> Cardset:
    text = files.read_text(path)
    return checked_cardset(Document(path, text, parse_toml(path, text)), game)


def checked_cardset(raw: Document, game: model.Game) -> Cardset:
    document = validate_data(raw, CardsetFile)
    if document.data.get("game", game.id) != game.id:
        raise document.error(
            ["game"], f"these cards are for {document.data['game']}, not {game.id}"
        )
    return Cardset(records_of(document, game), document.data)


def records_of(document: Document, game: model.Game) -> list[CardRecord]:
    records: dict[str, CardRecord] = {}
    owners: dict[int, str] = {}
    for table in document.data.get("cards", []):
        place = ["cards", table["name"]]
        ids = [*([table["id"]] if "id" in table else []), *table.get("ids", [])]
        record = CardRecord(
            table["name"], {}, table.get("variant", ""), ids, table.get("counts_as", "")
        )
        record.aliases, record.printings = (
            table.get("aliases", []),
            " ".join(table.get("printings", [])),
        )
        for key, value in table.items():
            if key not in CardTable.model_fields:
                try:
                    record.fields[key] = field_value(game, key, value)
                except ValueError as error:
                    raise document.error([*place, key], str(error)) from None
        if records.setdefault(record.key, record) is not record:
            raise document.error(place, "there are two cards of this name; give one a `variant`")
        for card_id in ids:
            if owners.setdefault(card_id, record.key) != record.key:
                raise document.error(place, f"the id {card_id} belongs to {owners[card_id]} too")
    return list(records.values())


def field_value(game: model.Game, name: str, value: Any) -> model.Value | list[model.Value]:
    """A value in the form that its field stores, or a ValueError that says what is wrong with it."""
    if name not in game.fields:
        hint = (
            did_you_mean(name, game.fields)
            or f"; the fields are {join_words(list(game.fields)) or 'none'}"
        )
        raise ValueError(f"{game.name} cards have no field {quoted(name)}{hint}")
    field = game.fields[name]
    if field.kind == "list":
        return [_text(field, one) for one in (value if isinstance(value, list) else [value])]
    if field.kind == "number":
        if isinstance(value, str | float) and (
            digits := re.fullmatch(r"(-?[0-9]{1,15})(?:\.0)?", str(value))
        ):
            return int(digits[1])  # other programs write "3" and 3.0
        if value == "?" or (type(value) is int and abs(value) < 10**15):
            return value  # type: ignore[no-any-return]
        raise ValueError(f'should be a whole number or "?", not {quoted(str(value))}')
    if field.kind == "date":
        try:
            return date.fromisoformat(str(value)).isoformat()
        except ValueError:
            raise ValueError(
                f"should be a date such as 2010-03-01, not {quoted(str(value))}"
            ) from None
    return _text(field, value)


def _text(field: model.Field, value: Any) -> str:
    if not isinstance(value, str):
        raise ValueError(f"should be text, not {quoted(str(value))}")
    if not field.values or value in field.values:
        return value
    for known in field.values:
        if fold(known) == fold(value):
            return known
    hint = did_you_mean(value, field.values) or f"; it is one of {join_words(field.values, 'or')}"
    raise ValueError(f"there is no {field.name} {quoted(value)}{hint}")


def card_table(record: CardRecord) -> dict[str, Any]:
    table = {
        "name": record.name,
        "variant": record.variant,
        "ids": record.ids,
        "counts_as": record.counts_as,
    }
    table |= {"aliases": record.aliases, "printings": record.printings.split()}
    return {key: value for key, value in table.items() if value} | record.fields


def cards_toml(records: Iterable[CardRecord]) -> str:
    """The `cards` key with a card to a line, so that a changed card is one line of a diff."""
    return (
        "cards = [\n" + "".join(f"  {_inline(card_table(record))},\n" for record in records) + "]\n"
    )


def write_cardset(records: Iterable[CardRecord], **about: Any) -> str:
    return tomli_w.dumps({"version": FILE_VERSION, **about}) + cards_toml(records)


def _inline(table: Mapping[str, Any]) -> str:
    pairs = (tomli_w.dumps({key: value}).strip() for key, value in table.items())
    return (
        "{ "
        + ", ".join(
            re.sub(r"(?<=\[)\n +|,\n(?=\]$)", "", pair).replace("\n    ", " ") for pair in pairs
        )
        + " }"
    )
