"""Each report, through a real reader of its kind."""

import csv
import io
import json
import re
from pathlib import Path

import html5lib
import junitparser
import pytest
from markdown_it import MarkdownIt

from deckcli import reports
from deckcli.reports import github
from tests.events.support import ILLEGAL, LEGAL, MISSPELT, OTHER, by, event, signups
from tests.support import DAY, EXAMPLES

HOSTILE = [
    "=HYPERLINK(1)",
    "@SUM(1);=2+3",
    "<script>alert(1)</script><img src=x>",
    "[a](https://example.com) ![b](c) **d** `e` | f <b>",
    "::error::forged",
    "x ##[error]forged",
    "\x1b[31m]]></testcase>&amp;",
]


@pytest.fixture
def report(run):
    def report(kind, *more):
        result = run("event", "check", "--report", kind, *more)
        assert result.stdout, result.stderr
        return result.stdout

    return report


@pytest.fixture
def three():
    event(
        {
            "a.txt": by("Player 1"),
            "b.txt": by("Player 2", ILLEGAL),
            "c.txt": by("Player 3", MISSPELT),
        }
    )


@pytest.fixture
def hostile():
    """The texts as file names, players, deck names and cards."""
    lists = {
        text.replace("/", ""): by(text, f"# name: {text}\n{LEGAL}Side\n1 {text}")
        for text in HOSTILE
    }
    lists |= {
        f"legal {number}\n::error::forged\r": by(f"{text} 2") for number, text in enumerate(HOSTILE)
    }
    event(lists, roster=[f"{text} 3" for text in HOSTILE])


def page(text):
    return html5lib.HTMLParser(strict=True, namespaceHTMLElements=False).parse(text)


def words(element):
    return " ".join("".join(element.itertext()).split())


def markdown(text):
    return page(
        "<!doctype html>" + MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(text)
    )


def annotations(log):
    """As the runner reads them."""

    def plain(text):
        return re.sub("%(25|0D|0A|3A|2C)", lambda code: chr(int(code[1], 16)), text)

    found = re.findall(r"(?m)^\s*::(\w+) ?(.*?)::(.*)$", log)
    return [
        (
            command,
            {k: plain(v) for k, v in (pair.split("=", 1) for pair in properties.split(","))},
            plain(message),
        )
        for command, properties, message in found
    ]


@pytest.mark.usefixtures("three")
class TestReaders:
    def test_junit(self, report):
        (suite,) = junitparser.JUnitXml.fromstring(report("junit").encode())
        assert (suite.tests, suite.failures, suite.errors) == (3, 1, 1)
        assert [[result.type for result in case.result] for case in suite] == [
            [],
            ["shared-limit"],
            ["unknown-card"],
        ]

    def test_csv(self, report):
        rows = [
            (row["player"], row["verdict"], row["main"])
            for row in csv.DictReader(io.StringIO(report("csv")))
        ]
        assert rows == [
            ("Player 1", "legal", "22"),
            ("Player 2", "illegal", "23"),
            ("Player 3", "unverified", "22"),
        ]

    def test_markdown(self, report):
        tree = markdown(report("markdown"))
        assert words(tree.find(".//h2")) == "lists/b.txt (Player 2): illegal in ygo-speed"
        assert list(map(words, tree.iter("td"))) == [
            "lists/a.txt",
            "Player 1",
            "ygo-speed",
            "legal",
        ]

    def test_html(self, report):
        tree = page(report("html"))
        assert [view.get("data-verdict") for view in tree.iter("details")] == [
            "legal",
            "illegal",
            "unverified",
        ]
        assert all("Barrel Dragon" in words(view) for view in tree.iter("details"))
        assert not [element for element in tree.iter() if element.get("src") or element.get("href")]

    def test_github(self, report, monkeypatch, tmp_path):
        monkeypatch.setenv("GITHUB_STEP_SUMMARY", "summary.md")
        error, warning = annotations(report("github"))
        assert (error[0], error[1]["file"], warning[0]) == ("error", "lists/b.txt", "warning")
        assert (
            Path("lists/c.txt").read_text().split("\n")[int(warning[1]["line"]) - 1] == "2 Jinzoo"
        )
        assert Path("summary.md").read_text() == report("markdown")
        monkeypatch.setenv("GITHUB_WORKSPACE", str(tmp_path.parent))
        assert annotations(report("github"))[0][1]["file"] == f"{tmp_path.name}/lists/b.txt"

    def test_several_reports(self, run, report):
        result = run(
            "event",
            "check",
            "--report",
            "text",
            "--report",
            "csv=out/a.csv",
            "--report",
            "json",
            "-o",
            "a.json",
        )
        assert (result.exit_code, result.stdout) == (1, report("text"))
        assert Path("out/a.csv").read_text() == report("csv")
        assert json.loads(Path("a.json").read_text())["summary"] == {
            "legal": 1,
            "illegal": 1,
            "unverified": 1,
        }
        for clash in (["json", "csv"], ["json=a", "csv=a"]):
            assert run("event", "check", "--report", clash[0], "--report", clash[1]).exit_code == 2


