"""Finds the card that someone names on the command line. A name that fits none, or several, is an error."""

from deckcli.base.errors import DeckcliError
from deckcli.base.words import quoted
from deckcli.cards.catalogue import Catalogue
from deckcli.formats import CardPool
from deckcli.model import Deck, Entry

_MOST_CANDIDATES = 8


def entry_named(
    text: str, card_pool: CardPool, zone: str | None = None, within: Deck | None = None
) -> Entry:
    """`text` is a line of a list, such as `2 Sangan [starter]`. A card `within` a deck need not be a known one."""
    held = {entry.card for entry in within.entries} if within else set()
    entry = card_pool.resolver.entry(text, zone)
    if not entry.count:
        raise DeckcliError(f"{quoted(text)} asks for no copies")
    choices = [entry, *([entry.alternative] if entry.alternative else [])]
    choices = [choice for choice in choices if choice.card in held] or choices
    if len(choices) == 1 and (choices[0].card.known or choices[0].card in held):
        return choices[0]
    if several := [card.key for card in entry.candidates] or [
        choice.card.key for choice in choices if choice.card.known
    ]:
        raise DeckcliError("\n".join([f"{quoted(entry.written)} fits several cards:", *several]))
    raise unknown_name(entry.written, [card_pool.catalogue], [card.key for card in held])


def unknown_name(
    name: str, catalogues: list[Catalogue], preferred: list[str] | None = None
) -> DeckcliError:
    near = sorted(
        (found for catalogue in catalogues for found in catalogue.suggester.near(name)),
        key=lambda found: -found.score,
    )
    keys = [found.key for found in near if found.key in (preferred or ())] or [
        found.key for found in near
    ]
    incomplete = next((catalogue for catalogue in catalogues if not catalogue.complete), None)
    first = f"no {'starter card' if incomplete else 'card'} is named {quoted(name)}"
    lines = [f"{first}; did you mean:", *keys[:_MOST_CANDIDATES]] if keys else [first]
    return DeckcliError(
        "\n".join([*lines, *([f"(or {incomplete.missing_card_advice})"] if incomplete else [])])
    )
