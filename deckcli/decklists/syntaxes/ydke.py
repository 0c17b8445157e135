"""`ydke://MAIN!EXTRA!SIDE!`: each part is base64 of little-endian 32-bit ids."""

import base64
import re
import struct
from urllib.parse import unquote

from deckcli.base.errors import UnreadableError
from deckcli.decklists.contents import DeckContents, PoolForWriting
from deckcli.decklists.editing.rewriter import Rewriter, WholeDeckRewriter
from deckcli.decklists.headings import HeadingReader
from deckcli.decklists.readings import id_line, is_comment
from deckcli.decklists.skipping import title_note
from deckcli.model import CardLine, Deck, Decklist, Finding

HOLDS = frozenset({"ids"})

_ZONES = ("main", "extra", "side")
_ID_BYTES = 4
_URL = re.compile(
    r"^[ \t<\"'`]*ydke:/{0,2}(?P<body>(?:[^!]*!){3}|.*)[ \t>\"'`]*", re.IGNORECASE | re.MULTILINE
)
"""It may stand in quotes or angle brackets. Mail and chat programs break a long one over lines."""


def parse(text: str, heading_reader: HeadingReader) -> Decklist | None:
    url = _URL.search(text)
    if not url:
        return None
    url_line = text.count("\n", 0, url.start()) + 1

    headers = {}
    notes: list[Finding] = []
    for number, line in enumerate(_lines_around(url), start=1):
        header = None
        if "ydke:" not in line.lower():
            header = heading_reader.header(line, is_comment(line))
        if header:
            headers[header.key] = header.value
        elif line and not is_comment(line):
            may_be_a_title = number <= url_line and not line[0].isdecimal()
            if not may_be_a_title:
                raise UnreadableError(
                    "the file has more than a ydke:// URL; keep one deck to a file", number
                )
            notes.append(title_note(line, number))

    card_lines = _card_lines(url["body"], url_line)
    return Decklist(
        syntax="ydke",
        text=text,
        card_lines=card_lines,
        line_numbers=[url_line] * len(card_lines),
        headings=dict.fromkeys(_ZONES, url_line),
        headers=headers,
        notes=notes,
        ids_only=True,
    )


def write(contents: DeckContents) -> str:
    ids_by_zone = contents.ids_by_zone()
    url = "ydke://"
    for zone in _ZONES:
        ids = ids_by_zone[zone]
        packed = struct.pack(f"<{len(ids)}I", *ids)
        url += base64.b64encode(packed).decode() + "!"
    return f"{url}\n"


def rewriter(text: str, deck: Deck, card_pool: PoolForWriting) -> Rewriter:
    return _YdkeRewriter(text, deck, card_pool)


class _YdkeRewriter(WholeDeckRewriter):
    def write(self, contents: DeckContents) -> str:
        """Whatever stands around the URL stays."""
        new_url = write(contents).strip()
        return _URL.sub(new_url, self.text, count=1)


def _lines_around(url: re.Match[str]) -> list[str]:
    """The lines of the text with the URL blanked, so that each keeps its number."""
    blanked = "\n" * url[0].count("\n")
    text = url.string[: url.start()] + blanked + url.string[url.end() :]
    return [line.strip() for line in text.split("\n")]


def _card_lines(body: str, line: int) -> list[CardLine]:
    body = unquote("".join(body.split()))
    if _is_cut_off(body):
        raise UnreadableError(
            'the ydke:// URL is cut off: it needs three parts, each ending in "!"', line
        )
    card_lines = []
    for zone, part in zip(_ZONES, body.split("!"), strict=False):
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
    if closed_parts == len(_ZONES) - 1:
        # Padding shows that the last part is whole, though a chat program has eaten its "!".
        return not body.endswith("=")
    return closed_parts < len(_ZONES)
