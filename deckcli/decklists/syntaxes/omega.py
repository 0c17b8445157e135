"""YGO Omega's deck code: base64 of raw deflate of two sizes and the ids. Main and Extra share one part."""

import base64
import struct
import zlib

from deckcli.base import limits
from deckcli.base.errors import DeckcliError, UnreadableError
from deckcli.decklists.contents import DeckContents
from deckcli.decklists.headings import HeadingReader
from deckcli.decklists.syntaxes.ydk import id_line
from deckcli.model import Decklist

HOLDS = frozenset[str]()


def parse(text: str, heading_reader: HeadingReader) -> Decklist | None:
    code = text.strip().rstrip("=")
    if code.isalpha():
        return None
    line = text[: text.index(code)].count("\n") + 1
    inflater = zlib.decompressobj(wbits=-15)
    try:
        data = inflater.decompress(base64.b64decode(code + "=="), limits.DECOMPRESSED_BYTES + 1)
        if len(data) > limits.DECOMPRESSED_BYTES:
            raise UnreadableError(
                f"the code unpacks to more than the limit of {limits.DECOMPRESSED_BYTES >> 10} KiB",
                line,
            )
        if not inflater.eof:
            raise ValueError
        main, side = struct.unpack_from("BB", data)
        ids = struct.unpack_from(f"<{main + side}I", data, 2)  # a cover card may follow
    except (ValueError, zlib.error, struct.error):
        raise UnreadableError(
            "this looks like an Omega deck code, but it is cut off or damaged", line
        ) from None
    card_lines = [
        id_line(card_id, "main" if index < main else "side") for index, card_id in enumerate(ids)
    ]
    return Decklist(
        "omega", text, card_lines, [line] * len(ids), {"main": line, "side": line}, ids_only=True
    )


def write(contents: DeckContents) -> str:
    main, extra, side = contents.id_zones()
    ids = [*main, *extra, *side]
    if max(len(main) + len(extra), len(side)) > 255:
        raise DeckcliError("an Omega deck code holds at most 255 cards")
    packed = zlib.compress(
        struct.pack(f"<BB{len(ids)}I", len(main) + len(extra), len(side), *ids), wbits=-15
    )
    return f"{base64.b64encode(packed).decode()}\n"
