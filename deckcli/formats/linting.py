"""Writes and lints format files."""

import re
from collections.abc import Iterator, Mapping
from datetime import date
from pathlib import Path
from typing import Any, Literal, NamedTuple

import tomli_w

from deckcli.base import places
from deckcli.base.documents import Document
from deckcli.base.errors import DeckcliError
from deckcli.base.validation import FILE_VERSION, validate
from deckcli.cards import query
from deckcli.formats import CardPool, FormatOnDate
from deckcli.formats.registry import SCHEMA, FormatRegistry
from deckcli.model import Game


class Remark(NamedTuple):
    severity: Literal["error", "warning"]
    message: str


def format_text(
    data: Mapping[str, Any], path: Path, formats: FormatRegistry
) -> tuple[str, list[str]]:
    """A format file's text, proved to load from `path`, with the names in it that could not be confirmed."""
    taken = formats.paths.get(path.stem.lower())
    if taken and places.is_bundled(taken):
        raise DeckcliError(f'"{path.stem}" is the id of a bundled format; choose another')
    text = tomli_w.dumps(
        {
            "version": FILE_VERSION,
            **{key: value for key, value in data.items() if value not in ({}, [])},
        }
    )
    format = formats.of_document(validate(path.absolute(), text, SCHEMA))
    card_pool = CardPool(format, formats.catalogues[format.game.id])
    FormatOnDate(card_pool, date.today(), formats.ban_list_lookup(format, date.today()))
    return text, list(card_pool.unconfirmed)


def lint(path: Path, formats: FormatRegistry) -> Iterator[Remark]:
    try:
        if path.name == "game.toml":
            _lint_game(formats.games.get(formats.games.beside(path) or ""), formats)
        else:
            yield from _lint_format(path, formats)
    except DeckcliError as error:
        # One error may give several problems, each with its indented caret lines.
        yield from (Remark("error", problem) for problem in re.split(r"\n(?!  )", str(error)))


def _lint_game(game: Game, formats: FormatRegistry) -> None:
    for text in (
        *(f"is:{group}" for group in game.groups),
        *(zone.admits for zone in game.zones.values()),
    ):
        try:
            query.parse(text, game)
        except query.QueryError as error:
            raise DeckcliError(f"{places.shown(game.path)}: {error}") from None
    formats.on_date(formats.default(game), date.today())


def _lint_format(path: Path, formats: FormatRegistry) -> Iterator[Remark]:
    format_on_date = formats.on_date(formats.find(str(path)), date.today())
    format, card_pool = format_on_date.format, format_on_date.card_pool
    own = format.documents[-1]
    for message in card_pool.unconfirmed:
        yield Remark("warning", f"could not confirm {message}")
    winner = formats.paths.get(path.stem.lower(), path)
    if path in formats.files and winner != path and winner.read_bytes() != path.read_bytes():
        yield Remark(
            "warning",
            own.describe(
                [], f"{places.shown(winner)} has this id already, so name this one by path"
            ),
        )
    if card_pool.catalogue.complete and not places.is_bundled(path):
        yield from _idle_terms(own, card_pool)
    if format_on_date.points and not any(rule.kind == "points" for rule in format.rules):
        yield Remark(
            "warning", own.describe(["list", "points"], 'no rule of kind "points" caps these')
        )
    for name in format.setup.hand_changes:
        if card_pool.catalogue.complete and not card_pool.catalogue.find_name(name).keys:
            yield Remark(
                "error", own.describe(["setup", "hand_changes", name], "there is no such card")
            )
    for rule in format.rules:
        room = [
            zone.max for zone in format.zones.values() if not rule.zones or zone.id in rule.zones
        ]
        if rule.kind == "count" and None not in room and rule.min > sum(filter(None, room)):
            yield Remark(
                "error",
                own.describe(
                    ["rules", rule.id], f"min ({rule.min}) is more than its zones can hold"
                ),
            )


def _idle_terms(own: Document, card_pool: CardPool) -> Iterator[Remark]:
    """The terms written in a file's queries, and not in the groups that they use, that no card matches."""
    for place, text in (
        (place, text) for document, place, text in card_pool.written_queries() if document is own
    ):
        for term in card_pool.queries[text].terms():
            if term.operand.lower() in text.lower() and not card_pool.catalogue.matching_keys(term):
                written = f"{term.field}{term.operator}{term.operand}"
                yield Remark(
                    "warning", own.describe(place, f"no card matches `{written}`; is it misspelt?")
                )
