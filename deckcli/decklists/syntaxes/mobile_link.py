"""The deck links of YGOMobile and MDPro3: `ygo://deck?...`, or `http://...?ygotype=deck&...`.

The cards are in the link itself, which is never followed. A plain one has
`main=26202165*3_5053103&extra=&side=`. A packed one has `v=1&d=` and URL-safe base64 of a row of
bits: how many entries each zone has, and then each entry's copies and id.
"""

import base64
import re
from urllib.parse import parse_qsl, urlencode

from deckcli.base import limits
from deckcli.base.errors import UnreadableError
from deckcli.base.words import quoted
from deckcli.decklists.contents import DeckContents, PoolForWriting
from deckcli.decklists.editing.rewriter import Rewriter, WholeDeckRewriter
from deckcli.decklists.headings import HeadingReader
from deckcli.decklists.syntaxes import links
from deckcli.model import CardLine, Deck, Decklist, Reading, reading_note

HOLDS = frozenset({"ids"})

_QUERY_CHARACTER = r"[^\s<>\"`)\]|，。]"
_ADDRESS = r"ygo://deck/?|https?://[^\s?]{1,200}(?=\?\S{0,1000}?ygotype=deck)"
_NEXT_LINE_OF_A_LINK = r"\n(?=[\w%*&=-]*[\d_*&=])[\w%*&=-]+(?=[ \t]*$)"
_LINK = re.compile(
    rf"(?P<address>{_ADDRESS})\?(?P<query>{_QUERY_CHARACTER}*(?:{_NEXT_LINE_OF_A_LINK})*)",
    re.IGNORECASE | re.MULTILINE | re.ASCII,
)
"""Mail and chat programs break a long link over lines."""
_END_OF_A_SENTENCE = ".,;:!?'"

_ZONE_BY_KEY = {
    "main": "main",
    "extra": "extra",
    "side": "side",
    "m": "main",
    "e": "extra",
    "s": "side",
}
_PACKED_KEY = "d"
_VERSION_KEY = "v"
_PLAIN_ENTRY = r"(?P<id>[0-9]{1,15})(?:\*(?P<count>[0-9]{1,4}))?"  # `26202165*3`

_ENTRIES_BITS_BY_ZONE = {"main": 8, "extra": 4, "side": 4}
_COUNT_BITS = 2
_ID_BITS = 27


def parse(text: str, heading_reader: HeadingReader) -> Decklist | None:
    match = _LINK.search(text)
    if not match:
        return None
    link = _found_link(match)
    if link.is_in_comment_or_cell:
        return None
    other_line = links.line_with_more_cards(link, heading_reader)
    if other_line:
        has_other_link = _LINK.search(text, link.end) is not None
        is_app_link = match["address"].lower().startswith("ygo:")
        if has_other_link or (is_app_link and link.begins_its_line):
            raise links.more_than_a_link_error("deck link", other_line)
        return None  # a typed decklist that gives its link too

    values = _query_values(match, link.line)
    if _PACKED_KEY in values:
        card_lines = _packed_card_lines(values, link.line)
    else:
        card_lines = _plain_card_lines(values, link.line)
    decklist = links.decklist_of("mobile_link", link, card_lines, heading_reader)

    if values.get("name"):
        decklist = decklist._replace(headers={"name": values["name"], **decklist.headers})
    if values.keys().isdisjoint((_PACKED_KEY, "side", "s")):
        note = reading_note('the link has no "side" part; check that it is not cut off', link.line)
        decklist = decklist._replace(notes=[*decklist.notes, note])
    return decklist


def write(contents: DeckContents) -> str:
    return f"ygo://deck?{_plain_query(contents)}\n"


def rewriter(text: str, deck: Deck, card_pool: PoolForWriting) -> Rewriter:
    return _LinkRewriter(text, deck, card_pool)


