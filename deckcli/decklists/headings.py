"""Tells headings and headers from card lines."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from deckcli.base.words import fold
from deckcli.model import Game

_COMMON = {
    "main": (
        "Main",
        "Mainboard",
        "Deck",
        "Decklist",
        "Hauptdeck",
        "Deck principal",
        "メイン",
        "メインデッキ",
    ),
    "extra": ("Extra", "Deck extra", "エクストラ", "エクストラデッキ", "EXデッキ"),
    "side": ("Side", "Sideboard", "SB", "サイド", "サイドデッキ"),
}
_UNDECORATED = re.compile(r"[^\W_](?:.*[^\W_])?[)\]]?")
_SIZE = (
    r"(?:[(\[]\s*(?:total:? *)?x?(?P<size>\d{1,4})[^()\[\]]{0,12}[)\]]"
    r"|x?(?P<bare>\d{1,4})(?: ?/ ?\d+)?(?: cards?)?$)"
)
_HEADING = re.compile(
    rf"(?:(?P<before>\d{{1,4}}) )?(?P<words>[^\W\d_](?:[^\W\d_]|[ /&'-]){{0,40}}?)[\]*_ ]*+"
    rf"(?:[:=|–—-]?[*_ \t]*+{_SIZE}[*_ ]*:?|:|$|(?P<dash>(?<= )[–—-] )|\((?P<aside>[^()]*)\):?$)(?P<rest>.*)",
    re.IGNORECASE,
)
_HEADER = re.compile(r"([^\W\d_][\w .'-]{0,29}?) *: *(\S.*)")
_HEADER_NAMES = {"deck": "name", "deck name": "name", "title": "name", "player name": "player"}
_BARE_HEADERS = {"name", "format", "player", "author", "event", "date"}


class Heading(NamedTuple):
    zone: str
    major: bool
    """Whether it starts a zone. A minor one only groups cards, such as by their type."""
    opens: bool = False
    """Whether a list usually starts with it, so that what stands above it is a title."""
    size: int | None = None
    rest: str = ""
    """What follows on the same line."""
    aside: str = ""
    """A remark in brackets."""


class HeadingReader:
    """The headings of one game's lists, or those of any list while the game is unknown."""

    def __init__(
        self, game: Game | None = None, is_card: Callable[[str], bool] = lambda _: False
    ) -> None:
        self.game = game
        self.main = game.main_zone if game else "main"
        self.is_card = is_card
        self._words: dict[str, Heading] = {}
        for zone_id, names in _COMMON.items():
            self._learn(
                names, Heading(self.main if zone_id == "main" else zone_id, True, zone_id == "main")
            )
        for zone in game.zones.values() if game else ():
            first = zone.id == self.main
            self._learn(zone.subheadings, Heading(zone.id, False))
            self._learn(zone.subheadings[:1], Heading(zone.id, False, first))
            self._learn(
                (zone.id, zone.heading, zone.name, *zone.headings), Heading(zone.id, True, first)
            )

    def _learn(self, names: Iterable[str], heading: Heading) -> None:
        for name in names:
            endings = (
                "",
                "s",
                "card",
                "cards",
                *(("deck", "deckcards", "decklist") if heading.major else ()),
            )
            self._words.update(dict.fromkeys((fold(name) + ending for ending in endings), heading))

    def zone_named(self, words: str) -> Heading | None:
        return self._words.get(fold(words))

    def heading(self, line: str, counted_list: bool = False) -> Heading | None:
        """A bare word that is a card's name too is a heading only in a list whose cards have counts."""
        line = re.sub(r"\[/?[biu]\]", "", line) if "[/" in line else line
        bare = _UNDECORATED.search(line)
        found = bare and _HEADING.fullmatch(bare[0])
        if not found or not (heading := self.zone_named(found["words"])):
            return None
        rest, aside = found["rest"], found["aside"]
        if (rest or aside or (line == found["words"] and not counted_list)) and self.is_card(line):
            return None
        if found["before"] and (rest or aside or self.is_card(found["words"])):
            return None
        if (aside and not heading.major) or (
            found["dash"] and (heading.opens or not heading.major)
        ):
            return None
        if rest:  # a name keeps the quote or the bracket that it ends in
            rest = line[line.rindex(rest) :]
        elif aside and self.game and self.game.zone(heading.zone).holds_one_card:
            rest, aside = aside, ""
        size = found["size"] or found["bare"] or found["before"]
        return heading._replace(
            size=int(size) if size else None, rest=rest.strip(" \t*_="), aside=aside or ""
        )

    def mentioned(self, text: str) -> Heading | None:
        """The zone, other than the first, that one of the words names."""
        named = filter(None, map(self.zone_named, re.findall(r"[^\W\d_]+", text)))
        return next((heading for heading in named if heading.major and not heading.opens), None)

    def resembles(self, line: str) -> Heading | None:
        """The zone whose heading a line that is no heading was probably meant to be."""
        from difflib import get_close_matches

        typed = fold(line)
        words = [
            word for word, heading in self._words.items() if heading.major and not heading.opens
        ]
        within = [
            word
            for word in words
            if word.endswith(("deck", "board")) and len(word) > 7 and word in typed
        ]
        return next(
            (self._words[word] for word in within or get_close_matches(typed, words, 1, 0.8)), None
        )

    def header(self, line: str, commented: bool) -> tuple[str, str] | None:
        """A `key: value` line. Outside a comment only the usual keys count, as many card names hold a colon."""
        if not (found := _HEADER.fullmatch(line.lstrip("#/ \t"))):
            return None
        key = " ".join(found[1].lower().split())
        key = _HEADER_NAMES.get(key, key)
        if commented or (
            key in _BARE_HEADERS and not found[2].isdigit() and not self.is_card(line)
        ):
            return key, (
                re.split(r"\s(?:#|//)", found[2])[0] if key == "format" else found[2]
            ).strip()
        return None
