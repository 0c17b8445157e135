"""Lists as people type them."""

import re
from dataclasses import replace
from itertools import takewhile

from deckcli.base import limits
from deckcli.base.errors import UnreadableError
from deckcli.base.words import quoted
from deckcli.decklists import readings
from deckcli.decklists.contents import CardItem, DeckContents
from deckcli.decklists.headings import Heading, HeadingReader
from deckcli.decklists.outline import Outline
from deckcli.decklists.syntaxes.ydk import COSMETIC, cosmetics_note
from deckcli.model import CardLine, Decklist, Role, reading_note

HOLDS = frozenset({"names", "headers", "tags", "zones"})

TOTAL = re.compile(
    r"(?:grand |sub)?totals?(?: cards)?\W*+\d*+(?: ?cards)?\W*+|\d+ cards?(?: total)?\W*",
    re.IGNORECASE,
)
_ZONE_TOTAL = r"(?i)(?:totals? (?:cards )?(?:in |of )?(\D{1,40}?)|(\D{1,40}?) totals?)[\W\d]*+"
_CREDIT = (
    r"(?i)<?https?://\S+|(?:created|exported|generated|made|built) (?:at|by|with|using|from|on) .*"
)
_ROW_NUMBER = r"#?(\d{1,3})(?:[.):,;]\s*|\s+)(?=\S)"
_ZONE_CELLS = (
    r'"?(?P<zone>[^\d,;\t|]+?)"?[,;\t|]+(?P<card>.+)',
    r"(?P<card>.+)(?:[,;\t|]| \()(?P<zone>[^\d,;\t|(]+)",
)
_RULER = re.compile(r"[\W_]*")
_LONE_COUNT = re.compile(r"[x×] ?\d+", re.IGNORECASE)
_MOST_TITLE_LINES = 5
_YEARS_FROM = 1000
_SURELY_NUMBERED = 8


def parse(text: str, heading_reader: HeadingReader) -> Decklist:
    lines = [line.strip().rstrip(",;\t ") for line in text.split("\n")]
    if (run := _numbered_run(lines, _ROW_NUMBER)) >= _SURELY_NUMBERED:
        lines = [re.sub(f"^{_ROW_NUMBER}", r"\1. ", line) for line in lines]
    reader = _Reader(
        heading_reader, lines, numbered=bool(run and _numbered_run(lines, readings.NUMBERING))
    )
    for number, line in enumerate(lines, 1):
        if len(line) > limits.LINE_CHARS:
            raise UnreadableError(
                f"the line is longer than the limit of {limits.LINE_CHARS:,} characters", number
            )
        if not _RULER.fullmatch(line):
            reader.read(number, line)
    outline = reader.outline
    if not (outline.card_lines or outline.headings or outline.headers):
        raise UnreadableError("the file names no cards")
    if reader.cosmetics:
        outline.notes.append(cosmetics_note(reader.cosmetics))
    _mark_doubtful_lines(outline)
    return outline.finish("text", text)


def write(contents: DeckContents) -> str:
    blocks = [
        "".join(f"# {key}: {' '.join(value.split())}\n" for key, value in contents.headers.items())
    ]
    headed = list(contents.zones) != [contents.game.main_zone]
    for zone, items in contents.zones.items():
        heading = f"{contents.game.zone(zone).heading}\n" if headed else ""
        blocks.append(heading + "".join(f"{line_of(item)}\n" for item in items))
    return (
        "\n".join(filter(None, blocks))
        or f"{contents.game.zone(contents.game.main_zone).heading}\n"
    )


def line_of(item: CardItem) -> str:
    printing = f" ({item.printing})" if item.printing else ""
    return f"{item.copies} {item.name}{printing}" + (
        f"  [{', '.join(item.tags)}]" if item.tags else ""
    )


def _numbered_run(lines: list[str], style: str) -> int:
    """How many lines count up one by one, or 0 unless most do. `3. Sangan` is a third line, or else three copies."""
    numbers = [int(found[1]) if (found := re.match(style, line)) else 0 for line in lines if line]
    steps = restarts = last = before = 0
    for number in numbers:
        steps += number == last + 1
        restarts += number == 1 and last > 0 and not before  # under a heading
        last, before = number or last, number
    return steps if steps + restarts > 0.7 * sum(map(bool, numbers)) else 0


