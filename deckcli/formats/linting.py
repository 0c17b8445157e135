"""Finds mistakes in format and game files, including those that do not stop a file loading."""

import re
from collections.abc import Iterator
from datetime import date
from pathlib import Path
from typing import Literal, NamedTuple

from deckcli.base import places
from deckcli.base.documents import Document
from deckcli.base.errors import DeckcliError
from deckcli.cards import query
from deckcli.formats.card_pool import CardPool
from deckcli.formats.games import GAME_FILE, lacks_mana_field
from deckcli.formats.registry import FormatRegistry
from deckcli.model import Format, Game, Rule

_BETWEEN_PROBLEMS = r"\n(?!  )"
"""An error may give several problems. An indented line belongs to the problem above it."""


class LintProblem(NamedTuple):
    severity: Literal["error", "warning"]
    message: str


def lint_file(path: Path, formats: FormatRegistry, day: date) -> Iterator[LintProblem]:
    try:
        if path.name == GAME_FILE:
            yield from _lint_game(path, formats, day)
        else:
            yield from _lint_format(path, formats, day)
    except DeckcliError as error:
        for message in re.split(_BETWEEN_PROBLEMS, str(error)):
            yield LintProblem("error", message)


def _lint_game(path: Path, formats: FormatRegistry, day: date) -> Iterator[LintProblem]:
    game = formats.games.get(formats.games.discover_beside(path) or "")
    game_file = formats.games.read_file(game.id)
    if lacks_mana_field(game_file):
        yield LintProblem("warning", game_file.describe(["play"], _mana_field_advice(game)))
    _parse_queries(game)
    formats.on_date(formats.default(game), day)  # raises if the format or the cards are broken


def _mana_field_advice(game: Game) -> str:
    """The keys that keep the results of a game which was written for deckcli 1.0."""
    if game.mana_field:
        problem = "there is no `mana_field`, so `display.theme` gives the colours of mana"
    else:
        problem = "there is no `mana_field`, so all mana is colourless"
    keys = f'`mana_field = "{game.mana_field}"`'
    if game.display.sort_by:
        keys += f' and, under [display], `sort_by = "{game.display.sort_by}"`'
    return f"{problem}; to keep today's results, set {keys}"


def _parse_queries(game: Game) -> None:
    texts = [f"is:{group}" for group in game.groups]
    texts.extend(zone.admits for zone in game.zones.values())
    for text in texts:
        try:
            query.parse(text, game)
        except query.QueryError as error:
            raise DeckcliError(f"{places.short_path(game.path)}: {error}") from None


def _lint_format(path: Path, formats: FormatRegistry, day: date) -> Iterator[LintProblem]:
    format_on_date = formats.on_date(formats.find(str(path)), day)
    format = format_on_date.format
    card_pool = format_on_date.card_pool
    own_file = format.documents[-1]

    for message in card_pool.unknown_name_messages:
        yield LintProblem("warning", f"could not confirm {message}")
    yield from _check_id_is_free(path, own_file, formats)
    if card_pool.catalogue.complete and not places.is_bundled(path):
        yield from _check_terms_match_cards(own_file, card_pool)
    if format_on_date.points and not any(rule.kind == "points" for rule in format.rules):
        problem = 'these points have no effect; add a rule with kind = "points" and a max'
        yield LintProblem("warning", own_file.describe(["list", "points"], problem))
    if card_pool.catalogue.complete:
        yield from _check_hand_changes(own_file, card_pool)
    for rule in format.rules:
        if _needs_more_cards_than_fit(rule, format):
            problem = f"min ({rule.min}) is more than the rule's zones can hold"
            yield LintProblem("error", own_file.describe(["rules", rule.id], problem))


def _check_id_is_free(
    path: Path, own_file: Document, formats: FormatRegistry
) -> Iterator[LintProblem]:
    """A file in a searched folder is hidden by an earlier, different file of the same name."""
    owner = formats.paths_by_id.get(path.stem.lower(), path)
    if path in formats.all_paths and owner != path and owner.read_bytes() != path.read_bytes():
        owner_name = places.short_path(owner)
        problem = f"{owner_name} has the same id, so this file can only be named by its path"
        yield LintProblem("warning", own_file.describe([], problem))


def _check_terms_match_cards(own_file: Document, card_pool: CardPool) -> Iterator[LintProblem]:
    for written in card_pool.written_queries():
        if written.document is not own_file:
            continue
        for term in card_pool.queries[written.text].terms():
            # The other terms come from the game's groups, such as `is:link`.
            is_in_the_file = term.operand.lower() in written.text.lower()
            if is_in_the_file and not card_pool.catalogue.matching_keys(term):
                term_text = f"{term.field}{term.operator}{term.operand}"
                problem = f"no card matches `{term_text}`; is it misspelt?"
                yield LintProblem("warning", own_file.describe(written.key, problem))


def _check_hand_changes(own_file: Document, card_pool: CardPool) -> Iterator[LintProblem]:
    for name in card_pool.format.setup.hand_changes:
        if not card_pool.catalogue.find_name(name).keys:
            key = ["setup", "hand_changes", name]
            yield LintProblem("error", own_file.describe(key, "there is no such card"))


def _needs_more_cards_than_fit(rule: Rule, format: Format) -> bool:
    if rule.kind != "count":
        return False
    room = 0
    for zone in format.zones.values():
        if rule.zones and zone.id not in rule.zones:
            continue
        if zone.max is None:
            return False
        room += zone.max
    return rule.min > room