@pytest.mark.usefixtures("hostile")
class TestHostileText:
    @pytest.mark.parametrize("kind", reports.KINDS)
    def test_no_command_reaches_a_log(self, report, kind):
        log = report(kind)
        assert "##[" not in log
        assert "\x1b" not in log
        ours = r"::(error|warning|notice) (file|title)=" if kind == "github" else "(?!)"
        assert [
            line
            for line in log.splitlines()
            if line.lstrip().startswith("::") and not re.match(ours, line)
        ] == []

    def test_no_formula(self, report):
        for separator in ",;":
            cells = [
                cell
                for row in csv.reader(io.StringIO(report("csv")), delimiter=separator)
                for cell in row
            ]
            assert not [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@"))]

    def test_no_markdown(self, report):
        tree = markdown(report("markdown"))
        assert not {element.tag for element in tree.iter()} & {
            "a",
            "img",
            "script",
            "b",
            "code",
            "em",
        }
        assert all(text in words(tree) for text in HOSTILE[2:4])

    @pytest.mark.parametrize(("kind", "scripts"), [("html", 1), ("sheet", 0)])
    def test_no_html(self, report, kind, scripts):
        tree = page(report(kind))
        assert (len(tree.findall(".//script")), tree.findall(".//img")) == (scripts, [])
        assert HOSTILE[2] in words(tree)

    def test_junit_and_json_keep_every_deck(self, report):
        (suite,) = junitparser.JUnitXml.fromstring(report("junit").encode())
        decks = json.loads(report("json"))["decks"]
        assert len({case.name for case in suite}) == len(decks) == 3 * len(HOSTILE)
        assert set(HOSTILE[:-1]) <= {deck["player"] for deck in decks}


def test_annotations_are_escaped(report):
    event({"a,b:%0A.txt": by("1, 100%: x", LEGAL + "Side\n1 %0A\n1 Jinzo")})
    ((_, properties, message),) = annotations(report("github"))
    assert (properties["file"], properties["title"]) == (
        "lists/a,b:%0A.txt",
        "1, 100%: x: illegal in ygo-speed",
    )
    assert "\n" in message


def test_a_rows_annotation_is_on_its_line_of_the_sheet(report):
    signups(["Name", "Deck"], ["Player 1", LEGAL], ["Player 2", ILLEGAL])
    ((_, properties, _),) = annotations(report("github"))
    assert (
        Path(properties["file"])
        .read_text()
        .split("\n")[int(properties["line"]) - 1]
        .startswith("Player 2,")
    )


def test_ten_annotations_of_a_severity(report):
    event({f"{number}.txt": ILLEGAL if number < 13 else MISSPELT for number in range(24)})
    found = annotations(report("github"))
    assert [command for command, *_ in found] == ["error"] * 10 + ["warning"] * 10 + ["notice"]
    assert "4 more decks" in found[-1][2]


def test_the_summary_fits_what_is_left_of_its_limit(report, monkeypatch):
    signups(["Name", "Deck"], *([f"{number} {'<é' * 90}", ""] for number in range(2000)))
    summary = Path("summary.md")
    summary.write_text("x" * 500_000 + "\n")
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(summary))
    report("github")
    text = summary.read_text(encoding="utf-8")
    assert f"{2000 - text.count('## form'):,} decks with findings" in text.splitlines()[-1]
    report("github")
    assert github.SUMMARY_BYTES - 2000 < summary.stat().st_size <= github.SUMMARY_BYTES


