"""Looks one card up, by any of its names."""

from collections.abc import Sequence
from typing import NamedTuple

from deckcli.builder.naming import other_game_error, unknown_name_error
from deckcli.cards.catalogue import Catalogue
from deckcli.cards.catalogue.nicknames import nicknamed_keys
from deckcli.formats import FormatOnDate
from deckcli.formats.short_names import fitting_in_format, fitting_in_game, take_only_card
from deckcli.model import Card, Game
from deckcli.services.card_notes import notes_on_card
from deckcli.services.workspace import Workspace


class CardDetails(NamedTuple):
    card: Card
    game: Game
    formats: Sequence[FormatOnDate]
    """The formats to give its status in."""
    notes: Sequence[str] = ()
    """About the text and the facts that it is shown with."""


class CardLookup(NamedTuple):
    cards: Sequence[CardDetails]
    """Several cards can share a name, in one game or in several."""
    notes: Sequence[str]


def look_up_card(
    workspace: Workspace, name: str, *, game_id: str | None = None, format_name: str | None = None
) -> CardLookup:
    """The cards with this name, id or set number, each with every format of its game."""
    games = workspace.find_games(game_id, format_name)
    catalogues = [workspace.catalogues[game.id] for game in games]

    keys_by_catalogue = {catalogue: catalogue.find_loosely(name).keys for catalogue in catalogues}
    if not any(keys_by_catalogue.values()):
        keys_by_catalogue = _find_by_short_name(workspace, name, catalogues, format_name)

    cards = []
    notes = []
    for catalogue, keys in keys_by_catalogue.items():
        if not keys:
            continue
        formats = _formats_of_game(workspace, catalogue.game, format_name)
        for key in keys:
            card = catalogue.card(key)
            card_notes = notes_on_card(card, catalogue, workspace.find_format(format_name))
            cards.append(CardDetails(card, catalogue.game, formats, card_notes))
        if not catalogue.complete:
            notes.append(f"the starter cards have no text; {catalogue.missing_card_advice}")
    return CardLookup(cards, notes)


def _find_by_short_name(
    workspace: Workspace, name: str, catalogues: Sequence[Catalogue], format_name: str | None
) -> dict[Catalogue, Sequence[str]]:
    """The one card that fits: in the named format or each game's default, or else in any."""
    searched = [catalogue for catalogue in catalogues if nicknamed_keys(name, catalogue)]
    fitting: dict[Card, Catalogue] = {}
    for catalogue in searched or catalogues:
        format = workspace.find_format(format_name) or workspace.formats.default(catalogue.game)
        card_pool = workspace.format_on_date(format).card_pool
        fitting.update(dict.fromkeys(fitting_in_format(name, card_pool), catalogue))
    if not fitting:
        for catalogue in catalogues:
            fitting.update(dict.fromkeys(fitting_in_game(name, catalogue), catalogue))
    if fitting:
        card = take_only_card(name, list(fitting), searched or catalogues)
        return {fitting[card]: [card.key]}

    error = None
    if len(catalogues) == 1:
        error = other_game_error(name, catalogues[0].game, workspace.formats)
    raise error or unknown_name_error(name, catalogues)


def _formats_of_game(
    workspace: Workspace, game: Game, format_name: str | None
) -> list[FormatOnDate]:
    """A format that is named by its path joins the game's, or replaces the one with its id."""
    formats = {format.id: format for format in workspace.formats.of_game(game, skip_broken=True)}
    named_format = workspace.find_format(format_name)
    if named_format:
        formats[named_format.id] = named_format
    return [workspace.format_on_date(format) for format in formats.values()]
