"""Tells headings (`Side Deck`), headers (`format: ygo-tcg`) and totals from card lines."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from deckcli.base.words import fold
from deckcli.model import Card, Game, Zone

_MAIN_HEADINGS = (
    "Main",
    "Mainboard",
    "Deck",
    "Decklist",
    "Hauptdeck",
    "Deck principal",
    "メイン",
    "メインデッキ",
)
_EXTRA_HEADINGS = ("Extra", "Deck extra", "エクストラ", "エクストラデッキ", "EXデッキ")
_SIDE_HEADINGS = ("Side", "Sideboard", "SB", "サイド", "サイドデッキ")
_MINOR_ENDINGS = ("", "s", "card", "cards")
_MAJOR_ENDINGS = (*_MINOR_ENDINGS, "deck", "deckcards", "decklist")

_FORUM_MARKUP = r"\[/?[biu]\]"  # [b] and [/b]
_WORD = r"[^\W\d_]+"
_UNDECORATED = re.compile(r"[^\W_](?:.*[^\W_])?[)\]]?")  # `Side (15)` of `== Side (15) ==`

_SIZE_BEFORE = r"(?P<size_before>\d{1,4}) "  # `20 Monsters`
_HEADING_WORDS = r"(?P<words>[^\W\d_](?:[^\W\d_]|[ /&'-]){0,40}?)[\]*_ ]*+"  # `Spells & Traps`
_SIZE_IN_BRACKETS = (  # `(15)`, `[total: 15 cards]`
    r"[(\[]\s*(?:total:? *)?x?(?P<size_in_brackets>\d{1,4})[^()\[\]]{0,12}[)\]]"
)
_SIZE_AT_END = r"x?(?P<size_at_end>\d{1,4})(?: ?/ ?\d+)?(?: cards?)?$"  # `15`, `14/15 cards`
_SIZE_AFTER = rf"[:=|–—-]?[*_ \t]*+(?:{_SIZE_IN_BRACKETS}|{_SIZE_AT_END})[*_ ]*:?"
_DASH = r"(?P<dash>(?<= )[–—-] )"  # `Skill - Grit`
_ASIDE = r"\((?P<aside>[^()]*)\):?$"  # `Side (going second)`
_HEADING = re.compile(
    rf"(?:{_SIZE_BEFORE})?{_HEADING_WORDS}(?:{_SIZE_AFTER}|:|$|{_DASH}|{_ASIDE})(?P<rest>.*)",
    re.IGNORECASE,
)

_SHORTEST_TELLING_NAME = len("sidedeck")
"""A zone's name of this length, within a longer line, is there by no accident."""
_LEAST_LIKENESS = 0.8

_HEADER = re.compile(r"(?P<key>[^\W\d_][\w .'-]{0,29}?) *: *(?P<value>\S.*)")  # `name: Dragons`
_COMMENT_AFTER_VALUE = r"\s(?:#|//)"
_KEY_SYNONYMS = {"deck": "name", "deck name": "name", "title": "name", "player name": "player"}
_USUAL_KEYS = {"name", "format", "player", "author", "event", "date"}

_TOTAL = (  # `Total: 40`, `40 cards`
    r"(?i)(?:grand |sub)?totals?(?: cards)?\W*+\d*+(?: ?cards)?\W*+|\d+ cards?(?: total)?\W*"
)


class Heading(NamedTuple):
    """A line that says which zone the cards below it are in."""

    zone: str
    starts_zone: bool
    """Whether it starts a zone. A minor one only groups cards, such as by their type."""
    opens_decklist: bool = False
    """Whether a decklist usually starts with it, so that what stands above it is a title."""
    size: int | None = None
    rest: str = ""
    """What follows on the same line, such as the card of `Skill: Grit`."""
    aside: str = ""
    """A remark in brackets."""

    @property
    def starts_later_zone(self) -> bool:
        """Whether it starts a zone other than the main one."""
        return self.starts_zone and not self.opens_decklist


class Header(NamedTuple):
    """A fact about the whole decklist, such as its name or its format."""

    key: str
    value: str


def is_total(line: str) -> bool:
    return re.fullmatch(_TOTAL, line) is not None


