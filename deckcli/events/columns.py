"""Which columns of a sign-up sheet or a roster hold what. A form's titles are questions, and may say anything."""

import re
from collections.abc import Collection, Sequence

from deckcli.base.errors import UnreadableError
from deckcli.base.sheets import Row, Sheet
from deckcli.base.words import did_you_mean, fold, quoted
from deckcli.decklists.headings import Heading, HeadingReader

# Patterns are matched against folded titles, which have no spaces.
PLAYER = "(player|duelist|participant)s?(full)?(name)?|(your)?(full)?names?"
DECK_NAME = "deck(name|title)|nameof(your|the)?deck"
PLAYER_ID = "(player|konami|cossy|cardgame)id"
_FULL_NAME = ".*(fullname|(your|player|players|real)name|first(name)?and(last|sur|family)name).*"
_NAME_PARTS = (".*(first|given)name.*", ".*(last|family|sur)name.*")
_NOT_PLAYER = "deck|id$|number|mail|team"
_LIST = "deck|list|ydk|cards"
_NOT_LIST = f"{DECK_NAME}|decktype|comment|note|confirm"
_AROUND_A_ZONE = r"\b(paste|enter|your|the|here|deck|decklist|list|cards?)\b"
_LEAST_LIST_LINES = 4


def titled(titles: Sequence[str], pattern: str) -> list[int]:
    """The first column whose title holds the pattern, if any does."""
    return [index for index, title in enumerate(titles) if re.search(pattern, fold(title))][:1]


def named(header: Row, title: str) -> list[int]:
    if found := titled(header.cells, f"^{fold(title)}$"):
        return found
    raise UnreadableError(
        f"there is no column {quoted(title)}{did_you_mean(title, header.cells)}", header.line
    )


def of_player(titles: Sequence[str]) -> list[int]:
    """The column of players' names, or those of their first and last names."""
    return surely_of_player(titles) or titled(_personal(titles), "player|duelist|name")


def surely_of_player(titles: Sequence[str]) -> list[int]:
    """As `of_player`, without the titles that only mention a player or a name."""
    titles = _personal(titles)
    parts = list({index: None for part in _NAME_PARTS for index in titled(titles, part)})
    whole = titled(titles, f"^({PLAYER})$") or titled(titles, _FULL_NAME)
    return whole or (parts if len(parts) == 2 else [])


def _personal(titles: Sequence[str]) -> list[str]:
    return ["" if re.search(_NOT_PLAYER, fold(title)) else title for title in titles]


def of_zones(titles: Sequence[str], heading_reader: HeadingReader) -> dict[int, set[str]]:
    """Some forms have a box for each zone, or for each type of card. A box for the Main Deck and more is a list's."""
    found = {
        index: headings
        for index, title in enumerate(titles)
        if (headings := _headings(title, heading_reader))
    }
    of_a_type = [
        index for index, headings in found.items() if not any(heading.major for heading in headings)
    ]
    if len(of_a_type) == 1:  # by itself, a title such as `Link` means something else
        del found[of_a_type[0]]
    zones = {index: {heading.zone for heading in headings} for index, headings in found.items()}
    return {
        index: held
        for index, held in zones.items()
        if len(held) == 1 or heading_reader.main not in held
    }


def _headings(title: str, heading_reader: HeadingReader) -> list[Heading]:
    """The headings that a title is made of, or none if it says anything else."""
    parts = re.split(r"[/,+&]|\b(?:and|or)\b", re.sub(r"\(.*\)", "", title.lower()))
    bare = [re.sub(_AROUND_A_ZONE, "", part) for part in parts]
    headings = [
        heading_reader.zone_named(words) or heading_reader.zone_named(part)
        for words, part in zip(bare, parts, strict=True)
    ]
    return list(filter(None, headings)) if all(headings) and any(map(fold, bare)) else []


def near_zones(titles: Sequence[str], heading_reader: HeadingReader) -> list[int]:
    """The columns whose titles mention a zone among other words."""
    words = (re.findall(r"\w+", re.sub(_AROUND_A_ZONE, "", title.lower())) for title in titles)
    return [
        index for index, title in enumerate(words) if any(map(heading_reader.zone_named, title))
    ]


def of_lists(sheet: Sheet, apart_from: Collection[int]) -> list[int]:
    """The columns of whole lists. No one player's answer may change how the other rows are read."""
    titles = [fold(title) for title in sheet.header.cells]
    candidates = [index for index in range(len(titles)) if index not in apart_from]
    likely = [index for index in candidates if re.search(_LIST, titles[index])]
    likely = [index for index in likely if not re.search(_NOT_LIST, titles[index])]

    def holds_lists(index: int) -> bool:
        lists = sum(is_list(row.cell(index)) for row in sheet.rows)
        return lists > 0 if index in likely else lists > len(sheet.rows) / 2

    filled = list(filter(holds_lists, candidates))
    return [index for index in filled if index in likely] or filled or likely[-1:]


def is_list(cell: str) -> bool:
    return "ydke:" in cell.lower() or cell.count("\n") >= _LEAST_LIST_LINES - 1
