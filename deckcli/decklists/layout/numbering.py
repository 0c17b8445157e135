"""Numbers that may count a decklist's lines or copies, where too few do so to be sure."""

import re
from collections.abc import Iterator

from deckcli.base.words import quoted
from deckcli.decklists.layout.mentions import find_mention, misspelt_card
from deckcli.decklists.layout.page import TypedPage
from deckcli.decklists.readings import NUMBERING
from deckcli.decklists.syntaxes.text.habits import HASH_NUMBER, RANGE_NUMBER
from deckcli.model import Doubt, Entry, OtherReading


def doubts(page: TypedPage) -> Iterator[Doubt]:
    yield from _doubts_of_comments(page)
    yield from _doubts_of_ranges(page)


def _doubts_of_comments(page: TypedPage) -> Iterator[Doubt]:
    """`#3 Sangan` is commented out, or is the third card."""
    added = {}
    for divider in page.dividers:
        number = re.match(HASH_NUMBER, divider.text)
        if number and divider.kind == "skipped":
            entry = _numbered_card(divider.text[number.end() :], divider.line, page)
            if entry:
                added[divider.line] = entry
    if added:
        first_text = page.text_of(min(added))
        yield Doubt(
            lines=list(added),
            message=f"{quoted(first_text)} is read as a comment, but it may be a numbered card",
            fix='put a space after the #, or write the card as in "1 Name"',
            other_readings=[OtherReading(added=added)],
        )


def _numbered_card(text: str, line: int, page: TypedPage) -> Entry | None:
    catalogue = page.card_pool.catalogue
    mention = find_mention(text, catalogue)
    card = misspelt_card(text, catalogue)
    count = 1
    if mention and (mention.stated_copies() or mention.is_set_apart()):
        card = mention.card
        count = mention.stated_copies() or 1
    if not card:
        return None
    return Entry(card=card, count=count, zone=page.zone_at(line, card), written=card.name)


def _doubts_of_ranges(page: TypedPage) -> Iterator[Doubt]:
    """Below `1-3. Sangan`, the line `4. Raigeki` is likely one copy."""
    texts = {row.line: page.text_of(row.line) for row in page.rows}
    if not any(re.match(RANGE_NUMBER, text) for text in texts.values()):
        return
    numbered_lines = []
    for line, entry in page.rows:
        if re.match(NUMBERING, texts[line]) and texts[line].startswith(str(entry.count)):
            numbered_lines.append(line)
    if numbered_lines:
        yield Doubt(
            lines=numbered_lines,
            message=(
                f"the number in {quoted(texts[numbered_lines[0]])} is read as a count, "
                "but it may only number the card"
            ),
            fix='write each card with its count first, as in "3 Name"',
            other_readings=[OtherReading(counts=dict.fromkeys(numbered_lines, 1))],
        )