class HeadingReader:
    """Reads the headings of one game, or the commonest ones while the game is unknown."""

    def __init__(
        self,
        game: Game | None = None,
        is_card: Callable[[str], bool] = lambda _: False,
        find_cards: Callable[[str], list[Card]] = lambda _: [],
    ) -> None:
        self.game = game
        self.main_zone = game.main_zone if game else "main"
        self.is_card = is_card
        self.find_cards = find_cards
        """The cards that a name, an id or a set number stands for."""
        self._by_folded_name: dict[str, Heading] = {}

        self._learn(_MAIN_HEADINGS, Heading(self.main_zone, starts_zone=True, opens_decklist=True))
        self._learn(_EXTRA_HEADINGS, Heading("extra", starts_zone=True))
        self._learn(_SIDE_HEADINGS, Heading("side", starts_zone=True))
        if game:
            for zone in game.zones.values():
                self._learn_zone(zone)

    def zone_named(self, words: str) -> Heading | None:
        """The heading that consists of just these words."""
        return self._by_folded_name.get(fold(words))

    def holds_one_card(self, zone_id: str | None) -> bool:
        """Whether a zone is for one special card, such as a Skill."""
        if not self.game or not zone_id:
            return False
        return self.game.zone(zone_id).holds_one_card

    def heading(self, line: str, cards_have_counts: bool = False) -> Heading | None:
        """The heading that a line is, if it is one.

        A bare word that is a card's name too is a heading only where the cards have counts.
        """
        if "[/" in line:
            line = re.sub(_FORUM_MARKUP, "", line)
        undecorated = _UNDECORATED.search(line)
        if not undecorated:
            return None
        parts = _HEADING.fullmatch(undecorated[0])
        if not parts:
            return None
        heading = self.zone_named(parts["words"])
        if not heading:
            return None
        if self._is_card_line(line, parts, cards_have_counts):
            return None
        if not _may_be_written_so(heading, parts):
            return None
        return self._with_details(heading, line, parts)

    def header(self, line: str, is_comment: bool) -> Header | None:
        """The header that a `key: value` line is.

        Outside a comment only the usual keys count, as many card names hold a colon.
        """
        parts = _HEADER.fullmatch(line.lstrip("#/ \t"))
        if not parts:
            return None
        key = " ".join(parts["key"].lower().split())
        key = _KEY_SYNONYMS.get(key, key)
        value = parts["value"]
        if not is_comment and (key not in _USUAL_KEYS or value.isdigit() or self.is_card(line)):
            return None
        if key == "format":
            value = re.split(_COMMENT_AFTER_VALUE, value)[0]
        return Header(key, value.strip())

    def zone_mentioned_in(self, text: str) -> Heading | None:
        """The zone, other than the main one, that one of the words names."""
        for word in re.findall(_WORD, text):
            heading = self.zone_named(word)
            if heading and heading.starts_later_zone:
                return heading
        return None

    def zone_resembling(self, line: str) -> Heading | None:
        """The zone whose heading a line that is no heading was probably meant to be."""
        from difflib import get_close_matches

        typed = fold(line)
        names = [
            name for name, heading in self._by_folded_name.items() if heading.starts_later_zone
        ]
        for name in names:
            is_telling = name.endswith(("deck", "board")) and len(name) >= _SHORTEST_TELLING_NAME
            if is_telling and name in typed:
                return self._by_folded_name[name]
        close_names = get_close_matches(typed, names, n=1, cutoff=_LEAST_LIKENESS)
        if close_names:
            return self._by_folded_name[close_names[0]]
        return None

    def _learn_zone(self, zone: Zone) -> None:
        is_main = zone.id == self.main_zone
        self._learn(zone.subheadings, Heading(zone.id, starts_zone=False))
        self._learn(
            zone.subheadings[:1], Heading(zone.id, starts_zone=False, opens_decklist=is_main)
        )
        names = (zone.id, zone.heading, zone.name, *zone.headings)
        self._learn(names, Heading(zone.id, starts_zone=True, opens_decklist=is_main))

    def _learn(self, names: Iterable[str], heading: Heading) -> None:
        endings = _MAJOR_ENDINGS if heading.starts_zone else _MINOR_ENDINGS
        for name in names:
            folded_name = fold(name)
            for ending in endings:
                self._by_folded_name[folded_name + ending] = heading

    def _is_card_line(self, line: str, parts: re.Match[str], cards_have_counts: bool) -> bool:
        """Whether a line that has the shape of a heading is about a card after all."""
        says_more = bool(parts["rest"] or parts["aside"])
        could_be_a_bare_name = line == parts["words"] and not cards_have_counts
        if (says_more or could_be_a_bare_name) and self.is_card(line):
            return True
        if parts["size_before"]:
            return says_more or self.is_card(parts["words"])
        return False

    def _with_details(self, heading: Heading, line: str, parts: re.Match[str]) -> Heading:
        rest = parts["rest"]
        aside = parts["aside"] or ""
        if rest:
            # A name keeps the quote or the bracket that it ends in, which looks like decoration.
            rest = line[line.rindex(rest) :]
        elif aside and self.holds_one_card(heading.zone):
            # `Skill (Grit)` names its card.
            rest = aside
            aside = ""
        digits = parts["size_in_brackets"] or parts["size_at_end"] or parts["size_before"]
        size = int(digits) if digits else None
        return heading._replace(size=size, rest=rest.strip(" \t*_="), aside=aside)


def _may_be_written_so(heading: Heading, parts: re.Match[str]) -> bool:
    """`Spells (weak)` and `Deck - Dragons` are no headings, though `Side (weak)` is one."""
    if parts["aside"] and not heading.starts_zone:
        return False
    return not parts["dash"] or heading.starts_later_zone
