"""A decklist kept in a spreadsheet."""

import csv
import io
import zipfile
from itertools import zip_longest
from xml.sax.saxutils import escape

from tests.decklists.people.card_lines import REMARKS
from tests.decklists.people.decks import Line, TrueDeck, size
from tests.decklists.people.habits import Habits
from tests.decklists.people.languages import Vocabulary
from tests.decklists.people.typed import by_kind

Row = list[str | int]

LAYOUTS = {"a zone column": 55, "heading rows": 30, "zones side by side": 10, "a column a zone": 5}
NAME_COLUMNS = {"Name": 4, "Card": 3, "Card Name": 5, "card_name": 1, "Cards": 0.5}
COUNT_COLUMNS = {
    "Quantity": 6,
    "Qty": 6,
    "Count": 4,
    "Copies": 3,
    "Amount": 2,
    "#": 2,
    "Qty.": 1,
    "No. of copies": 1,
    "# in deck": 0.5,
    "How many": 0.5,
}
ZONE_COLUMNS = {"Deck": 4, "Section": 3, "Zone": 2, "Location": 2, "Main/Side": 1, "Part": 0.5}
ODD_COLUMNS = {
    "Type": 6,
    "Notes": 4,
    "Price": 4,
    "Rarity": 3,
    "Level": 2,
    "ATK": 1,
    "Owned": 2,
    "Need": 1,
    "Passcode": 1,
    "Condition": 1,
}
FILE_KINDS = {"commas": 40, "semicolons": 12, "tabs": 18, "Markdown": 8, "workbook": 22}
SEPARATORS = {"commas": ",", "semicolons": ";", "tabs": "\t"}


class Sheet:
    def __init__(self, deck: TrueDeck, habits: Habits) -> None:
        self._deck = deck
        self._habits = habits
        self._vocabulary = Vocabulary(deck, habits)
        if self._vocabulary.is_english:
            self._name = habits.weighted(NAME_COLUMNS)
            self._count = habits.pick("count column", COUNT_COLUMNS)
            self._zone = habits.weighted(ZONE_COLUMNS)
        else:
            self._name, self._count, self._zone = self._vocabulary.language.columns.split(",")
        self._columns = habits.sample([self._name, self._count], 2)

    def rows(self) -> list[Row]:
        layout = self._habits.pick("sheet", LAYOUTS)
        if layout == "a zone column":
            return self._with_zone_column()
        if layout == "heading rows":
            return self._with_heading_rows()
        if layout == "zones side by side":
            return self._side_by_side()
        return self._with_a_column_for_each_zone()

    def _with_zone_column(self) -> list[Row]:
        if len(self._deck.filled_zones()) > 1:
            self._columns.insert(self._habits.choice([0, 2]), self._zone)
        self._add_odd_columns()
        rows = [list(self._columns)]
        for zone, lines in self._deck.filled_zones().items():
            rows.extend(self._card_row(zone, line) for line in lines)
        if self._habits.sometimes("a row of totals", 0.15):
            rows.append(self._total_row(self._deck.lines()))
        if self._habits.sometimes("row numbers", 0.08):
            return [[number or "No.", *row] for number, row in enumerate(rows)]
        return rows

    def _with_heading_rows(self) -> list[Row]:
        self._add_odd_columns()
        repeats_header = self._habits.sometimes("a header for each zone", 0.3)
        has_totals = self._habits.sometimes("a row of totals", 0.3)
        rows = [] if repeats_header else [list(self._columns)]
        for zone, lines in self._deck.filled_zones().items():
            rows.append([self._vocabulary.headings[zone]])
            if repeats_header:
                rows.append(list(self._columns))
            rows.extend(self._card_row(zone, line) for line in lines)
            if has_totals:
                rows.append(self._total_row(lines))
            rows.append([])
        return rows

    def _side_by_side(self) -> list[Row]:
        """As on a tournament's paper form."""
        sections = self._deck.filled_zones()
        if self._habits.chance(0.5):
            main = sections.pop("main")
            sections = {**by_kind(main), **sections}
        tables = []
        for part, lines in sections.items():
            table = [[self._vocabulary.headings[part], ""], list(self._columns)]
            tables.append(table + [self._card_row(part, line) for line in lines])
        rows = []
        for pieces in zip_longest(*tables, fillvalue=["", ""]):
            rows.append([cell for piece in pieces for cell in [*piece, ""]])
        return rows

    def _with_a_column_for_each_zone(self) -> list[Row]:
        zones = self._deck.filled_zones()
        counts: dict[str, dict[str, int]] = {}
        for zone, lines in zones.items():
            for line in lines:
                of_card = counts.setdefault(self._vocabulary.name(line.card), {})
                of_card[zone] = of_card.get(zone, 0) + line.count
        rows: list[Row] = [[self._name, *(self._vocabulary.headings[zone] for zone in zones)]]
        for name, of_card in counts.items():
            rows.append([name, *(of_card.get(zone, "") for zone in zones)])
        return rows

    def _add_odd_columns(self) -> None:
        for _ in range(self._habits.choice([0, 0, 1, 1, 2, 3])):
            column = self._habits.pick("odd column", ODD_COLUMNS)
            if column not in self._columns:
                self._columns.append(column)

    def _card_row(self, zone: str, line: Line) -> Row:
        habits = self._habits
        owned = habits.randint(0, 5)
        has_remark = line.needs_remark or habits.chance(0.2)
        cells = {
            "Type": line.kind,
            "Notes": habits.choice(REMARKS) if has_remark else "",
            "Price": f"{habits.uniform(0.1, 30):.2f}",
            "Rarity": habits.choice(["Common", "Super Rare", "Ultra Rare"]),
            "Level": line.card.number("level") or "",
            "ATK": line.card.number("atk") or "",
            "Owned": owned,
            "Need": max(0, line.count - owned),
            "Passcode": line.card.ids[0] if line.card.ids else "",
            "Condition": habits.choice(["NM", "LP"]),
            self._name: self._vocabulary.name(line.card),
            self._count: line.count,
            self._zone: self._vocabulary.headings[zone],
        }
        return [cells[column] for column in self._columns]

    def _total_row(self, lines: list[Line]) -> Row:
        cells = {self._name: self._vocabulary.language.total, self._count: size(lines)}
        return [cells.get(column, "") for column in self._columns]


