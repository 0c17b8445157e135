"""No CSV file that deckcli writes has a formula, wherever a spreadsheet splits its rows."""

import re

import pytest

from deckcli.base import sheets


@pytest.mark.parametrize("cell", ["=1+2", "a;=1+2", 'a; "@b', "-a;+b;-c"])
def test_a_cell_is_written_as_text_and_read_back_unchanged(cell):
    text = sheets.write_rows([["x", cell]])
    assert not re.search(r'[,;][ "]*[=+@-]', text)
    [row] = sheets.rows_of(text, ",")
    assert row.cells == ["x", cell]


def test_a_converted_deck_has_no_formula_after_a_semicolon(run):
    deck = "# format: ygo-tcg\n1 Nobody;=1+2\n"
    assert "Nobody;'=1+2" in run("convert", "-", "--to", "csv", input=deck).stdout
