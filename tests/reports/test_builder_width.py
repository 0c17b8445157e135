"""The text reports of the building commands fit the terminal."""

from pathlib import Path

import pytest

from deckcli.reports.search import search_text
from deckcli.services.search import search_cards
from deckcli.services.workspace import Workspace
from tests.support import EXAMPLES


@pytest.mark.parametrize("columns", [60, 80])
@pytest.mark.parametrize(
    "command",
    [
        "stats deck.txt -f ygo-genesys --owned mine.txt",
        "compare deck.txt other.txt",
        "port deck.txt -f ygo-genesys",
        "hand deck.txt --seed 1 --hands 3",
        "card Aluber",
    ],
)
def test_no_line_is_wider_than_the_terminal(run, monkeypatch, columns, command):
    Path("deck.txt").write_text((EXAMPLES / "legal" / "ygo-tcg.txt").read_text())
    Path("other.txt").write_text((EXAMPLES / "yugioh" / "branded-despia.txt").read_text())
    Path("mine.txt").write_text("1 Sangan\n")
    monkeypatch.setenv("COLUMNS", str(columns))
    result = run(*command.split())
    assert result.exit_code == 0
    assert [line for line in result.stdout.splitlines() if len(line) > columns] == []


def test_a_narrow_search_keeps_the_columns_that_it_asks_about():
    result = search_cards(Workspace(), "ash blossom def>1000", game_id="ygo")
    headings, *_, last_line = search_text(result, width=75).splitlines()
    assert headings.split() == ["Name", "Type", "Race", "Def", "ygo-tcg"]
    assert "No room for Attribute, Level and Atk" in last_line
