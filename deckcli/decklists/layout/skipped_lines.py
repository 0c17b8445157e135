"""A line that is skipped as a title, a header or a credit may be a card after all."""

import re
from collections.abc import Iterator
from dataclasses import replace

from deckcli.base.words import copies_text, join_words, quoted
from deckcli.decklists.identification import PoolForReading
from deckcli.decklists.layout.mentions import find_mention, misspelt_card
from deckcli.decklists.layout.nicknames import cards_meant_by
from deckcli.decklists.layout.page import TypedPage
from deckcli.decklists.syntaxes.text.habits import HASH_NUMBER
from deckcli.model import Card, Deck, Divider, Doubt, Entry, OtherReading

_FEWEST_LINES_UNDER_A_TITLE = 3
_MOST_NICKNAMES = 20
"""Each is compared with every card's name."""
_COUNT_IN_WORDS = (
    r"(?i)\b(?:(?:[2-4]|two|three|four)[ -](?:ofs?|each|copies)|playsets?|x[2-4]|[2-4]x"
    r"|(?:at|all) (?:[2-4]|two|three|four))\b"
)
_UNNAMED_CARDS = (
    r"(?i)\b(?:\d\d?|one|two|three|four|five|a few|some) (?:more|other|additional|flex) "
    r"(?:cards?|slots?|spots?)\b"
)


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
    for line, card in _cards_only_spoken_of(page, whole_deck):
        yield _doubt(page, line, "a remark", card, count=1)
    for divider in page.dividers:
        if divider.kind == "skipped" and not re.match(HASH_NUMBER, divider.text):
            yield from _doubts_of_header_or_credit(divider, page)
        elif divider.kind == "aside":
            yield from _doubts_of_aside(divider, page)
    yield from _doubts_of_nicknames(page, whole_deck)
    yield from _doubts_of_first_card(page, whole_deck)
    yield from _doubts_of_counts_in_words(page, whole_deck)
    yield from _doubts_of_unnamed_cards(page, whole_deck)


def _skipped_titles(deck: Deck, whole_deck: Deck) -> list[tuple[int, Entry]]:
    kept_lines = set(deck.line_numbers)
    titles = []
    pairs = zip(whole_deck.decklist.card_lines, whole_deck.numbered_entries(), strict=True)
    for card_line, (line, entry) in pairs:
        if line not in kept_lines and entry.count and card_line.role in ("title", "maybe-title"):
            titles.append((line, entry))
    return titles


def _cards_only_spoken_of(page: TypedPage, whole_deck: Deck) -> Iterator[tuple[int, Card]]:
    """`I also play Raigeki`, below the first card of a decklist that has no Raigeki."""
    lines_in_use = {row.line for row in page.rows} | {divider.line for divider in page.dividers}
    cards = page.deck.all_cards()
    for line, entry in whole_deck.numbered_entries():
        if line in lines_in_use or entry.card.known or not page.rows_between(0, line):
            continue
        mention = find_mention(entry.written, page.card_pool.catalogue)
        if entry.count and mention and mention.card not in cards:
            yield line, mention.card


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


def _doubts_of_nicknames(page: TypedPage, whole_deck: Deck) -> Iterator[Doubt]:
    """Many a title is by chance a part of some card's name, so these doubts are remote."""
    lines_in_use = {row.line for row in page.rows} | {divider.line for divider in page.dividers}
    texts = {}
    for line, entry in whole_deck.numbered_entries():
        if line not in lines_in_use and entry.count and not entry.card.known:
            texts[line] = page.text_of(line)
    for divider in page.dividers:
        if divider.kind == "skipped" and re.match(HASH_NUMBER, divider.text):
            texts[divider.line] = re.sub(HASH_NUMBER, "", divider.text, count=1)

    for line in sorted(texts)[:_MOST_NICKNAMES]:
        cards = cards_meant_by(texts[line], page)
        if not cards:
            continue
        names = join_words([card.name for card in cards], "or", most=3)
        yield Doubt(
            lines=[line],
            message=f"{quoted(page.text_of(line))} is skipped, but it may be short for {names}",
            fix="write the card's count and full name, or else put # and a space before the line",
            other_readings=[_with_card(page, line, card, count=1) for card in cards],
            is_remote=True,
        )


