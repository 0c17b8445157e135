"""`ydke://MAIN!EXTRA!SIDE!`: each part is base64 of little-endian 32-bit ids."""

import base64
import re
import struct
from urllib.parse import unquote

from deckcli.base.errors import UnreadableError
from deckcli.base.words import quoted
from deckcli.decklists.contents import DeckContents
from deckcli.decklists.headings import HeadingReader
from deckcli.decklists.syntaxes.ydk import id_line
from deckcli.model import Decklist, reading_note

HOLDS = frozenset[str]()

_ZONES = ("main", "extra", "side")
# Mail and chat programs break a long URL over lines.
URL = re.compile(
    r"^[ \t<\"'`]*ydke:/{0,2}((?:[^!]*!){3}|.*)[ \t>\"'`]*", re.IGNORECASE | re.MULTILINE
)


def parse(text: str, heading_reader: HeadingReader) -> Decklist | None:
    if not (url := URL.search(text)):
        return None
    line = text.count("\n", 0, url.start()) + 1
    headers, notes = {}, []
    around = text[: url.start()] + "\n" * url[0].count("\n") + text[url.end() :]
    for number, other in enumerate(map(str.strip, around.split("\n")), 1):
        commented = other.startswith(("#", "//"))
        if (
            header := heading_reader.header(other, commented)
            if "ydke:" not in other.lower()
            else None
        ):
            headers[header[0]] = header[1]
        elif other and not commented:
            if number > line or re.match(r"\d", other):
                raise UnreadableError(
                    "the file has more than a ydke:// URL; keep one deck to a file", number
                )
            notes.append(reading_note(f"{quoted(other)} is read as a title, and skipped", number))
    zones = zip(_ZONES, _ids(unquote("".join(url[1].split())), line), strict=True)
    card_lines = [id_line(card_id, zone) for zone, ids in zones for card_id in ids]
    return Decklist(
        "ydke",
        text,
        card_lines,
        [line] * len(card_lines),
        dict.fromkeys(_ZONES, line),
        headers,
        (),
        notes,
        True,
    )


def write(contents: DeckContents) -> str:
    parts = (
        base64.b64encode(struct.pack(f"<{len(ids)}I", *ids)).decode() for ids in contents.id_zones()
    )
    return f"ydke://{'!'.join(parts)}!\n"


def _ids(body: str, line: int) -> list[tuple[int, ...]]:
    # Padding shows that the last part is whole even where a chat program has eaten the closing "!".
    if body.count("!") < 3 and not (body.count("!") == 2 and body.endswith("=")):
        raise UnreadableError(
            'the ydke:// URL is cut off: it needs three parts, each ending in "!"', line
        )
    zones = []
    for zone, part in zip(_ZONES, body.split("!"), strict=False):
        try:
            data = base64.b64decode(part, validate=True)
            zones.append(struct.unpack(f"<{len(data) // 4}I", data))
        except (ValueError, struct.error):
            raise UnreadableError(
                f"the {zone} part of the ydke:// URL is cut off or damaged", line
            ) from None
    return zones
