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
from deckcli.base.validation import FILE_VERSION, VersionedFile, parse_toml, validate_data
from deckcli.base.words import did_you_mean, fold, join_words, quoted
from deckcli.cards.catalogue.building import CardRecord
from deckcli.cards.query.comparisons import no_such_value

_NUMBERS_BELOW = 10**15
_LINE_BREAKS_INSIDE_BRACKETS = r"(?<=\[)\n +|,\n(?=\]$)"

CardId = Annotated[StrictInt, Field(ge=0, lt=_NUMBERS_BELOW)]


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


class CardsetFile(VersionedFile):
    name: str = ""
    game: str = ""
    source: str = ""
    as_of: date | None = None
    """The day that its facts were true."""
    omits: list[str] = []
    """Fields that this file leaves out. A format that needs one cannot verify these cards."""
    cards: list[CardTable] = []
    effects: dict[str, Any] = {}
    """What cards do, by name. `effects.schema` checks these when they are needed."""
    event: dict[str, Any] = Field({}, json_schema_extra={"additionalProperties": True})
    """In an event's lock: what it was made for."""


class Cardset(NamedTuple):
    records: list[CardRecord]
    file_data: Mapping[str, Any]
    """The file's validated keys, such as `as_of` and `omits`."""


def read_cardset(path: Path, game: model.Game) -> Cardset:
    text = files.read_text(path)
    return checked_cardset(Document(path, text, parse_toml(path, text)), game)


def checked_cardset(unchecked: Document, game: model.Game) -> Cardset:
    document = validate_data(unchecked, CardsetFile)
    game_id = document.data.get("game", game.id)
    if game_id != game.id:
        raise document.error(["game"], f"these cards are for {game_id}, not {game.id}")
    return Cardset(records_of(document, game), document.data)


def records_of(document: Document, game: model.Game) -> list[CardRecord]:
    records_by_key: dict[str, CardRecord] = {}
    keys_by_id: dict[int, str] = {}
    for table in document.data.get("cards", []):
        record = _record_of(table, document, game)
        place = ["cards", record.name]
        if record.key in records_by_key:
            raise document.error(place, "there are two cards of this name; give one a `variant`")
        records_by_key[record.key] = record
        for card_id in record.ids:
            owner = keys_by_id.setdefault(card_id, record.key)
            if owner != record.key:
                raise document.error(place, f"the id {card_id} belongs to {owner} too")
    return list(records_by_key.values())


def _record_of(table: Mapping[str, Any], document: Document, game: model.Game) -> CardRecord:
    ids = list(table.get("ids", []))
    if "id" in table:
        ids.insert(0, table["id"])

    fields = {}
    for key, value in table.items():
        if key in CardTable.model_fields:
            continue
        try:
            fields[key] = field_value(game, key, value)
        except ValueError as error:
            raise document.error(["cards", table["name"], key], str(error)) from None

    return CardRecord(
        name=table["name"],
        fields=fields,
        variant=table.get("variant", ""),
        ids=ids,
        counts_as=table.get("counts_as", ""),
        aliases=table.get("aliases", []),
        printings=" ".join(table.get("printings", [])),
    )


def field_value(game: model.Game, name: str, value: Any) -> model.Value | list[model.Value]:
    """A value in the form that its field stores. A ValueError says what is wrong with it."""
    if name not in game.fields:
        hint = did_you_mean(name, game.fields)
        if not hint:
            hint = f"; the fields are {join_words(list(game.fields)) or 'none'}"
        raise ValueError(f"{game.name} cards have no field {quoted(name)}{hint}")

    field = game.fields[name]
    if field.kind == "list":
        values = value if isinstance(value, list) else [value]
        return [_text_value(field, each) for each in values]
    if field.kind == "number":
        return _number_value(value)
    if field.kind == "date":
        return _date_value(value)
    return _text_value(field, value)


def _number_value(value: object) -> model.Value:
    if value == "?":
        return "?"
    if type(value) is int and abs(value) < _NUMBERS_BELOW:
        return value
    if isinstance(value, str | float):  # other programs write "3" and 3.0
        match = re.fullmatch(r"(-?[0-9]{1,15})(?:\.0)?", str(value))
        if match:
            return int(match[1])
    raise ValueError(f'should be a whole number or "?", not {quoted(str(value))}')


def _date_value(value: object) -> str:
    try:
        return date.fromisoformat(str(value)).isoformat()
    except ValueError:
        raise ValueError(f"should be a date such as 2010-03-01, not {quoted(str(value))}") from None


def _text_value(field: model.Field, value: object) -> str:
    if not isinstance(value, str):
        raise ValueError(f"should be text, not {quoted(str(value))}")
    if not field.values or value in field.values:
        return value
    for known in field.values:
        if fold(known) == fold(value):
            return known
    raise ValueError(no_such_value(field, value))


def card_table(record: CardRecord) -> dict[str, Any]:
    """A card as a cardset has it, without the built-in keys that are empty."""
    built_in = {
        "name": record.name,
        "variant": record.variant,
        "ids": record.ids,
        "counts_as": record.counts_as,
        "aliases": record.aliases,
        "printings": record.printings.split(),
    }
    table = {key: value for key, value in built_in.items() if value}
    table.update(record.fields)
    return table


def cards_toml(records: Iterable[CardRecord]) -> str:
    """The `cards` key with a card to a line, so that a changed card is one line of a diff."""
    lines = [f"  {_inline_table(card_table(record))},\n" for record in records]
    return f"cards = [\n{''.join(lines)}]\n"


def write_cardset(
    records: Iterable[CardRecord], effects: Mapping[str, Any] | None = None, **about: Any
) -> str:
    text = tomli_w.dumps({"version": FILE_VERSION, **about}) + cards_toml(records)
    if effects:
        text += "\n" + tomli_w.dumps({"effects": effects})
    return text


def _inline_table(table: Mapping[str, Any]) -> str:
    pairs = []
    for key, value in table.items():
        # tomli-w gives each item of an array a line of its own.
        pair = tomli_w.dumps({key: value}).strip()
        pair = re.sub(_LINE_BREAKS_INSIDE_BRACKETS, "", pair)
        pairs.append(pair.replace("\n    ", " "))
    return "{ " + ", ".join(pairs) + " }"
