"""How one card's line is written and changed, in each syntax that has a line for each card."""

import re
from collections.abc import Sequence

from deckcli.base import sheets
from deckcli.base.errors import DeckcliError
from deckcli.builder.contents import item_of
from deckcli.decklists.readings import COMMENT
from deckcli.decklists.syntaxes import csv, duelingbook, text, ydk
from deckcli.formats import CardPool
from deckcli.model import Deck, Entry

_YDK_HEADINGS = {zone: heading for heading, zone in ydk.HEADINGS.items()}


def styles_of(source: str, deck: Deck, card_pool: CardPool) -> Sequence["LineStyle"]:
    """The ways to edit a list line by line, the most faithful first; none if its syntax has no such lines."""
    lines, syntax = source.split("\n"), deck.decklist.syntax
    if syntax == "duelingbook" and len(
        {*deck.line_numbers, *deck.decklist.headings.values()}
    ) == len(deck.line_numbers) + len(deck.decklist.headings):
        return [Xml(lines, deck, card_pool)]
    styles: dict[str, list[type[LineStyle]]] = {
        "text": [Typed, LineStyle],
        "ydk": [Ydk],
        "csv": [Sheet],
    }
    return [style(lines, deck, card_pool) for style in styles.get(syntax, ())]


def around_name(line: str, entry: Entry) -> tuple[str, str]:
    """What stands before and after a card's name."""
    name = re.compile(r"\s+".join(map(re.escape, entry.written.split())))
    # An id or a name such as `7` must not be found in the count before it.
    found = next(
        (
            m
            for m in name.finditer(line)
            if not entry.written.isdecimal() or not re.match(r"x? *\d", line[m.end() :])
        ),
        None,
    )
    return (line[: found.start()], line[found.end() :]) if found else ("", "")


def comment_of(line: str, entry: Entry) -> str:
    """The comment after a card, with the space before it."""
    _, rest = around_name(line, entry)
    found = re.search(rf"\s*{COMMENT}.*", rest)
    return found[0] if found else ""


class LineStyle:
    """Lines as deckcli writes them."""

    def __init__(self, lines: Sequence[str], deck: Deck, card_pool: CardPool) -> None:
        self.lines, self.deck, self.card_pool = lines, deck, card_pool

    def new(self, entry: Entry, old_line: str = "") -> list[str]:
        """`old_line` is the line that the card stood on before it was moved."""
        return [text.line_of(item_of(entry, self.card_pool)) + comment_of(old_line, entry)]

    def recounted(self, line: str, entry: Entry, count: int) -> list[str]:
        return self.new(
            Entry(entry.card, count, entry.zone, entry.written, entry.tags, entry.printing), line
        )

    def renamed(self, line: str, wrong: Entry, entry: Entry) -> list[str]:
        return [self.new(entry)[0] + comment_of(line, wrong)]

    def left_of(self, line: str, entry: Entry, moved: bool) -> list[str]:
        """What stays when a line's last copy goes."""
        zone = self.deck.game.zone(entry.zone)
        inline = self.card_pool.heading_reader.heading(line) and not zone.holds_one_card
        comment = "" if moved else comment_of(line, entry).strip(" \t#/-")
        return [
            *([zone.heading] if inline else []),
            *([f"# {comment} ({entry.card.name})"] if comment else []),
        ]

    def start_of(self, zone: str) -> int | None:
        return self.deck.decklist.headings.get(zone)

    def with_zone(self, lines: list[str], zone: str, cards: list[str]) -> list[str]:
        unheaded = zone == self.deck.game.main_zone and not self.deck.decklist.headings
        gap = [""] if lines[-1].strip() and not (unheaded and self.deck.entries) else []
        return [*lines, *gap, *([] if unheaded else [self.deck.game.zone(zone).heading]), *cards]


class Typed(LineStyle):
    """Lines in the list's own style, such as `3x Name` or `- Name (3)`."""

    def new(self, entry: Entry, old_line: str = "") -> list[str]:
        item = item_of(entry, self.card_pool)
        for number, other in reversed(list(self.deck.numbered_entries())):
            before, after = around_name(self.lines[number - 1], other)
            after = re.split(rf"\s*(?:\[(?!x?\d)|{COMMENT})", after)[0]
            if len(re.findall(r"\d+", f"{before} {after}")) == 1 and not re.search(
                r"[^\W\dxX]", before + after
            ):
                before, after = (re.sub(r"\d+", str(entry.count), part) for part in (before, after))
                printing = f" ({item.printing})" if item.printing else ""
                tags = f"  [{', '.join(item.tags)}]" if item.tags else ""
                return [f"{before}{item.name}{printing}{after}{tags}{comment_of(old_line, entry)}"]
        return super().new(entry, old_line)

    def recounted(self, line: str, entry: Entry, count: int) -> list[str]:
        before, after = around_name(line, entry)
        name, old = line[len(before) : len(line) - len(after)], rf"(?<!\d)0*{entry.count}(?!\d)"
        if found := list(re.finditer(old, before)):
            return [
                before[: found[-1].start()] + str(count) + before[found[-1].end() :] + name + after
            ]
        if re.match(rf"[\WxX]*{old}", after.removesuffix(comment_of(line, entry))):
            return [before + name + re.sub(old, str(count), after, count=1)]
        one_to_a_line = len(set(self.deck.entries)) < len(self.deck.entries)
        return [line] * count if one_to_a_line else [f"{before}{count} {name}{after}"]

    def renamed(self, line: str, wrong: Entry, entry: Entry) -> list[str]:
        return [item_of(entry, self.card_pool).name.join(around_name(line, wrong))]