def _doubts_of_header_or_credit(divider: Divider, page: TypedPage) -> Iterator[Doubt]:
    """`Deck: 3 Sangan` names the deck, or begins it."""
    if not any(character.isdigit() for character in divider.text):
        return
    mention = find_mention(divider.text, page.card_pool.catalogue)
    count = mention.stated_copies() if mention else None
    if mention and count:
        yield _doubt(page, divider.line, "a fact about the deck", mention.card, count)


def _doubts_of_aside(aside: Divider, page: TypedPage) -> Iterator[Doubt]:
    """`Side Deck (Raigeki)` with no cards below it may list that zone's one card."""
    heading = page.card_pool.heading_reader.heading(page.text_of(aside.line))
    mention = find_mention(aside.text, page.card_pool.catalogue)
    if heading and mention and not page.zone_sizes[heading.zone]:
        doubt = _doubt(page, aside.line, "a heading with a remark", mention.card, count=1)
        entry = Entry(card=mention.card, count=1, zone=heading.zone, written=mention.card.name)
        yield doubt._replace(other_readings=[OtherReading(added={aside.line: entry})])


def _doubts_of_first_card(page: TypedPage, whole_deck: Deck) -> Iterator[Doubt]:
    """A name with no count, set apart above lines that all have one, may be the deck's name."""
    if len(page.rows) < _FEWEST_LINES_UNDER_A_TITLE:
        return
    (line, entry), second = page.rows[:2]
    role = whole_deck.decklist.card_lines[whole_deck.line_numbers.index(line)].role
    is_special = page.deck.game.zone(entry.zone).holds_one_card
    is_set_apart = second.line - line > page.rows[2].line - second.line
    if entry.card.known and role == "maybe-title" and is_set_apart and not is_special:
        yield Doubt(
            lines=[line],
            message=f"{quoted(page.text_of(line))} is read as a card, but it may be a title",
            fix=f'start the line with #, or write "1 {entry.card.name}"',
            other_readings=[OtherReading(counts={line: 0})],
        )


def _doubts_of_counts_in_words(page: TypedPage, whole_deck: Deck) -> Iterator[Doubt]:
    """`I play 3 of everything`, where no line has a count, may give the count of each."""
    if any(row.entry.count > 1 for row in page.rows):
        return
    line = _first_skipped_line(_COUNT_IN_WORDS, page, whole_deck)
    if line is not None:
        text = page.text_of(line)
        yield Doubt(
            lines=[line],
            message=f"{quoted(text)} is skipped, but it may say how many copies each card has",
            fix='give each card its count, as in "3 Name", and start this line with #',
        )


def _doubts_of_unnamed_cards(page: TypedPage, whole_deck: Deck) -> Iterator[Doubt]:
    """`Plus one more card.` says that the decklist is not whole."""
    line = _first_skipped_line(_UNNAMED_CARDS, page, whole_deck)
    if line is not None:
        text = page.text_of(line)
        yield Doubt(
            lines=[line],
            message=f"{quoted(text)} is skipped, but it may speak of cards that are not listed",
            fix="list each of those cards, or else start this line with #",
        )


def _first_skipped_line(pattern: str, page: TypedPage, whole_deck: Deck) -> int | None:
    """The first line that is not read as a card and holds the pattern."""
    card_lines = {row.line for row in page.rows}
    for line in whole_deck.line_numbers:
        if line not in card_lines and re.search(pattern, page.text_of(line)):
            return line
    return None


def _with_card(page: TypedPage, line: int, card: Card, count: int) -> OtherReading:
    entry = Entry(card=card, count=count, zone=page.zone_at(line, card), written=card.name)
    return OtherReading(added={line: entry})


def _doubt(page: TypedPage, line: int, read_as: str, card: Card, count: int) -> Doubt:
    return Doubt(
        lines=[line],
        message=(
            f"{quoted(page.text_of(line))} is read as {read_as}, "
            f"but it may be {copies_text(count)} of {card.name}"
        ),
        fix=f'start the line with #, or write "{count} {card.name}" among the cards',
        other_readings=[_with_card(page, line, card, count)],
    )