class _Reader:
    def __init__(self, heading_reader: HeadingReader, lines: list[str], numbered: bool) -> None:
        self.heading_reader = heading_reader
        self.outline = Outline(heading_reader)
        self._lines = lines
        self.cosmetics: list[int] = []
        self._numbered = numbered
        # `Sangan 3` is three copies only in a list that is written that way: many names end in a number.
        bare = sum(
            line[-1].isdigit() and " " in line[-3:] and not line[0].isdigit()
            for line in lines
            if line
        )
        self._bare_counts = bare > max(1, sum(map(bool, lines)) / 2)
        counted = sum(
            line[0].isdigit() or line.rstrip(")")[-1:].isdigit() for line in lines if line
        )
        self._counted = counted > sum(map(bool, lines)) / 2
        self._last_line = ""
        self._heading_marks: set[str] = set()
        """How the list's commented headings begin."""
        self._doubt: tuple[int, Heading, bool] | None = None
        """A comment that may head the cards below: its line, its zone, and whether it is written like a heading."""

    def read(self, number: int, line: str) -> None:
        outline = self.outline
        commented = line.startswith(("#", "//"))
        heading = self.heading_reader.heading(
            line if commented else re.split(readings.COMMENT, line)[0], self._counted
        )
        heading = (
            None
            if heading and line[0].isdigit() and not self._counts_what_follows(number, heading)
            else heading
        )
        header = self.heading_reader.header(line, commented)
        passed_over = commented and heading and heading.rest and heading.major and not heading.opens
        if passed_over:
            outline.notes.append(
                reading_note(
                    f"{quoted(line)} is read as a comment, not as a heading or a card", number
                )
            )
        if COSMETIC.fullmatch(line) and (line[0] == "$" or outline.zone == "side"):
            self.cosmetics.append(number)
        elif header and _is_header(header[0], heading, commented):
            if outline.headers.setdefault(*header) != header[1] and header[0] == "format":
                outline.notes.append(
                    reading_note("a format is named above too, and that one is used", number)
                )
        elif heading and starts_zone(heading, commented):
            self._heading(number, line, heading)
        elif commented:
            self._comment(number, line, noted=bool(passed_over))
        elif TOTAL.fullmatch(line) or ("total" in line.lower() and self._zone_total(number, line)):
            outline.notes.append(
                reading_note(f"{quoted(line)} is read as a total, and skipped", number)
            )
        elif (
            not line[0].isdigit()
            and re.fullmatch(_CREDIT, line)
            and not self.heading_reader.is_card(line)
        ):
            outline.notes.append(
                reading_note(f"{quoted(line)} is read as a link or a credit, and skipped", number)
            )
        elif len(line) == 1 and line in "123456789" and not self.heading_reader.is_card(line):
            raise UnreadableError(
                "this count stands alone; put each count on its card's line", number
            )
        elif (
            _LONE_COUNT.fullmatch(line)
            and outline.card_lines
            and not _has_count(outline.card_lines[-1])
        ):
            outline.card_lines[-1] = readings.card_line(
                f"{self._last_line} {line}", outline.card_lines[-1].zone
            )
            outline.notes.append(
                reading_note(f"{quoted(line)} is read as the count of the line above", number)
            )
        elif not self._card_with_zone(number, line):
            self._card(number, line, self._numbered)

    def _counts_what_follows(self, number: int, heading: Heading) -> bool:
        """`20 Monsters` heads about that many cards, or else stands for cards itself, as in a sketch for `odds`."""
        below = takewhile(
            lambda line: not self.heading_reader.heading(line),
            filter(None, self._lines[number : number + 100]),
        )
        cards = (line[: limits.LINE_CHARS] for line in below if not line.startswith(("#", "//")))
        size = sum(
            readings.card_line(line, None, self._numbered, self._bare_counts).readings[-1].count
            for line in cards
        )
        return heading.major or abs(size - (heading.size or 0)) <= (heading.size or 0) // 5

    def _zone_total(self, number: int, line: str) -> bool:
        """`Total Spell Cards: 12`. `Side Deck Total: 15` also starts that zone, if nothing else has."""
        found = re.fullmatch(_ZONE_TOTAL, line)
        heading = found and self.heading_reader.zone_named(found[1] or found[2])
        if heading and heading.zone == "side" and "side" not in self.outline.headings:
            self.outline.start(number, heading)
        return bool(heading)

    def _card_with_zone(self, number: int, line: str) -> bool:
        """A row of a sheet without a header, such as `Sangan,3,side`, or `3 Sangan (side)`."""
        outline, heading_reader = self.outline, self.heading_reader
        if not any(mark in line for mark in ",;\t|("):
            return False
        for style in _ZONE_CELLS:
            found = re.fullmatch(style, line)
            heading = found and heading_reader.zone_named(found["zone"])
            if not (found and heading and heading.major) or heading_reader.is_card(line):
                continue
            if not line.endswith(")") or style is _ZONE_CELLS[0]:
                outline.headings.setdefault(heading.zone, number)
            elif heading_reader.game and heading_reader.game.zone(heading.zone).holds_one_card:
                return False  # `(Skill)` is part of the name
            if (
                other := heading_reader.heading(re.split(r"[,;\t|]", found["card"])[0])
            ) and other.major:
                raise UnreadableError(
                    "the zones stand side by side; put one under the other", number
                )
            outline.add(
                number, readings.card_line(found["card"].strip(), heading.zone, self._numbered)
            )
            return True
        return False

    def _comment(self, number: int, line: str, noted: bool) -> None:
        """Were `## My Side Deck` passed over, every card below it would be judged in the wrong zone."""
        mark = _mark_of(line)
        like_a_heading = mark in self._heading_marks or mark in ("##", "## ", "### ", "#### ")
        near = self.heading_reader.mentioned(line) or (
            self.heading_reader.resembles(line) if like_a_heading else None
        )
        zone = self.outline.zone
        if (
            near
            and near.zone != zone
            and "side" in (near.zone, zone)
            and (like_a_heading or not noted)
        ):
            self._doubt = number, near, like_a_heading

    def _settle_doubt(self, number: int, near: Heading, like_a_heading: bool) -> None:
        line, self._doubt = quoted(self._lines[number - 1]), None
        advice = f'if it is a heading, write "{near.zone.title()}"'
        if like_a_heading:
            raise UnreadableError(f"{line} could be a comment or a heading; {advice}", number)
        if near.zone not in self.outline.headings:
            self.outline.notes.append(
                reading_note(f"{line} is read as a comment; {advice}", number)
            )

    def _heading(self, number: int, line: str, heading: Heading) -> None:
        outline, game = self.outline, self.heading_reader.game
        before = outline.zone
        outline.start(number, heading)
        self._heading_marks.add(_mark_of(line))
        self._doubt = None if heading.major else self._doubt
        self._look_at_aside(number, heading.aside)
        if heading.rest and heading.rest.lower() not in ("none", "n/a"):
            self._card(number, heading.rest, numbered=True)
            if line[:3].lower() == "sb:" or (game and game.zone(heading.zone).holds_one_card):
                outline.zone = before

    def _look_at_aside(self, number: int, aside: str) -> None:
        """A card's name in a heading's brackets may name a deck or an opponent. With a count it does not."""
        parts = {aside, *map(str.strip, re.split("[,;]", aside))} - {""}
        cards = [
            r
            for part in parts
            for r in readings.card_line(part, None).readings
            if self.heading_reader.is_card(r.name)
        ]
        if any(reading.has_count for reading in cards):
            raise UnreadableError(
                "the heading has cards in its brackets; put each on its own line below it", number
            )
        if cards:
            self.outline.notes.append(
                reading_note(f"{quoted(aside)} is read as a remark, not as a card", number)
            )

    def _card(self, number: int, line: str, numbered: bool) -> None:
        if self._doubt:
            self._settle_doubt(*self._doubt)
        self._last_line = line
        self.outline.add(
            number, readings.card_line(line, self.outline.zone, numbered, self._bare_counts)
        )


