"""YGO Omega's deck code: base64 of raw deflate of two sizes and then the ids.

The first size is that of Main and Extra together, and the second that of Side.
"""

import base64
import struct
import zlib

from deckcli.base import limits
from deckcli.base.errors import DeckcliError, UnreadableError
from deckcli.decklists.contents import DeckContents, PoolForWriting
from deckcli.decklists.editing.rewriter import Rewriter, WholeDeckRewriter
from deckcli.decklists.headings import HeadingReader
from deckcli.decklists.readings import id_line
from deckcli.model import Deck, Decklist

HOLDS = frozenset({"ids"})

_RAW_DEFLATE = -15
_SIZES = struct.Struct("BB")
_MOST_CARDS_IN_A_PART = 255


def parse(text: str, heading_reader: HeadingReader) -> Decklist | None:
    code = text.strip().rstrip("=")
    if code.isalpha():  # a long word
        return None
    line = text.count("\n", 0, text.index(code)) + 1

    try:
        packed = _inflate(code, line)
        main_size, side_size = _SIZES.unpack_from(packed)
        # The id of a cover card may follow.
        ids = struct.unpack_from(f"<{main_size + side_size}I", packed, offset=_SIZES.size)
    except (ValueError, zlib.error, struct.error):
        raise UnreadableError(
            "this looks like an Omega deck code, but it is cut off or damaged", line
        ) from None

    main_lines = [id_line(card_id, "main") for card_id in ids[:main_size]]
    side_lines = [id_line(card_id, "side") for card_id in ids[main_size:]]
    return Decklist(
        syntax="omega",
        text=text,
        card_lines=main_lines + side_lines,
        line_numbers=[line] * len(ids),
        headings={"main": line, "side": line},
        ids_only=True,
    )


def write(contents: DeckContents) -> str:
    ids_by_zone = contents.ids_by_zone()
    main = ids_by_zone["main"] + ids_by_zone["extra"]
    side = ids_by_zone["side"]
    if max(len(main), len(side)) > _MOST_CARDS_IN_A_PART:
        raise DeckcliError(f"an Omega deck code holds at most {_MOST_CARDS_IN_A_PART} cards")
    ids = main + side
    packed = _SIZES.pack(len(main), len(side)) + struct.pack(f"<{len(ids)}I", *ids)
    deflated = zlib.compress(packed, wbits=_RAW_DEFLATE)
    return base64.b64encode(deflated).decode() + "\n"


def rewriter(text: str, deck: Deck, card_pool: PoolForWriting) -> Rewriter:
    return _OmegaRewriter(text, deck, card_pool)


class _OmegaRewriter(WholeDeckRewriter):
    def write(self, contents: DeckContents) -> str:
        return write(contents)


def _inflate(code: str, line: int) -> bytes:
    deflated = base64.b64decode(code + "==")  # spare padding does no harm
    inflater = zlib.decompressobj(wbits=_RAW_DEFLATE)
    packed = inflater.decompress(deflated, max_length=limits.DECOMPRESSED_BYTES + 1)
    if len(packed) > limits.DECOMPRESSED_BYTES:
        kibibytes = limits.DECOMPRESSED_BYTES // 1024
        raise UnreadableError(f"the code unpacks to more than the limit of {kibibytes} KiB", line)
    if not inflater.eof:
        raise zlib.error("the stream is cut off")
    return packed