@pytest.mark.parametrize("kind", [kind for kind in reports.KINDS if kind != "sheet"])
def test_public_reports_show_no_card(run, report, monkeypatch, kind):
    event(
        {
            "a.txt": by("Player 1", "# name: Jinzo\n" + ILLEGAL),
            "b.txt": MISSPELT,
            "c.txt": "99999 Jinzo\n",
        }
    )
    run("event", "lock")
    Path("lists/d.txt").write_text(OTHER + "Side\n1 Pot of Greed")
    run("event", "rule", "lists/b.txt", "legal", "--reason", "It is Jinzo")
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", "summary.md")
    Path("summary.md").touch()
    shown = report(kind, "--public") + Path("summary.md").read_text()
    assert "Player 1" in shown
    shown += (
        run("event", "report", "--public").stdout
        + run("event", "report", "--public", "--report", "json").stdout
    )
    assert [
        name
        for name in (*re.findall(r"(?m)^\d (.*)", LEGAL + OTHER), "Pot of Greed")
        if name in shown
    ] == []


def test_a_public_report_hides_urls_and_refuses_sheets(run, run_json):
    urls = [f"ydke://o6lXBaOpVwWjqVcFo6lXBaOpVwWjqVcF!{extra}!!" for extra in ("", "o6lXBQ==")]
    assert [deck["source"] for deck in run_json("check", *urls, "--public")["decks"]] == [
        "<URL 1>",
        "<URL 2>",
    ]
    assert run("check", urls[0], "--public", "--report", "sheet").exit_code == 2


def test_junit_names_are_unique_in_all_formats(run):
    text = run("check", EXAMPLES / "legal/ygo-tcg.txt", "--all-formats", "--report", "junit").stdout
    (suite,) = junitparser.JUnitXml.fromstring(text.encode())
    assert len({case.name for case in suite}) == suite.tests > 5


def test_the_field_and_the_sheets(run, run_json):
    event(
        {
            "a.txt": by("Player 10"),
            "b.txt": by("Player 2", ILLEGAL),
            "c.txt": by("Player 1", OTHER),
            "d.txt": "",
        }
    )
    field = run_json("event", "report")
    assert field["decks_read"] == 3
    assert {"name": "Cosmic Cyclone", "decks": 2, "copies": 3} in field["most_played"]["main"]
    assert (
        run(
            "event", "report", "--report", "html=field.html", "--report", "sheet=sheets.html"
        ).exit_code
        == 0
    )
    assert "Twin-Barrel Dragon" in words(page(Path("field.html").read_text(encoding="utf-8")))
    sheets = page(Path("sheets.html").read_text(encoding="utf-8")).iter("section")
    assert [words(sheet.find(".//b")) for sheet in sheets] == [
        "",
        "Player 1",
        "Player 2",
        "Player 10",
    ]
    one = run("check", "lists/a.txt", "--date", DAY, "--report", "sheet").stdout
    assert "Main 22, Extra 0, Side 6, Skill 1" in words(page(one))


def test_the_field_by_civilization(run_json):
    event({"a.txt": (EXAMPLES / "duel-masters/fire-nature-rush.txt").read_text()}, format="dm-open")
    assert run_json("event", "report")["themes"] == [{"name": "Fire/Nature", "decks": 1}]
