"""Tells headings and headers from card lines."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from deckcli.base.words import fold
from deckcli.model import Game

_COMMON = {"main": ("Main", "Mainboard", "Deck", "Decklist"), "extra": ("Extra",), "side": ("Side", "Sideboard")}
_DECORATION = " \t=*_~#!/<>-–—•"
_SIZE = r"(?:[(\[]\s*(?:total:? *)?x?(?P<size>\d{1,4})[^()\[\]]{0,12}[)\]]|x?(?P<bare>\d{1,4})(?: cards?)?$)"
_HEADING = re.compile(
    rf"\[?(?:(?P<before>\d{{1,4}}) )?(?P<words>[^\W\d_](?:[^\W\d_]|[ /&'-]){{0,40}}?)[\]*_ ]*"
    rf"(?:[:=–-]?[*_ ]*{_SIZE}[*_ ]*:?|:|$)(?P<rest>.*)",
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


class Dialect:
    """The headings of one game's lists, or those of any list while the game is unknown."""

    def __init__(self, game: Game | None = None, is_card: Callable[[str], bool] = lambda _: False) -> None:
        self.game = game
        self.main = game.main if game else "main"
        self.is_card = is_card
        self._words: dict[str, Heading] = {}
        for zone_id, names in _COMMON.items():
            self._learn(names, Heading(self.main if zone_id == "main" else zone_id, True, zone_id == "main"))
        for zone in game.zones.values() if game else ():
            first = zone.id == self.main
            self._learn(zone.subheadings, Heading(zone.id, False))
            self._learn(zone.subheadings[:1], Heading(zone.id, False, first))
            self._learn((zone.id, zone.heading, zone.name, *zone.headings), Heading(zone.id, True, first))

    def _learn(self, names: Iterable[str], heading: Heading) -> None:
        for name in names:
            endings = ("", "s", "card", "cards", *(("deck", "deckcards", "decklist") if heading.major else ()))
            self._words.update(dict.fromkeys((fold(name) + ending for ending in endings), heading))

    def zone_named(self, words: str) -> Heading | None:
        return self._words.get(fold(words))

    def heading(self, line: str, counted_list: bool = False) -> Heading | None:
        """A bare word that is a card's name too is a heading only in a list whose cards have counts."""
        found = _HEADING.fullmatch(line.strip(_DECORATION))
        heading = found and self.zone_named(found["words"])
        if (
            not found
            or not heading
            or ((found["rest"] or (line == found["words"] and not counted_list)) and self.is_card(line))
        ):
            return None
        if found["before"] and (found["rest"] or self.is_card(found["words"])):
            return None
        size = found["size"] or found["bare"] or found["before"]
        return heading._replace(size=int(size) if size else None, rest=found["rest"].strip(" \t*_="))

    def header(self, line: str, commented: bool) -> tuple[str, str] | None:
        """A `key: value` line. Outside a comment only the usual keys count, as many card names hold a colon."""
        if not (found := _HEADER.fullmatch(line.lstrip("#/ \t"))):
            return None
        key = " ".join(found[1].lower().split())
        key = _HEADER_NAMES.get(key, key)
        if commented or (key in _BARE_HEADERS and not found[2].isdigit() and not self.is_card(line)):
            return key, found[2].strip()
        return None