class _LinkRewriter(WholeDeckRewriter):
    def write(self, contents: DeckContents) -> str:
        """The cards are written plainly. The rest of the link stays, as does the text around it."""
        match = _LINK.search(self.text)
        assert match
        link = _found_link(match)
        kept = {}
        for key, value in _query_values(match, link.line).items():
            if key == _VERSION_KEY:
                kept[key] = "0"
            elif key != _PACKED_KEY and key not in _ZONE_BY_KEY:
                kept[key] = value
        query = f"{urlencode(kept)}&{_plain_query(contents)}".removeprefix("&")
        return link.replaced_by(f"{match['address']}?{query}")

    def tidied_text(self) -> str:
        """A link is left as its program wrote it."""
        return self.text


def _found_link(match: re.Match[str]) -> links.FoundLink:
    end = match.start() + len(match[0].rstrip(_END_OF_A_SENTENCE))
    return links.FoundLink(match.string, match.start(), end)


def _query_values(match: re.Match[str], line: int) -> dict[str, str]:
    query = match["query"].rstrip(_END_OF_A_SENTENCE).replace("\n", "").replace("&amp;", "&")
    values = {}
    for key, value in parse_qsl(query, keep_blank_values=True):
        if key.lower() in values:
            raise UnreadableError(f"the deck link has {quoted(key)} twice", line)
        values[key.lower()] = value
    return values


def _plain_query(contents: DeckContents) -> str:
    parts = []
    for zone, ids in contents.ids_by_zone().items():
        entries = []
        for card_id in dict.fromkeys(ids):
            copies = ids.count(card_id)
            entries.append(f"{card_id}*{copies}".removesuffix("*1"))
        parts.append(f"{zone}={'_'.join(entries)}")
    return "&".join(parts)


def _card_line(card_id: int, count: int, zone: str) -> CardLine:
    return CardLine((Reading(str(card_id), count=count, has_count=True, is_id=True),), zone)


def _plain_card_lines(values: dict[str, str], line: int) -> list[CardLine]:
    if values.keys().isdisjoint(_ZONE_BY_KEY):
        raise UnreadableError("the deck link holds no cards; paste the decklist itself", line)
    card_lines = []
    for key, value in values.items():
        if key not in _ZONE_BY_KEY:
            continue
        zone = _ZONE_BY_KEY[key]
        for text in filter(None, value.split("_")):
            entry = re.fullmatch(_PLAIN_ENTRY, text)
            if not entry:
                cause = f"the {zone} part of the deck link is cut off or damaged"
                raise UnreadableError(cause, line)
            card_lines.append(_card_line(int(entry["id"]), int(entry["count"] or 1), zone))
    return card_lines


def _packed_card_lines(values: dict[str, str], line: int) -> list[CardLine]:
    if values.get(_VERSION_KEY, "1") != "1" or not values.keys().isdisjoint(_ZONE_BY_KEY):
        raise UnreadableError("this kind of deck link is not known; export a .ydk instead", line)
    try:
        bits = _BitReader(values[_PACKED_KEY])
        sizes = {zone: bits.take(width) for zone, width in _ENTRIES_BITS_BY_ZONE.items()}
        card_lines = []
        for zone, size in sizes.items():
            for _ in range(size):
                count = bits.take(_COUNT_BITS)
                card_lines.append(_card_line(bits.take(_ID_BITS), count, zone))
        bits.require_end()
    except ValueError:
        raise UnreadableError("the deck link is cut off or damaged", line) from None
    return card_lines


class _BitReader:
    """Raises `ValueError` for a code that is not whole."""

    def __init__(self, code: str) -> None:
        code = code.rstrip("=")
        if len(code) > limits.DECOMPRESSED_BYTES:
            raise ValueError("the code is too long")
        padding = "=" * (-len(code) % 4)
        packed = base64.b64decode(code + padding, altchars=b"-_", validate=True)
        self._bits = "".join(f"{byte:08b}" for byte in packed)

    def take(self, width: int) -> int:
        if len(self._bits) < width:
            raise ValueError("the code is cut off")
        number = int(self._bits[:width], 2)
        self._bits = self._bits[width:]
        return number

    def require_end(self) -> None:
        if "1" in self._bits:
            raise ValueError("the code holds more entries than it says")
