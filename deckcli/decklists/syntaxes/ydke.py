"""`ydke://MAIN!EXTRA!SIDE!`: each part is base64 of little-endian 32-bit ids."""

import base64
import re
import struct
from urllib.parse import unquote

from deckcli.base.errors import UnreadableError
from deckcli.decklists.contents import DeckContents, PoolForWriting
from deckcli.decklists.editing.rewriter import Rewriter, WholeDeckRewriter
from deckcli.decklists.headings import HeadingReader
from deckcli.decklists.readings import id_line
from deckcli.decklists.syntaxes import links
from deckcli.model import CardLine, Deck, Decklist

HOLDS = frozenset({"ids", "versions"})

_ID_BYTES = 4
_FEWEST_LINES_OF_A_TYPED_DECK = 7
_URL_BEGINNING_A_LINE = r"(?im)^[ \t<\"'`]*(?P<url>ydke:/{0,2}(?P<body>(?:[^!]*!){3}|.*))"
"""It may stand in quotes or angle brackets. Mail and chat programs break a long one over lines."""
_URL_IN_A_SENTENCE = (
    r"(?i)(?P<url>ydke://(?P<body>(?:[a-z0-9+/=%\n]*+!){3}|[a-z0-9+/=%!]{16,}))"  # or cut off
)


def parse(text: str, heading_reader: HeadingReader) -> Decklist | None:
    url = _find_url(text)
    if not url:
        return None
    link = links.FoundLink(text, *url.span("url"))
    if link.is_in_comment_or_cell:
        return None
    other_line = links.line_with_more_cards(link, heading_reader)
    if other_line:
        if link.begins_its_line or not _is_among_many_lines(text):
            raise links.more_than_a_link_error("ydke:// URL", other_line)
        return None  # a typed decklist that gives its URL too
    return links.decklist_of("ydke", link, _card_lines(url["body"], link.line), heading_reader)


def write(contents: DeckContents) -> str:
    ids_by_zone = contents.ids_by_zone()
    url = "ydke://"
    for zone in links.ZONES:
        ids = ids_by_zone[zone]
        packed = struct.pack(f"<{len(ids)}I", *ids)
        url += base64.b64encode(packed).decode() + "!"
    return f"{url}\n"


def rewriter(text: str, deck: Deck, card_pool: PoolForWriting) -> Rewriter:
    return _YdkeRewriter(text, deck, card_pool)


class _YdkeRewriter(WholeDeckRewriter):
    def write(self, contents: DeckContents) -> str:
        """Whatever stands around the URL stays."""
        url = _find_url(self.text)
        assert url
        link = links.FoundLink(self.text, *url.span("url"))
        return link.replaced_by(write(contents).strip())


def _find_url(text: str) -> re.Match[str] | None:
    return re.search(_URL_BEGINNING_A_LINE, text) or re.search(_URL_IN_A_SENTENCE, text)


def _is_among_many_lines(text: str) -> bool:
    return text.strip().count("\n") >= _FEWEST_LINES_OF_A_TYPED_DECK


def _card_lines(body: str, line: int) -> list[CardLine]:
    body = unquote("".join(body.split()))
    if _is_cut_off(body):
        raise UnreadableError(
            'the ydke:// URL is cut off: it needs three parts, each ending in "!"', line
        )
    card_lines = []
    for zone, part in zip(links.ZONES, body.split("!"), strict=False):
        try:
            packed = base64.b64decode(part, validate=True)
            ids = struct.unpack(f"<{len(packed) // _ID_BYTES}I", packed)
        except (ValueError, struct.error):
            raise UnreadableError(
                f"the {zone} part of the ydke:// URL is cut off or damaged", line
            ) from None
        for card_id in ids:
            card_lines.append(id_line(card_id, zone))
    return card_lines


def _is_cut_off(body: str) -> bool:
    closed_parts = body.count("!")
    if closed_parts == len(links.ZONES) - 1:
        # Padding shows that the last part is whole, though a chat program has eaten its "!".
        return not body.endswith("=")
    return closed_parts < len(links.ZONES)
