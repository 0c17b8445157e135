"""Lists as people type them."""

import re
from dataclasses import replace
from itertools import pairwise

from deckcli.base import limits
from deckcli.base.errors import UnreadableError
from deckcli.base.words import quoted
from deckcli.decklists import readings
from deckcli.decklists.contents import Contents, Item
from deckcli.decklists.headings import Dialect, Heading
from deckcli.decklists.outline import Outline
from deckcli.decklists.ydk import COSMETIC, cosmetics_note
from deckcli.model import Decklist, Mention, Role, note

HOLDS = frozenset({"names", "headers", "tags", "zones"})

TOTAL = re.compile(r"(?:grand |sub)?totals?(?: cards)?\W*\d*(?: cards)?\W*|\d+ cards?(?: total)?\W*", re.IGNORECASE)
_RULER = re.compile(r"[\W_]*")
_LONE_COUNT = re.compile(r"[x×] ?\d+", re.IGNORECASE)
_MOST_TITLE_LINES = 5
_YEARS_FROM = 1000


def parse(text: str, dialect: Dialect) -> Decklist:
    lines = [line.strip().rstrip(",;\t ") for line in text.split("\n")]
    reader = _Reader(dialect, lines)
    for number, line in enumerate(lines, 1):
        if len(line) > limits.LINE_CHARS:
            raise UnreadableError(f"the line is longer than the limit of {limits.LINE_CHARS:,} characters", number)
        if not _RULER.fullmatch(line):
            reader.read(number, line)
    outline = reader.outline
    if not (outline.mentions or outline.headings or outline.headers):
        raise UnreadableError("the file names no cards")
    if reader.cosmetics:
        outline.notes.append(cosmetics_note(reader.cosmetics))
    _mark_doubtful_lines(outline)
    return outline.finish("text", text)


def write(contents: Contents) -> str:
    blocks = ["".join(f"# {key}: {' '.join(value.split())}\n" for key, value in contents.headers.items())]
    headed = list(contents.zones) != [contents.game.main]
    for zone, items in contents.zones.items():
        heading = f"{contents.game.zone(zone).heading}\n" if headed else ""
        blocks.append(heading + "".join(f"{line_of(item)}\n" for item in items))
    return "\n".join(filter(None, blocks)) or f"{contents.game.zone(contents.game.main).heading}\n"


def line_of(item: Item) -> str:
    return f"{item.copies} {item.name}" + (f"  [{', '.join(item.tags)}]" if item.tags else "")


class _Reader:
    def __init__(self, dialect: Dialect, lines: list[str]) -> None:
        self.dialect = dialect
        self.outline = Outline(dialect)
        self.cosmetics: list[int] = []
        # `3. Sangan` is the third line of a numbered list, or else three copies.
        numbers = [int(found[1]) for line in lines if (found := re.match(readings.NUMBERING, line))]
        self._numbered = sum(after == before + 1 for before, after in pairwise([0, *numbers])) > 0.7 * len(numbers)
        # `Sangan 3` is three copies only in a list that is written that way: many names end in a number.
        bare = sum(line[-1].isdigit() and " " in line[-3:] and not line[0].isdigit() for line in lines if line)
        self._bare_counts = bare > sum(map(bool, lines)) / 2
        counted = sum(line[0].isdigit() or line.rstrip(")")[-1:].isdigit() for line in lines if line)
        self._counted = counted > sum(map(bool, lines)) / 2
        self._last_line = ""

    def read(self, number: int, line: str) -> None:
        outline = self.outline
        commented = line.startswith(("#", "//"))
        heading = self.dialect.heading(line if commented else re.split(readings.COMMENT, line)[0], self._counted)
        header = self.dialect.header(line, commented)
        if COSMETIC.fullmatch(line) and (line[0] == "$" or outline.zone == "side"):
            self.cosmetics.append(number)
        elif header and not (heading and (not heading.rest or (header[0] != "name" and not commented))):
            outline.headers.setdefault(*header)
        elif heading and (not commented or (heading.major and not heading.rest)):
            self._heading(number, heading)
        elif commented:
            return
        elif TOTAL.fullmatch(line):
            outline.notes.append(note(f"{quoted(line)} is read as a total, and skipped", number))
        elif _LONE_COUNT.fullmatch(line) and outline.mentions and not _has_count(outline.mentions[-1]):
            outline.mentions[-1] = readings.mention(f"{self._last_line} {line}", outline.mentions[-1].zone)
            outline.notes.append(note(f"{quoted(line)} is read as the count of the line above", number))
        else:
            self._card(number, line, self._numbered)

    def _heading(self, number: int, heading: Heading) -> None:
        outline, game = self.outline, self.dialect.game
        before = outline.zone
        outline.start(number, heading)
        if heading.rest and heading.rest.lower() not in ("none", "n/a", "-"):
            self._card(number, heading.rest, numbered=True)
            if game and game.zone(heading.zone).single:
                outline.zone = before

    def _card(self, number: int, line: str, numbered: bool) -> None:
        self._last_line = line
        self.outline.add(number, readings.mention(line, self.outline.zone, numbered, self._bare_counts))


def _has_count(mention: Mention) -> bool:
    last = mention.readings[-1]
    return (last.counted and last.count < _YEARS_FROM) or last.name.isdigit()


def _mark_doubtful_lines(outline: Outline) -> None:
    """Give the lines that may be no card their role. Resolution has the last word, as it knows the cards."""
    mentions = outline.mentions
    uncounted = [index for index, mention in enumerate(mentions) if not _has_count(mention) and not mention.problem]
    roles: dict[int, Role] = dict.fromkeys(uncounted, "stray") if len(uncounted) < len(mentions) / 2 else {}
    above, heading = outline.first_heading or (len(mentions), None)
    lead = sum(index == place for place, index in enumerate(uncounted[:_MOST_TITLE_LINES]) if index < above)
    body = [index for index in uncounted if index >= lead and not _is_single(outline, mentions[index])]
    if (lead < len(mentions) and not body) or (heading and lead == above):
        roles.update(dict.fromkeys(range(lead), "maybe-title"))
    if heading and heading.opens and above <= _MOST_TITLE_LINES:
        roles.update({index: "title" for index in range(above) if not _has_small_count(mentions[index])})
    for index, role in roles.items():
        if not _is_single(outline, mentions[index]):
            mentions[index] = replace(mentions[index], role=role)


def _has_small_count(mention: Mention) -> bool:
    """`2 Sangan` above the first heading is a card, and `40 card Dragons` a title."""
    return _has_count(mention) and mention.readings[-1].count < 10


def _is_single(outline: Outline, mention: Mention) -> bool:
    game = outline.dialect.game
    return bool(game and mention.zone and game.zone(mention.zone).single)
