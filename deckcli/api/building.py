"""Searching for cards, and editing and converting decks."""

from collections.abc import Sequence
from typing import NamedTuple

from deckcli import decklists
from deckcli.api.arguments import (
    CardLines,
    DateLike,
    DeckLike,
    FormatLike,
    as_deck,
    as_list,
    name_of_format,
    open_deck,
    parse_date,
)
from deckcli.base.errors import DeckcliError
from deckcli.base.words import join_words
from deckcli.builder.draft import Draft
from deckcli.model import Card, Deck
from deckcli.services import edit as edit_service
from deckcli.services.convert import Conversion, convert_deck
from deckcli.services.search import search_cards
from deckcli.services.workspace import Workspace


class FoundCards(NamedTuple):
    cards: Sequence[Card]
    total: int
    """How many match, which is more than `cards` has if the search had a limit."""
    notes: Sequence[str]


class EditedDeck(NamedTuple):
    deck: Deck
    warnings: Sequence[str]


def search(
    query: str = "",
    format: FormatLike = None,
    date: DateLike = None,
    *,
    game: str | None = None,
    legal: bool = False,
    sort: str = "name",
    limit: int | None = None,
) -> FoundCards:
    """The cards that match a query, in the format's game, else the named one, else every game."""
    if limit is not None and limit < 0:
        raise DeckcliError("`limit` cannot be negative")
    result = search_cards(
        Workspace(parse_date(date)),
        query,
        game_id=game,
        format_name=name_of_format(format),
        legal_only=legal,
        sort=sort,
        limit=limit,
    )
    cards: list[Card] = []
    for of_one_game in result.by_game:
        cards.extend(of_one_game.cards)
    return FoundCards(cards=cards[:limit], total=result.total, notes=result.notes)


def convert(deck: DeckLike, to: str, format: FormatLike = None) -> Conversion:
    """A deck's text in another syntax, with warnings of what that cannot hold."""
    if to not in decklists.WRITABLE_SYNTAXES:
        raise DeckcliError(f"`to` is {join_words(decklists.WRITABLE_SYNTAXES, 'or')}, not {to!r}")
    workspace = Workspace()
    return convert_deck(workspace, open_deck(workspace, deck, format), to)


def add(
    deck: DeckLike, cards: CardLines, format: FormatLike = None, *, zone: str | None = None
) -> EditedDeck:
    """A deck with more cards, by default each in its own zone. No file is changed."""
    draft = _draft(deck, format)
    return _edited(edit_service.add_cards(draft, as_list(cards), zone=zone))


def remove(
    deck: DeckLike,
    cards: CardLines,
    format: FormatLike = None,
    *,
    zone: str | None = None,
    all_copies: bool = False,
) -> EditedDeck:
    """A deck without some cards. No file is changed."""
    draft = _draft(deck, format)
    edit = edit_service.remove_cards(draft, as_list(cards), zone=zone, all_copies=all_copies)
    return _edited(edit)


def move(
    deck: DeckLike,
    cards: CardLines,
    format: FormatLike = None,
    *,
    to_zone: str,
    from_zone: str | None = None,
) -> EditedDeck:
    """A deck with some cards in another zone. No file is changed."""
    draft = _draft(deck, format)
    edit = edit_service.move_cards(draft, as_list(cards), to_zone=to_zone, from_zone=from_zone)
    return _edited(edit)


def _draft(deck: DeckLike, format: FormatLike) -> Draft:
    workspace = Workspace()
    return edit_service.draft_of_deck(workspace, open_deck(workspace, deck, format))


def _edited(edit: edit_service.EditResult) -> EditedDeck:
    return EditedDeck(deck=as_deck(edit.draft.reopened()), warnings=edit.warnings)
