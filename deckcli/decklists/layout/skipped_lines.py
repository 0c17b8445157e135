"""A line that is skipped as a title, a header or a credit may be a card after all."""

from collections.abc import Iterator
from dataclasses import replace

from deckcli.base.words import copies_text, quoted
from deckcli.decklists.identification import PoolForReading
from deckcli.decklists.layout.mentions import find_mention, misspelt_card
from deckcli.decklists.layout.page import TypedPage
from deckcli.model import Card, Deck, Divider, Doubt, Entry, OtherReading


def with_counted_cards_kept(deck: Deck, whole_deck: Deck, card_pool: PoolForReading) -> Deck:
    """A line that holds a card's name and a count is never a title."""
    label_lines = {label.line for label in deck.label_counts}
    kept = {}
    for line, entry in _skipped_titles(deck, whole_deck):
        if entry.card.known or line in label_lines:
            continue
        mention = find_mention(_whole_text(whole_deck, line), card_pool.catalogue)
        if mention and mention.stated_copies():
            kept[line] = replace(entry, has_unsure_count=True)
    if not kept:
        return deck
    notes = [note for note in deck.notes if kept.keys().isdisjoint(note.lines)]
    return deck.read_as(OtherReading(added=kept))._replace(notes=notes, doubts=deck.doubts)


def doubts(page: TypedPage, whole_deck: Deck) -> Iterator[Doubt]:
    label_lines = {divider.line for divider in page.dividers if divider.kind == "label"}
    for line, entry in _skipped_titles(page.deck, whole_deck):
        card = None if line in label_lines else _card_of_title(entry, page)
        # A deck is often named after one of its cards.
        if card and not any(row.entry.card is card for row in page.rows):
            yield _doubt(page, line, "a title", card, count=1)
    for divider in page.dividers:
        if divider.kind == "skipped":
            yield from _doubts_of_header_or_credit(divider, page)


def _skipped_titles(deck: Deck, whole_deck: Deck) -> list[tuple[int, Entry]]:
    kept_lines = set(deck.line_numbers)
    titles = []
    pairs = zip(whole_deck.decklist.card_lines, whole_deck.numbered_entries(), strict=True)
    for card_line, (line, entry) in pairs:
        if line not in kept_lines and entry.count and card_line.role in ("title", "maybe-title"):
            titles.append((line, entry))
    return titles


def _whole_text(whole_deck: Deck, line: int) -> str:
    decklist = whole_deck.decklist
    return decklist.card_lines[decklist.line_numbers.index(line)].readings[0].name


def _card_of_title(title: Entry, page: TypedPage) -> Card | None:
    if title.card.known:
        return title.card
    catalogue = page.card_pool.catalogue
    mention = find_mention(title.written, catalogue)
    if not mention:
        return misspelt_card(title.written, catalogue)
    return mention.card if mention.is_set_apart() else None


def _doubts_of_header_or_credit(divider: Divider, page: TypedPage) -> Iterator[Doubt]:
    """`Deck: 3 Sangan` names the deck, or begins it."""
    if not any(character.isdigit() for character in divider.text):
        return
    mention = find_mention(divider.text, page.card_pool.catalogue)
    count = mention.stated_copies() if mention else None
    if mention and count:
        yield _doubt(page, divider.line, "a fact about the deck", mention.card, count)


def _doubt(page: TypedPage, line: int, read_as: str, card: Card, count: int) -> Doubt:
    entry = Entry(card=card, count=count, zone=_zone_at(line, card, page), written=card.name)
    return Doubt(
        lines=[line],
        message=(
            f"{quoted(page.text_of(line))} is read as {read_as}, and skipped, "
            f"but it may be {copies_text(count)} of {card.name}"
        ),
        fix=f'start the line with #, or write "{count} {card.name}" among the cards',
        other_readings=[OtherReading(added={line: entry})],
    )


def _zone_at(line: int, card: Card, page: TypedPage) -> str:
    """The Side Deck below a card of that, and else the card's own zone."""
    rows_above = page.rows_between(0, line)
    if rows_above and page.deck.game.zone(rows_above[-1].entry.zone).is_reserve:
        return rows_above[-1].entry.zone
    return page.card_pool.zone_for(card)
