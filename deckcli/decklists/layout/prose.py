"""Finds the sentences that people write around a decklist. The words are model-labelled."""

import re

from deckcli.base.words import quoted
from deckcli.decklists.layout.mentions import find_mention, misspelt_card
from deckcli.decklists.layout.page import CardRow, TypedPage
from deckcli.model import Card, Deck, OtherReading, reading_note

_TALK = (
    r"(?i:\b(?:thanks|thank you|thx|cheers|regards|please|pls|hi|hello|hey|suggestions?|advice"
    r"|thoughts|feedback|tips|sent from|let me know|locals|regionals?|nationals|tournament"
    r"|profile|decklist|\d+(?:st|nd|rd|th) place|top \d+)\b|^(?:edit|ps|p\.s\.|notes?):|\bid:)"
    r"|\bI(?:['’]\w+)? [a-z]"
)
_NAME_OF_A_DECK = r"(?i)\b(?:deck|list|build|turbo|control|combo|aggro|rush|v\d+)\b"
_CHANGE = r"(?i)\b(?:cut|add(?:ed)?|removed?|swap(?:ped)?|replaced?|drop(?:ped)?|instead|out)\b"
_SENTENCE = r"(?:\S+ )(?:[a-z][\w'’,]* ){3,}.*[.?!]"
_BEGINS_OR_ENDS_WITH_COUNT = r"(?i)^\W*x?\d\d?x?[ .):]|(?: x ?|[×*(\[])\d\d?\W*$"


def without_prose(page: TypedPage) -> Deck:
    """The deck without the sentences above its first card, and below the last one of a part."""
    deck = page.deck
    lines = [*_opening_lines(page), *_closing_lines(page)]
    if not lines or len(lines) == len(page.rows):
        return deck
    notes = list(deck.notes)
    for line in dict.fromkeys(lines):
        message = f"{quoted(page.text_of(line))} is read as a remark, and skipped"
        notes.append(reading_note(message, line))
    cards_only = deck.read_as(OtherReading(counts=dict.fromkeys(lines, 0)))
    return cards_only._replace(notes=notes, doubts=deck.doubts)


def _opening_lines(page: TypedPage) -> list[int]:
    lines = []
    for row in page.rows:
        if not _is_prose(row, page, is_at_top=True):
            break
        lines.append(row.line)
    return lines


def _closing_lines(page: TypedPage) -> list[int]:
    """A sentence that has cards right below it may be their heading, and stays."""
    headings = [divider.line for divider in page.dividers if divider.kind in ("zone", "group")]
    lines = []
    next_card_line = None
    for row in reversed(page.rows):
        is_last = next_card_line is None or any(
            row.line < heading <= next_card_line for heading in headings
        )
        if is_last and _is_prose(row, page, is_at_top=False):
            lines.append(row.line)
        else:
            next_card_line = row.line
    return lines


def _is_prose(row: CardRow, page: TypedPage, is_at_top: bool) -> bool:
    entry = row.entry
    text = page.text_of(row.line)
    if entry.card.known or entry.candidates or re.search(_BEGINS_OR_ENDS_WITH_COUNT, text):
        return False
    is_talk = re.search(_TALK, text) or re.fullmatch(_SENTENCE, text)
    if not is_talk and not (is_at_top and re.search(_NAME_OF_A_DECK, text)):
        return False

    catalogue = page.card_pool.catalogue
    may_be_missing_card = not is_talk and not catalogue.has_all_like(entry.written)
    if may_be_missing_card and not _is_set_apart(row, page):
        return False  # it may be a card that the catalogue lacks, such as `Mind Control`
    mention = find_mention(text, catalogue)
    is_named_after_card = mention and re.search(_NAME_OF_A_DECK, mention.after)
    if not is_named_after_card and misspelt_card(entry.written, catalogue):
        return False
    if not mention:
        return is_talk is not None or not catalogue.suggester.near(entry.written)
    if re.search(_CHANGE, text) and not is_at_top:
        return False
    if _may_name_missing_special_card(text, mention.card, page):
        return False
    return not mention.stated_copies() and not mention.is_set_apart()


def _may_name_missing_special_card(text: str, card: Card, page: TypedPage) -> bool:
    """`I play Grit` may be all that a decklist says of its Skill."""
    heading_reader = page.card_pool.heading_reader
    zones = {page.card_pool.zone_for(card), *heading_reader.zones_named_in(text)}
    filled_zones = {row.entry.zone for row in page.rows if row.entry.card.known}
    empty_zones = zones.intersection(page.card_pool.zones) - filled_zones
    return any(heading_reader.holds_one_card(zone) for zone in empty_zones)


def _is_set_apart(row: CardRow, page: TypedPage) -> bool:
    return all(other.line != row.line + 1 for other in page.rows)
