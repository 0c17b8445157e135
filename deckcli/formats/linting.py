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
from deckcli.formats import FormatLayout, Rulebook
from deckcli.formats.registry import SCHEMA
from deckcli.model import Game
from deckcli.services.workspace import Library


class Remark(NamedTuple):
    severity: Literal["error", "warning"]
    message: str


def format_text(data: Mapping[str, Any], path: Path, library: Library) -> tuple[str, list[str]]:
    """A format file's text, proved to load from `path`, with the names in it that could not be confirmed."""
    taken = library.formats.paths.get(path.stem.lower())
    if taken and places.is_bundled(taken):
        raise DeckcliError(f'"{path.stem}" is the id of a bundled format; choose another')
    text = tomli_w.dumps(
        {"version": FILE_VERSION, **{key: value for key, value in data.items() if value not in ({}, [])}}
    )
    ruleset = library.formats.of_document(validate(path.absolute(), text, SCHEMA))
    layout = FormatLayout(ruleset, library.catalogues[ruleset.game.id])
    Rulebook(layout, date.today(), library.in_force(ruleset, date.today()))
    return text, list(layout.unconfirmed)


def lint(path: Path, library: Library) -> Iterator[Remark]:
    try:
        if path.name == "game.toml":
            _lint_game(library.games.get(library.games.beside(path) or ""), library)
        else:
            yield from _lint_format(path, library)
    except DeckcliError as error:
        # One error may give several problems, each with its indented caret lines.
        yield from (Remark("error", problem) for problem in re.split(r"\n(?!  )", str(error)))


def _lint_game(game: Game, library: Library) -> None:
    for text in (*(f"is:{group}" for group in game.groups), *(zone.admits for zone in game.zones.values())):
        try:
            query.parse(text, game)
        except query.QueryError as error:
            raise DeckcliError(f"{places.shown(game.path)}: {error}") from None
    library.rulebook(library.formats.default(game), date.today())


def _lint_format(path: Path, library: Library) -> Iterator[Remark]:
    book = library.rulebook(library.formats.find(str(path)), date.today())
    ruleset, layout = book.ruleset, book.layout
    own = ruleset.documents[-1]
    for message in layout.unconfirmed:
        yield Remark("warning", f"could not confirm {message}")
    winner = library.formats.paths.get(path.stem.lower(), path)
    if path in library.formats.files and winner != path and winner.read_bytes() != path.read_bytes():
        yield Remark(
            "warning", own.describe([], f"{places.shown(winner)} has this id already, so name this one by path")
        )
    if layout.catalogue.complete and not places.is_bundled(path):
        yield from _idle_terms(own, layout)
    if book.points and not any(rule.kind == "points" for rule in ruleset.rules):
        yield Remark("warning", own.describe(["list", "points"], 'no rule of kind "points" caps these'))
    for name in ruleset.setup.hand_changes:
        if layout.catalogue.complete and not layout.catalogue.named(name).keys:
            yield Remark("error", own.describe(["setup", "hand_changes", name], "there is no such card"))
    for rule in ruleset.rules:
        room = [zone.max for zone in ruleset.zones.values() if not rule.zones or zone.id in rule.zones]
        if rule.kind == "count" and None not in room and rule.min > sum(filter(None, room)):
            yield Remark("error", own.describe(["rules", rule.id], f"min ({rule.min}) is more than its zones can hold"))


def _idle_terms(own: Document, layout: FormatLayout) -> Iterator[Remark]:
    """The terms written in a file's queries, and not in the groups that they use, that no card matches."""
    for place, text in ((place, text) for document, place, text in layout.written_queries() if document is own):
        for term in layout.queries[text].terms():
            if term.operand.lower() in text.lower() and not layout.catalogue.select(term):
                written = f"{term.field}{term.operator}{term.operand}"
                yield Remark("warning", own.describe(place, f"no card matches `{written}`; is it misspelt?"))
