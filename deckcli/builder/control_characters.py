"""Keeps out of a decklist the names and tags that would break its lines or steer a terminal."""

from collections.abc import Iterable

from deckcli import decklists
from deckcli.base.errors import DeckcliError, file_and_line
from deckcli.base.words import has_controls, quoted, with_controls_escaped
from deckcli.decklists.contents import CardItem, PoolForWriting, card_item
from deckcli.model import Deck


def refuse_controls_in_deck(deck: Deck, card_pool: PoolForWriting, syntax_name: str) -> None:
    """For a deck that is to be written in this syntax."""
    for line, entry in deck.numbered_entries():
        place = file_and_line(deck.source, line)
        refuse_controls([card_item(entry, card_pool)], syntax_name, place)


def refuse_controls(items: Iterable[CardItem], syntax_name: str, place: str) -> None:
    """Only a syntax that has escapes can write such a name so that it is read back the same."""
    holds = decklists.load_syntax(syntax_name).HOLDS
    if "escapes" in holds:
        return
    for item in items:
        for text in _written_texts(item, holds):
            if has_controls(text):
                shown = quoted(with_controls_escaped(text))
                raise DeckcliError(
                    f"{place}: {shown} has a line break or a control character, "
                    f"which {syntax_name} cannot hold; take it out"
                )


def _written_texts(item: CardItem, holds: frozenset[str]) -> list[str]:
    texts = []
    if "names" in holds:
        texts.append(item.name)
    if "tags" in holds:
        texts.extend(item.tags)
    if "printings" in holds:
        texts.append(item.printing)
    return texts