def starts_zone(heading: Heading, commented: bool) -> bool:
    """`# Side` is a heading, but `# Spells` and `# Side: too slow` are comments."""
    return not commented or (heading.major and not heading.rest)


def _mark_of(line: str) -> str:
    """What stands before a line's words."""
    return re.split(r"\w", line, maxsplit=1)[0]


def _is_header(key: str, heading: Heading | None, commented: bool) -> bool:
    """For a `key: value` line that may be a heading too: `Deck: Dragons` is a name, but `Skill: Grit` a card."""
    return not heading or (bool(heading.rest) and (key == "name" or commented))


def _has_count(card_line: CardLine) -> bool:
    last = card_line.readings[-1]
    return (last.has_count and last.count < _YEARS_FROM) or last.name.isdigit()


def _mark_doubtful_lines(outline: Outline) -> None:
    """Give the lines that may be no card their role. Resolution has the last word, as it knows the cards."""
    card_lines = outline.card_lines
    uncounted = [
        index
        for index, card_line in enumerate(card_lines)
        if not _has_count(card_line) and not card_line.problem
    ]
    roles: dict[int, Role] = (
        dict.fromkeys(uncounted, "stray") if len(uncounted) < len(card_lines) / 2 else {}
    )
    for index, role in (roles | _title_roles(outline, uncounted)).items():
        if not _is_single(outline, card_lines[index]):
            card_lines[index] = replace(card_lines[index], role=role)


def _title_roles(outline: Outline, uncounted: list[int]) -> dict[int, Role]:
    card_lines = outline.card_lines
    above, heading = outline.first_heading or (len(card_lines), None)
    leading = list(takewhile(uncounted.__contains__, range(min(above, _MOST_TITLE_LINES))))
    the_rest_have_counts = all(
        _is_single(outline, card_lines[index]) for index in uncounted[len(leading) :]
    )
    roles: dict[int, Role] = {}
    if (the_rest_have_counts and len(leading) < len(card_lines)) or (
        heading and len(leading) == above
    ):
        roles |= dict.fromkeys(leading, "maybe-title")
    if heading and heading.opens and above <= _MOST_TITLE_LINES:
        roles |= {
            index: "stray" if _has_small_count(card_lines[index]) else "title"
            for index in range(above)
        }
    return roles


def _has_small_count(card_line: CardLine) -> bool:
    """`2 Sangan` above the first heading is a card, `40 card Dragons` a title, and `5 Colour Control` either."""
    return _has_count(card_line) and card_line.readings[-1].count < 10


def _is_single(outline: Outline, card_line: CardLine) -> bool:
    game = outline.heading_reader.game
    return bool(game and card_line.zone and game.zone(card_line.zone).holds_one_card)