class Ydk(LineStyle):
    def new(self, entry: Entry, old_line: str = "") -> list[str]:
        return [str(item_of(entry, self.card_pool).id)] * entry.count

    def recounted(self, line: str, entry: Entry, count: int) -> list[str]:
        return [line] * count

    def start_of(self, zone: str) -> int | None:
        return self.deck.decklist.headings.get(zone if zone in _YDK_HEADINGS else "main")

    def with_zone(self, lines: list[str], zone: str, cards: list[str]) -> list[str]:
        headings = self.deck.decklist.headings
        if zone == "side" or headings:
            end = next(
                (at for at, line in enumerate(lines) if zone != "side" and line.strip() == "!side"),
                len(lines),
            )
            return [*lines[:end], _YDK_HEADINGS.get(zone, "#main"), *cards, *lines[end:]]
        return [*lines, *cards]


class Xml(Ydk):
    def new(self, entry: Entry, old_line: str = "") -> list[str]:
        return [old_line or duelingbook.line_of(item_of(entry, self.card_pool))] * entry.count

    def renamed(self, line: str, wrong: Entry, entry: Entry) -> list[str]:
        return self.new(entry)

    def left_of(self, line: str, entry: Entry, moved: bool) -> list[str]:
        return []

    def with_zone(self, lines: list[str], zone: str, cards: list[str]) -> list[str]:
        return (
            "\n".join(lines)
            .replace("</deck>", "\n".join([f" <{zone}>", *cards, f" </{zone}>", "</deck>"]))
            .split("\n")
        )


class Sheet(LineStyle):
    """Rows with the sheet's own separator and columns."""

    def __init__(self, lines: Sequence[str], deck: Deck, card_pool: CardPool) -> None:
        super().__init__(lines, deck, card_pool)
        sheet = sheets.find_sheet("\n".join(lines), csv.is_header)
        assert sheet  # it has just been read as one
        if any("\n" in cell for row in sheet.rows for cell in row.cells):
            raise DeckcliError(
                f"{deck.source}: a sheet with a line break inside a cell cannot be edited in place"
            )
        self._sheet, self._columns = sheet, csv.columns_of(sheet, card_pool.heading_reader)

    def new(self, entry: Entry, old_line: str = "") -> list[str]:
        item = item_of(entry, self.card_pool)
        cells = {
            "name": item.name,
            "id": str(item.id or ""),
            "zone": entry.zone,
            "tags": ", ".join(item.tags),
        }
        return self._rows(old_line, entry.count, cells)

    def recounted(self, line: str, entry: Entry, count: int) -> list[str]:
        return self._rows(line, count, {})

    def renamed(self, line: str, wrong: Entry, entry: Entry) -> list[str]:
        return self.new(entry, line)

    def left_of(self, line: str, entry: Entry, moved: bool) -> list[str]:
        return []

    def with_zone(self, lines: list[str], zone: str, cards: list[str]) -> list[str]:
        unmarked = "zone" not in self._columns and self.deck.game.zone(zone).is_reserve
        return [*lines, *([self.deck.game.zone(zone).heading] if unmarked else []), *cards]

    def _rows(self, old_line: str, count: int, values: dict[str, str]) -> list[str]:
        """The cells that are not changed stay exactly as they were, formulas and all."""
        separator = self._sheet.separator
        cells = re.findall(
            rf'[{separator}]( *"(?:[^"]|"")*" *|[^{separator}]*)', separator + old_line
        )
        cells += [""] * (len(self._sheet.header.cells) - len(cells))
        for name, value in {**values, "count": str(count)}.items():
            if name in self._columns:
                cells[self._columns[name]] = (
                    sheets.write_rows([[value]], separator).rstrip("\n") if value else ""
                )
        return [separator.join(cells)] * (1 if "count" in self._columns else count)
