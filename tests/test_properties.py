"""No input ends in a traceback. The cases are seeded."""

from contextlib import suppress
from datetime import date
from pathlib import Path

import tomli_w
from hypothesis import given
from hypothesis import strategies as st

from deckcli import reports
from deckcli.base.errors import DeckcliError
from deckcli.cards import query
from deckcli.formats import lflist
from deckcli.legality.rules.bounds import find_breach
from deckcli.model import Rule, Submission
from deckcli.services.workspace import Workspace


def soup(*pieces):
    """Text made mostly of a syntax's own tokens, which gets much further into a parser than random text does."""
    return st.lists(st.sampled_from(pieces) | st.text(max_size=3), max_size=30).map("".join)


DECKLISTS = soup(
    *(
        "\n",
        "\n",
        " ",
        "\t",
        ",",
        ";",
        "3",
        "0",
        "-1",
        "x",
        "(",
        ")",
        "[",
        "]",
        "#",
        "//",
        '"',
        ":",
        "²",
        "٣",
        "9" * 30,
    ),
    *(
        "Sangan",
        "Grit",
        "Corile",
        "Heavy Metal Raiders",
        "26202165",
        "300102003",
        "Main",
        "Extra",
        "Side",
        "Skill",
    ),
    *(
        "#main\n",
        "!side\n",
        "Monsters",
        "# format: ygo-speed\n",
        "ydke://",
        "!",
        "o6lXBQ==",
        "name,count,zone\n",
        "$1$",
    ),
    *(
        '{"main": [',
        '{"zones": {',
        '{"name": ',
        "}",
        "<deck>",
        "<main>",
        "<card>",
        "</card>",
        "</main>",
        "</deck>",
    ),
)
QUERIES = soup(
    "(",
    ")",
    " ",
    " or ",
    "-",
    '"',
    "\\",
    "is:",
    "extra",
    "atk",
    "released",
    "type",
    ":",
    "<=",
    "!=",
    "?",
    "12",
)
WORDS = """copies pool zones main side min max sizes admits list banned limits points shared cards rules kind where
field per drop lists list_date released_by setup hand only game printings sets"""
KEYS = st.sampled_from(WORDS.split())
SCALARS = st.integers(-1, 70) | st.dates() | st.booleans() | KEYS | QUERIES
SCALARS |= st.sampled_from(
    ["count", "distinct", "points", "Sangan", "tcg", "zones.main", "list.banned", "list.shared.x"]
)
TABLES = st.dictionaries(
    KEYS,
    st.recursive(
        SCALARS,
        lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner, max_size=2),
    ),
    max_size=2,
)


def test_any_decklist_gets_a_verdict_and_a_report():
    checker = Workspace().checker

    @given(
        DECKLISTS.map(str.encode) | st.binary(max_size=60),
        st.sampled_from([None, "ygo-speed", "dm-open"]),
    )
    def holds(data, format_id):
        format = format_id and checker.formats.find(format_id)
        run = reports.CheckResults(
            [checker.check(Submission("deck", lambda: data), format)], checker.day, []
        )
        assert run.verdicts[0].verdict != "legal"
        assert all("".join(reports.render(kind, run)) for kind in reports.KINDS)

    holds()


def test_any_query_parses_or_says_why_not():
    catalogue = Workspace().catalogues["ygo"]
    cards = catalogue.cards()[::40]

    @given(QUERIES)
    def holds(text):
        with suppress(query.QueryError):
            parsed = query.parse(text, catalogue.game)
            selected = catalogue.matching_keys(parsed)
            assert all(parsed.matches(card) == (card.key in selected) for card in cards)

    holds()


@given(TABLES, st.sampled_from(["ygo-goat", "dm-01-12"]))
def test_any_format_file_loads_or_names_itself(table, parent):
    Path("any.toml").write_text(tomli_w.dumps({**table, "extends": parent}), encoding="utf-8")
    checker = Workspace(date(2026, 8, 1)).checker
    try:
        verdict = checker.check(
            Submission("deck", lambda: b"3 Sangan\n4 Corile"), checker.formats.find("any.toml")
        )
    except DeckcliError as error:
        assert ".toml" in str(error)
    else:
        assert verdict.verdict != "legal"


@given(
    st.dictionaries(st.integers(0, 10**9), st.integers(0, 100)),
    st.sets(st.sampled_from(["whitelist", "genesys"])),
)
def test_an_lflist_round_trips(entries, flags):
    found = lflist.LfList("A list", entries, flags)
    assert lflist.parse(lflist.write(found, dict.fromkeys(entries, "Two\nlines"))) == [found]


@given(st.integers(0, 9), st.none() | st.integers(0, 9), st.integers(0, 20), st.integers(0, 5))
def test_a_breach_is_found_exactly_when_no_total_is_allowed(least, span, low, doubt):
    rule = Rule("r", "count", min=least, max=None if span is None else least + span)

    def is_allowed(total):
        return total >= least and (span is None or total <= least + span)

    found = find_breach(rule, low, low + doubt)
    assert (found is None) == any(map(is_allowed, range(low, low + doubt + 1)))
    assert found is None or is_allowed(found.total + found.change)
