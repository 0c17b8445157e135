"""Decks in workbooks."""

import io
import zipfile
from pathlib import Path

import pytest

from deckcli import api
from deckcli.base import limits, workbooks
from deckcli.base.errors import DeckcliError
from deckcli.base.sheets import SheetRow
from deckcli.decklists.syntaxes.workbook import parse_sheets
from deckcli.services.workspace import Workspace
from tests.decklists.workbooks import xlsx
from tests.decks import lines
from tests.support import rules, sample

FORTY = [["Qty", "Card"]]
FORTY += [[int(line[0]), line[2:]] for line in lines(40).splitlines()]


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def first_sheet(workbook):
    return workbook.worksheets()[0]


def test_cells_become_text():
    def finish(workbook):
        sheet = first_sheet(workbook)
        sheet.write_formula("B4", "=1+2", None, 3)
        sheet.write_formula("C4", "=1+2")
        sheet.write_formula("D4", "=NA()", None, "#N/A")
        sheet.write_number("E4", 45000, workbook.add_format({"num_format": "d-mmm"}))
        sheet.merge_range("B5:B6", "Sangan")
        sheet.write_column("C5", [1, 2])
        sheet.set_row(5, options={"hidden": True})

    rows = [[], [], ["", 7, 2.9999999999999996, 2511.0, True]]
    [sheet] = workbooks.read_workbook(xlsx({"One": rows, "Empty": []}, finish), most_chars=1000)
    assert sheet.rows == [
        (3, ["", "7", "3", "2511", "TRUE"]),
        (4, ["", "3", "=(a formula with no saved result)", "=#N/A", "2023-03-15"]),
        (5, ["", "Sangan", "1", "", ""]),
        (6, ["", "Sangan", "2", "", ""]),
    ]
    assert sheet.hidden_rows == [6]


def test_findings_are_at_the_rows_of_the_sheet(run):
    rows = [["My deck"], [], *FORTY, [], [1, "Pot of Greed"]]
    Path("lists").mkdir()
    Path("lists/deck").write_bytes(xlsx({"Sheet1": rows}))
    result = run("check", "lists")
    assert result.exit_code == 1
    assert f"lists/deck:{len(rows)}\n{len(rows)} | 1 Pot of Greed" in result.stdout


def test_a_hidden_row_is_a_doubt(check):
    def hide_last_row(workbook):
        first_sheet(workbook).set_row(len(FORTY), options={"hidden": True})

    deck = check(xlsx({"Sheet1": [*FORTY, [1, "Pot of Greed"]]}, hide_last_row))
    assert deck["verdict"] == "unverified"
    assert "hidden row" in deck["findings"][0]["message"]


def test_sheets_are_zones(check):
    sheets = {"Notes": [["for Friday"]], "Side Deck": [["Raigeki", 2]], "Main": FORTY}
    deck = check(xlsx(sheets))
    assert (deck["verdict"], deck["counts"]) == ("legal", {"main": 40, "extra": 0, "side": 2})
    assert 'nothing is read from "Notes"' in deck["findings"][0]["message"]


def test_a_sheet_of_cards_is_never_chosen_in_silence():
    formats = Workspace().formats
    heading_reader = formats.card_pool(formats.by_id("ygo-tcg")).heading_reader
    rows = [SheetRow(1, ["3", "Sangan"])]
    for names in [("Old", "New"), ("Main", "Spares"), ("Main", "Main (2)"), ("Sheet1", "Side")]:
        worksheets = [workbooks.Worksheet(name, rows, False, []) for name in names]
        with pytest.raises(DeckcliError, match="any of the sheets"):
            parse_sheets(worksheets, heading_reader)


def test_a_workbook_is_never_changed(run):
    content = xlsx({"Sheet1": FORTY})
    path = Path("deck.xlsx")
    path.write_bytes(content)
    for command in sample([["add", path, "Sangan"], ["fmt", path], ["check", "--fix", path]], 1):
        assert "read but not changed" in run(*command).stderr, command
    with pytest.raises(DeckcliError, match="workbook"):
        api.write_deck(api.read_deck(path), path)
    assert path.read_bytes() == content


def test_an_open_document():
    def row(attributes, *cells):
        texts = [f'<table:table-cell office:value-type="string"><text:p>{cell}' for cell in cells]
        end = "</text:p></table:table-cell>"
        return f"<table:table-row {attributes}>{end.join(texts)}{end}</table:table-row>"

    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    rows = row('table:number-rows-repeated="2"', "Sangan")
    rows += row('table:visibility="collapse"', "Kuriboh")
    parts = {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": "<manifest/>",
        "content.xml": (
            f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="One">{rows}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>"
        ),
    }
    [sheet] = workbooks.read_workbook(zipped(parts), most_chars=1000)
    assert sheet.rows == [(1, ["Sangan"]), (2, ["Sangan"]), (3, ["Kuriboh"])]
    assert sheet.hidden_rows == [3]


def with_stray_cell(name):
    archive = zipfile.ZipFile(io.BytesIO(xlsx({"One": [["Sangan"], [1]]})))
    parts = {part: archive.read(part) for part in archive.namelist()}
    sheet = "xl/worksheets/sheet1.xml"
    parts[sheet] = parts[sheet].replace(b'r="A2"', f'r="{name}"'.encode())
    return zipped(parts)


def zip_bomb():
    """The zip's index is what claims the size, and nothing need be unpacked to refuse it."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("xl/workbook.xml", "")
        archive.infolist()[0].file_size = limits.WORKBOOK_UNPACKED_BYTES + 1
    return file.getvalue()


REFUSED = [
    (zip_bomb, "unpacks to more"),
    (lambda: with_stray_cell("A100001"), "limit"),
    (lambda: xlsx({"One": [["a" * 30_000] * 40]}), "unpacks to more"),
    (lambda: xlsx({"One": FORTY})[:-100], "damaged"),
    (lambda: b"\xd0\xcf\x11\xe0" + bytes(600), "another kind"),
    (lambda: xlsx({"One": []}), "empty"),
    (lambda: xlsx({"One": [["Qty", "Card"], ["=1+2", "Sangan"]]}), "formula"),
    (lambda: xlsx({"One": [["Name", "Deck"], ["Ana", "ydke://!!!"]]}), "sign-up"),
]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: with_stray_cell("XFD1048576"), "limit"),
        (lambda: zipped({"word/document.xml": ""}), "a zip or Office file"),
        *sample(REFUSED, 1),
    ],
)
def test_refusals(check, make, cause):
    deck = check(make())
    assert rules(deck) == ["unreadable"]
    assert cause in deck["findings"][0]["message"]