def _markdown(rows: list[Row]) -> str:
    texts = ["| " + " | ".join(map(str, row)) + " |" for row in rows]
    texts.insert(1, "|---" * len(rows[0]) + "|")
    return "\n".join(texts)


def _cell_xml(place: str, value: str | int) -> str:
    if value == "":
        return ""
    if isinstance(value, int):
        return f'<c r="{place}"><v>{value}</v></c>'
    return f'<c r="{place}" t="inlineStr"><is><t>{escape(value)}</t></is></c>'


def workbook(rows: list[Row]) -> bytes:
    """The least that a spreadsheet program opens as an `.xlsx`."""
    cells = ""
    for number, row in enumerate(rows, start=1):
        cells += f'<row r="{number}">'
        for column, value in enumerate(row):
            cells += _cell_xml(f"{chr(ord('A') + column)}{number}", value)
        cells += "</row>"
    schemas = "http://schemas.openxmlformats.org"
    spreadsheet = f"{schemas}/spreadsheetml/2006/main"
    relations = f"{schemas}/officeDocument/2006/relationships"
    media = "application/vnd.openxmlformats-officedocument.spreadsheetml"
    link = (
        f'<Relationships xmlns="{schemas}/package/2006/relationships">'
        f'<Relationship Id="rId1" Type="{relations}/{{}}" Target="{{}}"/></Relationships>'
    )
    parts = {
        "[Content_Types].xml": (
            f'<Types xmlns="{schemas}/package/2006/content-types"><Default Extension="rels" '
            'ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
            f'<Override PartName="/xl/workbook.xml" ContentType="{media}.sheet.main+xml"/>'
            f'<Override PartName="/xl/worksheets/sheet1.xml" ContentType="{media}.worksheet+xml"/>'
            "</Types>"
        ),
        "_rels/.rels": link.format("officeDocument", "xl/workbook.xml"),
        "xl/_rels/workbook.xml.rels": link.format("worksheet", "worksheets/sheet1.xml"),
        "xl/workbook.xml": (
            f'<workbook xmlns="{spreadsheet}" xmlns:r="{relations}">'
            '<sheets><sheet name="Sheet1" sheetId="1" r:id="rId1"/></sheets></workbook>'
        ),
        "xl/worksheets/sheet1.xml": (
            f'<worksheet xmlns="{spreadsheet}"><sheetData>{cells}</sheetData></worksheet>'
        ),
    }
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return file.getvalue()


def write(deck: TrueDeck, habits: Habits) -> tuple[str, bytes | None]:
    """The sheet as text, and as a workbook if it is saved as one."""
    rows = Sheet(deck, habits).rows()
    file_kind = habits.pick("saved as", FILE_KINDS)
    if file_kind != "Markdown" and habits.sometimes("a title above the sheet", 0.15):
        rows = [["Deck for Saturday"], [], *rows]
    width = max(len(row) for row in rows)
    rows = [row + [""] * (width - len(row)) for row in rows]
    if file_kind == "Markdown":
        return _markdown(rows), None
    text = io.StringIO()
    separator = SEPARATORS.get(file_kind, ",")
    csv.writer(text, delimiter=separator, lineterminator="\n").writerows(rows)
    if file_kind == "workbook":
        return text.getvalue(), workbook(rows)
    return text.getvalue(), None
